// 8,000,000 particles in a compute shader of your own, drawn by the splatter. Each hops along
// Pickover's Clifford attractor, whose shape changes slowly.
#include "example.h"

enum {
    COUNT = 8000000
};

static const char ATTRACTOR[] =
    "@group(0) @binding(0) var<uniform> shape: vec4f;\n"
    "@group(0) @binding(1) var<storage, read_write> particles: array<vec2f>;\n"
    "@compute @workgroup_size(256) fn scatter(@builtin(global_invocation_id) id: vec3u) {\n"
    "    let i = item_index(id);\n"
    "    if i >= arrayLength(&particles) { return; }\n"
    "    var luck = random_stream(1, i, 0);\n"
    "    particles[i] = random_in_disk(&luck);\n"
    "}\n"
    "@compute @workgroup_size(256) fn hop(@builtin(global_invocation_id) id: vec3u) {\n"
    "    let i = item_index(id);\n"
    "    if i >= arrayLength(&particles) { return; }\n"
    "    let before = particles[i];\n"
    "    let p = sin(shape.xy * before.yx) + shape.zw * cos(shape.xy * before);\n"
    "    particles[i] = p;\n"
    "    let pixel = splat_view.size * 0.5 + (p - vec2f(0.25, 0)) * splat_view.size.y * "
    "vec2f(0.34, 0.27);\n"
    "    let color = mix(vec3f(1, 0.35, 0.1), vec3f(0.15, 0.45, 1), saturate(distance(p, before) / "
    "3));\n"
    "    splat(pixel, 1, color * splat_view.size.y * splat_view.size.y * 5e-8, random_mix(i));\n"
    "}\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "particles.png", 8);
    const mote_splatter splatter = mote_splatter_create(gpu, MOTE_SPLATTER(.roll_off = true));
    const mote_shader shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("compute/item_index"),
                                             MOTE_LIBRARY("random/generator"), mote_splatter_part(),
                                             MOTE_TEXT("attractor", ATTRACTOR))));
    mote_shader_set_length(shader, "particles", COUNT);
    mote_compute(shader, MOTE_DISPATCH(.entry = "scatter", .items = COUNT));

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        const double sway = 0.08 * mote_sin(frame->time * 0.2);
        mote_shader_set(shader, "shape", MOTE_DOUBLES(-1.44 + sway, 1.6, 1, 0.7));

        const mote_compute_pass step = mote_compute_pass_begin(gpu, "hop");
        mote_splatter_begin(splatter, step, MOTE_SPLAT(.target = frame->target, .count = COUNT));
        mote_splatter_bind(splatter, shader);
        mote_dispatch(step, shader, MOTE_DISPATCH(.entry = "hop", .items = COUNT));
        mote_compute_pass_end(step);

        const mote_render_pass pass = mote_render_pass_begin(
            gpu, MOTE_RENDER_PASS(.target = frame->target, .clear = {0.01f, 0.01f, 0.03f, 1}));
        mote_splatter_draw(splatter, pass);
        mote_render_pass_end(pass);
    }
    return example_finish(gpu, window);
}
