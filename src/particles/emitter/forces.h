// Fields and colliders in the form that the kernels read, on the CPU and (as laid out) in WGSL.
#ifndef MT_EMITTER_FORCES_H
#define MT_EMITTER_FORCES_H

#include <mote/emitter.h>

// Particles that are stepped together, so that their columns and sums stay in the L1 cache.
#define MT_BLOCK 256

typedef struct mt_force {
    mote_vec3 vector; // the acceleration, the wind or the unit axis
    float strength;
    mote_vec3 center; // for turbulence, how far it has scrolled
    float length;     // min_distance, or the frequency
    mote_vec3 volume_center;
    float volume_radius; // a volume is a box grown by a radius
    mote_vec3 volume_half;
    float falloff;
    uint32_t type, key, octaves, bounded;
} mt_force;

typedef struct mt_solid {
    mote_vec3 center;
    uint32_t shape;
    mote_vec3 vector; // the unit normal, or half the size
    float radius;
    float side; // 1, or -1 to keep particles inside
    float bounce, slide;
    uint32_t kill;
} mt_solid;

// One step of one emitter.
typedef struct mt_motion {
    mote_vec3 gravity;
    float dt;
    float time;
    float impact_speed; // slower contacts are rest, not collisions
    uint32_t solid_count;
    uint32_t trail_head; // where to record a trail point, or MT_NO_TRAIL_POINT
    mt_solid solids[MOTE_EMITTER_MAX_COLLIDERS];
    mt_force forces[MOTE_EMITTER_MAX_FIELDS];
} mt_motion;

#define MT_NO_TRAIL_POINT UINT32_MAX

// What befell 32 particles in the last step, a bit each. The order is mote_trigger_event's.
typedef struct mt_marks {
    uint32_t died, hit, alive;
} mt_marks;

// The kernels touch up to this many items past the end of a column.
#define MT_COLUMN_PADDING MT_BLOCK

typedef struct mt_particle_block {
    size_t count;
    float *position[3], *velocity[3], *age, *life;
    const uint32_t *id;
    // For moving:
    mt_marks *marks;
    double *acceleration[3];
} mt_particle_block;

struct mt_births;

// The vector code of one width. It works on whole vectors, so columns must be padded.
typedef struct mt_kernels {
    uint32_t lanes;
    // With `start`, it adds to those three numbers, and overwrites the sums.
    void (*add_force)(const mt_force *force, const mote_field_block *block, const double *start);
    void (*weigh)(const mt_force *force, const mote_field_block *block, float *weights);
    // Adds to each position and velocity what the id draws, and sets the life.
    void (*launch)(const struct mt_births *births, const mt_particle_block *block);
    void (*move)(const mt_motion *motion, const mt_particle_block *block);
} mt_kernels;

extern const mt_kernels mt_kernels_1, mt_kernels_4, mt_kernels_8, mt_kernels_16;

// NULL, with an error, if this processor lacks that width. 0 is the widest.
const mt_kernels *mt_kernels_find(uint32_t lanes);

// Copy a caller's struct over the defaults, and check it.
mote_status mt_field_read(mote_field *field, const mote_field *given);
mote_status mt_collider_read(mote_collider *collider, const mote_collider *given);

// Fails if a custom field has no C form.
mote_status mt_field_need_sample(const mote_field *field);

mt_force mt_force_of(const mote_field *field, double time);
mt_solid mt_solid_of(const mote_collider *collider);

// Adds any field to a block of at most MT_BLOCK particles.
void mt_field_add(const mote_field *field, const mt_force *force, const mt_kernels *kernels,
                  const mote_field_block *block);

#endif
