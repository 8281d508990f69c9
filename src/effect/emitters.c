// Reads a tree's stage and emitters into an effect.
#include "effect/format.h"
#include "effect/programs.h"
#include "effect/sources.h"

// Into the newest emitter's part of that kind.
static mote_status read_own(mt_effect *effect, const mote_tree_value *map, mt_part_kind kind,
                            const char *others) {
    const mote_param *row = &effect->rows[effect->emitters[effect->emitter_count - 1].rows[kind]];
    void *part = effect->values + row->offset;
    MOTE_TRY(mt_effect_read_map(effect, map, &(mt_section){row->table, .others = others}, part));
    return mt_effect_locate(effect, map, mt_part_check(kind, part));
}

static mote_status read_field(mt_effect *effect, const mote_tree_value *map) {
    typedef struct choice {
        size_t struct_size;
        mote_field_type type;
    } choice;
    static const mote_param type_param = {"type", MOTE_PARAM_CHOICE, offsetof(choice, type),
                                          .choices = MOTE_FIELD_TYPES};
    static const mote_param_table type_table = {"field", sizeof(choice), &type_param, 1};
    choice chosen = {sizeof chosen};
    MOTE_TRY(mt_effect_require(effect, map, "type"));
    MOTE_TRY(
        mt_effect_read_value(effect, mote_tree_find(map, "type"), &type_table, &chosen, "type"));
    const bool custom = chosen.type == MOTE_FIELD_CUSTOM;
    const mt_section section = {mote_field_table(chosen.type),
                                .others =
                                    custom ? "type|wgsl"
                                    : mt_field_source_kinds(chosen.type)
                                        ? (mt_field_source_kinds(chosen.type) >> MT_SOURCE_TEXT & 1
                                               ? "type|text|" MT_SOURCE_KEYS
                                               : "type|" MT_SOURCE_KEYS)
                                        : "type"};
    MOTE_TRY(mt_effect_add_field(effect, chosen.type));
    mote_field *field = mt_effect_newest_part(effect);
    MOTE_TRY(mt_effect_read_map(effect, map, &section, field));
    if (custom) {
        MOTE_TRY(mt_effect_require(effect, map, "name"));
        MOTE_TRY(mt_effect_require(effect, map, "wgsl"));
        MOTE_TRY(mt_effect_read_wgsl(effect, mote_tree_find(map, "wgsl"), &field->wgsl));
    }
    return mt_effect_locate(effect, map, mt_part_check(MT_PART_FIELD, field));
}

static mote_status read_collider(mt_effect *effect, const mote_tree_value *map) {
    MOTE_TRY(mt_effect_add_collider(effect));
    mote_collider *collider = mt_effect_newest_part(effect);
    MOTE_TRY(mt_effect_read_map(effect, map, &(mt_section){mote_collider_table()}, collider));
    return mt_effect_locate(effect, map, mt_part_check(MT_PART_COLLIDER, collider));
}

static mote_status read_each(mt_effect *effect, const mote_tree_value *list, size_t most,
                             mote_status (*read)(mt_effect *, const mote_tree_value *)) {
    MOTE_TRY(mt_effect_expect_list(effect, list, most));
    for (const mote_tree_value *item = list ? list->first : NULL; item; item = item->next) {
        MOTE_TRY(read(effect, item));
    }
    return MOTE_OK;
}

