// The simulator for the GPU, and the calls of mote/emitter_gpu.h that need it.
#include "gpu.h"

#include "particles/commons/gpu.h"
#include "particles/crowd/crowd.h"
#include "particles/emitter.h"

#include <mote/emitter_gpu.h>

extern const mote_part mt_wgsl_particles_gpu_spawn_none;

static mote_status load(mt_pools *pools, mt_recipe *recipe, const mt_recipe *parent) {
    const mt_device *device = pools->device;
    MOTE_TRY(mt_load_kernels(pools, recipe));
    MOTE_TRY(mt_load_birth_kernel(pools, recipe, parent));
    MOTE_TRY(mt_most_slots(device, recipe, &recipe->most_slots));
    recipe->capacity =
        recipe->capacity < recipe->most_slots ? recipe->capacity : recipe->most_slots;
    return MOTE_OK;
}

static mote_status admit(mt_instance *instance, const uint32_t *rooms) {
    const bool reports =
        instance->reports_collisions || instance->reports_deaths || instance->reports_raised;
    // Only a census can tell how much room these need.
    for (mt_emitter *self = instance->emitters; self < instance->emitters + instance->design->count;
         self++) {
        const mt_recipe *recipe = self->recipe;
        const bool raised = recipe->generation && recipe->trigger.on == MOTE_ON_EVENT;
        MOTE_TRY(raised || mt_sets_lives(recipe) ? mt_make_own(self) : MOTE_OK);
    }
    MOTE_TRY(reports ? mt_need_events(instance->pools) : MOTE_OK);
    return mt_seat_instance(instance, rooms);
}

static void forget_pages(mt_emitter *self) {
    for (mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        seat->known = 0;
    }
}

static void clear(mt_emitter *self) {
    self->seat.counted = false;
    forget_pages(self);
}

// What its pages hold is of no more use, once all its particles are over.
static void end_move(mt_emitter *self, bool moved) {
    (void)moved;
    if (!self->in_use) {
        forget_pages(self);
    }
}

static void destroy(mt_pools *pools) {
    mt_device *device = pools->device;
    if (!device) {
        return;
    }
    const mote_allocator allocator = device->allocator;
    mt_free_reports(device);
    mote_owner_destroy(device->owner);
    for (size_t i = 0; i < device->store_count; i++) {
        mote_release(&allocator, device->stores[i].page_heap.gaps);
        mote_release(&allocator, device->stores[i].word_heap.gaps);
    }
    mt_table_free(&device->table, &allocator);
    mote_release(&allocator, device->sources.heap.gaps);
    mote_release(&allocator, device->stores);
    mote_release(&allocator, device->kernels);
    mote_release(&allocator, device->jobs);
    mote_release(&allocator, device->dispatches);
    mote_release(&allocator, device->surveys);
    mote_release(&allocator, device);
}

static const mt_simulator on_gpu = {.load = load,
                                    .admit = admit,
                                    .dismiss = mt_unseat,
                                    .clear = clear,
                                    .carry = mt_plan_carry,
                                    .give_birth = mt_plan_births,
                                    .move = mt_plan_move,
                                    .end_move = end_move,
                                    .solve_crowds = mt_solve_crowds_on_gpu,
                                    .end_round = mt_record_round,
                                    .end_step = mt_ask_for_reports,
                                    .collect = mt_collect_reports,
                                    .count = mt_count_on_gpu,
                                    .read = mt_read_on_gpu,
                                    .destroy = destroy,
                                    .place_source = mt_place_source,
                                    .drop_source = mt_drop_source,
                                    .commons = mt_commons_on_gpu};

// Enough for a binding of one body, or of one event after their count.
#define STAND_IN_SIZE 128

mote_status mt_pools_open_on_gpu(mt_pools *pools, mote_id renderer) {
    const mote_renderer gpu = {renderer};
    mt_device *device = mote_allocate(&pools->memory.allocator, 1, sizeof *device);
    if (!device) {
        return MOTE_ERROR_MEMORY;
    }
    pools->simulator = &on_gpu;
    pools->renderer = renderer;
    pools->device = device;
    device->gpu = gpu;
    device->allocator = pools->memory.allocator;
    const mote_owner owner = mote_owner_create(gpu, MOTE_OWNER(.name = "particles"));
    MOTE_TRY(mote_check(owner.id));
    device->owner = owner;
    device->table = (mt_table){gpu, owner, "particle steps"};
    device->loops = (mt_loop_watch){gpu, owner};
    device->tally_table = (mt_table){gpu, owner, "particle tallies"};
    mt_table_begin(&device->table, ++pools->tables);
    device->scanner = mote_scanner_create(gpu);
    MOTE_TRY(mote_owner_take(owner, device->scanner.id));
    MOTE_TRY(mt_make_buffer(gpu, owner, "no parents", STAND_IN_SIZE, &device->nothing));
    MOTE_TRY(mt_make_buffer(gpu, owner, "no events", STAND_IN_SIZE, &device->events.buffer));
    return mt_make_shader(gpu, owner, "emitter birth", MOTE_PARTS(mt_wgsl_particles_gpu_spawn_none),
                          &device->birth);
}

static mote_status compile_kernel(mt_pools *pools, mt_recipe *recipe) {
    const mt_device *device = pools->device;
    uint32_t kernel = 0;
    MOTE_TRY(mt_need_kernel(pools, recipe, mt_solver_for(pools, recipe), &kernel));
    MOTE_TRY(recipe->birth_shader
                 ? mote_compile_dispatch(device->kernels[recipe->birth_shader - 1].shader, "birth")
                 : MOTE_OK);
    return mote_compile_dispatch(device->kernels[kernel - 1].shader, "emitter_move");
}

mote_status mt_pools_compile(mt_pools *pools) {
    mt_device *device = pools->device;
    if (!pools->renderer) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_compile_dispatch(device->birth, pools->single ? "birth" : NULL));
    for (const mt_design *design = pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            MOTE_TRY(compile_kernel(pools, design->recipes[i]));
            MOTE_TRY(mt_compile_crowds(pools, design->recipes[i]));
        }
    }
    MOTE_TRY(device->commons ? mt_commons_compile(device) : MOTE_OK);
    MOTE_TRY(mt_need_tally(device));
    MOTE_TRY(mote_compile_dispatch(device->tally, NULL));
    MOTE_TRY(device->survey.id ? mote_compile_dispatch(device->survey, NULL) : MOTE_OK);
    return mote_scanner_compile(device->scanner);
}

mote_emitter mote_emitter_create_gpu(mote_renderer gpu, const mote_emitter_desc *desc) {
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    if (!allocator) {
        return (mote_emitter){mote_object_finish(0, mote_error_status())};
    }
    return mt_emitter_create(desc, mt_pools_open_on_gpu, gpu.id, allocator);
}

mote_status mote_emitter_compile(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_pools_compile(mt_pools_of(self)) : mote_error_status();
}

mote_shader mote_emitter_shader(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (self && mt_pools_of(self)->renderer) {
        uint32_t kernel = 0;
        if (mt_need_kernel(mt_pools_of(self), self->recipe, self->recipe->solver, &kernel) ==
            MOTE_OK) {
            return mt_device_of(self)->kernels[kernel - 1].shader;
        }
    } else if (self) {
        mote_fail(MOTE_ERROR_STATE, "The %s is on the CPU, and has no shader.",
                  mote_object_label(emitter.id));
    }
    return (mote_shader){mote_object_finish(0, mote_error_status())};
}
