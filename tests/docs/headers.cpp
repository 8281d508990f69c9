// The public headers and their macros, from C++20.
#include <mote/io.h>
#include <mote/mote.h>
#include <mote/wgpu.h>
#include <mote/window.h>

#include <cstdio>

static const char TRIANGLE[] = R"(
    @group(0) @binding(0) var<uniform> color: vec4f;
    @vertex fn corner(@location(0) position: vec2f) -> @builtin(position) vec4f {
        return vec4f(rotate2(position, 0), 0, 1);
    }
    @fragment fn paint() -> @location(0) vec4f { return color; }
)";

static mote_status draw(mote_renderer gpu, uint8_t (&pixel)[4]) {
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1));
    const mote_shader shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("map/rotate2"),
                                             MOTE_TEXT("triangle", TRIANGLE))));
    const mote_mesh mesh =
        mote_mesh_create(gpu, MOTE_MESH(.positions = MOTE_FLOATS(-1, -1, 3, -1)));
    mote_mesh_add_vertex(mesh, MOTE_ATTRIBUTES({"position", MOTE_FLOATS(-1, 3)}));
    mote_shader_set(shader, "color", MOTE_FLOATS(0.8f, 0.2f, 0.4f, 1));
    MOTE_TRY(mote_render_with(shader, target, MOTE_DRAW(.mesh = mesh, .range = MOTE_RANGE(3, 1))));
    return mote_texture_read_wait(mote_target_texture(target), MOTE_REGION(.width = 1, .height = 1),
                                  pixel, sizeof pixel);
}

int main() {
    const mote_renderer gpu = mote_renderer_create(MOTE_RENDERER());
    uint8_t pixel[4] = {};
    const mote_status status = draw(gpu, pixel);
    std::printf("%d %d %d %s\n", pixel[0], pixel[1], pixel[2], mote_error());
    mote_renderer_destroy(gpu);
    return status == MOTE_OK && pixel[0] == 204 && pixel[1] == 51 && pixel[2] == 102 ? 0 : 1;
}
