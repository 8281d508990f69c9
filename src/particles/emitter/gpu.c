// Carries out an emitter's steps on the GPU: births, one kernel for all motion, and a tally.
#include "gpu.h"

#include <string.h>

extern const mote_part mt_wgsl_particles_emitter_birth;

#define LEDGER_ENTRY 16
#define MOST_BIRTH_WORKGROUPS 2048

mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer) {
    *buffer = mote_buffer_create(gpu, MOTE_BUFFER(.name = name, .size = size));
    return mote_owner_take(owner, buffer->id);
}

mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader) {
    *shader = mote_shader_create_from(gpu, MOTE_SHADER(.name = name, .parts = parts));
    return mote_owner_take(owner, shader->id);
}

mote_status mt_make_slots(mote_renderer gpu, mote_owner owner,
                          const mote_emitter_settings *settings, mt_slots *slots) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    if (!device) {
        return mote_error_status();
    }
    const uint64_t capacity = settings->capacity,
                   trail = settings->trail_points * sizeof(mote_vec3);
    const uint64_t binding = device->max_storage_binding_size < device->max_buffer_size
                                 ? device->max_storage_binding_size
                                 : device->max_buffer_size;
    const uint64_t most = binding / (trail > MT_BODY_SIZE ? trail : MT_BODY_SIZE);
    if (capacity > most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter's 'capacity' is %u; with %u trail points, this device holds "
                         "at most %llu in one emitter.",
                         settings->capacity, settings->trail_points, (unsigned long long)most);
    }
    MOTE_TRY(mt_make_buffer(gpu, owner, "particles", capacity * MT_BODY_SIZE, &slots->bodies));
    MOTE_TRY(mt_make_buffer(gpu, owner, "particle tags", capacity * MT_TAG_SIZE, &slots->tags));
    MOTE_TRY(mt_make_buffer(gpu, owner, "trails", trail ? capacity * trail : 4, &slots->trails));
    return mt_make_buffer(gpu, owner, "particle ledger",
                          (3 + 34ULL * mt_tiles(settings->capacity)) * LEDGER_ENTRY,
                          &slots->ledger);
}

static mote_status bind_state(mote_shader shader, const mt_slots *slots) {
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_bodies", slots->bodies));
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_ledger", slots->ledger));
    return mote_shader_set_buffer(shader, "emitter_trails", slots->trails);
}

static mote_status bind_parent(const mt_emitter *self, const mt_gpu_store *store) {
    mt_slots parent = {0};
    if (self->parent) {
        parent = ((const mt_gpu_store *)self->parent->storage)->slots;
    } else {
        MOTE_TRY(mt_make_buffer((mote_renderer){self->renderer}, store->owner, "no parent",
                                MT_BODY_SIZE, &parent.bodies));
        parent.tags = parent.ledger = parent.bodies;
    }
    MOTE_TRY(mote_shader_set_buffer(store->birth, "parent_bodies", parent.bodies));
    MOTE_TRY(mote_shader_set_buffer(store->birth, "parent_tags", parent.tags));
    return mote_shader_set_buffer(store->birth, "parent_ledger", parent.ledger);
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
                            MOTE_PARTS(mt_wgsl_particles_emitter_birth), &store->birth));
    MOTE_TRY(mt_make_slots(gpu, store->owner, &self->setup.settings, &store->slots));
    MOTE_TRY(bind_state(store->move, &store->slots));
    MOTE_TRY(bind_state(store->birth, &store->slots));
    MOTE_TRY(mote_shader_set_buffer(store->birth, "tags", store->slots.tags));
    return bind_parent(self, store);
}

static void destroy_store(mt_emitter *self) {
    mt_gpu_store *store = self->storage;
    mote_owner_destroy(store->owner);
    mote_release(&self->allocator, store);
}

static mote_status clear_store(mt_emitter *self) {
    mt_gpu_store *store = self->storage;
    const mt_slots *slots = &store->slots;
    MOTE_TRY(mote_buffer_clear(slots->bodies, 0, mote_buffer_size(slots->bodies)));
    MOTE_TRY(mote_buffer_clear(slots->ledger, 0, mote_buffer_size(slots->ledger)));
    store->waiting_count = 0;
    store->recent = 0;
    return MOTE_OK;
}

static mote_status record_births(mt_emitter *self, mote_id pass, mt_births births) {
    mt_gpu_store *store = self->storage;
    const uint32_t capacity = self->setup.settings.capacity;
    births.skipped = store->taken;
    store->taken = capacity - store->taken > births.count ? store->taken + births.count : capacity;

    uint64_t most = births.count;
    if (births.event != MT_NO_EVENT) {
        most = (uint64_t)self->parent->setup.settings.capacity * births.group;
        most = most < capacity ? most : capacity;
    }
    store->recent += (double)most;
    const uint32_t wanted = (uint32_t)(most + 63) / 64;
    const uint32_t workgroups = wanted < MOST_BIRTH_WORKGROUPS ? wanted : MOST_BIRTH_WORKGROUPS;
    MOTE_TRY(mote_shader_set(store->birth, "births", mote_bytes(&births, sizeof births)));
    return mote_dispatch((mote_compute_pass){pass}, store->birth,
                         MOTE_DISPATCH(.workgroups = {workgroups}));
}

