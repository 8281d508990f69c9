// A flock, after Reynolds (1987): a module written on Mote's public API, as Mote's own are.
#ifndef BOIDS_H
#define BOIDS_H

#include <mote/mote.h>

typedef struct boids {
    mote_id id;
} boids;

typedef struct boids_settings {
    size_t struct_size;
    uint32_t count;
    float speed, sight;
} boids_settings;

const mote_param_table *boids_table(void);

// `settings` may be NULL. Destroy the flock with mote_destroy, or leave it to the renderer.
boids boids_create(mote_renderer gpu, const boids_settings *settings, uint32_t seed);

// Runs steps of 1/60 s.
mote_status boids_step(boids handle, mote_compute_pass pass, uint32_t steps);

// Saves or restores the flock, so that a scene can seek.
mote_status boids_keep(boids handle, mote_checkpoint *checkpoint);

// Draws each boid `ahead` seconds past its last step.
mote_status boids_draw(boids handle, mote_render_pass pass, float ahead);

// The flock as a scene.
const mote_scene_type *boids_scene(void);

#endif
