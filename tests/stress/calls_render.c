// The renderer's calls.
#include "monkey.h"

#define PATHS "u.color|u.list[1]|u.list|items|items[2]|u.list[3].x|gain|u.count|u.turn|u"

static mote_format any_format(void) {
    return one_in(3) ? any_enum(MOTE_FORMAT_RG11B10_FLOAT + 1) : MOTE_FORMAT_NONE;
}

static uint32_t any_side(void) {
    return any_u32(one_in(2) ? 16 : 1 + below(40));
}

static uint64_t any_offset(void) {
    return any_u64(4 * below(8));
}

const mote_render_pass_desc *any_pass_desc(void) {
    static mote_render_pass_desc desc;
    desc = *MOTE_RENDER_PASS(.name = any_text("pass"), .target = ANY(target), .clear = any_color(),
                             .keep = one_in(3));
    if (one_in(5)) {
        desc.more_targets[wild() ? 3 : 0] = MAYBE(target);
        desc.keep_depth = one_in(2);
        desc.reverse_depth = one_in(2);
        desc.read_only_depth = one_in(3);
        desc.depth = MAYBE(texture);
        desc.viewport = one_in(2) ? any_rect(8) : (mote_rect){0};
        desc.scissor = one_in(2) ? any_rect(40) : (mote_rect){0};
    }
    desc.struct_size = wild() ? below(3) * sizeof(size_t) : sizeof desc;
    return OR_NULL(&desc);
}

static mote_blend_rule any_blend_rule(void) {
    return (mote_blend_rule){any_enum(11), any_enum(11), any_enum(5)};
}

static const mote_draw_desc *any_draw(void) {
    static mote_draw_desc desc;
    static mote_range range;
    range = (mote_range){any_work(below(4)), any_work(below(2)), any_u32(0), any_u32(0)};
    desc = *MOTE_DRAW(.mesh = one_in(2) ? ANY(mesh) : (mote_mesh){0},
                      .range = one_in(3) ? &range : NULL);
    if (one_in(3)) {
        desc.topology = any_enum(5);
        desc.blend = any_enum(7);
        desc.color_blend = any_blend_rule();
        desc.alpha_blend = any_blend_rule();
        desc.cull = any_enum(3);
        desc.depth_test = any_enum(9);
        desc.no_depth_write = one_in(2);
        desc.fragment_entry = any_text("paint");
        desc.indirect = on_real_driver() ? (mote_buffer){0} : MAYBE(buffer);
        desc.indirect_offset = any_offset();
    }
    return one_in(4) ? NULL : &desc;
}

static const mote_dispatch_desc *any_dispatch(void) {
    static mote_dispatch_desc desc;
    desc = *MOTE_DISPATCH(.entry = any_text("run"), .indirect_offset = any_offset());
    do {
        uint32_t *counts = one_in(2) ? desc.grid : desc.workgroups;
        if (one_in(2)) {
            desc.items = any_work(below(100));
        } else if (one_in(3) && !on_real_driver()) {
            desc.indirect = ANY(buffer);
        } else {
            memcpy(counts, (uint32_t[]){any_work(2), any_work(2), any_work(0)}, sizeof desc.grid);
        }
    } while (wild());
    return OR_NULL(&desc);
}

static void use_buffers(void) {
    const uint64_t size = any_u64(256 * (1 + below(3)));
    const void *data = size <= PLAYGROUND_SIZE && one_in(2) ? any_memory() : NULL;
    MAKE(buffer, mote_buffer_create(
                     ANY(renderer),
                     OR_NULL(MOTE_BUFFER(.name = any_text("b"), .size = size, .data = data))));
    ASK(mote_buffer_size(ANY(buffer)));
    CALL(mote_buffer_write(ANY(buffer), any_offset(), OR_NULL(any_memory()), any_size(64)));
    CALL(mote_buffer_clear(ANY(buffer), any_offset(), any_u64(16)));
    CALL(mote_buffer_copy(ANY(buffer), any_offset(), ANY(buffer), any_offset(), any_u64(32)));
    MAKE(readback, mote_buffer_read(ANY(buffer), any_u64(below(9)), any_u64(64)));
    CALL(mote_buffer_read_wait(ANY(buffer), any_offset(), OR_NULL(any_memory()), any_size(7)));
    CALL(mote_readback_poll(ANY(readback), OR_NULL(any_memory()), any_size(64)));
    CALL(mote_readback_wait(ANY(readback), OR_NULL(any_memory()), any_size(64)));
    DESTROY(readback);
    DESTROY(buffer);
}

