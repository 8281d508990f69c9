// Fills an effect from C structs.
#include "effect/format.h"
#include "effect/programs.h"
#include "effect/sources.h"

// WGSL parts in the order that they are joined, each after those that it needs.
typedef struct part_list {
    const mote_part *items[MOTE_WGSL_MAX_ITEMS];
    size_t count;
} part_list;

static mote_status list_part(part_list *list, const mote_part *part, int depth) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == part) {
            return MOTE_OK;
        }
    }
    const bool too_deep = depth > MOTE_WGSL_MAX_NESTING;
    for (const mote_part *const *need = part->needs; need && *need && !too_deep; need++) {
        MOTE_TRY(list_part(list, *need, depth + 1));
    }
    if (too_deep || list->count == MOTE_WGSL_MAX_ITEMS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "A field's WGSL is past the limit of %d parts, or of needs %d deep.",
                         MOTE_WGSL_MAX_ITEMS, MOTE_WGSL_MAX_NESTING);
    }
    list->items[list->count++] = part;
    return MOTE_OK;
}

// Replaces text, which may be NULL, with the effect's own copy.
static mote_status keep(mt_effect *effect, const char **text) {
    return !*text || (*text = mt_effect_print(effect, "%s", *text)) ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status check_list(const char *name, const void *items, size_t count, size_t most) {
    if (count > most) {
        return mote_fail(MOTE_ERROR_LIMIT, "There are %zu %s; the limit is %zu.", count, name,
                         most);
    }
    if (count > 0 && !items) {
        mote_fail(MOTE_ERROR_ARGUMENT, "There are %zu %s, but their array is NULL.", count, name);
        return MOTE_ERROR_ARGUMENT;
    }
    return MOTE_OK;
}

static mote_status keep_wgsl(mt_effect *effect, mote_parts *wgsl) {
    part_list list = {0};
    MOTE_TRY(check_list("parts of WGSL", wgsl->items, wgsl->count, MOTE_WGSL_MAX_ITEMS));
    for (size_t i = 0; i < wgsl->count; i++) {
        MOTE_TRY(list_part(&list, &wgsl->items[i], 0));
    }
    mote_part *parts = mt_effect_allocate(effect, list.count, sizeof *parts);
    if (!parts) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < list.count; i++) {
        parts[i] = *list.items[i];
        parts[i].needs = NULL;
        MOTE_TRY(keep(effect, &parts[i].name));
        MOTE_TRY(keep(effect, &parts[i].text));
    }
    *wgsl = mote_parts_of(parts, list.count);
    return MOTE_OK;
}

static mote_status copy_field(mt_effect *effect, const mote_field *given) {
    MOTE_TRY(mt_effect_add_field(effect, given->type));
    mote_field *field = mt_effect_newest_part(effect);
    MOTE_TRY(mt_field_read(field, given));
    MOTE_TRY(mt_effect_keep_source(effect, &field->source));
    if (field->type == MOTE_FIELD_CUSTOM && field->wgsl.count > 0) {
        return keep_wgsl(effect, &field->wgsl);
    }
    field->wgsl = (mote_parts){0};
    return MOTE_OK;
}

static mote_status copy_parts(mt_effect *effect, uint32_t number, const mote_emitter_desc *desc) {
    MOTE_TRY(check_list("fields", desc->fields, desc->field_count, MOTE_EMITTER_MAX_FIELDS));
    MOTE_TRY(
        check_list("colliders", desc->colliders, desc->collider_count, MOTE_EMITTER_MAX_COLLIDERS));
    MOTE_TRY(check_list("children", desc->children, desc->child_count, MOTE_EMITTER_MAX_CHILDREN));
    mote_emitter_settings *settings =
        (void *)(effect->values + mt_effect_offset(effect, number, MT_PART_SETTINGS));
    void *trigger = effect->values + mt_effect_offset(effect, number, MT_PART_TRIGGER);
    void *look = effect->values + mt_effect_offset(effect, number, MT_PART_LOOK);
    MOTE_TRY(mt_emitter_settings_read(settings, desc->settings));
    MOTE_TRY(mt_effect_keep_source(effect, &settings->source));
    MOTE_TRY(mote_params_read(mote_look_table(), look, desc->look));
    if (effect->emitters[number].generation > 0) {
        MOTE_TRY(mote_params_read(mote_trigger_table(), trigger, desc->trigger));
    }
    for (size_t i = 0; i < desc->field_count; i++) {
        MOTE_TRY(copy_field(effect, &desc->fields[i]));
    }
    for (size_t i = 0; i < desc->collider_count; i++) {
        MOTE_TRY(mt_effect_add_collider(effect));
        MOTE_TRY(mt_collider_read(mt_effect_newest_part(effect), &desc->colliders[i]));
    }
    return mt_effect_copy_program(effect, desc);
}

static mote_status copy_family(mt_effect *effect, const mote_emitter_desc *given, uint32_t parent) {
    const uint32_t number = (uint32_t)effect->emitter_count;
    mote_emitter_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_emitter_desc"));
    MOTE_TRY(mt_effect_add_emitter(effect, desc.name, parent));
    mt_effect_emitter *emitter = &effect->emitters[number];
    if (parent == MT_NO_PARENT) {
        emitter->seed = desc.seed;
        emitter->lanes = desc.lanes;
        emitter->jobs = desc.jobs;
    }
    const mote_status status = copy_parts(effect, number, &desc);
    if (status != MOTE_OK) {
        return mote_fail(status, "Emitter '%s': %s", emitter->name, mote_error());
    }
    for (size_t i = 0; i < desc.child_count; i++) {
        MOTE_TRY(copy_family(effect, &desc.children[i], number));
    }
    return MOTE_OK;
}

mote_status mt_effect_copy_emitters(mt_effect *effect, const mote_effect_desc *desc) {
    effect->seed = desc->seed;
    MOTE_TRY(mt_effect_read_stage(effect, NULL));
    mt_camera *camera = (void *)(effect->values + effect->parts[effect->camera_row].offset);
    MOTE_TRY(mote_params_read(mote_orbit_camera_table(), &camera->orbit, desc->camera));
    MOTE_TRY(mt_camera_check(camera));
    MOTE_TRY(mt_effect_add_only_layer(effect, MT_LAYER_EMITTERS));
    MOTE_TRY(check_list("emitters", desc->emitters, desc->emitter_count,
                        MOTE_PARTICLE_SYSTEM_MAX_EMITTERS));
    for (size_t i = 0; i < desc->emitter_count; i++) {
        MOTE_TRY(copy_family(effect, &desc->emitters[i], MT_NO_PARENT));
    }
    return mt_effect_close(effect);
}
