// Emitters, their views, particle systems, worlds, the flow field and the splatter.
#include "monkey.h"

static mote_emitter_settings any_emitter_settings(void) {
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.capacity = 64;
    settings.rate = 300;
    settings.trail_points = one_in(4) ? 4 : 0;
    disturb(mote_emitter_table(), &settings);
    settings.prewarm = fminf(settings.prewarm, 0.1f);
    return settings;
}

static void sample(const double position[3], const double velocity[3], double time, double out[3],
                   void *user) {
    (void)user;
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = time - position[axis] * velocity[axis];
    }
}

static mote_field any_field(void) {
    static const mote_part push = {
        "push",
        "fn push(position: vec3f, velocity: vec3f, time: f32) -> vec3f { return -position; }"};
    mote_field field = mote_field_defaults(any_enum(MOTE_FIELD_CUSTOM + 1));
    if (field.type == MOTE_FIELD_CUSTOM) {
        field = mote_field_custom(any_text("push"));
        field.sample = OR_NULL(sample);
        field.wgsl = wild() ? any_wgsl() : mote_parts_of(&push, 1);
    }
    if (field.type == MOTE_FIELD_TARGET || field.type == MOTE_FIELD_FOLLOW_PATH ||
        field.type == MOTE_FIELD_FLOW_MAP) {
        field.source = ANY(source);
    }
    disturb(mote_field_table(field.type), &field);
    return field;
}

static mote_collider any_collider(void) {
    mote_collider collider = mote_collider_defaults();
    disturb(mote_collider_table(), &collider);
    return collider;
}

static mote_trigger any_trigger(void) {
    mote_trigger trigger = mote_trigger_defaults();
    disturb(mote_trigger_table(), &trigger);
    return trigger;
}

static mote_look any_look(void) {
    mote_look look = mote_look_defaults();
    disturb(mote_look_table(), &look);
    look.image = MAYBE(texture);
    return look;
}

static mote_orbit_camera any_camera(void) {
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    disturb(mote_orbit_camera_table(), &camera);
    return camera;
}

// A wild one is its own child.
static const mote_emitter_desc *any_emitter(void) {
    static struct {
        mote_emitter_settings settings;
        mote_field field;
        mote_collider collider;
        mote_trigger trigger;
        mote_look look;
        mote_emitter_desc desc;
    } family[2], *each;
    for (each = family; each < family + 2; each++) {
        each->settings = any_emitter_settings();
        each->field = any_field();
        each->collider = any_collider();
        each->trigger = any_trigger();
        each->look = any_look();
        each->desc = *MOTE_EMITTER(.name = any_text("e"), .settings = OR_NULL(&each->settings),
                                   .fields = OR_NULL(&each->field), .field_count = below(2),
                                   .colliders = OR_NULL(&each->collider),
                                   .collider_count = below(2), .children = OR_NULL(&family[1].desc),
                                   .child_count = each == family ? one_in(3) : wild(),
                                   .trigger = OR_NULL(&each->trigger), .look = OR_NULL(&each->look),
                                   .jobs = mote_pool_jobs(MAYBE(pool)),
                                   .allocator = monkey_allocator(), .lanes = any_u32(below(2)));
    }
    return &family[0].desc;
}

static const mote_shot *any_shot(void) {
    static mote_shot shot;
    static mote_camera_matrices matrices;
    const mote_orbit_camera camera = any_camera();
    mote_orbit_camera_get_matrices(OR_NULL(&camera), any_float(99), any_float(99),
                                   OR_NULL(&matrices));
    matrices.view[below(16)] = any_float(1);
    shot = *MOTE_SHOT(.target = ANY(target), .camera = one_in(2) ? NULL : &matrices,
                      .depth = one_in(3) ? MAYBE(texture) : (mote_texture){0},
                      .time_offset = any_float(0.01f), .linear_light = one_in(2));
    if (one_in(3)) {
        shot.aperture = any_float(0.5f);
        shot.focus = any_float(10);
        shot.viewport = (mote_rect){any_float(1), 0, any_float(4), any_float(4)};
        shot.depth_is_ready = one_in(2);
        shot.behind = MAYBE(texture);
    }
    return OR_NULL(&shot);
}

static const mote_emit_desc *any_births(void) {
    static mote_birth births[2];
    static mote_emit_desc desc;
    births[below(2)] = (mote_birth){any_vec3(2), any_vec3(2), any_color(), any_float(1)};
    desc = *MOTE_EMIT(.births = OR_NULL(births), .count = below(3), .each = any_work(2),
                      .scatter = one_in(2));
    return OR_NULL(&desc);
}