static void use_textures(void) {
    mote_texture_desc desc =
        *MOTE_TEXTURE(.name = any_text("t"), .width = any_side(), .height = any_side(),
                      .layers = any_u32(0), .dimension = one_in(2) ? any_enum(6) : 0,
                      .format = any_format(), .levels = any_u32(below(4)), .storage = one_in(3),
                      .filter = any_enum(2), .wrap = any_enum(3));
    if (one_in(4)) {
        desc.pixels = any_memory();
        desc.pixels_size = any_size(16 * 16 * 4);
    }
    const mote_region region = {any_u32(below(2)), any_u32(0), any_u32(4),       any_u32(4),
                                any_u32(0),        any_u32(0), any_u32(below(2))};
    const mote_region *part = one_in(4) ? NULL : &region;
    const size_t size = any_size(part ? 4 * 4 * 4 : 16 * 16 * 4);
    MAKE(texture, mote_texture_create(ANY(renderer), OR_NULL(&desc)));
    ASK(mote_texture_get_info(ANY(texture)));
    CALL(mote_texture_write(ANY(texture), part, OR_NULL(any_memory()), size));
    CALL(mote_texture_copy(ANY(texture), one_in(2) ? NULL : MOTE_REGION(any_u32(1), any_u32(2)),
                           ANY(texture), part));
    CALL(mote_texture_add_layers(ANY(texture), any_u32(1)));
    CALL(mote_texture_make_mipmaps(ANY(texture)));
    MAKE(readback, mote_texture_read(ANY(texture), part));
    CALL(mote_texture_read_wait(ANY(texture), part, OR_NULL(any_memory()), size));
    DESTROY(texture);
}

static void use_targets(void) {
    const mote_target_desc *desc =
        MOTE_TARGET(.name = any_text("t"), .width = any_side(), .height = any_side(),
                    .format = any_format(), .pixel_ratio = one_in(2) ? any_float(3) : 0,
                    .depth = one_in(3), .samples = any_u32(one_in(4) ? 4 : 1),
                    .storage = one_in(8));
    const mote_surface_desc *surface = MOTE_SURFACE(.platform = MOTE_PLATFORM_CANVAS, .number = 1);
    MAKE(target, mote_target_create(ANY(renderer), OR_NULL(desc)));
    if (one_in(3)) {
        MAKE(target, mote_target_create_surface(ANY(renderer), OR_NULL(surface), OR_NULL(desc)));
        MAKE(target, mote_target_create(ANY(renderer),
                                        MOTE_TARGET(.texture = ANY(texture), .layer = any_u32(0),
                                                    .level = any_u32(below(2)))));
    }
    CALL(mote_target_resize(ANY(target), one_in(20) ? 0 : any_side(), any_side()));
    CALL(mote_target_set_pixel_ratio(ANY(target), any_float(2)));
    ASK(mote_target_get_info(ANY(target)));
    BORROW(texture, mote_target_texture(ANY(target)));
    BORROW(texture, mote_target_depth_texture(ANY(target)));
    MAKE(readback, mote_target_read(ANY(target)));
    CALL(mote_target_read_wait(ANY(target), OR_NULL(any_memory()), any_size(16 * 16 * 4)));
    DESTROY(target);
}

static void make_shaders(void) {
    MAKE(shader, mote_shader_create(ANY(renderer), any_text("const nothing = 0;")));
    MAKE(shader, mote_shader_create_from(ANY(renderer), OR_NULL(MOTE_SHADER(.parts = any_wgsl()))));
    CALL(mote_shader_reload(ANY(shader), any_wgsl()));
    CALL(mote_shader_poll(ANY(shader)));
    ASK(mote_shader_reflection(ANY(shader)));
    DESTROY(shader);
}

