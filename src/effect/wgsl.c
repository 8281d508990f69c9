// Reads the "wgsl" of a pass, an emitter or a field.
#include "effect/format.h"

#include <string.h>

bool mt_names_wgsl_file(const mote_tree_value *item) {
    return item->type == MOTE_TREE_TEXT && (item->is_path || strchr(item->text, '.'));
}

static mote_status read_file(mt_effect *effect, const mote_tree_value *item, mote_part *part) {
    const char *path = mt_effect_keep_path(effect, item);
    if (!path) {
        return MOTE_ERROR_MEMORY;
    }
    if (!effect->files.read) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "'%s' cannot be read: the effect was given no way to read files.", path);
    }
    char *text = NULL;
    size_t size = 0;
    mote_status status =
        effect->files.read(path, &effect->allocator, &text, &size, effect->files.user);
    if (status == MOTE_OK && size > MOTE_WGSL_MAX_SIZE) {
        status = mote_fail(MOTE_ERROR_LIMIT, "'%s' is past the limit of %d bytes of WGSL.", path,
                           MOTE_WGSL_MAX_SIZE);
    } else if (status == MOTE_OK && memchr(text, 0, size)) {
        status =
            mote_fail(MOTE_ERROR_FORMAT, "'%s' has a zero byte; expected WGSL in UTF-8.", path);
    } else if (status == MOTE_OK) {
        *part = MOTE_TEXT(path, mt_effect_print(effect, "%s", text));
        status = part->text ? MOTE_OK : MOTE_ERROR_MEMORY;
    }
    mote_release(&effect->allocator, text);
    return status;
}

// {"code": TEXT}, or with a list of lines.
static mote_status read_code(mt_effect *effect, const mote_tree_value *item, mote_part *part) {
    MOTE_TRY(mt_effect_read_map(effect, item, &(mt_section){.others = "code"}, NULL));
    MOTE_TRY(mt_effect_require(effect, item, "code"));
    const mote_tree_value *code = mote_tree_find(item, "code");
    const mote_tree_value *first = code->type == MOTE_TREE_LIST ? code->first : code;
    size_t size = 1;
    for (const mote_tree_value *line = first; line; line = line->next) {
        MOTE_TRY(mt_effect_expect(effect, line, MOTE_TREE_TEXT));
        size += strlen(line->text) + 1;
    }
    char *text = mt_effect_allocate(effect, size, 1);
    *part = MOTE_TEXT("code", text);
    for (const mote_tree_value *line = first; text && line; line = line->next) {
        const size_t length = strlen(line->text);
        memcpy(text, line->text, length + 1);
        text[length] = '\n';
        text += length + 1;
    }
    return text ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status read_part(mt_effect *effect, const mote_tree_value *item, mote_part *part) {
    if (item->type == MOTE_TREE_MAP) {
        return read_code(effect, item, part);
    }
    MOTE_TRY(mt_effect_expect(effect, item, MOTE_TREE_TEXT));
    if (mt_names_wgsl_file(item)) {
        return mt_effect_locate(effect, item, read_file(effect, item, part));
    }
    *part = MOTE_LIBRARY(item->text);
    return MOTE_OK;
}

mote_status mt_effect_read_wgsl(mt_effect *effect, const mote_tree_value *value,
                                mote_parts *parts) {
    const bool list = value->type == MOTE_TREE_LIST;
    MOTE_TRY(list ? mt_effect_expect_list(effect, value, MOTE_WGSL_MAX_ITEMS) : MOTE_OK);
    const size_t count = list ? value->count : 1;
    mote_part *items = mt_effect_allocate(effect, count, sizeof *items);
    if (!items) {
        return MOTE_ERROR_MEMORY;
    }
    *parts = mote_parts_of(items, count);
    const mote_tree_value *item = list ? value->first : value;
    for (size_t i = 0; i < count; i++, item = item->next) {
        MOTE_TRY(read_part(effect, item, &items[i]));
    }
    return MOTE_OK;
}
