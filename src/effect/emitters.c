// Reads an effect's emitters into the table and the values of a scene (effect/system.h).
#include "effect/effect.h"

#include <stdio.h>
#include <string.h>

// The values move as they grow, so this is good only until the next group is added.
static void *last_group(const mt_effect *effect) {
    return effect->values + effect->rows[effect->system_table.count - 1].offset;
}

static mote_status add_group(mt_effect *effect, const char *prefix, mt_table_getter *group) {
    mote_param_table *table = &effect->system_table;
    const size_t size = group()->values_size;
    if (!prefix) {
        return MOTE_ERROR_MEMORY;
    }
    if (group == mote_emitter_table) { // the one group that holds a double
        table->values_size += -table->values_size % sizeof(double);
    }
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->rows, &effect->row_capacity,
                          table->count + 1, sizeof(mote_param)));
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->values, &effect->values_capacity,
                          table->values_size + size, 1));
    effect->rows[table->count++] =
        (mote_param){prefix, MOTE_PARAM_GROUP, table->values_size, .group = group};
    table->params = effect->rows;
    table->values_size += size;
    return mote_params_init(group(), last_group(effect), size);
}

// Adds a group whose parameters are named EMITTER.KIND_, with a number after the first of a kind.
static mote_status read_part(mt_effect *effect, const mote_tree_value *map, mt_table_getter *group,
                             const char *others) {
    size_t number = 1;
    const mote_param *row = &effect->rows[effect->system_table.count - 1];
    for (; row->group != mote_emitter_table; row--) {
        number += row->group == group;
    }
    const char *noun = group()->noun;
    const char *prefix = mt_effect_print(effect, "%s%.*s%.0zu_", row->name, (int)strcspn(noun, " "),
                                         noun, number > 1 ? number : 0);
    MOTE_TRY(add_group(effect, prefix, group));
    return mt_effect_read_map(effect, map, &(mt_section){group(), .others = others},
                              last_group(effect));
}

// What a table cannot express, such as a direction of no length, is checked by making a tiny
// emitter.
static mote_status try_out(const mt_effect *effect, const mote_tree_value *place,
                           const mote_emitter_desc *given) {
    mote_emitter_settings settings = given->settings ? *given->settings : mote_emitter_defaults();
    settings.capacity = 1;
    settings.prewarm = 0;
    mote_emitter_desc desc = *given;
    desc.settings = &settings;
    desc.allocator = effect->allocator;
    const mote_emitter emitter = mote_emitter_create(&desc);
    MOTE_TRY(mt_effect_locate(effect, place, mote_check(emitter.id)));
    mote_emitter_destroy(emitter);
    return MOTE_OK;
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
    MOTE_TRY(read_part(effect, map, mt_field_tables[chosen.type], custom ? "type|wgsl" : "type"));
    mote_field *field = last_group(effect);
    field->type = chosen.type;
    if (!custom) {
        return try_out(effect, map, MOTE_EMITTER(.fields = field, .field_count = 1));
    }
    MOTE_TRY(mt_effect_require(effect, map, "name"));
    MOTE_TRY(mt_effect_require(effect, map, "wgsl"));
    return mt_effect_read_wgsl(effect, mote_tree_find(map, "wgsl"), &field->wgsl);
}

static mote_status read_collider(mt_effect *effect, const mote_tree_value *map) {
    MOTE_TRY(read_part(effect, map, mote_collider_table, NULL));
    return try_out(effect, map, MOTE_EMITTER(.colliders = last_group(effect), .collider_count = 1));
}

static mote_status read_each(mt_effect *effect, const mote_tree_value *list, size_t most,
                             mote_status (*read)(mt_effect *, const mote_tree_value *)) {
    MOTE_TRY(mt_effect_expect_list(effect, list, most));
    for (const mote_tree_value *item = list ? list->first : NULL; item; item = item->next) {
        MOTE_TRY(read(effect, item));
    }
    return MOTE_OK;
}

