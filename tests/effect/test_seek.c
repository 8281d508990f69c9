// After any seek, an effect shows the very picture of a full run.
#include "support/gpu.h"
#include "support/scratch.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 48,
    PICTURE_BYTES = SIDE * SIDE * 4,
    SECONDS = 4,
    SEEKS = 7
};

#define EFFECT(emitters)                                                                           \
    "{'mote': 1, 'camera': {'distance': 6, 'turn_speed': 0.3}, 'emitters': [" emitters "]}"

// Its stores grow late, since the first burst is the smaller.
static const char family[] = EFFECT(
    "{'name': 'balls', 'rate': 30, 'bursts': [[0.2, 20, 0, 1], [2.4, 900, 0, 1]], 'life': [0.5, "
    "1.5],"
    " 'speed': [1, 4], 'spread': 1, 'gravity': [0, -9, 0], 'size': 0.1, 'spin': [1, 5],"
    " 'trail_points': 5, 'trail_time': 0.4, 'look': {'blend': 'alpha', 'opacity': 0.3},"
    " 'colors': ['#f80', '#08f'], 'colliders': [{'center': [0, -1, 0], 'bounce': 0.6}],"
    " 'children': ["
    "  {'name': 'chips', 'trigger': {'on': 'collision', 'count': 3}, 'life': 0.4, 'size': 0.05,"
    "   'speed': 1, 'spread': 3, 'look': {'opacity': 0.2}},"
    "  {'name': 'dust', 'trigger': {'count': 2}, 'life': 1.2, 'size': 0.05, 'speed': 0.5,"
    "   'spread': 3, 'colors': ['#0f0'], 'look': {'opacity': 0.2}}]}");

static const char programmed[] = EFFECT(
    "{'name': 'swarm', 'rate': 60, 'life': 9, 'speed': 2, 'spread': 3, 'size': 0.12, 'wgsl': {"
    " 'code': 'struct Attributes { home: vec3f } fn spawn() { attributes.home = particle.velocity; "
    "}"
    " fn update(dt: f32) { particle.velocity += (attributes.home - particle.position) * 9 * dt;"
    " particle.size *= 1 + dt / 4; if particle.age > 1 + f32(particle.id % 3) / 2 { kill(); } "
    "}'}}");

// They climb the field that they leave, and keep away from each other.
static const char sociable[] =
    EFFECT("{'name': 'ants', 'rate': 40, 'speed': 2, 'spread': 3, 'planar': true, "
           "'deposit_resolution': 16,"
           " 'deposit_decay': 0.2, 'wgsl': {'code': 'fn update(dt: f32) {"
           " deposit(particle.position, vec4f(particle.velocity, 1) * dt);"
           " particle.velocity += sin(deposited(particle.position).yxz) * 9 * dt;"
           " var near = neighbours(1); while next_neighbour(&near) { particle.velocity -= "
           "near.offset * dt; }"
           "}'}}");

// Its particles store their forms only from the second second on.
static const char tracked[] =
    "{'mote': 1, 'camera': {'distance': 6}, 'tracks': {'dots.size': [[1.2, 0.1], [3, 0.5]]},"
    " 'emitters': [{'name': 'dots', 'rate': 30, 'spread': 3, 'look': {'opacity': 0.3}}]}";

// Few of its slots are ever used, and it has a pause with none.
static const char roomy[] =
    EFFECT("{'name': 'sparse', 'capacity': 40000, 'bursts': [[0, 70, 0.6, 2], [2.5, 200, 0, 1]],"
           " 'life': [0.5, 1.2], 'speed': [0.5, 2], 'spread': 3, 'size': 0.1, 'fields': [{'type':"
           " 'pointer', 'strength': 50, 'radius': 9}]}");

static const char computed[] =
    "{'mote': 1, 'passes': [{'items': 8, 'wgsl': {'code': '"
    "@group(0) @binding(0) var<storage, read_write> cells: array<u32>;"
    "@compute @workgroup_size(8) fn mix_up(@builtin(local_invocation_index) i: u32) {"
    " cells[i] = cells[i] * 747796405 + i + 1; }'}}, {'wgsl': {'code': '"
    "@group(0) @binding(0) var<storage> cells: array<u32>;"
    "@group(0) @binding(1) var<uniform> gain: f32; // = 1\\n"
    "@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {"
    " return vec4f(unpack4x8unorm(cells[u32(p.x) % 8]).rgb * gain, 1); }'}}],"
    " 'params': {'gain': 1}}";

static mote_effect effect_of(const char *quoted) {
    char text[2048];
    snprintf(text, sizeof text, "%s", quoted);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const mote_effect effect = mote_effect_load(scratch_write("seek.json", text), NULL);
    assert_ok(mote_check(effect.id));
    return effect;
}

static void show(mote_scene scene, mote_target target, double time, uint8_t *picture) {
    assert_ok(mote_scene_render(scene, target, time));
    assert_ok(mote_texture_read_wait(mote_target_texture(target), NULL, picture, PICTURE_BYTES));
}

