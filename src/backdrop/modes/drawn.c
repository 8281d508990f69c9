// The modes that only draw what the simulation has built.
#include "backdrop/modes/modes.h"

extern const mote_part mt_wgsl_backdrop_modes_particles, mt_wgsl_backdrop_modes_contours,
    mt_wgsl_backdrop_modes_flow, mt_wgsl_backdrop_modes_links;

enum {
    DENSITY_CELLS = (MOTE_BACKDROP_DENSITY_COLUMNS - 1) * (MOTE_BACKDROP_DENSITY_ROWS - 1),
    STREAK_JOINTS = 24, // as in flow.wgsl
    MOST_STREAKS = 4096
};

typedef struct marks {
    const char *vertex_entry, *fragment_entry;
    uint32_t draw;
} marks;

// Draws two kinds of marks, and then the dots.
static mote_status add_marks(const mote_backdrop_mode_context *mode, mote_part source,
                             const marks all[3]) {
    const mote_shader shader = mote_backdrop_mode_shader(mode, source);
    // The greater colour wins, so the picture does not depend on the order of the mesh or the
    // links, which varies on the GPU.
    const mote_blend_rule greater = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE, MOTE_OPERATION_MAX};
    for (int i = 0; i < 3; i++) {
        mote_draw_desc draw = {.struct_size = sizeof draw,
                               .topology = MOTE_TOPOLOGY_TRIANGLE_STRIP,
                               .blend = MOTE_BLEND_ALPHA,
                               .vertex_entry = all[i].vertex_entry,
                               .fragment_entry = all[i].fragment_entry,
                               .indirect = mode->buffers->draws,
                               .indirect_offset = all[i].draw};
        if (i < 2) {
            draw.blend = MOTE_BLEND_CUSTOM;
            draw.color_blend = draw.alpha_blend = greater;
        }
        MOTE_TRY(mote_pass_add_draw(mode->pass, shader, &draw));
    }
    return MOTE_OK;
}

static mote_status create_particles(const mote_backdrop_mode_context *mode) {
    static const marks all[] = {
        {"triangle_vertex", "triangle_fragment", MOTE_BACKDROP_DRAW_TRIANGLES},
        {"edge_vertex", "edge_fragment", MOTE_BACKDROP_DRAW_EDGES},
        {"dot_vertex", "dot_fragment", MOTE_BACKDROP_DRAW_PARTICLES}};
    return add_marks(mode, mt_wgsl_backdrop_modes_particles, all);
}

static mote_status create_links(const mote_backdrop_mode_context *mode) {
    static const marks all[] = {{"link_vertex", "edge_fragment", MOTE_BACKDROP_DRAW_LINKS},
                                {"pointer_vertex", "edge_fragment", MOTE_BACKDROP_DRAW_WITH_ADDED},
                                {"dot_vertex", "dot_fragment", MOTE_BACKDROP_DRAW_WITH_ADDED}};
    return add_marks(mode, mt_wgsl_backdrop_modes_links, all);
}

static mote_status create_contours(const mote_backdrop_mode_context *mode) {
    return mote_pass_add_draw(
        mode->pass, mote_backdrop_mode_shader(mode, mt_wgsl_backdrop_modes_contours),
        MOTE_DRAW(.range = MOTE_RANGE(4, DENSITY_CELLS), .topology = MOTE_TOPOLOGY_TRIANGLE_STRIP));
}

static mote_status create_flow(const mote_backdrop_mode_context *mode) {
    return mote_pass_add_draw(
        mode->pass, mote_backdrop_mode_shader(mode, mt_wgsl_backdrop_modes_flow),
        MOTE_DRAW(.range = MOTE_RANGE(2 * STREAK_JOINTS, MOST_STREAKS),
                  .topology = MOTE_TOPOLOGY_TRIANGLE_STRIP, .blend = MOTE_BLEND_ALPHA));
}

const mote_backdrop_mode_type mt_particles_mode = {sizeof(mote_backdrop_mode_type), "particles",
                                                   MOTE_BACKDROP_MESH, .create = create_particles};
const mote_backdrop_mode_type mt_contours_mode = {sizeof(mote_backdrop_mode_type), "contours",
                                                  MOTE_BACKDROP_DENSITY, .create = create_contours};
const mote_backdrop_mode_type mt_flow_mode = {sizeof(mote_backdrop_mode_type), "flow",
                                              MOTE_BACKDROP_VELOCITY, .create = create_flow};
const mote_backdrop_mode_type mt_links_mode = {sizeof(mote_backdrop_mode_type), "links",
                                               MOTE_BACKDROP_LINKS, .create = create_links};
