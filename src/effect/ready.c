// The effects of effects/, which cmake/embed_effects.cmake has turned into data.
#include "effect/ready.h"

#include "params/scan.h"

#include <mote/text.h>

#include <string.h>

const mt_ready_effect *mt_ready_effect_find(const char *name) {
    const mt_ready_effect *ready = mt_ready_effects;
    while (ready->name && !mt_is_word(name, strlen(name), ready->name)) {
        ready++;
    }
    return ready->name ? ready : NULL;
}

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

mote_tree mt_ready_effect_tree(const mt_ready_effect *ready, const mote_allocator *allocator) {
    const mote_tree tree = mote_tree_create(allocator);
    const double *number = ready->numbers;
    for (const char *at = ready->steps; *at; at = after(at)) {
        const char *key = at + 1;
        if (*at == 'M' || *at == 'L') {
            (*at == 'M' ? mote_tree_open_map : mote_tree_open_list)(tree, key);
        } else if (*at == 'S') {
            at = after(at);
            mote_tree_add_text(tree, key, at);
        } else if (*at == 'N') {
            mote_tree_add_number(tree, key, *number++);
        } else if (*at == 'T' || *at == 'F') {
            mote_tree_add_bool(tree, key, *at == 'T');
        } else {
            mote_tree_close(tree);
        }
    }
    return tree;
}

mote_effect mote_effect_ready(const char *name) {
    mote_names names = {.given = name ? name : ""};
    const mt_ready_effect *ready = mt_ready_effect_find(names.given);
    if (!ready) {
        for (ready = mt_ready_effects; ready->name; ready++) {
            mote_names_add(&names, ready->name);
        }
        return (mote_effect){mote_object_finish(
            0, mote_fail(MOTE_ERROR_NOT_FOUND, "There is no ready effect '%s'. %s", names.given,
                         mote_names_hint(&names)))};
    }
    const mote_tree tree = mote_tree_create(NULL);
    mote_tree_open_map(tree, NULL);
    mote_tree_add_number(tree, "mote", MOTE_EFFECT_VERSION);
    mote_tree_add_text(tree, "scene", ready->name);
    mote_tree_close(tree);
    const mote_effect effect = mote_effect_create(MOTE_EFFECT(.tree = tree));
    mote_tree_destroy(tree);
    return effect;
}