static void check_frame(mote_scene scene, mote_target target, double time, const uint8_t *wanted) {
    uint8_t picture[PICTURE_BYTES];
    show(scene, target, time, picture);
    assert_memory_equal(picture, wanted, PICTURE_BYTES);
}

// The full run is another scene's, which takes no checkpoints. Each seek is followed by a frame of
// plain running. Gives what the checkpoints came to.
static mote_checkpoint_stats check_seeks(const mote_scene_type *type, mote_scene_desc desc,
                                         uint32_t fps) {
    const uint32_t frames = SECONDS * fps;
    uint32_t sought[SEEKS] = {frames - 2, fps + 1, 0, 2 * fps + 1};
    for (uint32_t i = 4; i < SEEKS; i++) {
        sought[i] = mote_random_key(fps, i, 0) % (frames - 1);
    }
    const mote_target target = test_target(SIDE, SIDE);
    uint8_t(*pictures)[PICTURE_BYTES] = calloc(frames, PICTURE_BYTES);
    const size_t cap = desc.checkpoint_bytes;
    desc.offline = true;
    desc.files = mote_io_files();
    desc.checkpoint_bytes = 0;
    mote_scene scene = mote_scene_create(test_gpu(), type, &desc);
    for (uint32_t frame = 0; frame < frames; frame++) {
        bool wanted = false;
        for (uint32_t i = 0; i < SEEKS; i++) {
            wanted = wanted || frame - sought[i] < 2;
        }
        if (wanted) {
            show(scene, target, (double)frame / fps, pictures[frame]);
        } else {
            assert_ok(mote_scene_advance(scene, target, (double)frame / fps));
        }
    }
    mote_scene_destroy(scene);
    if (type != mote_scene_tiles()) { // which stands still
        assert_memory_not_equal(pictures[sought[0]], pictures[sought[1]], PICTURE_BYTES);
    }
    desc.checkpoint_bytes = cap;
    scene = mote_scene_create(test_gpu(), type, &desc);
    for (uint32_t i = 0; i < SEEKS; i++) {
        assert_ok(mote_scene_seek(scene, (double)sought[i] / fps, sought[i]));
        check_frame(scene, target, 0, pictures[sought[i]]);
        check_frame(scene, target, 1.0 / fps, pictures[sought[i] + 1]);
    }
    const mote_checkpoint_stats stats = mote_scene_checkpoint_stats(scene);
    mote_scene_destroy(scene);
    mote_target_destroy(target);
    free(pictures);
    return stats;
}

static mote_checkpoint_stats check_effect(const char *text, const char *simulation, uint32_t fps,
                                          size_t cap) {
    const mote_effect effect = effect_of(text);
    const mote_checkpoint_stats stats =
        check_seeks(mote_effect_scene_type(effect),
                    *MOTE_SCENE(.settings = &(mote_setting){"simulation", simulation},
                                .setting_count = simulation != NULL, .checkpoint_bytes = cap),
                    fps);
    mote_effect_destroy(effect);
    return stats;
}

TEST(trails_children_and_stores_that_grow) {
    assert_int_equal(check_effect(family, "gpu", 24, MOTE_CHECKPOINT_BYTES).count, SECONDS);
    assert_int_equal(check_effect(family, "cpu", 144, MOTE_CHECKPOINT_BYTES).count, SECONDS);
}

TEST(programs_and_their_attributes) {
    assert_int_equal(check_effect(programmed, "gpu", 144, MOTE_CHECKPOINT_BYTES).count, SECONDS);
    assert_int_equal(check_effect(programmed, "cpu", 25, 0).count, 3);
}

TEST(deposits_and_neighbours) {
    assert_int_equal(check_effect(sociable, "gpu", 24, MOTE_CHECKPOINT_BYTES).count, SECONDS);
    assert_int_equal(check_effect(sociable, "cpu", 24, MOTE_CHECKPOINT_BYTES).count, SECONDS);
}

TEST(sizes_that_a_track_changes) {
    check_effect(tracked, "gpu", 24, MOTE_CHECKPOINT_BYTES);
    check_effect(tracked, "cpu", 24, MOTE_CHECKPOINT_BYTES);
}

TEST(only_the_slots_that_were_used_are_kept) {
    const mote_checkpoint_stats all = check_effect(roomy, "gpu", 60, MOTE_CHECKPOINT_BYTES);
    assert_int_equal(all.count, SECONDS);
    assert_true(all.bytes < 40000 * 40 / 8);
    const mote_checkpoint_stats some = check_effect(roomy, "cpu", 60, 25000);
    assert_uint_in_range(some.count, 1, SECONDS - 1);
    assert_uint_in_range(some.bytes, 1, 25000);
}

TEST(sketches_that_feed_back_or_compute) {
    assert_int_equal(check_effect(computed, NULL, 24, MOTE_CHECKPOINT_BYTES).count, SECONDS);
    const mote_effect marble = mote_effect_load(SOURCE_DIR "/examples/effects/marble.json", NULL);
    const mote_scene_desc desc = *MOTE_SCENE(.checkpoint_bytes = MOTE_CHECKPOINT_BYTES);
    assert_int_equal(check_seeks(mote_effect_scene_type(marble), desc, 30).count, SECONDS);
    mote_effect_destroy(marble);
}

