// A mesh with a colour at each vertex. Its attributes feed the shader's inputs of the same names.
#include "example.h"

static const char SHADED[] =
    "@group(0) @binding(0) var<uniform> aspect: f32;\n"
    "struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }\n"
    "@vertex fn corner(@location(0) position: vec2f, @location(1) color: vec3f) -> Corner {\n"
    "    return Corner(vec4f(position.x / aspect, position.y, 0, 1), color);\n"
    "}\n"
    "@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }\n";

static mote_mesh make_hexagon(mote_renderer gpu) {
    static const float colors[6][3] = {{1, 0.2f, 0.3f}, {1, 0.7f, 0.1f}, {0.4f, 0.9f, 0.3f},
                                       {0, 0.8f, 0.8f}, {0.2f, 0.4f, 1}, {0.8f, 0.2f, 0.9f}};
    static const uint32_t fan[] = {6, 0, 1, 6, 1, 2, 6, 2, 3, 6, 3, 4, 6, 4, 5, 6, 5, 0};
    const mote_mesh mesh = mote_mesh_create(gpu, NULL);
    for (int i = 0; i < 6; i++) {
        const double angle = i * MOTE_PI / 3;
        const double position[] = {0.9 * mote_cos(angle), 0.9 * mote_sin(angle)};
        mote_mesh_add_vertex(mesh, MOTE_ATTRIBUTES({"position", mote_doubles(position, 2)},
                                                   {"color", mote_floats(colors[i], 3)}));
    }
    mote_mesh_add_vertex(
        mesh, MOTE_ATTRIBUTES({"position", MOTE_FLOATS(0, 0)}, {"color", MOTE_FLOATS(1, 1, 1)}));
    mote_mesh_set_indices(mesh, fan, MOTE_COUNT_OF(fan));
    return mesh;
}

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "vertex_colors.png", 1);
    const mote_shader shader = mote_shader_create(gpu, SHADED);
    const mote_mesh hexagon = make_hexagon(gpu);

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_shader_set(shader, "aspect", MOTE_FLOATS(example_aspect(frame)));
        mote_render_with(shader, frame->target, MOTE_DRAW(.mesh = hexagon));
    }
    return example_finish(gpu, window);
}
