// Rings that stay round in a window of any shape. A fragment stage alone covers the target.
#include "example.h"

static const char RINGS[] =
    "struct Frame { size: vec2f, time: f32 }\n"
    "@group(0) @binding(0) var<uniform> frame: Frame;\n"
    "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
    "    // From -1 to 1 along the shorter side, and at the same scale along the other.\n"
    "    let p = (uv * 2 - 1) * frame.size / min(frame.size.x, frame.size.y);\n"
    "    let d = length(p);\n"
    "    let wave = sin(sqrt(d) * 42 - frame.time * 2);\n"
    "    let ring = saturate((wave - 0.3) / fwidth(wave) + 0.5) * (1 - smoothstep(0.1, 1.9, d));\n"
    "    let ink = mix(vec3f(1, 0.75, 0.35), vec3f(0.85, 0.2, 0.6), saturate(d * 1.2));\n"
    "    return vec4f(mix(vec3f(0.05, 0.03, 0.12), ink, ring), 1);\n"
    "}\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "aspect.png", 1);
    const mote_shader shader = mote_shader_create(gpu, RINGS);

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_shader_set(shader, "frame.size", MOTE_UINTS(frame->width, frame->height));
        mote_shader_set(shader, "frame.time", MOTE_DOUBLES(frame->time));
        mote_render(shader, frame->target);
    }
    return example_finish(gpu, window);
}
