// The handle of a playing effect, and what is said about one. mote/world.h has the calls.
#ifndef MOTE_INSTANCE_H
#define MOTE_INSTANCE_H

#include <mote/emitter.h>

// One playing effect. Once it is done, calls on it do nothing and succeed; so do those on a zeroed
// one. Those on a play that failed give its error. Two are the same if both members are.
typedef struct mote_instance {
    mote_id id;   // its world's; or the error of a play that failed, for mote_check
    uint64_t row; // never used twice in a world
} mote_instance;

// A sphere in the world that holds all that an instance draws.
typedef struct mote_bounds {
    mote_vec3 center;
    float radius; // infinite if a custom field or a program moves them; 0 once it is done
} mote_bounds;

// Something that befell a particle, in the world's space.
typedef struct mote_particle_event {
    mote_trigger_event kind; // MOTE_ON_DEATH, MOTE_ON_COLLISION or MOTE_ON_EVENT
    mote_instance instance;  // which may be done by now
    uint32_t emitter;        // its place in the effect, from 0, with children after their parent
    uint32_t particle;       // its id in that emitter
    int32_t collider;        // its place among the world's; -1 for the effect's own, or for none
    mote_vec3 position;
    mote_vec3 normal;   // out of the collider; or zeros
    mote_vec3 velocity; // just before it, in units a second
    uint32_t value;     // what its program gave to raise()
} mote_particle_event;

#endif
