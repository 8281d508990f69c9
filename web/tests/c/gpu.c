// Each kind of object and command that a back end has, with results that every driver agrees on.
#include "report.h"

enum {
    SIDE = 4,
    PICTURE_BYTES = SIDE * SIDE * 4
};

static const char QUADS[] =
    "struct Out { @builtin(position) at: vec4f, @location(0) color: vec4f }\n"
    "struct Both { @location(0) color: vec4f, @location(1) number: u32 }\n"
    "@group(1) @binding(0) var<uniform> gain: f32;\n"
    "@vertex fn v(@location(0) position: vec2f, @location(1) tint: vec4f,\n"
    "             @location(2) place: vec2i) -> Out {\n"
    "    let at = position + vec2f(f32(place.x) / 2 - 1, -0.5);\n"
    "    return Out(vec4f(at, f32(place.y) / 4, 1), tint * gain);\n"
    "}\n"
    "@fragment fn one(in: Out) -> @location(0) vec4f { return in.color; }\n"
    "@fragment fn two(in: Out) -> Both { return Both(in.color, u32(in.at.z * 4 + 0.5)); }\n";

static const char COUNTING[] =
    "@id(7) override scale: u32 = 1;\n"
    "override first: u32 = 0;\n"
    "@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;\n"
    "@group(0) @binding(1) var volume: texture_storage_3d<r32uint, read_write>;\n"
    "@compute @workgroup_size(2) fn count(@builtin(global_invocation_id) id: vec3u) {\n"
    "    numbers[id.x] += first + scale * id.x;\n"
    "    let at = vec3u(id.x % 2, 0, id.x / 2);\n"
    "    textureStore(volume, at, textureLoad(volume, at) + numbers[id.x]);\n"
    "}\n";

static const char SAMPLING[] =
    "@group(0) @binding(0) var cube: texture_cube<f32>;\n"
    "@group(0) @binding(1) var layers: texture_2d_array<f32>;\n"
    "@group(0) @binding(2) var layers_sampler: sampler;\n"
    "@group(0) @binding(3) var depth: texture_depth_2d;\n"
    "@group(0) @binding(4) var test: sampler_comparison;\n"
    "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
    "    return vec4f(textureSample(cube, layers_sampler, vec3f(0, -1, 0)).r,\n"
    "                 textureSampleLevel(layers, layers_sampler, uv * 2, 1, 0).r,\n"
    "                 textureSampleLevel(layers, layers_sampler, uv, 1, 1).r,\n"
    "                 textureSampleCompare(depth, test, uv, 0.4));\n"
    "}\n";

static mote_buffer buffer_of(mote_renderer gpu, const void *data, size_t size) {
    return mote_buffer_create(gpu, MOTE_BUFFER(.data = data, .size = size));
}

// Three quads of 2 x 2 pixels, each a pixel right of the last. The middle one is nearest.
static mote_mesh make_quads(mote_renderer gpu) {
    static const struct {
        uint8_t tint[4];
        int16_t place[2];
    } instances[] = {
        {{80, 0, 0, 255}, {0, 2}}, {{0, 60, 0, 255}, {1, 1}}, {{0, 0, 40, 255}, {2, 3}}};
    static const mote_buffer_attribute attributes[] = {{"tint", MOTE_VERTEX_UNORM8, 4, 0},
                                                       {"place", MOTE_VERTEX_SINT16, 2, 4}};
    const mote_mesh mesh =
        mote_mesh_create(gpu, MOTE_MESH(.topology = MOTE_TOPOLOGY_TRIANGLE_STRIP,
                                        .positions = MOTE_FLOATS(1, 1, 0, 0, 1, 0, 0, 1)));
    mote_mesh_set_indices(mesh, (const uint32_t[]){1, 2, 3, 0}, 4);
    mote_mesh_set_buffer(mesh, 0, buffer_of(gpu, instances, sizeof instances),
                         MOTE_MESH_LAYOUT(.stride = sizeof instances[0], .per_instance = true,
                                          .attributes = attributes, .attribute_count = 2));
    return mesh;
}

static mote_status report_draw(const char *name, mote_renderer gpu, mote_shader shader,
                               const mote_render_pass_desc *desc, const mote_draw_desc *draw) {
    const mote_render_pass pass = mote_render_pass_begin(gpu, desc);
    MOTE_TRY(mote_render_pass_finish(pass, mote_draw(pass, shader, draw)));
    return report_later(name, mote_target_read(desc->target), PICTURE_BYTES);
}

