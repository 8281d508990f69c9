// Meshes on the real driver. Most draw points into a row of four pixels.
#include "support/gpu.h"

#include <stdlib.h>

static const char POINTS[] =
    "struct In { @location(3) shade: vec2f, @location(1) column: u32 }"
    "struct Out { @builtin(position) at: vec4f, @location(0) color: vec4f }"
    "@vertex fn v(in: In) -> Out {"
    "  return Out(vec4f(f32(in.column) / 2 - 0.75, 0, 0, 1), vec4f(in.shade, 0, 1)); }"
    "@fragment fn f(out: Out) -> @location(0) vec4f { return out.color; }";

static const char WHITE[] =
    "@vertex fn v(@location(0) p:vec2f) -> @builtin(position) vec4f { return vec4f(p, 0, 1); }"
    "@fragment fn f() -> @location(0) vec4f { return vec4f(1); }";

static mote_mesh points(void) {
    return mote_mesh_create(test_gpu(), MOTE_MESH(.topology = MOTE_TOPOLOGY_POINTS));
}

// `expected` has a digit for each pixel of a target four wide: its red, in fifths.
static void assert_draws(mote_shader shader, const mote_draw_desc *draw, const char *expected) {
    const size_t count = strlen(expected);
    const mote_target target = test_target(4, count / 4);
    assert_ok(mote_render_with(shader, target, draw));
    uint8_t *pixels = test_read_target(target);
    char got[17] = "";
    for (size_t i = 0; i < count; i++) {
        got[i] = (char)('0' + (pixels[4 * i] + 1) / 51);
    }
    free(pixels);
    assert_string_equal(got, expected);
}

TEST(one_shader_draws_meshes_of_different_layouts) {
    const mote_shader shader = mote_shader_create(test_gpu(), POINTS);
    const mote_mesh one_by_one = points();
    mote_mesh_add_vertex(one_by_one, MOTE_ATTRIBUTES({"column", MOTE_UINTS(0)},
                                                     {"unused", MOTE_FLOATS(9, 9, 9)},
                                                     {"shade", MOTE_FLOATS(0.2f, 0)}));
    mote_mesh_add_vertex(one_by_one, MOTE_ATTRIBUTES({"shade", MOTE_FLOATS(0.4f, 0)},
                                                     {"unused", MOTE_FLOATS(9, 9, 9)},
                                                     {"column", MOTE_UINTS(3)}));
    const mote_mesh instanced = points();
    mote_mesh_set_vertices(instanced, "shade", 2, MOTE_DOUBLES(0.6, 0));
    mote_mesh_set_instances(instanced, "column", 1, MOTE_UINTS(1, 2));

    const mote_mesh packed = points();
    const uint8_t bytes[] = {204, 0, 0, 0, 2, 0, 0, 0};
    const mote_buffer_attribute attributes[] = {{"shade", MOTE_VERTEX_UNORM8, 2, 0},
                                                {"column", MOTE_VERTEX_UINT32, 1, 4}};
    mote_mesh_set_buffer(
        packed, 0, mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = 8, .data = bytes)),
        MOTE_MESH_LAYOUT(.stride = 8, .attributes = attributes, .attribute_count = 2));
    for (int round = 0; round < 2; round++) {
        assert_draws(shader, MOTE_DRAW(.mesh = one_by_one), "1002");
        assert_draws(shader, MOTE_DRAW(.mesh = instanced), "0330");
        assert_draws(shader, MOTE_DRAW(.mesh = packed), "0040");
    }
}

TEST(updates_indices_and_ranges_pick_what_is_drawn) {
    const mote_shader shader = mote_shader_create(test_gpu(), POINTS);
    const mote_mesh mesh = points();
    mote_mesh_set_vertices(mesh, "column", 1, MOTE_UINTS(0, 1, 2, 3));
    mote_mesh_set_vertices(mesh, "shade", 2, MOTE_FLOATS(0.2f, 0, 0.4f, 0, 0.6f, 0, 0.8f, 0));
    assert_draws(shader, MOTE_DRAW(.mesh = mesh), "1234");
    const uint64_t uploaded = mote_renderer_get_stats(test_gpu())->uploaded_bytes;
    mote_mesh_update(mesh, "shade", 2, MOTE_FLOATS(1, 0));
    assert_draws(shader, MOTE_DRAW(.mesh = mesh), "1254");
    assert_true(mote_renderer_get_stats(test_gpu())->uploaded_bytes - uploaded <= 12);
    assert_draws(shader, MOTE_DRAW(.mesh = mesh, .range = MOTE_RANGE(2, 1, 1)), "0250");
    assert_draws(shader, MOTE_DRAW(.mesh = mesh, .range = MOTE_RANGE(4, 0)), "0000");
    mote_mesh_set_indices(mesh, (uint32_t[]){3, 0}, 2);
    assert_draws(shader, MOTE_DRAW(.mesh = mesh), "1004");
    mote_mesh_set_instance_count(mesh, 3);
    assert_draws(shader, MOTE_DRAW(.mesh = mesh, .blend = MOTE_BLEND_ADD), "3005");
}

