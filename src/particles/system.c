// A particle system: emitters, a view for each, and a camera.
#include "particles/model/emitter.h"

#include <mote/owner.h>
#include <mote/particle_system.h>

typedef struct particle_system {
    mote_renderer gpu;
    mote_owner owner;
    mote_orbit_camera camera;
    size_t root_count, view_count;
    mote_emitter roots[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_emitter_view views[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
} particle_system;

static const mote_kind system_kind = {"particle system", NULL};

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

static mote_status add_views(particle_system *self, mote_emitter emitter,
                             const mote_emitter_desc *desc) {
    if (self->view_count == MOTE_PARTICLE_SYSTEM_MAX_EMITTERS) {
        return mote_fail(MOTE_ERROR_LIMIT, "A particle system is past its limit of %d emitters.",
                         MOTE_PARTICLE_SYSTEM_MAX_EMITTERS);
    }
    const mote_emitter_view view = mote_emitter_view_create(self->gpu, emitter, desc->look);
    MOTE_TRY(mote_owner_take(self->owner, view.id));
    self->views[self->view_count++] = view;
    for (size_t i = 0; i < desc->child_count; i++) {
        mote_emitter_desc child;
        MOTE_TRY(read_emitter(&child, desc->children, i));
        MOTE_TRY(add_views(self, mote_emitter_child(emitter, i), &child));
    }
    return MOTE_OK;
}

static mote_status create_system(mote_renderer gpu, mote_owner owner,
                                 const mote_particle_system_desc *given) {
    particle_system *self = mote_owner_state(owner.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    self->gpu = gpu;
    self->owner = owner;
    mote_particle_system_desc desc = {0};
    MOTE_TRY(read_system(&desc, &self->camera, given));
    for (size_t i = 0; i < desc.emitter_count; i++) {
        mote_emitter_desc own;
        MOTE_TRY(read_emitter(&own, desc.emitters, i));
        own.seed = mote_random_key(desc.seed, own.seed, (uint32_t)i);
        own.jobs = own.jobs.run ? own.jobs : desc.jobs;
        own.allocator = *mote_renderer_allocator(gpu);
        const mote_emitter emitter = desc.simulation == MOTE_SIMULATION_GPU
                                         ? mote_emitter_create_gpu(gpu, &own)
                                         : mote_emitter_create(&own);
        MOTE_TRY(mote_owner_take(owner, emitter.id));
        MOTE_TRY(add_views(self, emitter, &own));
        self->roots[self->root_count++] = emitter;
    }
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

static mote_status update_family(const particle_system *self, mote_emitter emitter,
                                 const mote_emitter_desc *list, size_t index, size_t *view) {
    const mt_emitter *found = mt_emitter_find(emitter);
    if (!found) {
        return mote_error_status();
    }
    const mt_setup *own = &found->setup;
    mote_emitter_desc desc;
    MOTE_TRY(read_emitter(&desc, list, index));
    MOTE_TRY(check_same("fields", desc.field_count, own->field_count, desc.fields));
    MOTE_TRY(check_same("colliders", desc.collider_count, own->collider_count, desc.colliders));
    MOTE_TRY(check_same("children", desc.child_count, own->child_count, desc.children));
    MOTE_TRY(mote_emitter_set_settings(emitter, desc.settings));
    MOTE_TRY(mote_emitter_set_trigger(emitter, desc.trigger));
    MOTE_TRY(mote_emitter_view_set_look(self->views[(*view)++], desc.look));
    for (size_t i = 0; i < desc.field_count; i++) {
        MOTE_TRY(mote_emitter_set_field(emitter, i, &desc.fields[i]));
    }
    for (size_t i = 0; i < desc.collider_count; i++) {
        MOTE_TRY(mote_emitter_set_collider(emitter, i, &desc.colliders[i]));
    }
    for (size_t i = 0; i < desc.child_count; i++) {
        MOTE_TRY(update_family(self, mote_emitter_child(emitter, i), desc.children, i, view));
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
    size_t view = 0;
    for (size_t i = 0; i < self->root_count; i++) {
        MOTE_TRY(update_family(self, self->roots[i], desc.emitters, i, &view));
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
    const particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    for (size_t i = 0; i < self->root_count; i++) {
        MOTE_TRY(mote_emitter_compile(self->roots[i]));
    }
    for (size_t i = 0; i < self->view_count; i++) {
        MOTE_TRY(mote_emitter_view_compile(self->views[i], pass, depth));
    }
    return MOTE_OK;
}

mote_status mote_particle_system_step(mote_particle_system handle, mote_compute_pass pass,
                                      double dt) {
    const particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    for (size_t i = 0; i < self->root_count; i++) {
        MOTE_TRY(mote_emitter_record_step(self->roots[i], pass, dt));
    }
    return MOTE_OK;
}

mote_status mote_particle_system_prepare(mote_particle_system handle, mote_compute_pass pass,
                                         const mote_shot *given) {
    const particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    mote_shot shot = {0};
    MOTE_TRY(mote_desc_read(&shot, sizeof shot, given, "mote_shot"));
    const mote_target_info *size = mote_target_get_info(shot.target);
    if (!size) {
        return mote_error_status();
    }
    mote_camera_matrices matrices;
    if (!shot.camera && size->width > 0 && size->height > 0) {
        MOTE_TRY(mote_orbit_camera_get_matrices(&self->camera, size->width / size->pixel_ratio,
                                                size->height / size->pixel_ratio, &matrices));
        shot.camera = &matrices;
    }
    for (size_t i = 0; i < self->view_count; i++) {
        MOTE_TRY(mote_emitter_view_prepare(self->views[i], pass, &shot));
    }
    return MOTE_OK;
}

mote_status mote_particle_system_draw(mote_particle_system handle, mote_render_pass pass) {
    const particle_system *self = mote_owner_state(handle.id, &system_kind);
    if (!self) {
        return mote_error_status();
    }
    for (size_t i = 0; i < self->view_count; i++) {
        MOTE_TRY(mote_emitter_view_draw(self->views[i], pass));
    }
    return MOTE_OK;
}
