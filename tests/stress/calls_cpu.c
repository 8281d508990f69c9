// What needs no GPU: geometry, reflection, parameters and trees.
#include "monkey.h"

enum {
    SIDE = 6
};

static void triangulate(void) {
    const mote_triangulation *result = NULL;
    MAKE(delaunay, mote_delaunay_create(
                       MOTE_DELAUNAY(.capacity = any_u32(0), .allocator = monkey_allocator())));
    CALL(mote_delaunay_triangulate(ANY(delaunay), any_value(2 * below(32)), OR_NULL(&result)));
    DESTROY(delaunay);
}

static void use_grids(void) {
    float values[2 * SIDE * SIDE];
    for (size_t i = 0; i < MOTE_COUNT_OF(values); i++) {
        values[i] = any_float(9);
    }
    const uint32_t columns = wild() ? UINT32_MAX : below(SIDE + 1);
    const mote_grid *grid = MOTE_GRID(.columns = columns, .rows = 1 + below(SIDE),
                                      .area = one_in(2) ? any_rect(9) : (mote_rect){0});
    const mote_grid_source *source =
        MOTE_GRID_SOURCE(.particles = OR_NULL(values), .count = below(SIDE), .stride = below(SIDE),
                         .radius = any_float(9));
    const mote_contour_map *map = NULL;
    size_t count = 0;
    MAKE(gridder, mote_gridder_create(OR_NULL(MOTE_GRIDDER(.allocator = monkey_allocator()))));
    CALL(mote_gridder_density(ANY(gridder), OR_NULL(grid), OR_NULL(source), OR_NULL(any_memory())));
    CALL(
        mote_gridder_velocity(ANY(gridder), OR_NULL(grid), OR_NULL(source), OR_NULL(any_memory())));
    CALL(mote_grid_sample(OR_NULL(grid), OR_NULL(values), below(3), any_vec2(9),
                          OR_NULL(any_memory())));
    CALL(mote_grid_streamline(OR_NULL(grid), OR_NULL(values), any_vec2(9), any_float(1),
                              OR_NULL(any_memory()), any_size(400) / 8, OR_NULL(&count)));
    MAKE(contours, mote_contours_create(OR_NULL(MOTE_CONTOURS(.allocator = monkey_allocator()))));
    CALL(mote_contours_trace(ANY(contours), OR_NULL(grid), OR_NULL(values), OR_NULL(values),
                             below(4), OR_NULL(&map)));
    DESTROY(gridder);
    DESTROY(contours);
}

static void pack(void) {
    mote_pack_box boxes[8];
    for (size_t i = 0; i < MOTE_COUNT_OF(boxes); i++) {
        boxes[i] = (mote_pack_box){any_u32(below(9)), any_u32(below(9)), any_u32(i),
                                   any_u32(0),        any_u32(0),        one_in(8)};
    }
    const mote_pack_desc *desc =
        MOTE_PACK(.page_width = any_u32(16), .page_height = any_u32(16), .max_pages = any_u32(2),
                  .allocator = monkey_allocator());
    CALL(mote_pack(OR_NULL(desc), OR_NULL(boxes), below(MOTE_COUNT_OF(boxes))));
    MAKE(packer, mote_packer_create(OR_NULL(desc)));
    CALL(mote_packer_add(ANY(packer), OR_NULL(boxes), below(MOTE_COUNT_OF(boxes))));
    DESTROY(packer);
}

static mote_status visit(const mote_wgsl_field *field, void *user) {
    (void)user;
    assert_true(field->offset + field->size <= field->binding->type->size);
    return MOTE_OK;
}

static void reflect(void) {
    const mote_allocator allocator = monkey_allocator();
    MAKE(wgsl, mote_wgsl_create(OR_NULL(MOTE_WGSL(.parts = any_wgsl(), .allocator = &allocator))));
    ASK(mote_wgsl_text(ANY(wgsl)));
    const mote_reflection *reflection = mote_wgsl_reflection(ANY(wgsl));
    const bool binds = reflection && reflection->binding_count > 0;
    CALL(mote_reflection_visit(reflection, OR_NULL(visit), NULL));
    CALL(mote_binding_visit(binds ? reflection->bindings[0] : NULL, OR_NULL(visit), NULL));
    DO(mote_library_at(any_u64(mote_library_count())));
    DO(mote_library_find(any_text("hash/pcg")));
    DESTROY(wgsl);
}

static void use_params(void) {
    const mote_param_table *table = mote_emitter_table();
    const mote_setting setting = any_setting(table);
    mote_emitter_settings params = mote_emitter_defaults();
    mote_emitter_settings changed = params;
    mote_param_place place;
    mote_color color;
    size_t count = 0;
    CALL(mote_params_set(OR_NULL(table), OR_NULL(&changed), setting.name, any_value(1 + below(5))));
    CALL(mote_params_format(OR_NULL(table), OR_NULL(&changed), setting.name, OR_NULL(any_memory()),
                            any_size(400)));
    disturb(table, &changed);
    CALL(mote_params_read(OR_NULL(table), OR_NULL(&params), OR_NULL(&changed)));
    CALL(mote_params_check_live(OR_NULL(table), OR_NULL(&params), OR_NULL(&changed)));
    CALL(mote_params_init(OR_NULL(table), OR_NULL(any_memory()), any_size(sizeof params)));
    CALL(mote_params_find(OR_NULL(table), setting.name, OR_NULL(&place)));
    DO(mote_params_at(OR_NULL(table), any_u64(1), OR_NULL(&place)));
    CALL(mote_parse_numbers(setting.value, OR_NULL(any_memory()), below(4), OR_NULL(&count)));
    CALL(mote_parse_color(any_of("#abc|hsl(1e99 5% 5%)|rgb(1,2|teal"), OR_NULL(&color)));
    DO(mote_decode_srgb(any_double(9)));
    DO(mote_scale_srgb(mote_sin(any_double(9)) + mote_cos(any_double(9)), mote_exp(any_double(9))));
}

static void use_trees(void) {
    const mote_allocator allocator = monkey_allocator();
    MAKE(tree, mote_tree_create(&allocator));
    const mote_tree tree = ANY(tree);
    // Few of the trees in play are ever finished, and only a finished one can be copied.
    const mote_tree finished = mote_tree_create(NULL);
    mote_tree_add_number(finished, NULL, 1);
    const mote_tree_value *other = mote_tree_root(one_in(2) ? finished : ANY(tree));
    CALL(one_in(2) ? mote_tree_open_map(tree, any_text("a"))
                   : mote_tree_open_list(tree, any_text("b")));
    CALL(mote_tree_add_null(tree, any_text("c")));
    CALL(mote_tree_add_bool(tree, any_text("d"), true));
    CALL(mote_tree_add_number(tree, any_text("e"), any_double(1)));
    CALL(mote_tree_add_text(tree, any_text("f"), any_text("text")));
    CALL(mote_tree_add_path(tree, any_text("g"), any_text("a/b")));
    CALL(mote_tree_add_copy(tree, any_text("h"), other));
    CALL(mote_tree_close(tree));
    DO(mote_tree_find(mote_tree_root(tree), any_text("e")));
    mote_tree_destroy(finished);
    DESTROY(tree);
}

monkey_topic *const cpu_topics[] = {triangulate, use_grids, pack, reflect,
                                    use_params,  use_trees, NULL};
