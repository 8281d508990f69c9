// The pointer that fields and programs follow. Pools hold one, in the world's space.
#ifndef MT_PARTICLES_POINTER_H
#define MT_PARTICLES_POINTER_H

#include <mote/emitter.h>

// Laid out as WGSL lays out the same members.
typedef struct mt_pointer {
    mote_vec3 position; // at the end of the step; while it is away, where it last was
    uint32_t over;
    mote_vec3 velocity; // through the step; 0 in the one in which it arrives
    uint32_t down;
} mt_pointer;

typedef struct mt_pointer_path {
    mt_pointer now;
    mote_vec3 last; // where the last step left it
    uint32_t was_over;
    uint32_t pacer; // of roots that are stepped one by one, the first, counted from 1
} mt_pointer_path;

mote_status mt_pointer_set(mt_pointer_path *path, mote_vec3 position, mote_pointer_state state);

// Works out the velocity, before a step. `root` counts from 1, and is 0 for a step of them all.
void mt_pointer_step(mt_pointer_path *path, uint32_t root, double dt);

struct mt_emitter;

// In the space of that emitter's particles, and by its instance's clock.
mt_pointer mt_pointer_for(const struct mt_emitter *self);

#endif
