#include "sprites/stage.h"

static mote_node child_of(mote_node parent, const char *name) {
    return mote_node_create(atlas, MOTE_NODE(.name = name, .parent = parent));
}

static void show(mote_node root) {
    assert_ok(mote_batch_add_node(batch, root));
    stage_show(NULL);
}

TEST(children_follow_their_parents) {
    stage_open(MOTE_FILTER_NEAREST);
    const mote_node root = child_of((mote_node){0}, "root");
    const mote_node arm = child_of(root, "arm");
    const mote_quad quad = mote_quad_at(stage_add("red", solid_image(8, 4, RED), false), 0, 0);
    assert_ok(mote_node_set_quad(arm, &quad));
    *mote_node_edit(root) =
        (mote_node_properties){{50, 20}, (float)MOTE_PI / 2, {2, 2}, .opacity = 1, .visible = true};
    mote_node_edit(arm)->position.x = 10;

    mote_rect bounds;
    assert_ok(mote_node_bounds(root, &bounds));
    show(root);
    const mote_rect drawn = covered_bounds();
    assert_memory_equal(&drawn, (&(mote_rect){46, 32, 8, 16}), sizeof drawn);
    assert_near(fabsf(bounds.x - 46) + fabsf(bounds.y - 32) + fabsf(bounds.width - 8) +
                    fabsf(bounds.height - 16),
                0, 1e-3);
    mote_vec2 point = {1, 0};
    assert_ok(mote_node_to_world(arm, &point));
    assert_near(hypotf(point.x - 50, point.y - 42), 0, 1e-4);
    assert_ok(mote_node_to_local(root, &point));
    assert_near(hypotf(point.x - 11, point.y), 0, 1e-4);

    mote_node_edit(root)->opacity = mote_node_edit(arm)->opacity = 0.5f;
    show(arm);
    assert_pixel(target, 50, 40, 64, 0, 0, 64);
    mote_node_edit(root)->visible = false;
    show(arm);
    assert_near(covered_area(), 0, 0);

    assert_fails(mote_node_set_parent(root, arm), MOTE_ERROR_ARGUMENT, "cycle");
    assert_fails(mote_atlas_unload(atlas, "red"), MOTE_ERROR_STATE, "in use");
    mote_node_destroy(root);
    assert_fails(mote_check(arm.id), MOTE_ERROR_HANDLE, "node 'arm' was destroyed");
    assert_ok(mote_atlas_unload(atlas, "red"));
}

TEST(painting_follows_layers_and_then_the_tree) {
    stage_open(MOTE_FILTER_NEAREST);
    mote_node nodes[3] = {0};
    for (int i = 0; i < 3; i++) {
        nodes[i] = child_of(nodes[0], NULL);
        const mote_shape shape =
            mote_shape_rectangle((mote_rect){0, 0, 8, 8}, (mote_color){i == 0, i == 1, i == 2, 1});
        assert_ok(mote_node_set_shape(nodes[i], &shape));
    }
    show(nodes[0]);
    assert_int_equal(color_at(4, 4), BLUE);
    assert_ok(mote_node_set_parent(nodes[1], nodes[0]));
    show(nodes[0]);
    assert_int_equal(color_at(4, 4), GREEN);
    mote_node_edit(nodes[1])->layer = -1;
    mote_node_edit(nodes[2])->visible = false;
    show(nodes[0]);
    assert_int_equal(color_at(4, 4), RED);
}

TEST(a_tree_may_be_very_deep) {
    stage_open(MOTE_FILTER_NEAREST);
    const mote_node root = child_of((mote_node){0}, NULL);
    mote_node leaf = root;
    for (int i = 0; i < 65536; i++) {
        leaf = child_of(leaf, NULL);
        mote_node_edit(leaf)->position.x = 1.0f / 1024;
    }
    const mote_shape shape = mote_shape_rectangle((mote_rect){0, 0, 2, 2}, WHITE);
    assert_ok(mote_node_set_shape(leaf, &shape));
    show(root);
    assert_near(covered_bounds().x, 64, 0);
    mote_node_destroy(root);
    assert_false(mote_alive(leaf.id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_follow_their_parents),
        cmocka_unit_test(painting_follows_layers_and_then_the_tree),
        cmocka_unit_test(a_tree_may_be_very_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
