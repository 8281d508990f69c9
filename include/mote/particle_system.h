// A whole effect from one description: emitters with their fields, colliders, children and looks,
// and a camera. Every part of the description has a parameter table.
#ifndef MOTE_PARTICLE_SYSTEM_H
#define MOTE_PARTICLE_SYSTEM_H

#include <mote/emitter_gpu.h>
#include <mote/emitter_view.h>

#define MOTE_PARTICLE_SYSTEM_MAX_EMITTERS 64 // counting children

typedef struct mote_particle_system {
    mote_id id;
} mote_particle_system;

typedef enum mote_simulation {
    MOTE_SIMULATION_GPU,
    MOTE_SIMULATION_CPU
} mote_simulation;

// Their names, as a parameter's choices.
#define MOTE_SIMULATIONS "gpu|cpu"

// Everything is copied.
typedef struct mote_particle_system_desc {
    size_t struct_size;
    const mote_emitter_desc *emitters; // at equal depths, later ones are drawn on top
    size_t emitter_count;
    const mote_orbit_camera *camera; // may be NULL
    mote_simulation simulation;
    uint32_t seed;  // joined with each emitter's, and with its place in the list
    mote_jobs jobs; // for emitters that give none
} mote_particle_system_desc;
#define MOTE_PARTICLE_SYSTEM(...) MOTE_DESC(mote_particle_system_desc, __VA_ARGS__)

MOTE_API mote_particle_system mote_particle_system_create(mote_renderer gpu,
                                                          const mote_particle_system_desc *desc);
MOTE_API void mote_particle_system_destroy(mote_particle_system system);

// Takes the live values from a description with the same parts. It stops at the first that is
// refused; those before it have changed.
MOTE_API mote_status mote_particle_system_set_desc(mote_particle_system system,
                                                   const mote_particle_system_desc *desc);

// One of the description's emitters, to move or change. The system owns it.
MOTE_API mote_emitter mote_particle_system_emitter(mote_particle_system system, size_t index);

// As the calls of an emitter and of a view, for all of them.
MOTE_API mote_status mote_particle_system_compile(mote_particle_system system,
                                                  const mote_render_pass_desc *pass, bool depth);
MOTE_API mote_status mote_particle_system_set_pointer(mote_particle_system system,
                                                      mote_vec3 position, mote_pointer_state state);
MOTE_API mote_status mote_particle_system_step(mote_particle_system system, mote_compute_pass pass,
                                               double dt);
MOTE_API mote_status mote_particle_system_prepare(mote_particle_system system,
                                                  mote_compute_pass pass, const mote_shot *shot);
MOTE_API mote_status mote_particle_system_draw(mote_particle_system system, mote_render_pass pass);

#endif
