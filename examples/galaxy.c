// A galaxy of 1,000,000 triangles, each placed from its instance index alone: there is no buffer.
#include "example.h"

static const char STARS[] =
    "struct Frame { size: vec2f, time: f32 }\n"
    "@group(0) @binding(0) var<uniform> frame: Frame;\n"
    "struct Corner { @builtin(position) clip: vec4f, @location(0) light: vec3f }\n"
    "@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) star: u32) -> "
    "Corner {\n"
    "    var luck = random_stream(1, star, 0);\n"
    "    let radius = 0.24 * (random_exponential(&luck, 1) + random_exponential(&luck, 1));\n"
    "    let arm = f32(star % 2) * 3.14159 + 3.2 * log(radius + 0.1) + frame.time * 0.05;\n"
    "    let stray = random_normal(&luck, 0, select(0.9, 0.2, star % 5 < 2));\n"
    "    let disc = rotate2(vec2f(radius, 0), arm + stray) + 0.05 * random_in_disk(&luck);\n"
    "    let centre = rotate2(disc * vec2f(1, 0.55), 0.3) * frame.size.y * 0.62;\n"
    "    let pixel = centre + rotate2(vec2f(0, 1.2), f32(i) * 2.0944);\n"
    "    let color = mix(vec3f(1, 0.7, 0.45), vec3f(0.35, 0.55, 1), saturate(radius * 2));\n"
    "    let light = color * (0.035 + 0.17 * radius + 0.8 * pow(random_f32(&luck), 300));\n"
    "    return Corner(vec4f(pixel * 2 / frame.size, 0, 1), light);\n"
    "}\n"
    "@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.light, 0); }\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "galaxy.png", 1);
    const mote_shader shader = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("random/generator"),
                                        MOTE_LIBRARY("map/rotate2"), MOTE_TEXT("stars", STARS))));
    const mote_mesh stars = mote_mesh_create(gpu, NULL);
    mote_mesh_set_instance_count(stars, 1000000);

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_shader_set(shader, "frame", MOTE_DOUBLES(frame->width, frame->height, frame->time));
        const mote_render_pass pass = mote_render_pass_begin(
            gpu, MOTE_RENDER_PASS(.target = frame->target, .clear = {0, 0, 0.02f, 1}));
        mote_draw(pass, shader, MOTE_DRAW(.mesh = stars, .blend = MOTE_BLEND_SCREEN));
        mote_render_pass_end(pass);
    }
    return example_finish(gpu, window);
}
