// 15,000 instances of one petal, laid out as a sunflower's seeds are (Vogel, 1979).
#include "example.h"

#include <math.h>

static const char PETALS[] =
    "struct Frame { aspect: f32, time: f32 }\n"
    "@group(0) @binding(0) var<uniform> frame: Frame;\n"
    "struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }\n"
    "@vertex fn corner(@location(0) position: vec2f, @location(1) centre: vec2f) -> Corner {\n"
    "    let ripple = simplex3(vec3f(centre * 0.9, frame.time * 0.15));\n"
    "    let angle = atan2(centre.y, centre.x) + ripple * 2.5;\n"
    "    let p = centre + rotate2(position, angle) * (0.021 + 0.013 * ripple);\n"
    "    let color = plasma(0.92 - 0.38 * length(centre) + 0.25 * ripple);\n"
    "    return Corner(vec4f(p.x / frame.aspect, p.y, 0, 1), color);\n"
    "}\n"
    "@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }\n";

static mote_mesh make_petals(mote_renderer gpu, int count) {
    const mote_mesh mesh = mote_mesh_create(
        gpu, MOTE_MESH(.topology = MOTE_TOPOLOGY_TRIANGLE_STRIP,
                       .positions = MOTE_FLOATS(-1, 0, 0.3f, 0.45f, 0.3f, -0.45f, 1, 0)));
    for (int i = 0; i < count; i++) {
        const double radius = 2.1 * sqrt((i + 0.5) / count);
        const double angle = i * MOTE_PI * (3 - sqrt(5));
        const double centre[] = {radius * cos(angle), radius * sin(angle)};
        mote_mesh_add_instance(mesh, MOTE_ATTRIBUTES({"centre", mote_doubles(centre, 2)}));
    }
    return mesh;
}

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "instances.png", 1);
    const mote_shader shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.parts = MOTE_PARTS(
                             MOTE_LIBRARY("noise/simplex3"), MOTE_LIBRARY("map/rotate2"),
                             MOTE_LIBRARY("gradient/plasma"), MOTE_TEXT("petals", PETALS))));
    const mote_mesh petals = make_petals(gpu, 15000);

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_shader_set(shader, "frame", MOTE_DOUBLES(example_aspect(frame), frame->time));
        const mote_render_pass pass = mote_render_pass_begin(
            gpu, MOTE_RENDER_PASS(.target = frame->target, .clear = {0.04f, 0.02f, 0.1f, 1}));
        mote_draw(pass, shader, MOTE_DRAW(.mesh = petals));
        mote_render_pass_end(pass);
    }
    return example_finish(gpu, window);
}