static mote_status read_emitter(mt_effect *effect, const mote_tree_value *map, uint32_t parent) {
    const bool child = parent != MT_NO_PARENT;
    const mote_tree_value *name = mote_tree_find(map, "name");
    MOTE_TRY(mt_effect_expect(effect, name, MOTE_TREE_TEXT));
    MOTE_TRY(mt_effect_locate(effect, map,
                              mt_effect_add_emitter(effect, name ? name->text : NULL, parent)));
    MOTE_TRY(mt_effect_suit_shape(effect, map));
    const mote_status status =
        read_own(effect, map, MT_PART_SETTINGS,
                 child ? "name|wgsl|params|look|fields|colliders|children|trigger|" MT_SOURCE_KEYS
                       : "name|wgsl|params|look|fields|colliders|children|" MT_SOURCE_KEYS);
    MOTE_TRY(status == MOTE_ERROR_FORMAT ? mt_effect_blame_stray_uniform(effect, map) : status);
    if (child) {
        const mote_tree_value *trigger = mote_tree_find(map, "trigger");
        MOTE_TRY(read_own(effect, trigger, MT_PART_TRIGGER, NULL));
        const size_t offset = mt_effect_offset(effect, effect->emitter_count - 1, MT_PART_TRIGGER);
        const mt_effect_emitter *above = &effect->emitters[parent];
        MOTE_TRY(mt_effect_locate(effect, trigger,
                                  mt_check_trigger((const void *)(effect->values + offset),
                                                   above->program,
                                                   mt_effect_fields(effect, effect->values, parent),
                                                   above->field_count)));
    }
    MOTE_TRY(read_own(effect, mote_tree_find(map, "look"), MT_PART_LOOK, NULL));
    MOTE_TRY(read_each(effect, mote_tree_find(map, "fields"), MOTE_EMITTER_MAX_FIELDS, read_field));
    const size_t newest = effect->emitter_count - 1;
    MOTE_TRY(
        mt_effect_locate(effect, mote_tree_find(map, "fields"),
                         mt_check_crowd_fields(mt_effect_fields(effect, effect->values, newest),
                                               effect->emitters[newest].field_count)));
    MOTE_TRY(read_each(effect, mote_tree_find(map, "colliders"), MOTE_EMITTER_MAX_COLLIDERS,
                       read_collider));
    MOTE_TRY(mt_effect_read_sources(effect, map));
    return mt_effect_read_program(effect, map);
}

static mote_status read_families(mt_effect *effect, const mote_tree_value *list, uint32_t parent) {
    MOTE_TRY(mt_effect_expect_list(effect, list,
                                   parent == MT_NO_PARENT ? MOTE_PARTICLE_SYSTEM_MAX_EMITTERS
                                                          : MOTE_EMITTER_MAX_CHILDREN));
    for (const mote_tree_value *item = list ? list->first : NULL; item; item = item->next) {
        const uint32_t number = (uint32_t)effect->emitter_count;
        MOTE_TRY(read_emitter(effect, item, parent));
        MOTE_TRY(read_families(effect, mote_tree_find(item, "children"), number));
    }
    return MOTE_OK;
}

mote_status mt_effect_read_emitters(mt_effect *effect, const mote_tree_value *list) {
    const size_t first = effect->emitter_count;
    MOTE_TRY(read_families(effect, list, MT_NO_PARENT));
    return mt_effect_link_programs(effect, list, first);
}

mote_status mt_effect_add_post(mt_effect *effect, const char *prefix, const mote_tree_value *map,
                               uint32_t *row) {
    *row = (uint32_t)effect->table.count;
    MOTE_TRY(mt_effect_add_part(
        effect, (mt_part){MT_PART_POST},
        (mote_param){mt_effect_print(effect, "%spost_", prefix), .table = mote_post_table()}));
    return mt_effect_read_map(effect, map, &(mt_section){mote_post_table()},
                              mt_effect_newest_part(effect));
}

mote_status mt_effect_read_keys(mt_effect *effect, const mote_tree_value *map, uint32_t row) {
    const mote_param_table *table = effect->rows[row].table;
    for (const mote_param *param = table->params; param < table->params + table->count; param++) {
        const mote_tree_value *value = mote_tree_find(map, param->name);
        MOTE_TRY(value
                     ? mt_effect_read_value(effect, value, table,
                                            effect->values + effect->parts[row].offset, param->name)
                     : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_effect_read_stage(mt_effect *effect, const mote_tree_value *root) {
    MOTE_TRY(mt_effect_add_stage(effect, mt_stage_table()));
    MOTE_TRY(mt_effect_read_keys(effect, root, 0));
    MOTE_TRY(mt_effect_add_camera(effect, "", mote_tree_find(root, "camera"), &effect->camera_row));
    return mt_effect_add_post(effect, "", mote_tree_find(root, "post"), &effect->post_row);
}
