#include <mote/tree.h>

#include <math.h>
#include <string.h>

// A value, followed by its key and its text.
typedef struct entry {
    mote_tree_value value;
    struct entry *older;
    char texts[];
} entry;

typedef struct open_value {
    mote_tree_value *value, *last;
} open_value;

typedef struct tree_state {
    mote_allocator allocator;
    entry *newest;
    const mote_tree_value *root;
    open_value open[MOTE_TREE_MAX_DEPTH];
    size_t depth, count;
    mote_id failure;
} tree_state;

static void destroy_tree(void *state) {
    tree_state *tree = state;
    while (tree->newest) {
        entry *older = tree->newest->older;
        mote_release(&tree->allocator, tree->newest);
        tree->newest = older;
    }
}

static const mote_kind tree_kind = {"tree", destroy_tree};

mote_tree mote_tree_create(const mote_allocator *allocator) {
    mote_id id = 0;
    tree_state *tree = mote_object_create(
        MOTE_OBJECT(.kind = &tree_kind, .state_size = sizeof *tree, .allocator = allocator), &id);
    if (tree && allocator) {
        tree->allocator = *allocator;
    }
    return (mote_tree){id};
}

void mote_tree_destroy(mote_tree tree) {
    mote_object_destroy(tree.id, &tree_kind);
}

static tree_state *sound_tree(mote_tree handle) {
    tree_state *tree = mote_object_state(handle.id, &tree_kind);
    return tree && (!tree->failure || mote_check(tree->failure) == MOTE_OK) ? tree : NULL;
}

static mote_status note(tree_state *tree, mote_status status) {
    tree->failure = mote_object_finish(0, status);
    return status;
}

static mote_status check_room(const tree_state *tree, const mote_tree_value *value) {
    if (tree->root && tree->depth == 0) {
        return mote_fail(MOTE_ERROR_STATE, "The tree has its root already, and nothing is open.");
    }
    if (!value->key || !value->text || !isfinite(value->number)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A tree cannot take %s.",
                         !value->key    ? "a value with no key into a map"
                         : !value->text ? "NULL as text"
                                        : "a number that is not finite");
    }
    if (tree->count == MOTE_TREE_MAX_VALUES) {
        return mote_fail(MOTE_ERROR_LIMIT, "There are more values than the limit of %d.",
                         MOTE_TREE_MAX_VALUES);
    }
    if (value->type >= MOTE_TREE_LIST && tree->depth == MOTE_TREE_MAX_DEPTH) {
        return mote_fail(MOTE_ERROR_LIMIT, "Lists and maps nest deeper than the limit of %d.",
                         MOTE_TREE_MAX_DEPTH);
    }
    return MOTE_OK;
}

static void link_value(tree_state *tree, mote_tree_value *value) {
    if (tree->depth == 0) {
        tree->root = value;
    } else {
        open_value *parent = &tree->open[tree->depth - 1];
        *(parent->last ? &parent->last->next : &parent->value->first) = value;
        parent->last = value;
        value->parent = parent->value;
        value->index = parent->value->count++;
    }
    if (value->type >= MOTE_TREE_LIST) {
        tree->open[tree->depth++] = (open_value){value};
    }
    tree->count++;
}

static mote_status add_to(tree_state *tree, mote_tree_value value) {
    const bool in_map = tree->depth > 0 && tree->open[tree->depth - 1].value->type == MOTE_TREE_MAP;
    value.key = in_map ? value.key : "";
    value.text = value.type == MOTE_TREE_TEXT ? value.text : "";
    MOTE_TRY(check_room(tree, &value));
    // NOLINTBEGIN(clang-analyzer-core.NonNullParamChecker): check_room refuses NULL
    const size_t key_size = strlen(value.key) + 1;
    const size_t text_size = strlen(value.text) + 1;
    // NOLINTEND(clang-analyzer-core.NonNullParamChecker)
    entry *made = mote_allocate(&tree->allocator, 1, sizeof *made + key_size + text_size);
    if (!made) {
        return MOTE_ERROR_MEMORY;
    }
    made->value = value;
    made->value.key = memcpy(made->texts, value.key, key_size);
    made->value.text = memcpy(made->texts + key_size, value.text, text_size);
    made->older = tree->newest;
    tree->newest = made;
    link_value(tree, &made->value);
    return MOTE_OK;
}

static mote_status add(mote_tree handle, mote_tree_value value) {
    tree_state *tree = sound_tree(handle);
    return tree ? note(tree, add_to(tree, value)) : mote_error_status();
}

mote_status mote_tree_open_map(mote_tree tree, const char *key) {
    return add(tree, (mote_tree_value){MOTE_TREE_MAP, .key = key});
}

mote_status mote_tree_open_list(mote_tree tree, const char *key) {
    return add(tree, (mote_tree_value){MOTE_TREE_LIST, .key = key});
}

mote_status mote_tree_add_null(mote_tree tree, const char *key) {
    return add(tree, (mote_tree_value){MOTE_TREE_NULL, .key = key});
}

mote_status mote_tree_add_bool(mote_tree tree, const char *key, bool value) {
    return add(tree, (mote_tree_value){MOTE_TREE_BOOL, .number = value, .key = key});
}

mote_status mote_tree_add_number(mote_tree tree, const char *key, double number) {
    return add(tree, (mote_tree_value){MOTE_TREE_NUMBER, .number = number, .key = key});
}

mote_status mote_tree_add_text(mote_tree tree, const char *key, const char *text) {
    return add(tree, (mote_tree_value){MOTE_TREE_TEXT, .text = text, .key = key});
}

mote_status mote_tree_add_path(mote_tree tree, const char *key, const char *path) {
    return add(tree, (mote_tree_value){MOTE_TREE_TEXT, .is_path = true, .text = path, .key = key});
}

mote_status mote_tree_close(mote_tree handle) {
    tree_state *tree = sound_tree(handle);
    if (!tree) {
        return mote_error_status();
    }
    if (tree->depth == 0) {
        return note(tree, mote_fail(MOTE_ERROR_STATE, "The tree has nothing open to close."));
    }
    tree->depth--;
    return MOTE_OK;
}

mote_status mote_tree_add_copy(mote_tree tree, const char *key, const mote_tree_value *value) {
    if (!value) {
        return mote_tree_add_text(tree, key, NULL);
    }
    MOTE_TRY(
        add(tree, (mote_tree_value){value->type, .is_path = value->is_path, .number = value->number,
                                    .text = value->text, .key = key}));
    for (const mote_tree_value *item = value->first; item; item = item->next) {
        MOTE_TRY(mote_tree_add_copy(tree, item->key, item));
    }
    return value->type >= MOTE_TREE_LIST ? mote_tree_close(tree) : MOTE_OK;
}

const mote_tree_value *mote_tree_root(mote_tree handle) {
    const tree_state *tree = sound_tree(handle);
    if (tree && (!tree->root || tree->depth > 0)) {
        mote_fail(MOTE_ERROR_STATE, "The tree %s.",
                  tree->root ? "has a map or a list still open" : "is empty");
        return NULL;
    }
    return tree ? tree->root : NULL;
}

const mote_tree_value *mote_tree_find(const mote_tree_value *map, const char *key) {
    const mote_tree_value *item = map && key && map->type == MOTE_TREE_MAP ? map->first : NULL;
    while (item && strcmp(item->key, key) != 0) {
        item = item->next;
    }
    return item;
}