// Leaves the quads' depths in `deep`.
static mote_status report_draws(mote_renderer gpu, mote_target deep) {
    const mote_shader shader = mote_shader_create(gpu, QUADS);
    const mote_mesh mesh = make_quads(gpu);
    const mote_target flat = mote_target_create(gpu, MOTE_TARGET(.width = SIDE, .height = SIDE));
    const mote_target smooth =
        mote_target_create(gpu, MOTE_TARGET(.width = SIDE, .height = SIDE, .samples = 4));
    const mote_target numbers = mote_target_create(
        gpu, MOTE_TARGET(.width = SIDE, .height = SIDE, .format = MOTE_FORMAT_R8_UINT));
    MOTE_TRY(mote_shader_set(shader, "gain", MOTE_FLOATS(2)));

    MOTE_TRY(report_draw("depth", gpu, shader,
                         MOTE_RENDER_PASS(.target = deep, .more_targets = {numbers}),
                         MOTE_DRAW(.mesh = mesh, .fragment_entry = "two", .cull = MOTE_CULL_BACK)));
    MOTE_TRY(report_later("second target", mote_target_read(numbers), PICTURE_BYTES / 4));
    MOTE_TRY(report_draw(
        "multisampled and added", gpu, shader,
        MOTE_RENDER_PASS(.target = smooth, .clear = {0.2f, 0, 0, 1}, .scissor = {1, 0, 3, 2}),
        MOTE_DRAW(.mesh = mesh, .fragment_entry = "one", .blend = MOTE_BLEND_ADD)));

    const uint32_t ranges[] = {0, 4, 2, 0, 0, 1};
    const mote_blend_rule darken = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE,
                                    MOTE_OPERATION_REVERSE_SUBTRACT};
    return report_draw(
        "indirect from the second instance", gpu, shader,
        MOTE_RENDER_PASS(.target = flat, .clear = {1, 1, 1, 1}, .viewport = {0, 0, 4, 4}),
        MOTE_DRAW(.mesh = mesh, .fragment_entry = "one", .blend = MOTE_BLEND_CUSTOM,
                  .color_blend = darken, .alpha_blend = darken, .indirect_offset = 4,
                  .indirect = buffer_of(gpu, ranges, sizeof ranges)));
}

static mote_status report_sampling(mote_renderer gpu, mote_target deep) {
    const uint8_t texels[] = {4, 8, 12, 16, 20, 40, 60, 80};
    const mote_texture cube = mote_texture_create(
        gpu, MOTE_TEXTURE(.width = 1, .height = 1, .dimension = MOTE_DIMENSION_CUBE,
                          .format = MOTE_FORMAT_R8, .pixels = texels, .pixels_size = 6));
    const mote_texture layers = mote_texture_create(
        gpu, MOTE_TEXTURE(.width = 2, .height = 2, .layers = 2, .levels = MOTE_ALL_LEVELS,
                          .dimension = MOTE_DIMENSION_2D_ARRAY, .format = MOTE_FORMAT_R8,
                          .filter = MOTE_FILTER_NEAREST, .wrap = MOTE_WRAP_MIRROR, .pixels = texels,
                          .pixels_size = sizeof texels));
    const mote_texture volume =
        mote_texture_create(gpu, MOTE_TEXTURE(.width = SIDE, .height = SIDE, .layers = 3,
                                              .dimension = MOTE_DIMENSION_3D));
    const mote_target slice = mote_target_create(gpu, MOTE_TARGET(.texture = volume, .layer = 2));
    const mote_texture depth = mote_target_depth_texture(deep);
    const mote_shader shader = mote_shader_create(gpu, SAMPLING);
    mote_shader_set_texture(shader, "cube", cube);
    mote_shader_set_texture(shader, "layers", layers);
    mote_shader_set_texture(shader, "depth", depth);
    mote_shader_set_sampler(shader, "test", MOTE_SAMPLER(.filter = MOTE_FILTER_NEAREST));
    const mote_draw_desc *always = MOTE_DRAW(.depth_test = MOTE_COMPARE_ALWAYS);
    MOTE_TRY(report_draw("sampled into a slice", gpu, shader,
                         MOTE_RENDER_PASS(.target = slice, .depth = depth, .read_only_depth = true),
                         always));

    // After a use in the frame, a write becomes a copy from a buffer.
    MOTE_TRY(mote_texture_write(layers, MOTE_REGION(1, 0, 1, 2), (const uint8_t[]){1, 2}, 2));
    MOTE_TRY(mote_texture_copy(layers, MOTE_REGION(0, 1, .layer = 1), cube,
                               MOTE_REGION(0, 0, 1, 1, .layer = 1)));
    return report_later("written and copied",
                        mote_texture_read(layers, MOTE_REGION(0, 0, 2, 2, .layers = 2)), 8);
}

