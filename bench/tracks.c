// Setting a parameter of a large effect, and playing many tracks.
#include "cases.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char bench_campfire[];

enum {
    SETS = 1000,
    FRAMES = 600,
    SETTLING_FRAMES = 60
};

typedef struct setter {
    mote_scene scene;
    mote_scene_slot slot;
    char name[32];
} setter;

static mote_status set_often(void *user, uint32_t round) {
    const setter *it = user;
    for (uint32_t i = 0; i < SETS; i++) {
        const mote_value rate = MOTE_FLOATS((float)(100 + (round + i) % 2));
        MOTE_TRY(it->slot.id ? mote_scene_set_slot(it->scene, it->slot, rate)
                             : mote_scene_set(it->scene, it->name, rate));
    }
    return MOTE_OK;
}

static mote_status time_sets(uint32_t count, bool by_slot, double *milliseconds) {
    const mote_field fields[] = {mote_field_drag(1), mote_field_drag(2)};
    mote_emitter_desc emitters[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (size_t i = 0; i < MOTE_COUNT_OF(emitters); i++) {
        emitters[i] = *MOTE_EMITTER(.fields = fields, .field_count = MOTE_COUNT_OF(fields));
    }
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.emitters = emitters, .emitter_count = count));
    MOTE_TRY(mote_check(effect.id));
    setter it = {mote_scene_create(bench_gpu(), mote_effect_scene_type(effect), NULL)};
    snprintf(it.name, sizeof it.name, "emitter%u.rate", count);
    it.slot = by_slot ? mote_scene_find_slot(it.scene, it.name) : it.slot;
    const mote_status status = bench_time(set_often, &it, milliseconds);
    mote_scene_destroy(it.scene);
    mote_effect_destroy(effect);
    return status;
}

mote_status bench_set_slot(uint32_t count, double *milliseconds) {
    return time_sets(count, true, milliseconds);
}

mote_status bench_set_named(uint32_t count, double *milliseconds) {
    return time_sets(count, false, milliseconds);
}

// It takes the value down by a hundredth over a minute, so that each step changes it but the work
// of a frame stays the same. Zeros are left out but for a place or an angle, since any other value
// would switch something on.
static bool add_track(mote_tree tree, const mote_param_place *place, const void *values) {
    const mote_param_type type = place->param->type;
    char text[2048];
    double numbers[256], sum = 0;
    size_t count = 0;
    if (!place->param->live ||
        (type > MOTE_PARAM_DOUBLE && type != MOTE_PARAM_LIST && type != MOTE_PARAM_COLOR &&
         type != MOTE_PARAM_COLORS) ||
        mote_params_format_place(place, values, text, sizeof text) != MOTE_OK) {
        return false;
    }
    mote_color color;
    if (mote_parse_color(text, &color) == MOTE_OK && type == MOTE_PARAM_COLOR) {
        snprintf(text, sizeof text, "%g,%g,%g,%g", color.r, color.g, color.b, color.a);
    }
    mote_parse_numbers(text, numbers, MOTE_COUNT_OF(numbers), &count);
    for (size_t i = 0; i < count; i++) {
        sum += numbers[i] * numbers[i];
    }
    const bool moves = strcmp(place->param->name, "position") == 0 ||
                       strcmp(place->param->name, "yaw") == 0 ||
                       strcmp(place->param->name, "orientation") == 0;
    if (sum == 0 && !moves) {
        return false;
    }
    mote_tree_open_list(tree, place->name);
    for (int key = 0; key < 2; key++) {
        mote_tree_open_list(tree, NULL);
        mote_tree_add_number(tree, NULL, 60 * key);
        mote_tree_open_list(tree, NULL);
        for (size_t i = 0; i < count; i++) {
            mote_tree_add_number(tree, NULL, numbers[i] - 0.01 * key * (moves ? 1 : numbers[i]));
        }
        mote_tree_close(tree);
        mote_tree_add_text(tree, NULL, "ease-out");
        mote_tree_close(tree);
    }
    mote_tree_close(tree);
    return true;
}

static mote_scene with_tracks(mote_tree plain, mote_scene scene, uint32_t count) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    const mote_tree tree = mote_tree_create(NULL);
    mote_tree_open_map(tree, NULL);
    for (const mote_tree_value *at = mote_tree_root(plain)->first; at; at = at->next) {
        mote_tree_add_copy(tree, at->key, at);
    }
    mote_tree_open_map(tree, "tracks");
    uint32_t added = 0;
    for (mote_param_place at = {0};
         added < count && mote_params_next(context->type->params, &at);) {
        added += add_track(tree, &at, context->values);
    }
    mote_tree_close(tree);
    mote_tree_close(tree);
    const mote_scene made =
        added == count
            ? mote_scene_create_from_tree(bench_gpu(), tree, NULL, MOTE_SCENE(.offline = true))
            : (mote_scene){mote_object_finish(
                  0, mote_fail(MOTE_ERROR_LIMIT, "The campfire has only %u values to animate.",
                               added))};
    mote_tree_destroy(tree);
    return made;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The two take turns, so that both meet the same machine.
static mote_status time_both(const mote_scene scenes[2], uint32_t count, double *milliseconds) {
    static double seconds[2][FRAMES];
    for (int frame = -SETTLING_FRAMES; frame < FRAMES; frame++) {
        for (int turn = 0; turn < 2; turn++) {
            const int which = (turn + frame) & 1;
            const double began = bench_seconds();
            MOTE_TRY(
                mote_scene_render(scenes[which], bench_target(), (frame + SETTLING_FRAMES) / 60.0));
            MOTE_TRY(mote_renderer_wait(bench_gpu()));
            seconds[which][frame < 0 ? 0 : frame] = bench_seconds() - began;
        }
    }
    qsort(seconds[0], FRAMES, sizeof(double), compare);
    qsort(seconds[1], FRAMES, sizeof(double), compare);
    const double plain = 1000 * seconds[0][FRAMES / 2];
    *milliseconds = 1000 * seconds[1][FRAMES / 2];
    fprintf(stderr, "tracks:%u adds %.1f%% to the campfire's %.4f ms\n", count,
            100 * (*milliseconds / plain - 1), plain);
    return MOTE_OK;
}

mote_status bench_tracks(uint32_t count, double *milliseconds) {
    const mote_tree tree = mote_tree_parse("campfire.json", bench_campfire, NULL);
    mote_scene scenes[2] = {
        mote_scene_create_from_tree(bench_gpu(), tree, NULL, MOTE_SCENE(.offline = true))};
    if (mote_alive(scenes[0].id)) {
        scenes[1] = with_tracks(tree, scenes[0], count);
    }
    mote_tree_destroy(tree);
    MOTE_TRY(mote_check(scenes[0].id));
    return time_both(scenes, count, milliseconds);
}
