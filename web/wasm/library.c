// The module of the whole library: the ready scenes by name, WGSL and effects.
#include "host.h"

#include <mote/effect.h>
#include <mote/post.h>
#include <mote/scenes.h>
#include <mote/sketch.h>

static mote_status choose_with_post(const mote_scene_type *type) {
    if (!type) {
        return mote_error_status();
    }
    return web_choose(mote_post_wrapper_scene_type(mote_post_wrapper_create(type, NULL)),
                      web_files());
}

WEB_EXPORT(openScene) mote_status web_open_scene(const char *name) {
    return choose_with_post(mote_scene_find(name));
}

// A part with no text is a library entry.
typedef struct web_part {
    const char *name, *text;
} web_part;

WEB_EXPORT(openWgsl) mote_status web_open_wgsl(const web_part *given, size_t count) {
    mote_part *parts = mote_allocate(NULL, count, sizeof *parts);
    if (!parts) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        parts[i] =
            given[i].text ? MOTE_TEXT(given[i].name, given[i].text) : MOTE_LIBRARY(given[i].name);
    }
    const mote_sketch sketch = mote_sketch_create(NULL);
    mote_sketch_add_pass(sketch, MOTE_SKETCH_PASS(.parts = {parts, count}));
    mote_release(NULL, parts);
    return choose_with_post(mote_sketch_scene_type(sketch));
}

// The page copies an effect's JSON into this tree, a value at a time.
static mote_tree tree;

WEB_EXPORT(clearTree) void web_clear_tree(void) {
    mote_tree_destroy(tree);
    tree = mote_tree_create(NULL);
}

WEB_EXPORT(addValue)
mote_status web_add_value(const char *key, const char *text, mote_tree_type type, double number) {
    switch (type) {
    case MOTE_TREE_BOOL:
        return mote_tree_add_bool(tree, key, number != 0);
    case MOTE_TREE_NUMBER:
        return mote_tree_add_number(tree, key, number);
    case MOTE_TREE_TEXT:
        return mote_tree_add_text(tree, key, text);
    case MOTE_TREE_LIST:
        return mote_tree_open_list(tree, key);
    case MOTE_TREE_MAP:
        return mote_tree_open_map(tree, key);
    default:
        return mote_tree_add_null(tree, key);
    }
}

WEB_EXPORT(closeValue) mote_status web_close_value(void) {
    return mote_tree_close(tree);
}

WEB_EXPORT(readEffect) mote_effect web_read_effect(const char *path) {
    return mote_effect_create(MOTE_EFFECT(.tree = tree, .path = path, .files = web_files()));
}

WEB_EXPORT(check) mote_status web_check(mote_id id) {
    return mote_check(id);
}

WEB_EXPORT(openEffect) mote_status web_open_effect(mote_effect effect) {
    return choose_with_post(mote_effect_scene_type(effect));
}

WEB_EXPORT(effectSeed) uint32_t web_effect_seed(mote_effect effect) {
    return mote_effect_get_seed(effect);
}

WEB_EXPORT(duration) double web_duration(void) {
    return mote_scene_timeline(web.scene).duration;
}

static mote_analyser analyser;

// Live sound has this many samples a second from now on. With 0, there is none.
WEB_EXPORT(listen) mote_status web_listen(uint32_t rate) {
    mote_analyser_destroy(analyser);
    analyser = rate ? mote_analyser_create(MOTE_ANALYSER(.rate = rate)) : (mote_analyser){0};
    return rate ? mote_check(analyser.id) : mote_scene_set_sound(web.scene, NULL);
}

WEB_EXPORT(hear) mote_status web_hear(const float *samples, size_t count) {
    mote_sound sound;
    MOTE_TRY(mote_analyser_feed(analyser, samples, count));
    MOTE_TRY(mote_analyser_read(analyser, &sound));
    return mote_scene_set_sound(web.scene, &sound);
}
