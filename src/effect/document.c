// Holds an effect's parts, and names their parameters.
#include "effect/palette.h"
#include "effect/programs.h"
#include "effect/tracks.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The settings that "rate" finds as well as "sparks.rate". No word is ever added: a later setting
// goes by its whole name, so it cannot hide one of the camera's, nor lose its own to a newer one.
#define SHORT_SETTINGS                                                                             \
    "capacity|seed|rate|bursts|prewarm|space|position|orientation|scale|shape|extent|radius|"      \
    "height|hollow|direction|outward|spread|speed|inherit_velocity|gravity|life|size|rotation|"    \
    "spin|colors|distinct_colors|size_ramp|color_ramp|trail_points|trail_time"

static void destroy_effect(void *state) {
    mt_effect *effect = state;
    mote_destroy(effect->post_wrapper);
    mote_destroy(effect->sketch);
    mote_tree_destroy(effect->source);
    mt_tracks_release(effect->tracks);
    for (size_t i = 0; i < effect->layer_count; i++) {
        mote_destroy(effect->layers[i].sketch);
    }
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mt_program_destroy(effect->emitters[i].program);
    }
    for (size_t i = 0; i < effect->block_count; i++) {
        mote_release(&effect->allocator, effect->blocks[i]);
    }
    mote_release(&effect->allocator, effect->blocks);
    mote_release(&effect->allocator, effect->rows);
    mote_release(&effect->allocator, effect->parts);
    mote_release(&effect->allocator, effect->emitters);
    mote_release(&effect->allocator, effect->values);
}

static const mote_kind effect_kind = {"effect", destroy_effect};

mt_effect *mt_effect_find(mote_effect effect) {
    return mote_object_state(effect.id, &effect_kind);
}

void mote_effect_destroy(mote_effect effect) {
    mote_object_destroy(effect.id, &effect_kind);
}

uint32_t mote_effect_get_seed(mote_effect handle) {
    const mt_effect *effect = mt_effect_find(handle);
    return effect ? effect->seed : 0;
}

void *mt_effect_allocate(mt_effect *effect, size_t count, size_t item_size) {
    if (mote_reserve(&effect->allocator, &effect->blocks, &effect->block_capacity,
                     effect->block_count + 1, sizeof(void *)) != MOTE_OK) {
        return NULL;
    }
    void *block = mote_allocate(&effect->allocator, count ? count : 1, item_size);
    effect->blocks[effect->block_count++] = block;
    return block;
}

const char *mt_effect_print(mt_effect *effect, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mt_effect_allocate(effect, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

mt_effect *mt_effect_begin(const mote_effect_desc *desc, mote_id *id) {
    mt_effect *effect =
        mote_object_create(MOTE_OBJECT(.kind = &effect_kind, .state_size = sizeof *effect,
                                       .name = desc->path, .allocator = &desc->allocator),
                           id);
    if (!effect) {
        return NULL;
    }
    effect->id = *id;
    effect->allocator = desc->allocator;
    effect->path = mt_effect_print(effect, "%s", desc->path ? desc->path : "");
    if (!effect->path || mote_desc_read(&effect->files, sizeof effect->files, desc->files,
                                        "mote_files") != MOTE_OK) {
        return NULL;
    }
    const char *slash = strrchr(effect->path, '/');
    effect->name = slash ? slash + 1 : *effect->path ? effect->path : "effect";
    effect->description = "";
    return effect;
}

void *mt_effect_newest_part(const mt_effect *effect) {
    return effect->values + effect->parts[effect->table.count - 1].offset;
}

// `row` has its name, which is NULL if memory ran out, and its table.
mote_status mt_effect_add_part(mt_effect *effect, mt_part part, mote_param row) {
    mote_param_table *table = &effect->table;
    if (!row.name) {
        return MOTE_ERROR_MEMORY;
    }
    // An emitter's fields adjoin, as an array; so do its colliders.
    part.offset = table->values_size + (part.index ? 0 : -table->values_size % alignof(double));
    const size_t end = part.offset + row.table->values_size;
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->rows, &effect->row_capacity,
                          table->count + 1, sizeof row));
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->parts, &effect->part_capacity,
                          table->count + 1, sizeof part));
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->values, &effect->values_capacity, end, 1));
    memset(effect->values + table->values_size, 0, part.offset - table->values_size);
    part.layer = (uint32_t)effect->layer_count;
    row.type = MOTE_PARAM_GROUP;
    row.offset = part.offset;
    effect->rows[table->count] = row;
    effect->parts[table->count++] = part;
    table->params = effect->rows;
    table->values_size = end;
    return mote_params_init(row.table, mt_effect_newest_part(effect), row.table->values_size);
}