TEST(the_flow_field_with_trails) {
    const mote_setting settings[] = {{"count", "200"}, {"drift", "0.5"}, {"trails", "0.3"}};
    const mote_scene_desc desc = *MOTE_SCENE(.settings = settings, .setting_count = 3,
                                             .checkpoint_bytes = MOTE_CHECKPOINT_BYTES);
    assert_int_equal(check_seeks(mote_scene_flow(), desc, 25).count, SECONDS);
}

// A few hundred of each thing, so that this is quick with no GPU.
static size_t thin_out(const mote_scene_type *type, mote_setting *settings, size_t room) {
    static mote_param_place places[16];
    size_t count = 0;
    for (mote_param_place place = {0}; mote_params_next(type->params, &place);) {
        if (strcmp(place.name, "count") == 0 || strcmp(place.param->name, "capacity") == 0) {
            assert_true(count < room && count < MOTE_COUNT_OF(places));
            places[count] = place;
            settings[count] = (mote_setting){places[count].name, "200"};
            count++;
        }
    }
    if (strcmp(type->name, "slime") == 0) {
        assert_true(count + 1 < room);
        settings[count++] = (mote_setting){"deposit_resolution", "32"};
        settings[count++] = (mote_setting){"prewarm", "0.3"};
    }
    return count;
}

TEST(every_ready_scene) {
    const mote_scene_type *type = NULL;
    for (size_t i = 0; (type = mote_scene_at(i)); i++) {
        mote_setting settings[16];
        const size_t count = thin_out(type, settings, MOTE_COUNT_OF(settings));
        const mote_scene_desc desc = *MOTE_SCENE(.settings = settings, .setting_count = count,
                                                 .checkpoint_bytes = MOTE_CHECKPOINT_BYTES);
        const bool keeps = type->update && type != mote_scene_backdrop();
        assert_int_equal(check_seeks(type, desc, 25).count, keeps ? SECONDS : 0);
    }
}

TEST(each_other_mode_of_the_backdrop) {
    static const char *const cases[][2] = {{"contours", "gpu"}, {"flow", "cpu"}, {"fluid", "cpu"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_setting settings[] = {
            {"count", "20"}, {"mode", cases[i][0]}, {"simulation", cases[i][1]}};
        check_seeks(mote_scene_backdrop(), *MOTE_SCENE(.settings = settings, .setting_count = 3),
                    25);
    }
}

static void check_change(const char *text, mote_setting setting, bool costs_checkpoints) {
    const mote_effect effect = effect_of(text);
    const mote_scene_type *type = mote_effect_scene_type(effect);
    const mote_target target = test_target(SIDE, SIDE);
    uint8_t wanted[PICTURE_BYTES];
    mote_scene scene = mote_scene_create(
        test_gpu(), type, MOTE_SCENE(.offline = true, .settings = &setting, .setting_count = 1));
    assert_ok(mote_scene_advance(scene, target, 0));
    show(scene, target, 1.25, wanted);
    mote_scene_destroy(scene);
    scene = mote_scene_create(
        test_gpu(), type, MOTE_SCENE(.offline = true, .checkpoint_bytes = MOTE_CHECKPOINT_BYTES));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(mote_scene_set_pointer(scene, (mote_pointer){9, 9, .inside = frame > 0}));
        assert_ok(mote_scene_advance(scene, target, frame * 0.5));
    }
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){0}));
    assert_ok(mote_scene_set(scene, setting.name, mote_string(setting.value)));
    assert_int_equal(mote_scene_checkpoint_stats(scene).count == 0, costs_checkpoints);
    assert_ok(mote_scene_seek(scene, 1.25, 75));
    check_frame(scene, target, 0, wanted);
    mote_scene_destroy(scene);
    mote_target_destroy(target);
    mote_effect_destroy(effect);
}

TEST(a_seek_has_todays_values_and_no_pointer) {
    check_change(roomy, (mote_setting){"sparse.speed", "1.5"}, true);
    check_change(roomy, (mote_setting){"camera.yaw", "1"}, false);
    check_change(computed, (mote_setting){"gain", "0.5"}, false);
    check_change(computed, (mote_setting){"post_vignette", "0.5"}, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trails_children_and_stores_that_grow),
        cmocka_unit_test(programs_and_their_attributes),
        cmocka_unit_test(deposits_and_neighbours),
        cmocka_unit_test(sizes_that_a_track_changes),
        cmocka_unit_test(only_the_slots_that_were_used_are_kept),
        cmocka_unit_test(sketches_that_feed_back_or_compute),
        cmocka_unit_test(the_flow_field_with_trails),
        cmocka_unit_test(every_ready_scene),
        cmocka_unit_test(each_other_mode_of_the_backdrop),
        cmocka_unit_test(a_seek_has_todays_values_and_no_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
