// The modes that only draw what the simulation has built.
#include "backdrop/modes/modes.h"

extern const mote_part mt_wgsl_backdrop_modes_particles, mt_wgsl_backdrop_modes_contours,
    mt_wgsl_backdrop_modes_flow;

enum {
    DENSITY_CELLS = (MOTE_BACKDROP_DENSITY_COLUMNS - 1) * (MOTE_BACKDROP_DENSITY_ROWS - 1),
    STREAK_JOINTS = 24, // as in flow.wgsl
    MOST_STREAKS = 4096
};

static mote_status create_particles(const mote_backdrop_mode_context *mode) {
    const mote_shader shader = mote_backdrop_mode_shader(mode, mt_wgsl_backdrop_modes_particles);
    // The greater colour wins, so the picture does not depend on the order of the mesh, which
    // varies on the GPU.
    const mote_blend_rule greater = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE, MOTE_OPERATION_MAX};
    mote_draw_desc draw = {.struct_size = sizeof draw,
                           .topology = MOTE_TOPOLOGY_TRIANGLE_STRIP,
                           .blend = MOTE_BLEND_CUSTOM,
                           .color_blend = greater,
                           .alpha_blend = greater,
                           .vertex_entry = "triangle_vertex",
                           .fragment_entry = "triangle_fragment",
                           .indirect = mode->buffers->draws,
                           .indirect_offset = MOTE_BACKDROP_DRAW_TRIANGLES};
    MOTE_TRY(mote_pass_add_draw(mode->pass, shader, &draw));
    draw.vertex_entry = "edge_vertex";
    draw.fragment_entry = "edge_fragment";
    draw.indirect_offset = MOTE_BACKDROP_DRAW_EDGES;
    MOTE_TRY(mote_pass_add_draw(mode->pass, shader, &draw));
    return mote_pass_add_draw(mode->pass, shader,
                              MOTE_DRAW(.topology = MOTE_TOPOLOGY_TRIANGLE_STRIP,
                                        .blend = MOTE_BLEND_ALPHA, .vertex_entry = "dot_vertex",
                                        .fragment_entry = "dot_fragment",
                                        .indirect = mode->buffers->draws,
                                        .indirect_offset = MOTE_BACKDROP_DRAW_PARTICLES));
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
