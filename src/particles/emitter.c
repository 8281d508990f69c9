// The calls of mote/emitter.h.
#include "emitter.h"

#include <mote/emitter_gpu.h>

typedef struct handle {
    mt_emitter *emitter;
    mote_id children[MOTE_EMITTER_MAX_CHILDREN];
    mt_pools *pools; // if they are its own
} handle;

typedef struct lone_emitter {
    handle handle;
    mt_pools pools;
} lone_emitter;

static void destroy_handle(void *state) {
    const handle *self = state;
    if (self->pools) {
        mt_pools_free(self->pools);
    }
}

static const mote_kind emitter_kind = {"emitter", destroy_handle};

mt_emitter *mt_emitter_find(mote_emitter emitter) {
    const handle *found = mote_object_state(emitter.id, &emitter_kind);
    return found ? found->emitter : NULL;
}

mt_emitter *mt_emitter_find_root(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (self && self->recipe->generation) {
        mote_fail(MOTE_ERROR_STATE, "The %s is a child: make this call on its parent.",
                  mote_object_label(emitter.id));
        return NULL;
    }
    return self;
}

mt_emitter *mt_emitter_on_cpu(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (self && mt_pools_of(self)->renderer) {
        mote_fail(MOTE_ERROR_STATE,
                  "The %s is on the GPU, and this call is for the CPU: see mote/emitter_gpu.h.",
                  mote_object_label(emitter.id));
        return NULL;
    }
    return self;
}

mt_emitter *mt_emitter_observe(mt_emitter *self) {
    const mt_pools *pools = self ? mt_pools_of(self) : NULL;
    const bool opens = pools && pools->single && !pools->renderer;
    return opens && mt_open(mt_root_of(self)) != MOTE_OK ? NULL : self;
}

static mote_status name_children(handle *self, mote_id id) {
    mote_id *next = self->children;
    for (mt_emitter *child = self->emitter + 1; child < mt_end_of(self->emitter);
         child = mt_end_of(child)) {
        *next = mt_emitter_name(child, id).id;
        MOTE_TRY(mote_check(*next++));
    }
    return MOTE_OK;
}

mote_emitter mt_emitter_name(mt_emitter *self, mote_id parent) {
    mote_id id = 0;
    handle *made = mote_object_create(
        MOTE_OBJECT(.kind = &emitter_kind, .state_size = sizeof *made, .name = self->recipe->name,
                    .parent = parent, .allocator = &mt_pools_of(self)->memory.allocator),
        &id);
    if (!made) {
        return (mote_emitter){id};
    }
    made->emitter = self;
    return (mote_emitter){mote_object_finish(id, name_children(made, id))};
}

static mote_status create(const mote_emitter_desc *given, mt_pools_opener *open, mote_id renderer,
                          const mote_allocator *allocator, mote_id *id) {
    mote_emitter_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_emitter_desc"));
    allocator = allocator ? allocator : &desc.allocator;
    lone_emitter *made = mote_object_create(
        MOTE_OBJECT(.kind = &emitter_kind, .state_size = sizeof *made, .name = desc.name,
                    .parent = renderer, .allocator = allocator),
        id);
    if (!made) {
        return mote_error_status();
    }
    mt_pools_init(&made->pools, *id, allocator, true);
    made->handle.pools = &made->pools;
    MOTE_TRY(open(&made->pools, renderer));
    MOTE_TRY(mt_pools_play_single(&made->pools, given, 1, 0, true));
    made->handle.emitter = made->pools.first->emitters;
    return name_children(&made->handle, *id);
}

mote_emitter mt_emitter_create(const mote_emitter_desc *desc, mt_pools_opener *open,
                               mote_id renderer, const mote_allocator *allocator) {
    mote_id id = 0;
    const mote_status status = create(desc, open, renderer, allocator, &id);
    return (mote_emitter){mote_object_finish(id, status)};
}

void mote_emitter_destroy(mote_emitter emitter) {
    if (!mote_alive(emitter.id) || !mt_emitter_find_root(emitter)) {
        return;
    }
    if (((const handle *)mote_object_state(emitter.id, &emitter_kind))->pools) {
        mote_object_destroy(emitter.id, &emitter_kind);
    } else {
        mote_fail(MOTE_ERROR_STATE, "The %s belongs to a particle system: destroy that instead.",
                  mote_object_label(emitter.id));
    }
}

mote_emitter mote_emitter_child(mote_emitter emitter, size_t index) {
    const handle *self = mote_object_state(emitter.id, &emitter_kind);
    if (self && index < self->emitter->recipe->child_count) {
        return (mote_emitter){self->children[index]};
    }
    if (self) {
        mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no child %zu: it has %u, counted from 0.",
                  mote_object_label(emitter.id), index, self->emitter->recipe->child_count);
    }
    return (mote_emitter){mote_object_finish(0, mote_error_status())};
}

mote_status mote_emitter_step(mote_emitter emitter, double dt) {
    mt_emitter *self = mt_emitter_find_root(emitter) ? mt_emitter_on_cpu(emitter) : NULL;
    return self ? mt_family_step(self, 0, dt) : mote_error_status();
}

