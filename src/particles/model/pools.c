// The table of instances.
#include "obstacles.h"
#include "particles/commons/commons.h"
#include "particles/crowd/crowd.h"

void mt_pools_init(mt_pools *pools, mote_id id, const mote_allocator *allocator, bool single) {
    *pools = (mt_pools){.id = id,
                        .memory = {*allocator, .exact = single},
                        .single = single,
                        .basis = MT_NO_TRANSFORM,
                        .max_instances = 1,
                        .version = 1};
}

void mt_pools_free(mt_pools *pools) {
    while (pools->first) {
        mt_instance_remove(pools->first);
    }
    while (pools->designs) {
        mt_design_destroy(pools, pools->designs);
    }
    if (pools->crowds) {
        mt_free_crowds(pools);
    }
    if (pools->commons) {
        mt_commons_free(pools);
    }
    if (pools->simulator && pools->simulator->destroy) {
        pools->simulator->destroy(pools);
    }
    mt_obstacles_free(pools);
    mote_release(&pools->memory.allocator, pools->rows);
    mote_release(&pools->memory.allocator, pools->errands);
    mote_release(&pools->memory.allocator, pools->events.items);
    mt_recycler_empty(&pools->memory);
}

static size_t instance_size(const mt_design *design) {
    return sizeof(mt_instance) + design->count * sizeof(mt_emitter) + design->commons_size;
}

static mote_status need_free_row(mt_pools *pools) {
    if (pools->instance_count >= pools->max_instances) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The %s is full: it plays %u instances, its "
                         "'max_instances'.",
                         mote_object_label(pools->id), pools->max_instances);
    }
    if (!pools->first_free) {
        MOTE_TRY(mote_reserve(&pools->memory.allocator, &pools->rows, &pools->row_capacity,
                              pools->row_count + 1, sizeof(mt_row)));
        pools->first_free = (uint32_t)++pools->row_count;
    }
    return MOTE_OK;
}

static uint32_t key_of(const mt_emitter *self, uint32_t seed) {
    const mt_recipe *recipe = self->recipe;
    if (recipe->generation) {
        return mote_random_key(recipe->settings.seed, mt_parent_of(self)->key, recipe->sibling);
    }
    const uint32_t joined = mt_instance_of(self)->design->alone
                                ? recipe->seed
                                : mote_random_key(seed, recipe->seed, recipe->sibling);
    return mote_random_key(recipe->settings.seed, joined, 0);
}

mt_instance *mt_instance_create(mt_pools *pools, mt_design *design, const mote_transform *frame,
                                uint32_t seed) {
    mt_instance *instance = need_free_row(pools) == MOTE_OK
                                ? mt_recycler_take(&pools->memory, instance_size(design))
                                : NULL;
    if (!instance) {
        return NULL;
    }
    mt_row *row = &pools->rows[pools->first_free - 1];
    *instance = (mt_instance){.pools = pools,
                              .design = design,
                              .earlier = pools->last,
                              .row = (uint64_t)++row->generation << 32 | pools->first_free,
                              .frame = *frame,
                              .target = *frame,
                              .tint = {1, 1, 1, 1},
                              .speed = 1,
                              .pending = true};
    row->instance = instance;
    pools->first_free = row->next_free;
    *(pools->last ? &pools->last->later : &pools->first) = instance;
    pools->last = instance;
    pools->instance_count++;
    pools->pending = true;
    design->instances++;
    for (uint32_t i = 0; i < design->count; i++) {
        instance->emitters[i].recipe = design->recipes[i];
        instance->emitters[i].key = key_of(&instance->emitters[i], seed);
    }
    return instance;
}

