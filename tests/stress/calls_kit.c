// Owners, loops, scenes, sketches, post effects, the backdrop, scanners, sorters and grids.
#include "monkey.h"

static void clean_up(void *user) {
    (void)user;
    mote_mesh_destroy(MAYBE(mesh));
}

static void use_owners(void) {
    static const mote_kind kind = {"toy"};
    MAKE(owner, mote_owner_create(ANY(renderer), OR_NULL(MOTE_OWNER(.kind = OR_NULL(&kind),
                                                                    .state_size = any_u64(8),
                                                                    .name = any_text("o")))));
    ASK(mote_owner_state(any_id("owner"), OR_NULL(&kind)));
    CALL(mote_owner_take(ANY(owner), mote_buffer_create(ANY(renderer), NULL).id));
    CALL(mote_owner_take(ANY(owner), one_in(2) ? mote_owner_create(ANY(renderer), NULL).id : 0));
    CALL(mote_owner_defer(ANY(owner), OR_NULL(clean_up), NULL));
    DESTROY(owner);
}

// It mostly goes forwards.
static double any_time(void) {
    static double now;
    now += below(40) / 1000.0;
    return wild() ? any_double(1) : now;
}

static void use_time(void) {
    double dt = 0;
    MAKE(loop, mote_loop_create(ANY(renderer)));
    CALL(mote_loop_end(ANY(loop)));
    CALL(mote_loop_begin(ANY(loop), any_time(), OR_NULL(&dt)));
    DESTROY(loop);
    MAKE(stepper, mote_stepper_create(OR_NULL(
                      MOTE_STEPPER(.step = any_double(0.1), .max_steps = any_u32(4),
                                   .offline = one_in(2), .allocator = monkey_allocator()))));
    CALL(mote_stepper_advance(ANY(stepper), any_double(0.1)));
    ASK(mote_stepper_get_steps(ANY(stepper)));
    CALL(mote_stepper_set_step(ANY(stepper), any_double(0.1)));
    CALL(mote_stepper_set_time_scale(ANY(stepper), any_double(2)));
    CALL(mote_stepper_set_paused(ANY(stepper), one_in(3)));
    CALL(mote_stepper_step_once(ANY(stepper)));
    DESTROY(stepper);
}

static mote_scene create_scene(const mote_scene_type *type) {
    mote_setting settings[] = {{"count", "100"}, any_setting(type ? type->params : NULL)};
    mote_param_place place;
    const bool counts = type && mote_params_find(type->params, "count", &place) == MOTE_OK;
    return mote_scene_create(ANY(renderer), type,
                             MOTE_SCENE(.seed = any_u32(1), .settings = OR_NULL(settings + !counts),
                                        .setting_count = counts + one_in(2),
                                        .files = OR_NULL(mote_io_files())));
}

static mote_status check_count(const mote_scene_count *count, void *user) {
    (void)user;
    assert_non_null(count->noun);
    return MOTE_OK;
}

static void play_scene(mote_scene scene) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    const mote_setting setting = any_setting(context ? context->type->params : NULL);
    CALL(mote_scene_set(scene, setting.name, wild() ? any_value(1) : mote_string(setting.value)));
    CALL(mote_scene_set_slot(scene,
                             mote_scene_find_slot(one_in(8) ? ANY(scene) : scene, setting.name),
                             wild() ? any_value(1) : mote_string(setting.value)));
    CALL(mote_scene_get(scene, setting.name, OR_NULL(any_memory()), any_size(200)));
    CALL(mote_scene_set_pointer(scene, any_pointer()));
    CALL(mote_scene_compile(scene, ANY(target)));
    CALL(mote_scene_advance(scene, ANY(target), any_time()));
    CALL(mote_scene_render(scene, ANY(target), any_time()));
    if (one_in(4)) {
        CALL(mote_scene_reseed(scene, any_u32(2)));
        BORROW(stepper, mote_scene_stepper(scene));
        CALL(mote_scene_dropped_wait(scene, OR_NULL(&(mote_dropped){0})));
        CALL(mote_scene_count_wait(scene, OR_NULL(check_count), NULL));
        BORROW(backdrop, mote_backdrop_of_scene(scene));
    }
}

static void use_scenes(void) {
    size_t count = 0;
    while (mote_scene_at(count)) {
        count++;
    }
    if (one_in(2)) {
        MAKE(scene, create_scene(mote_scene_at(any_u64(below(count)))));
    }
    ASK(mote_scene_find(any_text("FLOW")));
    play_scene(ANY(scene));
    DESTROY(scene);
}

