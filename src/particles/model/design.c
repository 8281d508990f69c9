// Reads descriptions of emitters into a design.
#include "particles/crowd/crowd.h"

#include "particles/commons/commons.h"

#include <string.h>

// From this many slots, an emitter is worth its own dispatches and draws.
#define LARGE_ROOM 32768

static mote_status check_list(const char *name, const void *items, size_t count, size_t most) {
    if (count > most) {
        return mote_fail(MOTE_ERROR_LIMIT, "An emitter has %zu %s; the limit is %zu.", count, name,
                         most);
    }
    if (count > 0 && !items) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "An emitter has %zu %s, but '%s' is NULL.", count,
                         name, name);
    }
    return MOTE_OK;
}

static mote_status read_desc(mote_emitter_desc *desc, const mote_emitter_desc *list, size_t index) {
    *desc = (mote_emitter_desc){0};
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, list ? &list[index] : NULL, "mote_emitter_desc"));
    MOTE_TRY(check_list("fields", desc->fields, desc->field_count, MOTE_EMITTER_MAX_FIELDS));
    MOTE_TRY(
        check_list("colliders", desc->colliders, desc->collider_count, MOTE_EMITTER_MAX_COLLIDERS));
    MOTE_TRY(check_list("params", desc->params, desc->param_count, MT_WGSL_MAX_PARAMS));
    return check_list("children", desc->children, desc->child_count, MOTE_EMITTER_MAX_CHILDREN);
}

static mote_status count_emitters(const mote_emitter_desc *list, size_t count, int generation,
                                  uint32_t most, uint32_t *total) {
    if (count > 0 && generation == MOTE_EMITTER_MAX_GENERATIONS) {
        return mote_fail(MOTE_ERROR_LIMIT, "Child emitters go past the limit of %d generations.",
                         MOTE_EMITTER_MAX_GENERATIONS);
    }
    for (size_t i = 0; i < count; i++) {
        if (++*total > most) {
            return mote_fail(MOTE_ERROR_LIMIT,
                             "A particle system is past its limit of %u emitters.", most);
        }
        mote_emitter_desc desc;
        MOTE_TRY(read_desc(&desc, list, i));
        MOTE_TRY(count_emitters(desc.children, desc.child_count, generation + 1, most, total));
    }
    return MOTE_OK;
}

static mote_status read_parts(mt_recipe *recipe, const mote_emitter_desc *desc, bool alone) {
    MOTE_TRY(mt_emitter_settings_read(&recipe->settings, desc->settings));
    MOTE_TRY(mote_params_read(mote_trigger_table(), &recipe->trigger, desc->trigger));
    MOTE_TRY(mote_params_read(mote_look_table(), &recipe->look, alone ? NULL : desc->look));
    for (size_t i = 0; i < desc->field_count; i++) {
        MOTE_TRY(mt_field_read(&recipe->fields[i], &desc->fields[i]));
    }
    for (size_t i = 0; i < desc->collider_count; i++) {
        MOTE_TRY(mt_collider_read(&recipe->colliders[i], &desc->colliders[i]));
    }
    const uint32_t capacity = recipe->settings.capacity;
    recipe->capacity = capacity ? capacity : mt_automatic_capacity(recipe);
    return MOTE_OK;
}

static mote_status take_params(mt_recipe *recipe, const mote_emitter_desc *desc) {
    for (size_t i = 0; i < desc->param_count; i++) {
        const mote_program_param *param = &desc->params[i];
        uint32_t row = 0;
        bool is_texture = false;
        MOTE_TRY(mt_program_accept(recipe->program, param, &row, &is_texture));
        MOTE_TRY(is_texture
                     ? MOTE_OK
                     : mt_program_set_value(recipe->program, recipe->values, row, param->value));
    }
    return MOTE_OK;
}