mote_status mt_instance_admit(mt_instance *instance) {
    const mt_design *design = instance->design;
    // The room of a large emitter follows its births, for which it needs a census. So does that of
    // one whose births depend on how it is moved.
    for (uint32_t i = 0; i < design->count; i++) {
        const mt_recipe *recipe = design->recipes[i];
        MOTE_TRY(recipe->large || recipe->settings.distance_rate > 0
                     ? mt_make_own(&instance->emitters[i])
                     : MOTE_OK);
    }
    MOTE_TRY(mt_has_commons(instance) ? mt_commons_admit(instance) : MOTE_OK);
    mt_bounds_follow(instance, 0, 0);
    if (!instance->changed || instance->pools->single) {
        return instance->pools->simulator->admit(instance, design->rooms);
    }
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    uint32_t rooms[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (uint32_t i = 0; i < design->count; i++) {
        recipes[i] = instance->emitters[i].recipe;
        rooms[i] = mt_first_room(instance->pools, recipes, i);
    }
    return instance->pools->simulator->admit(instance, rooms);
}

void mt_instance_remove(mt_instance *instance) {
    mt_pools *pools = instance->pools;
    if (mt_has_commons(instance)) {
        mt_commons_dismiss(instance);
    }
    for (uint32_t i = instance->design->count; i-- > 0;) {
        pools->simulator->dismiss(&instance->emitters[i]);
        mt_release_own(&instance->emitters[i]);
    }
    *(instance->earlier ? &instance->earlier->later : &pools->first) = instance->later;
    *(instance->later ? &instance->later->earlier : &pools->last) = instance->earlier;
    mt_row *row = &pools->rows[(uint32_t)instance->row - 1];
    row->instance = NULL;
    // A row whose generations have run out is never used again.
    if (row->generation < UINT32_MAX) {
        row->next_free = pools->first_free;
        pools->first_free = (uint32_t)instance->row;
    }
    pools->instance_count--;
    pools->alive -= instance->alive;
    pools->version++;
    instance->design->instances--;
    mt_recycler_give(&pools->memory, instance, instance_size(instance->design));
}

mt_instance *mt_instance_at(const mt_pools *pools, uint64_t row) {
    const uint32_t index = (uint32_t)row - 1;
    mt_instance *instance = index < pools->row_count ? pools->rows[index].instance : NULL;
    return instance && instance->row == row ? instance : NULL;
}

mote_status mt_pools_play_single(mt_pools *pools, const mote_emitter_desc *roots, size_t count,
                                 uint32_t seed, bool alone) {
    mt_design *design = mt_design_create(pools, roots, count, alone);
    mt_instance *instance =
        design ? mt_instance_create(pools, design, &MT_NO_TRANSFORM, seed) : NULL;
    if (!instance) {
        return mote_error_status();
    }
    instance->kept = true;
    for (uint32_t i = 0; i < design->count; i++) {
        MOTE_TRY(mt_make_own(&instance->emitters[i]));
    }
    return mt_instance_admit(instance);
}

void mt_pools_count(mt_pools *pools, mt_instance *only) {
    if (pools->renderer) {
        pools->counting = true;
        pools->simulator->collect(pools, false);
        return;
    }
    for (mt_instance *at = only ? only : pools->first; at; at = only ? NULL : at->later) {
        pools->alive -= at->alive;
        at->alive = 0;
        for (uint32_t i = 0; i < at->design->count; i++) {
            mote_emitter_counts counts = {0};
            pools->simulator->count(&at->emitters[i], &counts);
            at->alive += (uint32_t)counts.alive;
        }
        pools->alive += at->alive;
    }
}

void mt_note_dropped(const mt_emitter *self, uint64_t births) {
    mt_instance_of(self)->dropped += births;
    mt_pools_of(self)->dropped += births;
    if (mt_own_of(self)) {
        mt_own_of(self)->state.counts.dropped += births;
    }
}

void mt_queue_event(mt_pools *pools, const mote_particle_event *event) {
    mt_event_queue *queue = &pools->events;
    if (queue->count == queue->capacity) {
        queue->lost++;
        return;
    }
    queue->items[(queue->first + queue->count++) % queue->capacity] = *event;
}

mote_transform mt_space_of(const mt_emitter *self, const mote_transform *frame) {
    if (!mt_is_local(self)) {
        return *frame;
    }
    const mote_transform own = mt_emitter_frame(&mt_root_of(self)->recipe->settings);
    return transform_join(frame, &own);
}

mote_transform mt_shown_space(const mt_emitter *self) {
    const mt_instance *instance = mt_instance_of(self);
    return mt_space_of(self, mt_is_local(self) ? &instance->target : &instance->frame);
}