// Samples a multisampled depth buffer with a stencil, in the pass that tests against it.
static mote_status report_stencil(mote_renderer gpu) {
    const mote_target target =
        mote_target_create(gpu, MOTE_TARGET(.width = SIDE, .height = SIDE, .samples = 4,
                                            .format = MOTE_FORMAT_RG11B10_FLOAT,
                                            .depth_format = MOTE_FORMAT_DEPTH24_STENCIL8));
    const mote_target exact =
        mote_target_create(gpu, MOTE_TARGET(.width = SIDE, .height = SIDE,
                                            .format = MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8));
    const mote_shader quads = mote_shader_create(gpu, QUADS); // shares the first one's module
    const mote_draw_desc *draw = MOTE_DRAW(.mesh = make_quads(gpu), .fragment_entry = "one");
    MOTE_TRY(mote_render_with(quads, target, draw));
    MOTE_TRY(
        report_draw("depth beside a stencil", gpu, quads, MOTE_RENDER_PASS(.target = exact), draw));
    const mote_shader shader = mote_shader_create(
        gpu, "@group(0) @binding(0) var depth: texture_depth_multisampled_2d;\n"
             "@fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
             "    return vec4f(round(textureLoad(depth, vec2u(at.xy), 0) * 4));\n"
             "}\n");
    mote_shader_set_texture(shader, "depth", mote_target_depth_texture(target));
    return report_draw("multisampled depth", gpu, shader,
                       MOTE_RENDER_PASS(.target = target, .read_only_depth = true),
                       MOTE_DRAW(.blend = MOTE_BLEND_ADD));
}

static mote_status report_compute(mote_renderer gpu) {
    const uint32_t start[] = {1, 2, 3, 4, 5, 6};
    const mote_buffer numbers = buffer_of(gpu, start, sizeof start);
    const mote_buffer workgroups = buffer_of(gpu, (const uint32_t[]){9, 2, 1, 1}, 16);
    const mote_texture volume = mote_texture_create(
        gpu, MOTE_TEXTURE(.width = 2, .height = 1, .layers = 3, .dimension = MOTE_DIMENSION_3D,
                          .format = MOTE_FORMAT_R32_UINT, .storage = true));
    const mote_shader shader = mote_shader_create(gpu, COUNTING);
    mote_shader_set_buffer(shader, "numbers", numbers);
    mote_shader_set_texture(shader, "volume", volume);
    MOTE_TRY(mote_compute(shader, MOTE_DISPATCH(.items = 6)));
    mote_shader_set(shader, "scale", MOTE_UINTS(16));
    mote_shader_set(shader, "first", MOTE_UINTS(256));
    MOTE_TRY(mote_compute(shader, MOTE_DISPATCH(.indirect = workgroups, .indirect_offset = 4)));
    MOTE_TRY(mote_buffer_clear(numbers, 4, 4));
    MOTE_TRY(mote_buffer_copy(numbers, 20, workgroups, 4, 4));
    MOTE_TRY(report_later("numbers", mote_buffer_read(numbers, 1, 22), 22));
    mote_readback_destroy(mote_buffer_read(numbers, 0, 4));
    return report_later("storage texture", mote_texture_read(volume, NULL), sizeof start);
}

static mote_status record(mote_renderer gpu) {
    const mote_target deep =
        mote_target_create(gpu, MOTE_TARGET(.width = SIDE, .height = SIDE, .depth = true));
    MOTE_TRY(report_draws(gpu, deep));
    MOTE_TRY(report_sampling(gpu, deep));
    MOTE_TRY(report_stencil(gpu));
    MOTE_TRY(report_sorting(gpu));
    MOTE_TRY(report_colliders(gpu));
    return report_compute(gpu);
}

mote_status report_gpu(mote_renderer gpu) {
    MOTE_TRY(mote_frame_begin(gpu));
    const mote_status recorded = record(gpu);
    const mote_status ended = mote_frame_end(gpu);
    MOTE_TRY(recorded != MOTE_OK ? recorded : ended);

    // One that is dropped while it is being mapped is no error.
    mote_readback_destroy(mote_buffer_read(mote_buffer_create(gpu, MOTE_BUFFER(.size = 4)), 0, 4));
    return MOTE_OK;
}