static void make_emitters(void) {
    MAKE(pool,
         mote_pool_create(MOTE_POOL(.threads = any_u32(2) | 2, .allocator = monkey_allocator())));
    MAKE(emitter, one_in(2) ? mote_emitter_create(any_emitter())
                            : mote_emitter_create_gpu(ANY(renderer), OR_NULL(any_emitter())));
    BORROW(emitter, mote_emitter_child(ANY(emitter), any_u64(0)));
    BORROW(shader, mote_emitter_shader(ANY(emitter)));
    CALL(mote_emitter_compile(ANY(emitter)));
    DESTROY(emitter);
    DESTROY(pool);
}

static void use_sources(void) {
    const mote_vec3 places[] = {any_vec3(2), any_vec3(2), any_vec3(2), any_vec3(2)};
    const uint32_t corners[] = {0, 1, any_u32(2), 0, 3, 1};
    const mote_image image = {any_u32(2) % 99, below(3), OR_NULL(memset(any_memory(), 200, 800))};
    MAKE(source,
         mote_source_from_image(OR_NULL(MOTE_IMAGE_SOURCE(.image = image, .sample = any_enum(2),
                                                          .allocator = monkey_allocator()))));
    MAKE(source, mote_source_from_mesh(OR_NULL(
                     MOTE_MESH_SOURCE(.positions = OR_NULL(places), .vertex_count = 4,
                                      .triangles = OR_NULL(corners), .triangle_count = below(3),
                                      .sample = any_enum(2), .allocator = monkey_allocator()))));
    MAKE(source, mote_source_from_path(OR_NULL(
                     MOTE_PATH_SOURCE(.points = OR_NULL(places), .point_count = below(5),
                                      .smooth = one_in(2), .closed = one_in(2), .steps = any_u32(3),
                                      .allocator = monkey_allocator()))));
    CALL(mote_emitter_set_source(ANY(emitter), ANY(source)));
    DESTROY(source);
}

static void change_emitters(void) {
    const mote_emitter emitter = ANY(emitter);
    const mote_setting setting = any_setting(mote_emitter_table());
    const mote_emitter_settings settings = any_emitter_settings();
    const mote_field field = any_field();
    const mote_collider collider = any_collider();
    const mote_trigger trigger = any_trigger();
    CALL(mote_emitter_set(emitter, setting.name, mote_string(setting.value)));
    CALL(mote_emitter_set_settings(emitter, OR_NULL(&settings)));
    ASK(mote_emitter_get_settings(emitter));
    CALL(mote_emitter_set_field(emitter, any_u64(0), OR_NULL(&field)));
    CALL(mote_emitter_set_collider(emitter, any_u64(0), OR_NULL(&collider)));
    CALL(mote_emitter_teleport_collider(emitter, any_u64(0), OR_NULL(&collider)));
    ASK(mote_emitter_capacity(emitter));
    CALL(mote_emitter_set_trigger(emitter, OR_NULL(&trigger)));
    CALL(mote_emitter_move(emitter, any_vec3(2)));
    CALL(mote_emitter_teleport(emitter, any_vec3(2)));
    CALL(mote_emitter_set_pointer(emitter, any_vec3(2), below(4)));
    CALL(mote_emitter_reset(ANY(emitter)));
}

static void run_emitters(void) {
    const mote_emitter emitter = ANY(emitter);
    const size_t capacity = any_size(9000) / sizeof(mote_particle);
    const size_t size = any_size(mote_emitter_save_size(emitter));
    uint32_t *words = any_memory();
    mote_emitter_counts counts;
    size_t count = 0;
    CALL(mote_emitter_emit(emitter, any_u32(9)));
    CALL(mote_emitter_emit_with(emitter, any_births()));
    CALL(mote_emitter_step(emitter, any_double(0.3)));
    ASK(mote_emitter_get_state(emitter));
    ASK(mote_emitter_hash(emitter));
    CALL(mote_emitter_read(emitter, OR_NULL(any_memory()), capacity, OR_NULL(&count)));
    CALL(mote_emitter_read_wait(emitter, OR_NULL(any_memory()), capacity, OR_NULL(&count)));
    CALL(mote_emitter_counts_wait(emitter, OR_NULL(&counts)));
    CALL(mote_emitter_save(emitter, OR_NULL(words), size));
    for (size_t i = 0; i < 8; i++) {
        uint32_t *word = &words[below(size / sizeof *words)];
        *word = any_u32(*word);
    }
    CALL(mote_emitter_restore(emitter, OR_NULL(words), size));
    CALL(mote_emitter_record_step(emitter, any_compute_pass(), any_double(0.3)));
}