// These types must outlive their scenes, so none is kept.
static void use_sketches(void) {
    const mote_sketch sketch = mote_sketch_create(
        OR_NULL(MOTE_SKETCH(.name = any_text("s"), .allocator = monkey_allocator())));
    const mote_attribute positions = {any_text("position"), any_value(6)};
    for (int i = 0; i < 3; i++) {
        CALL(mote_sketch_add_pass(
            sketch, OR_NULL(MOTE_SKETCH_PASS(.name = any_of("picture|a|b"), .parts = any_wgsl(),
                                             .attributes = OR_NULL(&positions),
                                             .attribute_count = one_in(4), .vertices = any_work(0),
                                             .instances = any_work(0), .topology = any_enum(5),
                                             .blend = any_enum(6), .clear = any_color(),
                                             .depth = one_in(4), .items = any_work(8)))));
    }
    const mote_allocator allocator = monkey_allocator();
    const mote_post_wrapper wrapper =
        mote_post_wrapper_create(mote_sketch_scene_type(sketch), OR_NULL(&allocator));
    const mote_scene scene = create_scene(mote_post_wrapper_scene_type(wrapper));
    play_scene(scene);
    play_scene(scene);
    mote_scene_destroy(scene);
    mote_post_wrapper_destroy(wrapper);
    mote_sketch_destroy(sketch);
}

static void use_post_effects(void) {
    mote_post_settings settings = mote_post_defaults();
    settings.bloom = one_in(2) ? 0.5f : 0;
    disturb(mote_post_table(), &settings);
    if (one_in(2)) {
        MAKE(post, mote_post_create(ANY(renderer), OR_NULL(&settings)));
    }
    const mote_post post = ANY(post);
    const mote_target output = ANY(target);
    CALL(mote_post_set_settings(post, OR_NULL(&settings)));
    CALL(mote_post_compile(post, any_pass_desc()));
    BORROW(target, mote_post_input(post, output));
    CALL(mote_post_render(post, output, any_time()));
    CALL(mote_post_prepare(post, any_compute_pass(), any_time()));
    CALL(mote_post_draw(post, any_render_pass()));
    DESTROY(post);
}

static mote_status create_mode(const mote_backdrop_mode_context *mode) {
    const mote_part source =
        MOTE_TEXT("mode", any_text("@fragment fn f() -> @location(0) vec4f { return vec4f(); }"));
    return mote_pass_add_draw(mode->pass, mote_backdrop_mode_shader(mode, source), NULL);
}

static void carry_snapshot(mote_backdrop backdrop) {
    mote_backdrop_input input = {any_u32(sizeof input)};
    mote_backdrop_snapshot *snapshot = any_memory();
    if (mote_backdrop_take_input(backdrop, OR_NULL(&input)) != MOTE_OK) {
        return;
    }
    input.count = any_u32(input.count);
    input.parts = any_u32(input.parts);
    input.color_count = any_u32(input.color_count);
    input.width = wild() ? any_float(1) : input.width;
    input.speed = any_float(30);
    input.pointer = any_vec2(30);
    MAKE(backdrop_sim,
         mote_backdrop_sim_create(OR_NULL(MOTE_BACKDROP_SIM(.allocator = monkey_allocator()))));
    CALL(mote_backdrop_sim_run(ANY(backdrop_sim), OR_NULL(&input), OR_NULL(snapshot),
                               any_size(mote_backdrop_snapshot_capacity(input.count))));
    uint32_t *words = any_memory();
    for (size_t i = 0; i < sizeof *snapshot / sizeof *words; i++) {
        words[i] = any_u32(words[i]);
    }
    CALL(mote_backdrop_put_snapshot(backdrop, OR_NULL(snapshot), any_size(snapshot->size)));
    DESTROY(backdrop_sim);
}

static void use_backdrops(void) {
    static const mote_backdrop_mode_type mode = {sizeof mode, "mine", .create = create_mode};
    mote_backdrop_settings settings = mote_backdrop_defaults();
    settings.count = 40;
    settings.mode = any_enum(4);
    settings.simulation = any_enum(4);
    disturb(mote_backdrop_table(), &settings);
    if (one_in(2)) {
        MAKE(backdrop, mote_backdrop_create(ANY(renderer),
                                            OR_NULL(MOTE_BACKDROP(.settings = OR_NULL(&settings),
                                                                  .offline = one_in(2)))));
    }
    const mote_backdrop backdrop = ANY(backdrop);
    const mote_steps steps = {below(3),
                              any_u64(below(20)),
                              any_double(0.02),
                              any_time(),
                              any_double(0.01),
                              any_double(1),
                              0,
                              1,
                              one_in(5)};
    CALL(mote_backdrop_set_settings(backdrop, OR_NULL(&settings)));
    CALL(mote_backdrop_set_pointer(backdrop, any_pointer()));
    CALL(mote_backdrop_set_custom_mode(backdrop, one_in(4) ? &mode : NULL));
    CALL(mote_backdrop_compile(backdrop, any_pass_desc()));
    CALL(mote_backdrop_update(backdrop, ANY(target), OR_NULL(&steps)));
    carry_snapshot(backdrop);
    CALL(mote_backdrop_prepare(backdrop));
    CALL(mote_backdrop_draw(backdrop, any_render_pass()));
    DESTROY(backdrop);
}