static void set_values(void) {
    const mote_shader shader = ANY(shader);
    const mote_slot slot = mote_shader_slot(shader, any_text("u.color"));
    size_t count = 0;
    CALL(mote_shader_set(shader, any_of(PATHS), any_value(one_in(4) ? 1 : 4)));
    CALL(mote_shader_get(shader, any_of(PATHS), OR_NULL(any_memory()), any_size(32) / 8,
                         OR_NULL(&count)));
    CALL(mote_shader_set_length(shader, any_text("items"), any_u64(8)));
    CALL(mote_shader_set_texture(shader, any_text("picture"), ANY(texture)));
    if (one_in(3)) {
        CALL(mote_shader_set_buffer(shader, any_of("items|u"), MAYBE(buffer)));
        CALL(mote_shader_set_buffer_range(shader, any_of("items|u"), ANY(buffer),
                                          any_u64(256 * below(2)), any_u64(256)));
        CALL(mote_shader_set_texture_level(shader, any_of("picture|canvas"), ANY(texture),
                                           any_u32(below(2))));
        CALL(mote_shader_set_sampler(
            shader, any_text("picture_sampler"),
            OR_NULL(MOTE_SAMPLER(.filter = any_enum(2), .wrap_x = any_enum(3),
                                 .wrap_z = any_enum(3), .anisotropy = any_u32(below(3)),
                                 .compare = any_enum(1)))));
        BORROW(buffer, mote_shader_buffer(shader, any_text("items")));
        make_shaders();
    }
    CALL(mote_slot_set(slot, any_value(4)));
    // A failed set fails the next draw, which would leave few draws to succeed.
    if (!one_in(4)) {
        mote_object_recall(shader.id);
    }
}

static void use_meshes(void) {
    const mote_attribute values[] = {{any_text("position"), any_value(2)}};
    const mote_attribute extras[] = {{any_text("extra"), any_value(1)}};
    const uint32_t indices[] = {0, any_u32(1), any_u32(2)};
    const mote_buffer_attribute attribute = {any_of("position|extra"), any_enum(12), any_u32(2),
                                             any_u32(4 * below(2))};
    MAKE(mesh, mote_mesh_create(ANY(renderer), OR_NULL(MOTE_MESH(.topology = any_enum(5),
                                                                 .positions = any_value(6),
                                                                 .dimensions = any_u32(2)))));
    const mote_mesh mesh = ANY(mesh);
    CALL(mote_mesh_set_vertices(mesh, any_text("position"), any_u32(2), any_value(2 * below(9))));
    CALL(mote_mesh_update(mesh, any_text("position"), any_u32(1), any_value(2)));
    CALL(mote_mesh_add_vertex(mesh, OR_NULL(values), !wild()));
    CALL(mote_mesh_set_indices(mesh, one_in(2) ? NULL : indices, below(4)));
    if (one_in(3)) {
        CALL(mote_mesh_set_instances(mesh, any_text("extra"), any_u32(1), any_value(below(4))));
        CALL(mote_mesh_add_instance(mesh, OR_NULL(extras), !wild()));
        CALL(mote_mesh_set_instance_count(mesh, any_work(1)));
        CALL(mote_mesh_set_buffer(
            mesh, any_u32(below(2)), ANY(buffer),
            OR_NULL(MOTE_MESH_LAYOUT(.stride = any_u32(16), .per_instance = one_in(2),
                                     .attributes = OR_NULL(&attribute), .attribute_count = 1))));
    }
    DESTROY(mesh);
}