static void use_fields(void) {
    const mote_field field = any_field();
    const double point[] = {any_double(2), any_double(2), any_double(2)};
    const float column[] = {any_float(2), any_float(2), any_float(2)};
    double out[3] = {0};
    const mote_field_block block = {1,
                                    any_double(2),
                                    {OR_NULL(column), column + 1, column + 2},
                                    {column, column, OR_NULL(column)},
                                    {out, OR_NULL(out + 1), out + 2}};
    CALL(mote_field_sample(OR_NULL(&field), OR_NULL(point), OR_NULL(point), any_double(2),
                           OR_NULL(out)));
    CALL(mote_field_sample_all(OR_NULL(&field), OR_NULL(&block)));
    CALL(mote_field_check(OR_NULL(&field)));
}

static void use_views(void) {
    const mote_look look = any_look();
    MAKE(emitter_view, mote_emitter_view_create(ANY(renderer), ANY(emitter), OR_NULL(&look)));
    const mote_emitter_view view = ANY(emitter_view);
    CALL(mote_emitter_view_set_look(view, OR_NULL(&look)));
    CALL(mote_emitter_view_compile(view, any_pass_desc(), one_in(2)));
    CALL(mote_emitter_view_prepare(view, any_compute_pass(), any_shot()));
    CALL(mote_emitter_view_draw(view, any_render_pass()));
    DESTROY(emitter_view);
}

static void use_systems(void) {
    const mote_orbit_camera camera = any_camera();
    const mote_particle_system_desc *desc =
        MOTE_PARTICLE_SYSTEM(.emitters = OR_NULL(any_emitter()), .emitter_count = !wild(),
                             .camera = OR_NULL(&camera), .simulation = any_enum(2));
    MAKE(particle_system, mote_particle_system_create(ANY(renderer), OR_NULL(desc)));
    const mote_particle_system system = ANY(particle_system);
    CALL(mote_particle_system_set_desc(system, OR_NULL(desc)));
    BORROW(emitter, mote_particle_system_emitter(system, any_u64(0)));
    CALL(mote_particle_system_compile(system, any_pass_desc(), one_in(2)));
    CALL(mote_particle_system_set_pointer(system, any_vec3(2), below(4)));
    CALL(mote_particle_system_step(system, any_compute_pass(), any_double(0.1)));
    CALL(mote_particle_system_prepare(system, any_compute_pass(), any_shot()));
    CALL(mote_particle_system_draw(system, any_render_pass()));
    DESTROY(particle_system);
}

static void use_flow(void) {
    mote_flow_settings settings = mote_flow_defaults();
    settings.count = 100;
    disturb(mote_flow_table(), &settings);
    if (one_in(2)) {
        MAKE(flow, mote_flow_create(ANY(renderer), OR_NULL(&settings)));
    }
    const mote_flow flow = ANY(flow);
    CALL(mote_flow_set_settings(flow, OR_NULL(&settings)));
    CALL(mote_flow_seed(flow, any_u32(1)));
    CALL(mote_flow_set_ahead(flow, MAYBE(buffer)));
    CALL(mote_flow_read_wait(flow, any_u32(1), any_size(99) / sizeof(mote_flow_particle),
                             OR_NULL(any_memory())));
    CALL(mote_flow_compile(flow, any_pass_desc()));
    CALL(mote_flow_step(flow, any_compute_pass(), ANY(target), below(3)));
    CALL(mote_flow_prepare(flow, any_compute_pass(), ANY(target), below(3)));
    CALL(mote_flow_draw(flow, any_render_pass()));
    DESTROY(flow);
}

static void use_splatters(void) {
    const mote_splat_desc *desc =
        MOTE_SPLAT(.target = ANY(target), .count = any_u64(99), .unit = any_float(0.01f));
    if (one_in(2)) {
        const char *dots =
            "@compute @workgroup_size(1) fn run() { splat(vec2f(), 2, vec3f(1), 0); }";
        MAKE(splatter,
             mote_splatter_create(ANY(renderer), OR_NULL(MOTE_SPLATTER(.roll_off = one_in(2)))));
        MAKE(shader, mote_shader_create_from(
                         ANY(renderer), MOTE_SHADER(.parts = MOTE_PARTS(mote_splatter_part(),
                                                                        MOTE_TEXT("dots", dots)))));
    }
    const mote_splatter splatter = ANY(splatter);
    const mote_shader shader = ANY(shader);
    DO(mote_splatting_is_faster(ANY(renderer), OR_NULL(desc), any_float(4)));
    CALL(mote_splatter_compile(splatter, any_pass_desc()));
    CALL(mote_splatter_set_view(splatter, OR_NULL(desc)));
    CALL(mote_splatter_begin(splatter, any_compute_pass(), OR_NULL(desc)));
    CALL(mote_splatter_bind(splatter, shader));
    CALL(mote_dispatch(any_compute_pass(), shader, MOTE_DISPATCH(.items = 2)));
    CALL(mote_splatter_draw(splatter, any_render_pass()));
    DESTROY(splatter);
}