mote_status mote_emitter_record_step(mote_emitter emitter, mote_compute_pass pass, double dt) {
    mt_emitter *self = mt_emitter_find_root(emitter);
    return self ? mt_family_step(self, pass.id, dt) : mote_error_status();
}

mote_status mote_emitter_emit_with(mote_emitter emitter, const mote_emit_desc *desc) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_emit(self, desc) : mote_error_status();
}

mote_status mote_emitter_emit(mote_emitter emitter, uint32_t count) {
    return mote_emitter_emit_with(emitter, MOTE_EMIT(.count = count));
}

mote_status mote_emitter_reset(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_find_root(emitter);
    return self ? mt_reset(self) : mote_error_status();
}

mote_status mote_emitter_move(mote_emitter emitter, mote_vec3 position) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_position(self, position, false) : mote_error_status();
}

mote_status mote_emitter_teleport(mote_emitter emitter, mote_vec3 position) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_position(self, position, true) : mote_error_status();
}

mote_status mote_emitter_set_pointer(mote_emitter emitter, mote_vec3 position,
                                     mote_pointer_state state) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_pointer_set(&mt_pools_of(self)->pointer, position, state)
                : mote_error_status();
}

const mote_emitter_settings *mote_emitter_get_settings(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? &self->recipe->settings : NULL;
}

uint32_t mote_emitter_capacity(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? self->recipe->capacity : 0;
}

mote_status mote_emitter_set_settings(mote_emitter emitter, const mote_emitter_settings *settings) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_settings(self, settings) : mote_error_status();
}

mote_status mote_emitter_set_source(mote_emitter emitter, mote_source source) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_shape_source(self, source) : mote_error_status();
}

mote_status mote_emitter_set(mote_emitter emitter, const char *name, mote_value value) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    uint32_t row = 0;
    if (mt_program_find(self->recipe->program, name, &row)) {
        return mt_set_uniform(self, row, value);
    }
    mote_emitter_settings settings = self->recipe->settings;
    MOTE_TRY(mote_params_set(mote_emitter_table(), &settings, name, value));
    return mt_set_settings(self, &settings);
}

mote_status mote_emitter_set_param(mote_emitter emitter, const mote_program_param *param) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_param(self, param) : mote_error_status();
}

mote_status mote_emitter_set_field(mote_emitter emitter, size_t index, const mote_field *field) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_field(self, index, field) : mote_error_status();
}

mote_status mote_emitter_set_trigger(mote_emitter emitter, const mote_trigger *trigger) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_trigger(self, trigger) : mote_error_status();
}

mote_status mote_emitter_set_collider(mote_emitter emitter, size_t index,
                                      const mote_collider *collider) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_collider(self, index, collider, false) : mote_error_status();
}

mote_status mote_emitter_teleport_collider(mote_emitter emitter, size_t index,
                                           const mote_collider *collider) {
    mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_set_collider(self, index, collider, true) : mote_error_status();
}

const mote_emitter_state *mote_emitter_get_state(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_observe(mt_emitter_on_cpu(emitter));
    if (!self) {
        return NULL;
    }
    mt_own_of(mt_root_of(self))->watched = true;
    return &mt_own_of(self)->state;
}

mote_status mt_count_particles(mt_emitter *self, mote_emitter_counts *counts) {
    if (!mt_emitter_observe(self)) {
        return mote_error_status();
    }
    if (!counts) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading an emitter's counts needs `counts`.");
    }
    *counts = self->recipe->own ? mt_own_of(self)->state.counts : (mote_emitter_counts){0};
    return mt_pools_of(self)->simulator->count(self, counts);
}

mote_status mt_read_particles(mt_emitter *self, mote_particle *particles, size_t capacity,
                              size_t *count) {
    if (!mt_emitter_observe(self)) {
        return mote_error_status();
    }
    if (!count || (!particles && capacity)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading particles needs `particles` and `count`.");
    }
    mt_runner runner, *appear = mt_has_stage(self->recipe->program, MT_APPEAR) ? &runner : NULL;
    MOTE_TRY(appear ? mt_begin_stage(appear, self, MT_APPEAR, 0, 0) : MOTE_OK);
    MOTE_TRY(mt_pools_of(self)->simulator->read(self, appear, particles, capacity, count));
    return appear ? mt_runner_end(appear) : MOTE_OK;
}

mote_status mote_emitter_read(mote_emitter emitter, mote_particle *particles, size_t capacity,
                              size_t *count) {
    return mt_read_particles(mt_emitter_on_cpu(emitter), particles, capacity, count);
}

mote_status mote_emitter_read_wait(mote_emitter emitter, mote_particle *particles, size_t capacity,
                                   size_t *count) {
    return mt_read_particles(mt_emitter_find(emitter), particles, capacity, count);
}

mote_status mote_emitter_counts_wait(mote_emitter emitter, mote_emitter_counts *counts) {
    return mt_count_particles(mt_emitter_find(emitter), counts);
}
