// Makes a sketch of an effect's passes.
#include "effect/format.h"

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

static mote_status read_pass(mt_effect *effect, const mote_tree_value *map, mote_id sketch) {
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
    return mt_effect_locate(effect, map, mote_sketch_add_pass((mote_sketch){sketch}, &pass));
}

mote_status mt_effect_read_passes(mt_effect *effect, const mote_tree_value *passes,
                                  mote_id *sketch) {
    MOTE_TRY(mt_effect_expect_list(effect, passes, MOTE_SKETCH_MAX_PASSES));
    *sketch =
        mote_sketch_create(MOTE_SKETCH(.name = effect->name, .allocator = effect->allocator)).id;
    for (const mote_tree_value *pass = passes->first; pass; pass = pass->next) {
        MOTE_TRY(read_pass(effect, pass, *sketch));
    }
    return MOTE_OK;
}