static mote_status record_waiting(mt_emitter *self, mote_id pass) {
    mt_gpu_store *store = self->storage;
    const uint32_t count = store->waiting_count;
    store->waiting_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        MOTE_TRY(record_births(self, pass, store->waiting[i]));
    }
    return MOTE_OK;
}

static mote_status give_birth(mt_emitter *self, mote_id pass, const mt_births *births) {
    mt_gpu_store *store = self->storage;
    if (pass) {
        MOTE_TRY(record_waiting(self, pass));
        return record_births(self, pass, *births);
    }
    if (store->waiting_count == MT_MOST_WAITING) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The %s has %d calls to emit waiting, which is the limit: record a step, "
                         "even of 0 seconds.",
                         mote_object_label(self->id), MT_MOST_WAITING);
    }
    store->waiting[store->waiting_count++] = *births;
    return MOTE_OK;
}

static mote_status record_move(mt_emitter *self, mote_id pass, const mt_motion *motion) {
    mt_gpu_store *store = self->storage;
    MOTE_TRY(record_waiting(self, pass));
    if (motion->dt == 0 && store->taken == 0) {
        return MOTE_OK;
    }
    store->taken = 0;
    store->recent /= 1 + motion->dt / fmax(self->setup.settings.life.max, 1e-6);
    MOTE_TRY(mote_shader_set(store->move, "emitter_motion",
                             mote_bytes(motion, offsetof(mt_motion, solids))));
    MOTE_TRY(mote_shader_set(store->move, "emitter_solids",
                             mote_bytes(motion->solids, sizeof motion->solids)));
    MOTE_TRY(mote_shader_set(store->move, "emitter_forces",
                             mote_bytes(motion->forces, sizeof motion->forces)));
    const uint32_t items = mt_tiles(self->setup.settings.capacity) * 256;
    MOTE_TRY(mote_dispatch((mote_compute_pass){pass}, store->move,
                           MOTE_DISPATCH(.entry = "emitter_move", .items = items)));
    return mote_dispatch((mote_compute_pass){pass}, store->move,
                         MOTE_DISPATCH(.entry = "emitter_tally", .workgroups = {1}));
}

mote_emitter mote_emitter_create_gpu(mote_renderer gpu, const mote_emitter_desc *desc) {
    static const mt_simulator simulator = {create_store, destroy_store, clear_store, give_birth,
                                           record_move};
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
        return ((const mt_gpu_store *)self->storage)->move;
    }
    if (self) {
        mote_fail(MOTE_ERROR_STATE, "The %s is on the CPU, and has no shader.",
                  mote_object_label(self->id));
    }
    return (mote_shader){mote_object_finish(0, mote_error_status())};
}

mote_status mote_emitter_counts_wait(mote_emitter emitter, mote_emitter_counts *counts) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    if (!counts) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading an emitter's counts needs `counts`.");
    }
    uint64_t births[2] = {0};
    uint32_t totals[4] = {0};
    if (self->renderer) {
        const mote_buffer ledger = ((const mt_gpu_store *)self->storage)->slots.ledger;
        const uint64_t totals_at = (2ULL + mt_tiles(self->setup.settings.capacity)) * LEDGER_ENTRY;
        MOTE_TRY(mote_buffer_read_wait(ledger, 0, births, sizeof births));
        MOTE_TRY(mote_buffer_read_wait(ledger, totals_at, totals, sizeof totals));
    }
    const mote_emitter_counts own = self->state.counts;
    *counts =
        (mote_emitter_counts){own.alive + totals[2], own.born + births[0], own.dropped + births[1]};
    return MOTE_OK;
}

static mote_status read_slots(const mt_emitter *self, char *bytes, mote_particle *particles,
                              size_t capacity, size_t *count) {
    const mt_slots *slots = &((const mt_gpu_store *)self->storage)->slots;
    const size_t total = self->setup.settings.capacity;
    char *tags = bytes + total * MT_BODY_SIZE;
    MOTE_TRY(mote_buffer_read_wait(slots->bodies, 0, bytes, total * MT_BODY_SIZE));
    MOTE_TRY(mote_buffer_read_wait(slots->tags, 0, tags, total * MT_TAG_SIZE));
    const mt_transform to_world = mt_emitter_to_world(self);
    *count = 0;
    for (size_t i = 0; i < total && *count < capacity; i++) {
        mt_stored stored;
        memcpy(&stored, bytes + i * MT_BODY_SIZE, MT_BODY_SIZE);
        memcpy((char *)&stored + MT_BODY_SIZE, tags + i * MT_TAG_SIZE, MT_TAG_SIZE);
        if (stored.life > 0) {
            particles[(*count)++] = mt_particle_of(self, &to_world, &stored);
        }
    }
    return MOTE_OK;
}

mote_status mote_emitter_read_wait(mote_emitter emitter, mote_particle *particles, size_t capacity,
                                   size_t *count) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self || !self->renderer) {
        return mote_emitter_read(emitter, particles, capacity, count);
    }
    if (!count || (!particles && capacity)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading particles needs `particles` and `count`.");
    }
    char *bytes = mote_allocate(&self->allocator, self->setup.settings.capacity, sizeof(mt_stored));
    if (!bytes) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_status status = read_slots(self, bytes, particles, capacity, count);
    mote_release(&self->allocator, bytes);
    return status;
}
