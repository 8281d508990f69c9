// Marbled noise, from two entries of the library joined before our own code.
#include "example.h"

static const char MARBLE[] =
    "@group(0) @binding(0) var<uniform> time: f32;\n"
    "@fragment fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {\n"
    "    var p = pixel.xy / 520;\n"
    "    for (var fold = 1.0; fold < 5; fold += 1) {\n"
    "        let drift = time * 0.03 * fold;\n"
    "        p += vec2f(simplex2(p * fold + drift), simplex2(p * fold - drift + 9)) * 0.17 / "
    "fold;\n"
    "    }\n"
    "    return vec4f(magma(0.5 + 0.36 * simplex2(p * 1.1) + 0.07 * sin(p.x * 50)), 1);\n"
    "}\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "noise.png", 1);
    const mote_shader shader =
        mote_shader_create_from(gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("noise/simplex2"),
                                                                     MOTE_LIBRARY("gradient/magma"),
                                                                     MOTE_TEXT("marble", MARBLE))));

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_shader_set(shader, "time", MOTE_DOUBLES(frame->time));
        mote_render(shader, frame->target);
    }
    return example_finish(gpu, window);
}