static void draw(void) {
    CALL(mote_render(ANY(shader), ANY(target)));
    CALL(mote_render_with(ANY(shader), ANY(target), any_draw()));
    CALL(mote_compile_draw(ANY(shader), any_pass_desc(), any_draw()));
    for (uint32_t i = below(4); i > 0; i--) {
        CALL(mote_draw(any_render_pass(), ANY(shader), any_draw()));
        CALL(mote_render_pass_set_viewport(any_render_pass(), any_rect(8)));
        CALL(mote_render_pass_set_scissor(any_render_pass(), any_rect(40)));
        DO(mote_render_pass_get_viewport(any_render_pass()));
        ASK(mote_render_pass_get_info(any_render_pass()));
        set_values();
    }
    if (one_in(2)) {
        CALL(mote_render_pass_finish(any_render_pass(), MOTE_OK));
    }
}

// It may leave a pass open, or use the one that is set aside.
static mote_status draw_aside(void *user) {
    (void)user;
    if (one_in(4)) {
        return mote_dispatch(any_compute_pass(), ANY(shader), any_dispatch());
    }
    return one_in(2) ? mote_render(ANY(shader), ANY(target)) : MOTE_OK;
}

static void compute(void) {
    CALL(mote_compute(ANY(shader), any_dispatch()));
    CALL(mote_compile_dispatch(ANY(shader), any_text("run")));
    for (uint32_t i = below(4); i > 0; i--) {
        CALL(mote_dispatch(any_compute_pass(), ANY(shader), any_dispatch()));
        CALL(mote_compute_pass_stage(any_compute_pass(), any_text("stage")));
        CALL(mote_compute_pass_aside(any_compute_pass(), OR_NULL(draw_aside), NULL));
        set_values();
    }
    if (one_in(2)) {
        CALL(mote_compute_pass_finish(any_compute_pass(), MOTE_OK));
    }
}

static void use_kept_passes(void) {
    MAKE(pass, one_in(2) ? mote_pass_create(ANY(renderer), any_pass_desc())
                         : mote_pass_create_compute(ANY(renderer), any_text("kept")));
    CALL(mote_pass_add_draw(ANY(pass), ANY(shader), any_draw()));
    CALL(mote_pass_add_dispatch(ANY(pass), ANY(shader), any_dispatch()));
    CALL(mote_pass_require(ANY(pass), ANY(pass)));
    CALL(mote_pass_compile(ANY(pass), ANY(target)));
    CALL(mote_pass_render(ANY(pass), ANY(target)));
    DESTROY(pass);
}

// A callback may use the renderer.
static void after_submit(void *user) {
    (void)user;
    mote_render(ANY(shader), ANY(target));
    mote_buffer_destroy(MAYBE(buffer));
}

static void use_frames(void) {
    double milliseconds = 0;
    CALL(mote_frame_end(ANY(renderer)));
    CALL(mote_renderer_poll(ANY(renderer)));
    CALL(mote_renderer_wait(ANY(renderer)));
    CALL(mote_renderer_set_timing(ANY(renderer), on_real_driver() && one_in(2)));
    DO(mote_renderer_pass_time(ANY(renderer), any_text("pass"), OR_NULL(&milliseconds)));
    DO(mote_renderer_stage_times(ANY(renderer), OR_NULL(&(const mote_stage_time *){0}),
                                 OR_NULL(&(size_t){0})));
    ASK(mote_renderer_get_info(ANY(renderer)));
    ASK(mote_renderer_get_stats(ANY(renderer)));
    ASK(mote_renderer_allocator(ANY(renderer)));
    CALL(mote_frame_begin(ANY(renderer)));
    CALL(mote_frame_after_submit(ANY(renderer), OR_NULL(after_submit), NULL));
    DO(mote_frame_is_open(ANY(renderer)));
    CALL(mote_recording_outdate_surfaces(ANY(renderer), below(2)));
    DO(mote_recording_event(ANY(renderer), any_u64(0)));
    DO(mote_recording_count(ANY(renderer), any_enum(10)));
    DO(mote_recording_bytes(ANY(renderer), any_enum(10)));
    DO(mote_format_describe(any_format()));
    DO(mote_format_named(any_text("r8unorm")));
}

monkey_topic *const render_topics[] = {use_buffers, use_textures, use_targets,     make_shaders,
                                       set_values,  use_meshes,   use_kept_passes, use_frames,
                                       draw,        draw,         compute,         NULL};