static mote_status add_emitter(mt_effect *effect, const mote_tree_value *map, int generation) {
    const size_t index = effect->emitter_count;
    if (index == MOTE_PARTICLE_SYSTEM_MAX_EMITTERS || generation == MOTE_EMITTER_MAX_GENERATIONS) {
        return mt_effect_locate(
            effect, map,
            mote_fail(MOTE_ERROR_LIMIT, "An effect has at most %d emitters, in %d generations.",
                      MOTE_PARTICLE_SYSTEM_MAX_EMITTERS, MOTE_EMITTER_MAX_GENERATIONS));
    }
    const mote_tree_value *given = mote_tree_find(map, "name");
    MOTE_TRY(mt_effect_expect(effect, given, MOTE_TREE_TEXT));
    const char *name = given ? given->text : mt_effect_print(effect, "emitter%zu", index + 1);
    if (!name) {
        return MOTE_ERROR_MEMORY;
    }
    if (!*name || strlen(name) > MT_EMITTER_NAME_LENGTH || strchr(name, '=')) {
        return mt_effect_refuse(effect, given, "Expected a name of 1 to %d bytes, without '='.",
                                MT_EMITTER_NAME_LENGTH);
    }
    for (size_t i = 0; i < index; i++) {
        if (strcmp(effect->plan.names[i], name) == 0) {
            return mt_effect_refuse(effect, map, "Two emitters are named '%s'.", name);
        }
    }
    effect->plan.names[index] = name;
    effect->plan.generations[index] = generation;
    effect->emitter_count++;
    return add_group(effect, mt_effect_print(effect, "%s.", name), mote_emitter_table);
}

static mote_status read_emitter(mt_effect *effect, const mote_tree_value *map) {
    int generation = 0;
    for (const mote_tree_value *at = map->parent->parent; at->parent; at = at->parent->parent) {
        generation++;
    }
    const mt_section section = {mote_emitter_table(),
                                .others = generation ? "name|look|fields|colliders|children|trigger"
                                                     : "name|look|fields|colliders|children"};
    MOTE_TRY(add_emitter(effect, map, generation));
    MOTE_TRY(mt_effect_read_map(effect, map, &section, last_group(effect)));
    MOTE_TRY(try_out(effect, map, MOTE_EMITTER(.settings = last_group(effect))));
    if (generation > 0) {
        MOTE_TRY(read_part(effect, mote_tree_find(map, "trigger"), mote_trigger_table, NULL));
    }
    MOTE_TRY(read_part(effect, mote_tree_find(map, "look"), mt_file_look_table, NULL));
    MOTE_TRY(read_each(effect, mote_tree_find(map, "fields"), MOTE_EMITTER_MAX_FIELDS, read_field));
    MOTE_TRY(read_each(effect, mote_tree_find(map, "colliders"), MOTE_EMITTER_MAX_COLLIDERS,
                       read_collider));
    return read_each(effect, mote_tree_find(map, "children"), MOTE_EMITTER_MAX_CHILDREN,
                     read_emitter);
}

static mote_status read_stage(mt_effect *effect, const mote_tree_value *root) {
    static const char *const keys[] = {"simulation", "background"};
    MOTE_TRY(add_group(effect, "", mt_stage_table));
    mt_stage *stage = last_group(effect);
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        const mote_tree_value *value = mote_tree_find(root, keys[i]);
        MOTE_TRY(value ? mt_effect_read_value(effect, value, mt_stage_table(), stage, keys[i])
                       : MOTE_OK);
    }
    const mote_tree_value *camera = mote_tree_find(root, "camera");
    MOTE_TRY(
        mt_effect_read_map(effect, camera, &(mt_section){mt_stage_camera_table()}, &stage->camera));
    mote_camera_matrices matrices;
    return mt_effect_locate(effect, camera,
                            mote_orbit_camera_get_matrices(&stage->camera.orbit, 1, 1, &matrices));
}

mote_status mt_effect_read_emitters(mt_effect *effect, const mote_tree_value *root) {
    effect->system_table = (mote_param_table){"effect", offsetof(mt_system_values, stage)};
    MOTE_TRY(read_stage(effect, root));
    MOTE_TRY(read_each(effect, mote_tree_find(root, "emitters"), MOTE_PARTICLE_SYSTEM_MAX_EMITTERS,
                       read_emitter));
    ((mt_system_values *)effect->values)->struct_size = effect->system_table.values_size;
    effect->system_type = (mote_scene_type){MT_SYSTEM_TYPE, .name = effect->type.name,
                                            .params = &effect->system_table, .user = &effect->plan};
    effect->inner = &effect->system_type;
    return MOTE_OK;
}
