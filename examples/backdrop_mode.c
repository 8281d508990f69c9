// A backdrop mode of your own: the mesh as lit facets, under a pane of glass.
// Usage: backdrop_mode [FILE.png]. With a file, or with no display, it writes a picture.
#include <mote/backdrop.h>
#include <mote/window.h>

#include <stdio.h>

static const char FACETS[] =
    "struct Facet { @builtin(position) position: vec4f, @location(0) color: vec4f }\n"
    "\n"
    "// A corner, pushed out so that the mesh covers the canvas, and raised by its opacity.\n"
    "fn peak(corner: u32) -> vec3f {\n"
    "    let index = backdrop_triangles[corner];\n"
    "    let point = backdrop_position(index) * 1.4 - 0.2 * backdrop.size;\n"
    "    return vec3f(point, 90.0 * backdrop_particles[index].color.a);\n"
    "}\n"
    "\n"
    "@vertex fn corner(@builtin(vertex_index) k: u32, @builtin(instance_index) i: u32) -> Facet {\n"
    "    let a = peak(3u * i);\n"
    "    let b = peak(3u * i + 1u);\n"
    "    let c = peak(3u * i + 2u);\n"
    "    let light = dot(normalize(cross(b - a, c - a)), vec3f(-0.5, -0.6, 0.6));\n"
    "    let middle = (a + b + c).xy / 3.0 / backdrop.size;\n"
    "    let color = backdrop_palette(0.7 * middle.x + 0.3 * middle.y);\n"
    "    let ink = backdrop_ink(color, 0.3 + 0.45 * max(light, 0.0));\n"
    "    return Facet(backdrop_clip(peak(3u * i + k).xy), ink);\n"
    "}\n"
    "\n"
    "@fragment fn fill(facet: Facet) -> @location(0) vec4f {\n"
    "    return facet.color;\n"
    "}\n";

static mote_status create_facets(const mote_backdrop_mode_context *mode) {
    const mote_shader shader = mote_backdrop_mode_shader(mode, MOTE_TEXT("facets", FACETS));
    return mote_pass_add_draw(mode->pass, shader,
                              MOTE_DRAW(.indirect = mode->buffers->draws,
                                        .indirect_offset = MOTE_BACKDROP_DRAW_TRIANGLES));
}

static const mote_backdrop_mode_type facets = {.struct_size = sizeof facets,
                                               .name = "facets",
                                               .parts = MOTE_BACKDROP_MESH,
                                               .create = create_facets};

static mote_status draw(mote_renderer gpu, mote_backdrop backdrop, const mote_window_frame *frame) {
    MOTE_TRY(mote_backdrop_set_pointer(backdrop, frame->pointer));
    MOTE_TRY(mote_backdrop_update(backdrop, frame->target, &(mote_steps){.time = frame->time}));
    MOTE_TRY(mote_backdrop_prepare(backdrop));
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = frame->target));
    return mote_render_pass_finish(pass, mote_backdrop_draw(backdrop, pass));
}

static mote_status run(mote_renderer gpu, const char *picture) {
    mote_backdrop_settings settings = mote_backdrop_defaults();
    settings.count = 400;
    settings.max_distance = 2000;
    settings.glass[settings.glass_count++] = (mote_rect){360, 240, 560, 240};
    const mote_backdrop backdrop = mote_backdrop_create(gpu, MOTE_BACKDROP(.settings = &settings));
    MOTE_TRY(mote_backdrop_set_custom_mode(backdrop, &facets));

    const mote_window window = mote_window_create(
        gpu, MOTE_WINDOW(.picture = picture, .fallback_picture = "backdrop_mode.png"));
    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        MOTE_TRY(draw(gpu, backdrop, frame));
    }
    return mote_window_close(window);
}

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_status status = run(gpu, argc > 1 ? argv[1] : NULL);
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
    }
    mote_renderer_destroy(gpu);
    return status == MOTE_OK ? 0 : 1;
}
