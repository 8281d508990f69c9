// A triangle in five calls, saved as a PNG.
#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>

static const char TRIANGLE[] =
    "@group(0) @binding(0) var<uniform> color: vec4f;"
    "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
    "    return vec4f(f32(i) - 1, f32(i & 1) * 2 - 1, 0, 1);"
    "}"
    "@fragment fn paint() -> @location(0) vec4f { return color; }";

int main(int argc, char **argv) {
    mote_renderer gpu = mote_renderer_create(NULL);
    mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 1280, .height = 720));
    mote_shader shader = mote_shader_create(gpu, TRIANGLE);
    mote_shader_set(shader, "color", MOTE_FLOATS(0.9f, 0.3f, 0.4f, 1));
    mote_status status = mote_render(shader, target);

    if (status == MOTE_OK) {
        status = mote_target_save_png(target, argc > 1 ? argv[1] : "five_calls.png");
    }
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
    }
    mote_renderer_destroy(gpu);
    return status == MOTE_OK ? 0 : 1;
}
