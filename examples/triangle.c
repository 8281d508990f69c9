// A triangle whose colour changes. With no mesh, a shader draws three vertices.
#include "example.h"

static const char TRIANGLE[] =
    "@group(0) @binding(0) var<uniform> color: vec4f;\n"
    "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(f32(i) * 0.5 - 0.5, f32(i & 1) * 1.4 - 0.7, 0, 1);\n"
    "}\n"
    "@fragment fn paint() -> @location(0) vec4f { return color; }\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "triangle.png", 1);
    const mote_shader shader = mote_shader_create(gpu, TRIANGLE);

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        const double wave = mote_sin(frame->time);
        mote_shader_set(shader, "color", MOTE_DOUBLES(0.9, 0.3 + 0.2 * wave, 0.45 - 0.3 * wave, 1));
        mote_render(shader, frame->target);
    }
    return example_finish(gpu, window);
}