mote_status mt_effect_add_stage(mt_effect *effect, const mote_param_table *table) {
    effect->table = (mote_param_table){effect->ready ? effect->name : "effect", sizeof(size_t)};
    return mt_effect_add_part(effect, (mt_part){MT_PART_STAGE}, (mote_param){"", .table = table});
}

mt_layer *mt_effect_begin_layer(mt_effect *effect) {
    mt_layer *layer = &effect->layers[effect->layer_count++];
    layer->first_emitter = (uint32_t)effect->emitter_count;
    layer->first_root = (uint32_t)effect->root_count;
    return layer;
}

bool mt_effect_has_emitters(const mt_effect *effect) {
    bool any = false;
    for (size_t i = 0; i < effect->layer_count; i++) {
        any |= effect->layers[i].kind == MT_LAYER_EMITTERS;
    }
    return any;
}

// Its parameters are named EMITTER.NOUN_, with a number after the first of a table.
static mote_status add_to_emitter(mt_effect *effect, mt_part_kind kind, uint32_t index,
                                  const mote_param_table *table) {
    const uint32_t owner = (uint32_t)effect->emitter_count - 1;
    uint32_t *rows = effect->emitters[owner].rows;
    rows[kind] = index ? rows[kind] : (uint32_t)effect->table.count;
    size_t number = 1;
    for (size_t row = rows[kind]; row < effect->table.count; row++) {
        number += effect->rows[row].table == table;
    }
    const char *prefix =
        mt_effect_print(effect, "%s%.*s%.0zu_", effect->rows[rows[MT_PART_SETTINGS]].name,
                        (int)strcspn(table->noun, " "), table->noun, number > 1 ? number : 0);
    return mt_effect_add_part(effect, (mt_part){kind, owner, index},
                              (mote_param){prefix, .table = table});
}

static mote_status check_name(const mt_effect *effect, const char *name) {
    if (!*name || strlen(name) > MT_EMITTER_NAME_LENGTH || strchr(name, '=')) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "An emitter is named '%.64s'. Expected a name of 1 to %d bytes, without "
                         "'='.",
                         name, MT_EMITTER_NAME_LENGTH);
    }
    for (size_t i = effect->layers[effect->layer_count - 1].first_emitter;
         i < effect->emitter_count; i++) {
        if (strcmp(effect->emitters[i].name, name) == 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "Two emitters are named '%s'.", name);
        }
    }
    return MOTE_OK;
}

mote_status mt_effect_add_emitter(mt_effect *effect, const char *name, uint32_t parent) {
    const uint32_t number = (uint32_t)effect->emitter_count;
    const bool child = parent != MT_NO_PARENT;
    const uint32_t generation = child ? effect->emitters[parent].generation + 1 : 0;
    if (number == MOTE_PARTICLE_SYSTEM_MAX_EMITTERS || generation == MOTE_EMITTER_MAX_GENERATIONS) {
        return mote_fail(MOTE_ERROR_LIMIT, "An effect has at most %d emitters, in %d generations.",
                         MOTE_PARTICLE_SYSTEM_MAX_EMITTERS, MOTE_EMITTER_MAX_GENERATIONS);
    }
    name = name ? mt_effect_print(effect, "%s", name)
                : mt_effect_print(effect, "emitter%u", number + 1);
    MOTE_TRY(name ? check_name(effect, name) : MOTE_ERROR_MEMORY);
    MOTE_TRY(mote_reserve(&effect->allocator, &effect->emitters, &effect->emitter_capacity,
                          number + 1, sizeof *effect->emitters));
    effect->emitters[effect->emitter_count++] = (mt_effect_emitter){
        .name = name,
        .layer = (uint32_t)effect->layer_count - 1,
        .parent = parent,
        .generation = generation,
        .sibling = child ? effect->emitters[parent].child_count++ : (uint32_t)effect->root_count++,
        .rows[MT_PART_SETTINGS] = (uint32_t)effect->table.count};
    const char *prefix =
        effect->ready && number == 0
            ? ""
            : mt_effect_print(effect, "%s%s.", effect->layers[effect->layer_count - 1].prefix,
                              name);
    MOTE_TRY(mt_effect_add_part(
        effect, (mt_part){MT_PART_SETTINGS, number},
        (mote_param){prefix, .choices = SHORT_SETTINGS, .table = mote_emitter_table()}));
    MOTE_TRY(child ? add_to_emitter(effect, MT_PART_TRIGGER, 0, mote_trigger_table()) : MOTE_OK);
    effect->emitters[number].rows[MT_PART_IMAGE] = (uint32_t)effect->table.count;
    return add_to_emitter(effect, MT_PART_LOOK, 0, mt_file_look_table());
}

