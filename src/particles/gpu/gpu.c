// Carries out an emitter's steps on the GPU: births, one kernel for all motion, and a tally.
#include "gpu.h"

extern const mote_part mt_wgsl_particles_gpu_birth;

#define MOST_BIRTH_WORKGROUPS 2048

static mote_status bind_state(mote_shader shader, const mt_slots *slots) {
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_bodies", slots->bodies));
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_tags", slots->tags));
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_ledger", slots->ledger));
    return mote_shader_set_buffer(shader, "emitter_trails", slots->trails);
}

static mote_status bind_parent(const mt_gpu_store *store, const mt_slots *parent) {
    MOTE_TRY(mote_shader_set_buffer(store->birth, "parent_bodies", parent->bodies));
    MOTE_TRY(mote_shader_set_buffer(store->birth, "parent_tags", parent->tags));
    return mote_shader_set_buffer(store->birth, "parent_ledger", parent->ledger);
}

static mote_status bind_slots(const mt_emitter *self) {
    const mt_gpu_store *store = mt_gpu_store_of(self);
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(bind_parent(mt_gpu_store_of(self->children[i]), &store->slots));
    }
    MOTE_TRY(bind_state(store->move, &store->slots));
    return bind_state(store->birth, &store->slots);
}

static mote_status make_first_slots(mt_emitter *self) {
    const mote_renderer gpu = {self->renderer};
    mt_gpu_store *store = mt_gpu_store_of(self);
    uint32_t most = 0;
    MOTE_TRY(mt_most_slots(gpu, self, &most));
    self->capacity = self->capacity < most ? self->capacity : most;
    // The dead hold their slots while their trails drain, for no longer than they lived.
    const uint32_t given = self->setup.settings.capacity;
    const uint32_t with_dead = self->setup.settings.trail_points ? 2 * given : given;
    store->most_slots = !given ? self->capacity : with_dead < most ? with_dead : most;
    const uint32_t count =
        given && mt_drain_time(self) > 0 ? store->most_slots : mt_first_room(self);
    return mt_make_slots(gpu, store->owner, self, count, &store->slots);
}

static mote_status create_store(mt_emitter *self) {
    const mote_renderer gpu = {self->renderer};
    mt_gpu_store *store = mote_allocate(&self->allocator, 1, sizeof *store);
    if (!store) {
        return MOTE_ERROR_MEMORY;
    }
    self->storage = store;
    store->owner = mote_owner_create(gpu, MOTE_OWNER(.name = "emitter"));
    MOTE_TRY(mote_check(store->owner.id));
    MOTE_TRY(mt_make_move_shader(self, store->owner, &store->move));
    MOTE_TRY(mt_make_shader(gpu, store->owner, "emitter birth",
                            MOTE_PARTS(mt_wgsl_particles_gpu_birth), &store->birth));
    MOTE_TRY(make_first_slots(self));
    MOTE_TRY(bind_slots(self));
    if (self->parent) {
        return bind_parent(store, &mt_gpu_store_of(self->parent)->slots);
    }
    mote_buffer none;
    MOTE_TRY(mt_make_buffer(gpu, store->owner, "no parent", MT_BODY_SIZE, &none));
    return bind_parent(store, &(mt_slots){.bodies = none, .tags = none, .ledger = none});
}

static void destroy_store(mt_emitter *self) {
    mt_gpu_store *store = mt_gpu_store_of(self);
    mote_readback_destroy(store->census.readback);
    mote_owner_destroy(store->owner);
    mote_release(&self->allocator, store);
}

static mote_status clear_store(mt_emitter *self) {
    mt_gpu_store *store = mt_gpu_store_of(self);
    const mt_slots *slots = &store->slots;
    MOTE_TRY(mote_buffer_clear(slots->bodies, 0, mote_buffer_size(slots->bodies)));
    MOTE_TRY(mote_buffer_clear(slots->ledger, 0, mote_buffer_size(slots->ledger)));
    mote_readback_destroy(store->census.readback);
    store->census = (mt_census){0};
    store->taken = 0;
    return MOTE_OK;
}

