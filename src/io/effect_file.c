// Effect files: JSON to trees to effects.
#include "io/json_file.h"

#include <string.h>

static mote_status add_json(mote_tree tree, const char *key, json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        MOTE_TRY(mote_tree_open_map(tree, key));
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            MOTE_TRY(add_json(tree, json_object_iter_key(at), json_object_iter_value(at)));
        }
        return mote_tree_close(tree);
    case JSON_ARRAY:
        MOTE_TRY(mote_tree_open_list(tree, key));
        for (size_t i = 0; i < json_array_size(json); i++) {
            MOTE_TRY(add_json(tree, NULL, json_array_get(json, i)));
        }
        return mote_tree_close(tree);
    case JSON_STRING:
        return mote_tree_add_text(tree, key, json_string_value(json));
    case JSON_TRUE:
    case JSON_FALSE:
        return mote_tree_add_bool(tree, key, json_is_true(json));
    case JSON_NULL:
        return mote_tree_add_null(tree, key);
    default:
        return mote_tree_add_number(tree, key, json_number_value(json));
    }
}

// Drops `root`, which is NULL after a failure to read it.
static mote_tree tree_of(const char *name, json_t *root, const mote_allocator *allocator) {
    if (!root) {
        return (mote_tree){mote_object_finish(0, mote_error_status())};
    }
    const mote_tree tree = mote_tree_create(allocator);
    mote_status status = add_json(tree, NULL, root);
    json_decref(root);
    if (status != MOTE_OK) {
        status = mote_fail(status, "%s: %s", name, mote_error());
    }
    return (mote_tree){mote_object_finish(tree.id, status)};
}

mote_tree mote_tree_load(const char *path, const mote_allocator *allocator) {
    json_t *root = NULL;
    mt_json_read(path, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &root);
    return tree_of(path, root, allocator);
}

mote_tree mote_tree_parse(const char *name, const char *text, const mote_allocator *allocator) {
    json_t *root = NULL;
    name = name ? name : "text";
    text = text ? text : "";
    mt_json_parse(name, text, strlen(text), JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &root);
    return tree_of(name, root, allocator);
}

mote_effect mote_effect_load(const char *path, const mote_allocator *allocator) {
    const mote_tree tree = mote_tree_load(path, allocator);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.tree = tree, .path = path, .files = mote_io_files(),
                                       .allocator = allocator ? *allocator : (mote_allocator){0}));
    mote_tree_destroy(tree);
    return effect;
}