static void use_scanners_and_sorters(void) {
    const mote_renderer gpu = ANY(renderer);
    mote_buffer words[3];
    for (size_t i = 0; i < MOTE_COUNT_OF(words); i++) {
        words[i] = mote_buffer_create(gpu, MOTE_BUFFER(.size = 40000));
    }
    const mote_buffer a = wild() ? ANY(buffer) : words[0];
    const mote_buffer b = wild() ? ANY(buffer) : words[!one_in(8)];
    const mote_buffer c = wild() ? ANY(buffer) : words[2];
    const uint32_t count = any_u32(below(9900));
    MAKE(scanner, mote_scanner_create(gpu));
    CALL(mote_scanner_compile(ANY(scanner)));
    CALL(mote_scan(
        ANY(scanner), any_compute_pass(),
        OR_NULL(MOTE_SCAN(.from = a, .to = b, .from_first = any_u32(3), .to_first = any_u32(3),
                          .count = count, .count_bits = one_in(2)))));
    CALL(
        mote_compact(ANY(scanner), any_compute_pass(),
                     OR_NULL(MOTE_COMPACT(.flags = a, .items = MAYBE(buffer), .to = b,
                                          .count = count, .count_buffer = c, .count_at = any_u32(3),
                                          .workgroup_size = any_u32(64)))));
    DESTROY(scanner);
    MAKE(sorter, mote_sorter_create(gpu));
    CALL(mote_sorter_compile(ANY(sorter)));
    CALL(mote_sort(ANY(sorter), any_compute_pass(),
                   OR_NULL(MOTE_SORT(.keys = a, .values = b, .count = count,
                                     .count_buffer = one_in(2) ? c : MAYBE(buffer),
                                     .count_at = any_u32(3), .key_bits = any_u32(below(33))))));
    DESTROY(sorter);
    for (size_t i = 0; i < MOTE_COUNT_OF(words); i++) {
        mote_buffer_destroy(words[i]);
    }
}

static void use_neighbours(void) {
    const mote_renderer gpu = ANY(renderer);
    float points[400], sorted[MOTE_COUNT_OF(points)];
    for (size_t i = 0; i < MOTE_COUNT_OF(points); i++) {
        points[i] = any_float(3);
    }
    const mote_buffer from =
        mote_buffer_create(gpu, MOTE_BUFFER(.data = points, .size = sizeof points));
    const mote_buffer to = mote_buffer_create(gpu, MOTE_BUFFER(.size = sizeof points));
    const mote_shader shader = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(mote_neighbour_grid_part(),
                                        MOTE_TEXT("", "@compute @workgroup_size(1) fn f() {}"))));
    mote_neighbours_desc desc =
        *MOTE_NEIGHBOURS(.count = any_u32(below(101)), .stride = any_u32(16),
                         .position_at = any_u32(4), .dimensions = any_u32(2 + below(2)),
                         .radius = any_float(2), .most = any_u32(below(50)),
                         .from = wild() ? ANY(buffer) : from, .to = one_in(2) ? to : MAYBE(buffer));
    MAKE(neighbour_grid, mote_neighbour_grid_create(gpu));
    const mote_neighbour_grid grid = ANY(neighbour_grid);
    CALL(mote_neighbour_grid_compile(grid));
    CALL(mote_neighbour_grid_build(grid, any_compute_pass(), OR_NULL(&desc)));
    CALL(mote_neighbour_grid_bind(grid, wild() ? ANY(shader) : shader));
    DESTROY(neighbour_grid);
    mote_shader_destroy(shader);
    mote_buffer_destroy(from);
    mote_buffer_destroy(to);

    const mote_allocator allocator = monkey_allocator();
    mote_neighbour_cells cells = {0};
    uint32_t found[32];
    float weight;
    desc.particles = (uint64_t)desc.count * desc.stride <= sizeof points ? points : NULL;
    desc.sorted = one_in(2) ? sorted : NULL;
    MAKE(neighbour_finder, mote_neighbour_finder_create(&allocator));
    CALL(mote_neighbour_finder_build(ANY(neighbour_finder), OR_NULL(&desc), OR_NULL(&cells)));
    DO(mote_neighbours_find(OR_NULL(&cells), any_vec3(3), OR_NULL(found), below(33),
                            OR_NULL(&weight)));
    DESTROY(neighbour_finder);
}

monkey_topic *const kit_topics[] = {use_owners,
                                    use_time,
                                    use_scenes,
                                    use_scenes,
                                    use_post_effects,
                                    use_backdrops,
                                    use_backdrops,
                                    use_sketches,
                                    use_scanners_and_sorters,
                                    use_neighbours,
                                    NULL};