// Particles keep their slots, so results do not depend on when this happens.
static mote_status make_room(const mt_emitter *self, mote_compute_pass pass) {
    mt_gpu_store *store = mt_gpu_store_of(self);
    const mt_slots old = store->slots;
    const double needed = old.count < store->most_slots ? mt_census_needed(self) : 0;
    if (needed <= old.count) {
        return MOTE_OK;
    }
    mt_slots grown;
    MOTE_TRY(mt_make_slots((mote_renderer){self->renderer}, store->owner, self,
                           mt_grown_room(needed, store->most_slots), &grown));
    const mote_status status = mt_copy_slots(self, &grown, &old);
    mt_destroy_slots(status == MOTE_OK ? &old : &grown);
    MOTE_TRY(status);
    store->slots = grown;
    MOTE_TRY(bind_slots(self));
    return mote_dispatch(pass, store->move,
                         MOTE_DISPATCH(.entry = "emitter_recount", .workgroups = {1}));
}

static mote_status record_births(mt_emitter *self, mote_id pass, const mt_births *given) {
    mt_gpu_store *store = mt_gpu_store_of(self);
    mt_census_note_births(self, given);
    MOTE_TRY(make_room(self, (mote_compute_pass){pass}));
    const uint32_t slots = store->slots.count;
    mt_births births = *given;
    births.skipped = store->taken;
    store->taken = slots - store->taken > births.count ? store->taken + births.count : slots;

    uint64_t most = births.count;
    if (births.event != MT_NO_EVENT) {
        most = (uint64_t)mt_gpu_store_of(self->parent)->slots.count * births.group;
    }
    const uint64_t wanted = ((most < slots ? most : slots) + 63) / 64;
    const uint32_t workgroups =
        wanted < MOST_BIRTH_WORKGROUPS ? (uint32_t)wanted : MOST_BIRTH_WORKGROUPS;
    MOTE_TRY(mote_shader_set(store->birth, "births", mote_bytes(&births, sizeof births)));
    return mote_dispatch((mote_compute_pass){pass}, store->birth,
                         MOTE_DISPATCH(.workgroups = {workgroups}));
}

static mote_status record_move(mt_emitter *self, mote_id pass, const mt_motion *motion) {
    mt_gpu_store *store = mt_gpu_store_of(self);
    mt_census_note_step(self, motion->dt);
    if (motion->dt == 0 && store->taken == 0) {
        return MOTE_OK;
    }
    store->taken = 0;
    MOTE_TRY(mote_shader_set(store->move, "emitter_motion",
                             mote_bytes(motion, offsetof(mt_motion, solids))));
    MOTE_TRY(mote_shader_set(store->move, "emitter_solids",
                             mote_bytes(motion->solids, sizeof motion->solids)));
    MOTE_TRY(mote_shader_set(store->move, "emitter_forces",
                             mote_bytes(motion->forces, sizeof motion->forces)));
    const uint32_t items = mt_tiles(store->slots.count) * 256;
    MOTE_TRY(mote_dispatch((mote_compute_pass){pass}, store->move,
                           MOTE_DISPATCH(.entry = "emitter_move", .items = items)));
    return mote_dispatch((mote_compute_pass){pass}, store->move,
                         MOTE_DISPATCH(.entry = "emitter_tally", .workgroups = {1}));
}

static void end_step(mt_emitter *self) {
    if (!self->parent) {
        mt_census_follow(self);
    }
}

mote_emitter mote_emitter_create_gpu(mote_renderer gpu, const mote_emitter_desc *desc) {
    static const mt_simulator simulator = {create_store,  destroy_store, clear_store,
                                           record_births, record_move,   end_step};
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    if (!allocator) {
        return (mote_emitter){mote_object_finish(0, mote_error_status())};
    }
    return mt_emitter_create(desc, &simulator, gpu.id, allocator);
}

mote_status mote_emitter_compile(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self || !self->renderer) {
        return self ? MOTE_OK : mote_error_status();
    }
    const mt_gpu_store *store = self->storage;
    MOTE_TRY(mote_compile_dispatch(store->birth, NULL));
    MOTE_TRY(mote_compile_dispatch(store->move, NULL));
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(mote_emitter_compile((mote_emitter){self->children[i]->id}));
    }
    return MOTE_OK;
}

mote_status mote_emitter_record_step(mote_emitter emitter, mote_compute_pass pass, double dt) {
    mt_emitter *self = mt_emitter_find_root(emitter);
    if (!self) {
        return mote_error_status();
    }
    if (self->renderer) {
        MOTE_TRY(mote_check(pass.id));
    }
    return mt_emitter_step(self, pass.id, dt);
}

mote_shader mote_emitter_shader(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (self && self->renderer) {
        return mt_gpu_store_of(self)->move;
    }
    if (self) {
        mote_fail(MOTE_ERROR_STATE, "The %s is on the CPU, and has no shader.",
                  mote_object_label(self->id));
    }
    return (mote_shader){mote_object_finish(0, mote_error_status())};
}
