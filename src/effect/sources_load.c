// Makes an effect's images and text into sources, for a world or a scene.
#include "effect/sources.h"

#include <mote/text.h>

#include <stdio.h>
#include <string.h>

size_t mt_effect_source_offset(const mt_effect *effect, uint32_t emitter, uint32_t index) {
    return index ? mt_effect_offset(effect, emitter, MT_PART_FIELD) +
                       (index - 1) * sizeof(mote_field) + offsetof(mote_field, source)
                 : mt_effect_offset(effect, emitter, MT_PART_SETTINGS) +
                       offsetof(mote_emitter_settings, source);
}

uint32_t mt_effect_source_row(const mt_effect *effect, uint32_t emitter, uint32_t index) {
    for (uint32_t row = 0; row < effect->table.count; row++) {
        const mt_part *part = &effect->parts[row];
        if (part->kind == MT_PART_SOURCE && part->emitter == emitter && part->index == index) {
            return row;
        }
    }
    return 0;
}

mote_status mt_effect_keep_source(const mt_effect *effect, mote_source *source) {
    if (!source->id) {
        return MOTE_OK;
    }
    mt_source *found = mt_source_find(*source);
    if (!found) {
        return mote_error_status();
    }
    *source = mt_source_share(found, effect->id);
    return mote_check(source->id);
}

static mote_source make(const mt_file_source *values, const mote_files *files,
                        const mote_allocator *allocator) {
    files = files && files->struct_size ? files : NULL;
    const bool is_text =
        values->either ? !mt_names_image(values->source) : values->kind == MT_SOURCE_TEXT;
    const mote_source made =
        is_text ? mote_source_from_text(
                      MOTE_TEXT_SOURCE(.text = values->source, .font = values->font, .files = files,
                                       .align = values->align, .allocator = *allocator))
                : mote_source_from_image(MOTE_IMAGE_SOURCE(.path = values->source, .files = files,
                                                           .sample = values->sample,
                                                           .allocator = *allocator));
    mt_source *source = mt_source_find(made);
    if (!source) {
        return made;
    }
    source->origin = mote_allocate(allocator, 1, sizeof *values);
    if (!source->origin) {
        return (mote_source){mote_object_finish(made.id, MOTE_ERROR_MEMORY)};
    }
    memcpy(source->origin, values, sizeof *values);
    return made;
}

static bool is_same(const mt_file_source *a, const mt_file_source *b) {
    return a && a->effect == b->effect && a->kind == b->kind && a->either == b->either &&
           a->sample == b->sample && a->align == b->align && strcmp(a->source, b->source) == 0 &&
           strcmp(a->font, b->font) == 0;
}

static mote_source *handle_in(const mt_effect *effect, void *values, const mt_part *part) {
    return (mote_source *)((char *)values +
                           mt_effect_source_offset(effect, part->emitter, part->index));
}

// Emitters that name the same one share it.
static mote_source load(const mt_effect *effect, char *values, const mt_part *part,
                        const mote_files *files, const mote_allocator *allocator) {
    const mt_file_source *wanted = (const void *)(values + part->offset);
    for (const mt_part *other = effect->parts; other < part; other++) {
        if (other->kind == MT_PART_SOURCE && handle_in(effect, values, other)->id &&
            is_same((void *)(values + other->offset), wanted)) {
            return *handle_in(effect, values, other);
        }
    }
    return make(wanted, files, allocator);
}

void *mt_effect_load_sources(const mt_effect *effect, const void *values, uint32_t first,
                             uint32_t count, const mote_files *files,
                             const mote_allocator *allocator) {
    char *loaded = mote_allocate(allocator, 1, effect->table.values_size);
    if (!loaded) {
        return NULL;
    }
    memcpy(loaded, values, effect->table.values_size);
    for (const mt_part *part = effect->parts; part < effect->parts + effect->table.count; part++) {
        if (part->kind != MT_PART_SOURCE || part->emitter - first >= count) {
            continue;
        }
        const mote_source made = load(effect, loaded, part, files, allocator);
        const mote_status status = mote_check(made.id);
        if (status != MOTE_OK) {
            mote_fail(status, "%s%sEmitter '%s': %s", effect->path, *effect->path ? ": " : "",
                      effect->emitters[part->emitter].name, mote_error());
            mt_effect_free_sources(effect, loaded, allocator);
            return NULL;
        }
        *handle_in(effect, loaded, part) = made;
    }
    return loaded;
}

void mt_effect_free_sources(const mt_effect *effect, void *loaded,
                            const mote_allocator *allocator) {
    for (const mt_part *part = effect->parts; part < effect->parts + effect->table.count; part++) {
        if (part->kind == MT_PART_SOURCE) {
            mote_source_destroy(*handle_in(effect, loaded, part));
        }
    }
    mote_release(allocator, loaded);
}

static mote_status set_field_source(mt_emitter *emitter, uint32_t index, mote_source source) {
    mote_field field = emitter->recipe->fields[index - 1];
    field.source = source;
    return mt_set_field(emitter, index - 1, &field);
}

mote_status mt_set_file_source(mt_emitter *emitter, uint32_t index, const mt_file_source *values,
                               const mote_files *files) {
    const mt_pools *pools = mt_pools_of(emitter);
    const mt_held_source *held = pools->sources;
    while (held && !is_same(held->source->origin, values)) {
        held = held->next;
    }
    const mote_source source =
        held ? mt_source_share(held->source, 0) : make(values, files, &pools->memory.allocator);
    MOTE_TRY(mote_check(source.id));
    // Its shape is a parameter of its own.
    mote_emitter_settings settings = emitter->recipe->settings;
    settings.source = source;
    const mote_status status =
        index ? set_field_source(emitter, index, source) : mt_set_settings(emitter, &settings);
    mote_source_destroy(source);
    return status;
}

mote_status mt_set_source_slot(mt_emitter *emitter, const mt_slot *slot, mote_value value) {
    const mt_effect *effect = mt_effect_find((mote_effect){slot->effect});
    const mt_recipe *recipe = emitter->recipe;
    const mt_held_source *held =
        slot->index ? recipe->field_sources[slot->index - 1] : recipe->source;
    const size_t offset =
        effect->parts[mt_effect_source_row(effect, slot->emitter, slot->index)].offset;
    mt_file_source values;
    memcpy(&values, held->source->origin ? held->source->origin : effect->values + offset,
           sizeof values);
    MOTE_TRY(mt_slot_set(slot, &values, value));
    return mt_set_file_source(emitter, slot->index, &values, mt_effect_files(effect));
}

mote_status mt_set_named_source(mt_instance *instance, const char *name, mote_source source) {
    const mt_effect *effect = mt_effect_find((mote_effect){instance->design->source});
    if (!effect) {
        return mote_error_status();
    }
    mote_names names = {.given = name ? name : ""};
    for (size_t row = 0; row < effect->table.count; row++) {
        const mt_part *part = &effect->parts[row];
        const mote_field *field = (const void *)(effect->values + part->offset);
        const bool of_field = part->kind == MT_PART_FIELD && mt_field_source_kinds(field->type);
        if (part->kind != MT_PART_SETTINGS && !of_field) {
            continue;
        }
        char own[128];
        snprintf(own, sizeof own, "%ssource", effect->rows[row].name);
        if (strcmp(own, names.given) == 0) {
            mt_emitter *emitter = &instance->emitters[part->emitter];
            return of_field ? set_field_source(emitter, part->index + 1, source)
                            : mt_set_shape_source(emitter, source);
        }
        mote_names_add(&names, own);
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "The effect has no source '%.80s'. %s", names.given,
                     mote_names_hint(&names));
}
