// Reads WGSL, and makes a sketch of an effect's passes.
#include "effect/effect.h"

#include <mote/library.h>

#include <string.h>

#define PASS(name, type) #name, MOTE_PARAM_##type, offsetof(mote_sketch_pass_desc, name)

static const mote_param pass_params[] = {
    {PASS(vertices, UINT), .help = "How many to draw where there are no attributes; 0 draws 3"},
    {PASS(instances, UINT), .help = "How often they repeat; 0 follows the instance attributes"},
    {PASS(topology, CHOICE), "triangles", .help = "What the vertices make",
     .choices = "triangles|triangle_strip|lines|line_strip|points"},
    {PASS(blend, CHOICE), "replace", .help = "How it mixes with what is drawn already",
     .choices = "replace|alpha|straight|add|multiply|screen"},
    {PASS(clear, COLOR), .help = "The colour that its picture starts from"},
    {PASS(depth, BOOL), .help = "Nearer triangles hide farther ones"},
    {PASS(items, UINT), .help = "How many items its compute functions run for"},
};

const mote_param_table *mt_pass_table(void) {
    static const mote_param_table table = {"pass", sizeof(mote_sketch_pass_desc), pass_params,
                                           MOTE_COUNT_OF(pass_params)};
    return &table;
}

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

static size_t most_numbers_in(const mote_tree_value *value) {
    size_t count = value->type == MOTE_TREE_TEXT ? 4 : 1;
    for (const mote_tree_value *item = value->first; item; item = item->next) {
        count += most_numbers_in(item);
    }
    return count;
}

static mote_status read_attribute(mt_effect *effect, const mote_tree_value *entry,
                                  mote_attribute *attribute) {
    *attribute = (mote_attribute){entry->key, mote_string(entry->text)};
    if (entry->type == MOTE_TREE_TEXT) {
        return MOTE_OK;
    }
    const size_t capacity = most_numbers_in(entry);
    double *numbers = mt_effect_allocate(effect, capacity, sizeof *numbers);
    attribute->value = mote_doubles(numbers, 0);
    return numbers ? mt_effect_read_numbers(effect, NULL, entry, numbers, capacity,
                                            &attribute->value.count)
                   : MOTE_ERROR_MEMORY;
}

static mote_status read_attributes(mt_effect *effect, const mote_tree_value *map,
                                   const mote_attribute **attributes, size_t *count) {
    MOTE_TRY(mt_effect_expect(effect, map, MOTE_TREE_MAP));
    if (!map) {
        return MOTE_OK;
    }
    mote_attribute *items = mt_effect_allocate(effect, map->count, sizeof *items);
    *attributes = items;
    *count = map->count;
    for (const mote_tree_value *entry = map->first; items && entry; entry = entry->next) {
        MOTE_TRY(read_attribute(effect, entry, &items[entry->index]));
    }
    return items ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status read_pass(mt_effect *effect, const mote_tree_value *map) {
    const mt_section section = {mt_pass_table(),
                                .others = "name|wgsl|attributes|instance_attributes"};
    const mote_tree_value *name = mote_tree_find(map, "name");
    mote_sketch_pass_desc pass = {sizeof pass, .name = name ? name->text : NULL};
    MOTE_TRY(mt_effect_read_map(effect, map, &section, &pass));
    MOTE_TRY(mt_effect_expect(effect, name, MOTE_TREE_TEXT));
    MOTE_TRY(mt_effect_require(effect, map, "wgsl"));
    MOTE_TRY(mt_effect_read_wgsl(effect, mote_tree_find(map, "wgsl"), &pass.parts));
    MOTE_TRY(read_attributes(effect, mote_tree_find(map, "attributes"), &pass.attributes,
                             &pass.attribute_count));
    MOTE_TRY(read_attributes(effect, mote_tree_find(map, "instance_attributes"),
                             &pass.instance_attributes, &pass.instance_attribute_count));
    return mt_effect_locate(effect, map, mote_sketch_add_pass(effect->sketch, &pass));
}

mote_status mt_effect_read_passes(mt_effect *effect, const mote_tree_value *passes) {
    MOTE_TRY(mt_effect_expect_list(effect, passes, MOTE_SKETCH_MAX_PASSES));
    effect->sketch =
        mote_sketch_create(MOTE_SKETCH(.name = effect->type.name, .allocator = effect->allocator));
    for (const mote_tree_value *pass = passes->first; pass; pass = pass->next) {
        MOTE_TRY(read_pass(effect, pass));
    }
    effect->inner = mote_sketch_scene_type(effect->sketch);
    return effect->inner ? MOTE_OK : mt_effect_locate(effect, passes, mote_error_status());
}