TEST(a_mesh_changed_between_draws_keeps_both) {
    const mote_shader shader = mote_shader_create(test_gpu(), POINTS);
    const mote_mesh mesh = points();
    mote_mesh_set_vertices(mesh, "shade", 2, MOTE_FLOATS(1, 0));
    const mote_target target = test_target(4, 1);
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    for (uint32_t column = 0; column < 4; column += 2) {
        mote_mesh_set_vertices(mesh, "column", 1, MOTE_UINTS(column));
        mote_draw(pass, shader, MOTE_DRAW(.mesh = mesh));
    }
    assert_ok(mote_render_pass_end(pass));
    assert_pixel(target, 0, 0, 255, 0, 0, 255);
    assert_pixel(target, 2, 0, 255, 0, 0, 255);
}

static mote_mesh bare(mote_topology topology, mote_value positions) {
    return mote_mesh_create(test_gpu(), MOTE_MESH(.topology = topology, .positions = positions));
}

TEST(bare_positions_draw_in_each_topology) {
    const mote_shader shader = mote_shader_create(test_gpu(), WHITE);
    const mote_mesh triangle = bare(MOTE_TOPOLOGY_TRIANGLES, MOTE_FLOATS(-1, -1, 1, -1, -1, 1));
    assert_draws(shader, MOTE_DRAW(.mesh = triangle, .cull = MOTE_CULL_BACK), "50005550");
    assert_draws(shader, MOTE_DRAW(.mesh = triangle, .cull = MOTE_CULL_FRONT), "00000000");
    const mote_mesh strip =
        bare(MOTE_TOPOLOGY_TRIANGLE_STRIP, MOTE_FLOATS(0, -1, 1, -1, 0, 1, 1, 1));
    assert_draws(shader, MOTE_DRAW(.mesh = strip), "00550055");

    const mote_value path = MOTE_FLOATS(-1, 0.5f, -0.5f, 0.5f, 0.5f, 0.5f, 1, 0.5f);
    assert_draws(shader, MOTE_DRAW(.mesh = bare(MOTE_TOPOLOGY_LINES, path)), "50050000");
    const mote_mesh line = bare(MOTE_TOPOLOGY_LINE_STRIP, path);
    assert_draws(shader, MOTE_DRAW(.mesh = line), "55550000");
    mote_mesh_set_indices(line, (uint32_t[]){0, 1, UINT32_MAX, 2, 3}, 5);
    assert_draws(shader, MOTE_DRAW(.mesh = line), "50050000");
}

TEST(a_mesh_that_does_not_fit_the_shader_is_explained) {
    const mote_shader shader = mote_shader_create(test_gpu(), POINTS);
    const mote_target target = test_target(4, 1);
    const mote_mesh mesh = points();
    const mote_draw_desc *draw = MOTE_DRAW(.mesh = mesh);
    assert_fails(mote_render(shader, target), MOTE_ERROR_STATE, "needs a mesh");
    mote_mesh_set_vertices(mesh, "shade", 2, MOTE_FLOATS(1, 0));
    assert_fails(mote_render_with(shader, target, draw), MOTE_ERROR_NOT_FOUND, "'column'");
    mote_mesh_set_vertices(mesh, "column", 1, MOTE_FLOATS(1));
    assert_fails(mote_render_with(shader, target, draw), MOTE_ERROR_ARGUMENT, "'column' is u32");
    mote_mesh_set_vertices(mesh, "column", 1, MOTE_UINTS(1, 2));
    assert_fails(mote_render_with(shader, target, draw), MOTE_ERROR_STATE, "'column' has 2");
    mote_mesh_set_vertices(mesh, "column", 1, MOTE_UINTS(1));
    mote_mesh_set_indices(mesh, (uint32_t[]){1}, 1);
    assert_fails(mote_render_with(shader, target, draw), MOTE_ERROR_STATE, "the index 1");
    mote_mesh_set_indices(mesh, NULL, 0);
    mote_mesh_update(mesh, "shade", 1, MOTE_FLOATS(1, 1));
    assert_fails(mote_render_with(shader, target, draw), MOTE_ERROR_ARGUMENT, "do not fit");
    assert_draws(shader, draw, "0500");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shader_draws_meshes_of_different_layouts),
        cmocka_unit_test(updates_indices_and_ranges_pick_what_is_drawn),
        cmocka_unit_test(a_mesh_changed_between_draws_keeps_both),
        cmocka_unit_test(bare_positions_draw_in_each_topology),
        cmocka_unit_test(a_mesh_that_does_not_fit_the_shader_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
