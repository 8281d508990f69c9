// A particle system: pools that play one instance, a drawer and a camera.
#include "emitter.h"
#include "particles/draw/drawer.h"

typedef struct particle_system {
    mt_pools pools;
    mt_drawer drawer;
    mote_orbit_camera camera;
    size_t root_count;
    mote_emitter roots[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
} particle_system;

static void destroy_system(void *state) {
    particle_system *self = state;
    mt_drawer_free(&self->drawer);
    mt_pools_free(&self->pools);
}

static const mote_kind system_kind = {"particle system", destroy_system};

static mote_status read_emitter(mote_emitter_desc *desc, const mote_emitter_desc *list, size_t i) {
    *desc = (mote_emitter_desc){0};
    return mote_desc_read(desc, sizeof *desc, &list[i], "mote_emitter_desc");
}

static mote_status read_system(mote_particle_system_desc *desc, mote_orbit_camera *camera,
                               const mote_particle_system_desc *given) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_particle_system_desc"));
    if ((unsigned)desc->simulation > MOTE_SIMULATION_CPU) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'simulation' is %d; expected one of %s.",
                         (int)desc->simulation, MOTE_SIMULATIONS);
    }
    if (desc->emitter_count > 0 && !desc->emitters) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A particle system's 'emitters' is NULL.");
    }
    mote_camera_matrices checked;
    MOTE_TRY(mote_orbit_camera_get_matrices(desc->camera, 1, 1, &checked));
    return mote_params_read(mote_orbit_camera_table(), camera, desc->camera);
}

static mote_status create_system(mote_renderer gpu, mote_owner owner,
                                 const mote_particle_system_desc *given) {
    particle_system *self = mote_owner_state(owner.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    mote_particle_system_desc desc = {0};
    MOTE_TRY(read_system(&desc, &self->camera, given));
    mt_pools *pools = &self->pools;
    mt_drawer_init(&self->drawer, gpu, owner);
    mt_pools_init(pools, owner.id, &self->drawer.allocator, true);
    pools->jobs = desc.jobs;
    MOTE_TRY(desc.simulation == MOTE_SIMULATION_GPU ? mt_pools_open_on_gpu(pools, gpu.id)
                                                    : mt_pools_open_on_cpu(pools, 0));
    MOTE_TRY(mt_pools_play_single(pools, desc.emitters, desc.emitter_count, desc.seed, false));
    mt_emitter *first = pools->first->emitters;
    for (mt_emitter *emitter = first; emitter < first + pools->designs->count; emitter++) {
        MOTE_TRY(mt_check_image(&emitter->recipe->look));
        if (emitter->recipe->generation == 0) {
            self->roots[self->root_count] = mt_emitter_name(emitter, owner.id);
            MOTE_TRY(mote_check(self->roots[self->root_count++].id));
        }
    }
    mt_count_images(&self->drawer, pools);
    return MOTE_OK;
}

mote_particle_system mote_particle_system_create(mote_renderer gpu,
                                                 const mote_particle_system_desc *desc) {
    const mote_owner owner = mote_owner_create(
        gpu, MOTE_OWNER(.kind = &system_kind, .state_size = sizeof(particle_system)));
    return (mote_particle_system){mote_object_finish(owner.id, create_system(gpu, owner, desc))};
}

void mote_particle_system_destroy(mote_particle_system handle) {
    mote_object_destroy(handle.id, &system_kind);
}

static mote_status check_same(const char *what, size_t given, size_t own, bool listed) {
    if (given != own || (own > 0 && !listed)) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The particle system was made with %zu %s there, and is now given %zu.",
                         own, what, listed ? given : 0);
    }
    return MOTE_OK;
}

static mote_status update_family(mt_emitter *self, const mote_emitter_desc *list, size_t index) {
    const mt_recipe *own = self->recipe;
    mote_emitter_desc desc;
    mote_look look;
    MOTE_TRY(read_emitter(&desc, list, index));
    MOTE_TRY(check_same("fields", desc.field_count, own->field_count, desc.fields));
    MOTE_TRY(check_same("colliders", desc.collider_count, own->collider_count, desc.colliders));
    MOTE_TRY(check_same("children", desc.child_count, own->child_count, desc.children));
    MOTE_TRY(mt_set_settings(self, desc.settings));
    MOTE_TRY(mt_set_trigger(self, desc.trigger));
    MOTE_TRY(mote_params_read(mote_look_table(), &look, desc.look));
    MOTE_TRY(mt_check_image(&look));
    MOTE_TRY(mt_set_look(self, &look));
    for (size_t i = 0; i < desc.field_count; i++) {
        MOTE_TRY(mt_set_field(self, i, &desc.fields[i]));
    }
    for (size_t i = 0; i < desc.collider_count; i++) {
        MOTE_TRY(mt_set_collider(self, i, &desc.colliders[i], false));
    }
    for (size_t i = 0; i < desc.param_count; i++) {
        MOTE_TRY(mt_set_param(self, desc.params ? &desc.params[i] : NULL));
    }
    for (mt_emitter *child = self + 1; child < mt_end_of(self); child = mt_end_of(child)) {
        MOTE_TRY(update_family(child, desc.children, child->recipe->sibling));
    }
    return MOTE_OK;
}

mote_status mote_particle_system_set_desc(mote_particle_system handle,
                                          const mote_particle_system_desc *given) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    mote_particle_system_desc desc = {0};
    mote_orbit_camera camera;
    MOTE_TRY(read_system(&desc, &camera, given));
    MOTE_TRY(check_same("emitters", desc.emitter_count, self->root_count, desc.emitters));
    self->camera = camera;
    for (size_t i = 0; i < self->root_count; i++) {
        MOTE_TRY(update_family(mt_emitter_find(self->roots[i]), desc.emitters, i));
    }
    return MOTE_OK;
}

mote_emitter mote_particle_system_emitter(mote_particle_system handle, size_t index) {
    const particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (self && index < self->root_count) {
        return self->roots[index];
    }
    if (self) {
        mote_fail(MOTE_ERROR_NOT_FOUND,
                  "The particle system has no emitter %zu: it has %zu, counted from 0.", index,
                  self->root_count);
    }
    return (mote_emitter){mote_object_finish(0, mote_error_status())};
}

mote_status mote_particle_system_compile(mote_particle_system handle,
                                         const mote_render_pass_desc *pass, bool depth) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    MOTE_TRY(mt_pools_compile(&self->pools));
    self->drawer.has_lens |= self->camera.aperture > 0;
    return mt_drawer_compile(&self->drawer, &(mt_subject){&self->pools}, pass,
                             mt_depth_kind_for(pass, depth));
}

mote_status mote_particle_system_set_pointer(mote_particle_system handle, mote_vec3 position,
                                             mote_pointer_state state) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    return self ? mt_pointer_set(&self->pools.pointer, position, state) : mote_error_status();
}

mote_status mote_particle_system_step(mote_particle_system handle, mote_compute_pass pass,
                                      double dt) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    return self ? mt_pools_step(&self->pools, pass.id, dt) : mote_error_status();
}

mote_status mote_particle_system_prepare(mote_particle_system handle, mote_compute_pass pass,
                                         const mote_shot *shot) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    return self ? mt_drawer_prepare(&self->drawer, &(mt_subject){&self->pools}, pass, shot,
                                    &self->camera)
                : mote_error_status();
}

mote_status mote_particle_system_draw(mote_particle_system handle, mote_render_pass pass) {
    particle_system *self = mote_owner_state(handle.id, &system_kind);
    return self ? mt_drawer_draw(&self->drawer, &self->pools, pass, 0, 0, 0) : mote_error_status();
}