static mote_transform any_transform(void) {
    return mote_transform_of(any_vec3(2), mote_quat_between(any_vec3(1), any_vec3(1)),
                             (mote_vec3){1 + any_float(0.5f), 1, 1 + any_float(0.5f)});
}

static mote_override any_override(mote_effect effect) {
    const char *name =
        any_of("e.rate|e.size|e.look_size|e.look_image|e.collider_center|e.capacity");
    return (mote_override){mote_effect_find(effect, any_text(name)), any_value(1)};
}

static void change_instance(mote_instance instance, mote_effect effect) {
    const mote_override change = any_override(effect);
    size_t count = 0;
    CALL(mote_instance_move(instance, any_transform()));
    CALL(mote_instance_teleport(instance, any_transform()));
    CALL(mote_instance_set_tint(instance, any_color()));
    CALL(mote_instance_set_speed(instance, any_float(3)));
    CALL(mote_instance_set_paused(instance, one_in(4)));
    CALL(mote_instance_set(instance, change.slot, change.value));
    CALL(mote_instance_emit(instance, one_in(2) ? NULL : any_text("e"), any_births()));
    CALL(mote_instance_read_wait(instance, NULL, OR_NULL(any_memory()), 9, OR_NULL(&count)));
    DO(mote_instance_bounds(instance));
    DO(mote_instance_count(instance));
    CALL(one_in(4) ? mote_instance_stop(instance) : MOTE_OK);
    CALL(one_in(4) ? mote_instance_kill(instance) : MOTE_OK);
}

static void use_worlds(void) {
    if (one_in(3)) {
        MAKE(world, mote_world_create(
                        one_in(4) ? (mote_renderer){0} : ANY(renderer),
                        OR_NULL(MOTE_WORLD(.simulation = any_enum(2), .up = any_vec3(1),
                                           .max_instances = any_u32(6), .max_events = any_u32(4),
                                           .allocator = monkey_allocator()))));
        mote_emitter_desc emitter = *any_emitter();
        mote_emitter_desc child = emitter.children ? *emitter.children : emitter;
        child.name = "child";
        emitter.children = &child;
        MAKE(effect, mote_effect_create(MOTE_EFFECT(.emitters = &emitter, .emitter_count = 1,
                                                    .allocator = monkey_allocator())));
    }
    const mote_world world = ANY(world);
    const mote_effect effect = ANY(effect);
    const mote_transform transform = any_transform();
    const mote_override change = any_override(effect);
    CALL(mote_world_preload(world, effect, below(3)));
    CALL(mote_world_compile(world, any_pass_desc(), MAYBE(texture)));
    const mote_instance instance = mote_world_play(
        world, effect,
        OR_NULL(MOTE_PLAY(.transform = OR_NULL(&transform), .speed = any_float(2),
                          .layer = (int32_t)any_u32(1), .keep = one_in(2),
                          .report_collisions = one_in(2), .report_deaths = one_in(2),
                          .overrides = OR_NULL(&change), .override_count = one_in(3))));
    CALL(mote_check(instance.id));
    change_instance(one_in(2) ? instance : (mote_instance){world.id, instance.row - below(3)},
                    effect);
    CALL(mote_world_step(world, any_compute_pass(), any_double(0.1)));
    CALL(mote_world_prepare(world, any_compute_pass(), any_shot()));
    change_instance(instance, effect);
    CALL(mote_world_draw(ANY(world), any_render_pass()));
    CALL(mote_world_draw_view(world, any_render_pass(), any_u32(0), 0, (int32_t)any_u32(1)));
    DO(mote_world_poll_events(world, OR_NULL(any_memory()), below(9)));
    DO(mote_world_count(world));
    CALL(mote_world_set_pointer(world, any_vec3(2), below(4)));
    CALL(one_in(8) ? mote_world_clear(world) : MOTE_OK);
    DESTROY(effect);
    DESTROY(world);
}

monkey_topic *const particle_topics[] = {
    use_worlds, use_worlds,  make_emitters, change_emitters, run_emitters, use_fields,
    use_views,  use_systems, use_flow,      use_splatters,   use_sources,  NULL};