static mote_status add_recipe(mt_pools *pools, mt_design *design, const mote_emitter_desc *desc,
                              const mt_recipe *parent, uint32_t sibling) {
    mote_field fields[MOTE_EMITTER_MAX_FIELDS];
    mote_collider colliders[MOTE_EMITTER_MAX_COLLIDERS];
    const mote_jobs jobs = desc->jobs.run ? desc->jobs : pools->jobs;
    mt_recipe read = {.index = design->count,
                      .parent = parent ? parent->index : 0,
                      .root = parent ? parent->root : design->count,
                      .generation = parent ? parent->generation + 1 : 0,
                      .sibling = sibling,
                      .child_count = (uint32_t)desc->child_count,
                      .seed = desc->seed,
                      .in_world = !pools->single,
                      .fade = 1,
                      .share = 1,
                      .kept = 1,
                      .lanes = parent ? parent->lanes : desc->lanes,
                      .jobs = parent ? parent->jobs : jobs,
                      .field_count = (uint32_t)desc->field_count,
                      .collider_count = (uint32_t)desc->collider_count,
                      .fields = fields,
                      .colliders = colliders};
    MOTE_TRY(read_parts(&read, desc, design->alone));
    MOTE_TRY(parent ? mt_check_trigger(&read.trigger, parent->program, parent->fields,
                                       parent->field_count)
                    : MOTE_OK);
    MOTE_TRY(mt_check_crowd_fields(fields, read.field_count));
    MOTE_TRY(mt_hold_shape(pools, &read.settings, (mote_source){0}, &read.source));
    for (uint32_t i = 0; i < read.field_count; i++) {
        MOTE_TRY(mt_hold_field(pools, &fields[i], (mote_source){0}, &read.field_sources[i]));
    }
    if (desc->wgsl.count > 0) {
        MOTE_TRY(mt_program_create(desc->wgsl, parent, parent ? parent->program : NULL,
                                   &pools->memory.allocator, &read.program));
        read.values = (void *)read.program->uniforms.defaults;
        mt_join_group(pools, read.program);
    }
    const size_t size = sizeof read + mt_recipe_arrays_size(&read);
    const size_t name_size = desc->name ? strlen(desc->name) + 1 : 0;
    mt_recipe *recipe = mote_allocate(&pools->memory.allocator, 1, size + name_size);
    if (!recipe) {
        mt_program_destroy(read.program);
        return MOTE_ERROR_MEMORY;
    }
    mt_recipe_copy(recipe, recipe + 1, &read);
    mt_recipe_take_forms(recipe, recipe->births.forms);
    recipe->name = desc->name ? memcpy((char *)recipe + size, desc->name, name_size) : NULL;
    design->recipes[design->count++] = recipe;
    return take_params(recipe, desc);
}

static mote_status add_families(mt_pools *pools, mt_design *design, const mote_emitter_desc *list,
                                size_t count, const mt_recipe *parent) {
    for (size_t i = 0; i < count; i++) {
        mote_emitter_desc desc;
        MOTE_TRY(read_desc(&desc, list, i));
        MOTE_TRY(add_recipe(pools, design, &desc, parent, (uint32_t)i));
        mt_recipe *recipe = design->recipes[design->count - 1];
        MOTE_TRY(add_families(pools, design, desc.children, desc.child_count, recipe));
        recipe->end = design->count;
    }
    return MOTE_OK;
}

static mote_status load(mt_pools *pools, mt_design *design) {
    MOTE_TRY(mt_check_foam(design));
    for (uint32_t i = 0; i < design->count; i++) {
        mt_recipe *recipe = design->recipes[i];
        const uint32_t given = mt_fixed_room(pools, recipe);
        // Round dots are splatted straight from an emitter's own store.
        const mote_look *look = &recipe->look;
        const bool dots = look->method == MOTE_LOOK_SPLAT && look->blend == MOTE_LOOK_ADD &&
                          !look->image.id && look->stretch == 0;
        recipe->large =
            design->alone || dots ||
            (given ? given : fmin(mt_likely_room(design->recipes, i), recipe->capacity)) >=
                LARGE_ROOM;
        MOTE_TRY(pools->simulator->load(
            pools, recipe, recipe->generation ? design->recipes[recipe->parent] : NULL));
        design->rooms[i] = mt_first_room(pools, design->recipes, i);
    }
    design->reach = mt_reach_of(design->recipes, design->count, &design->center);
    return mt_commons_load(pools, design);
}

mt_design *mt_design_create(mt_pools *pools, const mote_emitter_desc *roots, size_t count,
                            bool alone) {
    uint32_t total = 0;
    if (count_emitters(roots, count, 0,
                       alone ? MT_MOST_IN_FAMILY : MOTE_PARTICLE_SYSTEM_MAX_EMITTERS,
                       &total) != MOTE_OK) {
        return NULL;
    }
    mt_design *design =
        mote_allocate(&pools->memory.allocator, 1,
                      sizeof *design + total * (sizeof(mt_recipe *) + sizeof(uint32_t)));
    if (!design) {
        return NULL;
    }
    design->alone = alone;
    design->settles_at = INFINITY;
    design->rooms = (uint32_t *)(design->recipes + total);
    design->next = pools->designs;
    pools->designs = design;
    if (add_families(pools, design, roots, count, NULL) != MOTE_OK ||
        load(pools, design) != MOTE_OK) {
        mt_design_destroy(pools, design);
        return NULL;
    }
    return design;
}

void mt_design_destroy(mt_pools *pools, mt_design *design) {
    mt_design **link = &pools->designs;
    while (*link != design) {
        link = &(*link)->next;
    }
    *link = design->next;
    mt_sweep_sources(pools);
    for (uint32_t i = 0; i < design->count; i++) {
        mt_recipe *recipe = design->recipes[i];
        for (uint32_t k = 0; recipe->field_programs && k < recipe->field_count; k++) {
            mt_program_destroy(recipe->field_programs[k]);
        }
        mote_release(&pools->memory.allocator, recipe->field_programs);
        mt_program_destroy(recipe->program);
        mote_release(&pools->memory.allocator, recipe);
    }
    mote_release(&pools->memory.allocator, design);
}