mote_status mt_effect_add_field(mt_effect *effect, mote_field_type type) {
    const mote_param_table *table = mote_field_table(type);
    if (!table) {
        return mote_error_status();
    }
    MOTE_TRY(add_to_emitter(effect, MT_PART_FIELD,
                            effect->emitters[effect->emitter_count - 1].field_count++, table));
    ((mote_field *)mt_effect_newest_part(effect))->type = type;
    return MOTE_OK;
}

mote_status mt_effect_add_collider(mt_effect *effect) {
    return add_to_emitter(effect, MT_PART_COLLIDER,
                          effect->emitters[effect->emitter_count - 1].collider_count++,
                          mote_collider_table());
}

size_t mt_effect_offset(const mt_effect *effect, size_t emitter, mt_part_kind kind) {
    const size_t row = effect->parts[effect->emitters[emitter].rows[kind]].offset;
    return row + (kind == MT_PART_LOOK    ? offsetof(mt_file_look, look)
                  : kind == MT_PART_IMAGE ? offsetof(mt_file_look, image)
                                          : 0);
}

static size_t row_at(const mt_effect *effect, size_t offset) {
    size_t low = 0, high = effect->table.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(effect->parts[middle].offset <= offset ? &low : &high) = middle;
    }
    return low;
}

size_t mt_effect_end_of_part(const mt_effect *effect, size_t offset) {
    const mote_param *row = &effect->rows[row_at(effect, offset)];
    return row->offset + row->table->values_size;
}

mt_part mt_effect_part_at(const mt_effect *effect, size_t offset) {
    mt_part part = effect->parts[row_at(effect, offset)];
    if (part.kind == MT_PART_LOOK) {
        part.kind =
            offset - part.offset < offsetof(mt_file_look, image) ? part.kind : MT_PART_IMAGE;
        part.offset = mt_effect_offset(effect, part.emitter, part.kind);
    }
    return part;
}

void mt_effect_describe(const mt_effect *effect, const void *values, mote_emitter_desc *descs) {
    for (size_t i = 0; i < effect->emitter_count; i++) {
        const mt_effect_emitter *emitter = &effect->emitters[i];
        const void *parts[MT_PART_COLLIDER + 1] = {0};
        for (mt_part_kind kind = MT_PART_SETTINGS; kind <= MT_PART_COLLIDER; kind++) {
            parts[kind] = emitter->rows[kind]
                              ? (const char *)values + mt_effect_offset(effect, i, kind)
                              : NULL;
        }
        descs[emitter->place] =
            *MOTE_EMITTER(.name = emitter->name, .settings = parts[MT_PART_SETTINGS],
                          .trigger = parts[MT_PART_TRIGGER], .look = parts[MT_PART_LOOK],
                          .fields = parts[MT_PART_FIELD], .field_count = emitter->field_count,
                          .colliders = parts[MT_PART_COLLIDER],
                          .collider_count = emitter->collider_count,
                          .children = emitter->child_count ? &descs[emitter[1].place] : NULL,
                          .child_count = emitter->child_count, .seed = emitter->seed,
                          .wgsl = emitter->program ? emitter->program->parts : (mote_parts){0},
                          .jobs = emitter->jobs, .lanes = emitter->lanes);
    }
}

mote_status mt_effect_close(mt_effect *effect) {
    const mote_param_table *exposure = mt_exposure_table(!mt_effect_has_other_palette(effect));
    effect->exposure_row = (uint32_t)effect->table.count;
    MOTE_TRY(mt_effect_add_part(effect, (mt_part){MT_PART_EXPOSURE},
                                (mote_param){"", .table = exposure}));
    // Siblings adjoin: each family gets its places when its parent does.
    uint32_t first_child[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS] = {0};
    uint32_t taken = (uint32_t)effect->root_count;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mt_effect_emitter *emitter = &effect->emitters[i];
        emitter->place =
            emitter->sibling + (emitter->generation ? first_child[emitter->parent] : 0);
        first_child[i] = taken;
        taken += emitter->child_count;
    }
    mote_emitter_desc *descs = mt_effect_allocate(effect, effect->emitter_count, sizeof *descs);
    if (!descs) {
        return MOTE_ERROR_MEMORY;
    }
    mt_effect_describe(effect, effect->values, descs);
    effect->descs = descs;
    memcpy(effect->values, &effect->table.values_size, sizeof(size_t));
    effect->table.defaults = effect->values;
    return MOTE_OK;
}

const mote_emitter_desc *mt_effect_emitters(const mt_effect *effect, size_t *root_count) {
    *root_count = effect->root_count;
    return effect->descs;
}

const char *mt_effect_image(const mt_effect *effect, size_t emitter) {
    return effect->values + mt_effect_offset(effect, emitter, MT_PART_IMAGE);
}

const mote_files *mt_effect_files(const mt_effect *effect) {
    return &effect->files;
}
