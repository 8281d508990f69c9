// Fields and colliders in the form that the kernels read, on the CPU and (as laid out) in WGSL.
#ifndef MT_EMITTER_FORCES_H
#define MT_EMITTER_FORCES_H

#include <mote/emitter.h>
#include <mote/transform.h>

// Particles that are stepped together, so that their columns and sums stay in the L1 cache.
#define MT_BLOCK 256

typedef struct mt_force {
    mote_vec3 volume_center;
    float volume_radius; // a volume is a box grown by a radius
    mote_vec3 volume_half;
    float falloff;
    float strength; // multiplies what it gives: its fade, and a custom field's own
    uint32_t type, bounded;
    uint32_t sharp;   // its volume has no falloff
    uint32_t own[16]; // the struct in its file
} mt_force;

// A collider at the start of a step, and how much of it changes in a second.
typedef struct mt_solid {
    mote_vec3 center;
    uint32_t shape;
    mote_vec3 vector; // the unit normal, half the size, or from a capsule's middle to a cap's
    float radius;
    mote_vec3 velocity; // of the centre
    float growth;       // of the radius
    mote_vec3 change;   // of the vector
    float side;         // 1, or -1 to keep particles inside
    float bounce;
    float slide; // the part of the speed along it that an impact leaves
    // A particle that lies on it loses speed at the rate `rub`, and goes a unit for each `grip` of
    // speed that it loses. Both are what taking the friction 60 times a second gives.
    float rub, grip;
    uint32_t kill;
    uint32_t faces; // a box that keeps particles in is six planes
    uint32_t tilts;
    float speed; // the most that a box or sphere's surface has
    float label; // its place among the world's colliders, or -1
    // Of a box or a capsule that turns: how fast, in radians a second, and how far a particle may
    // sink into it before it is lifted out again.
    float spin, give;
    mote_vec3 axes[3];  // the unit normals of a box's faces; a capsule lies across the first
    mote_vec3 turns[3]; // their change
    float unused[3];
} mt_solid;

static inline bool mt_solid_is_round(const mt_solid *solid) {
    return solid->shape == MOTE_COLLIDER_SPHERE || solid->shape == MOTE_COLLIDER_CAPSULE;
}

// How an emitter sees the world's colliders in a step. Laid out as obstacles.wgsl reads it.
typedef struct mt_outlook {
    mote_transform to_world;
    mote_transform from_world; // of directions
    float radius;              // of a particle, in the world
    float gone, pace;          // the part of the world's step that is over, and that a second is
    float shrink, stretch;     // the most that `from_world` and `to_world` lengthen anything by
    uint32_t even;             // spheres stay spheres
    float grain;               // the size of an ordinary collider
    uint32_t meets;            // if not, it is all zeros
} mt_outlook;

// The rate at which `friction`, `step` triggers and the limits of rest are counted.
#define MT_NOMINAL_RATE 60

// A second of the clock that ages are kept in time with. It wraps.
#define MT_TICKS 0x1p26f

// What acts on an emitter's particles. Instances share it while nothing in it moves. Up to the
// pointers, it is laid out as flight.wgsl reads it.
typedef struct mt_surroundings {
    float extent;     // the largest coordinate of a collider, which sets float32's precision there
    float roll_speed; // on a collider, slower particles spin more slowly
    uint32_t solid_count, force_count;
    float trail_gap;    // seconds between two points
    float drain;        // the longest that a trail outlasts its particle
    uint32_t has_edges; // some force is `sharp`
    float kill_drain;   // the same if it is killed early, though never past the end of its life
    mote_vec3 plane;    // the unit normal of the plane that forces are kept to, or zeros
    float padding;
    mt_solid *solids;
    mt_force *forces;
} mt_surroundings;

// One step of one emitter.
typedef struct mt_motion {
    mt_surroundings around;
    bool shared;                          // that is the recipe's
    bool collides;                        // its particles keep their contacts
    const struct mt_obstacles *obstacles; // the world's colliders, if it meets them
    mt_outlook outlook;                   // set only with those
    mote_vec3 gravity;
    float dt;
    float time, middle; // of the step
    uint32_t ticks[2];  // before and after the step
    // Trail points to record: the newest, and its age at the end of the step.
    uint32_t trail_count, trail_head;
    float trail_since;
} mt_motion;

static inline bool mt_motion_attracts(const mt_motion *motion) {
    bool attracts = false;
    for (uint32_t i = 0; i < motion->around.force_count; i++) {
        attracts = attracts || motion->around.forces[i].type == MOTE_FIELD_RADIAL;
    }
    return attracts;
}

// What befell 32 particles in the last step, a bit each. The order is mote_trigger_event's.
typedef struct mt_marks {
    uint32_t died, hit, alive, raised;
} mt_marks;

static inline uint32_t mt_marked(mt_marks marks, uint32_t event) {
    return event == MOTE_ON_DEATH   ? marks.died
           : event == MOTE_ON_STEP  ? marks.alive
           : event == MOTE_ON_EVENT ? marks.raised
                                    : marks.hit;
}

// Values of a block's `hit`.
enum {
    MT_BOUNCED = 1,
    MT_KILLED
};

#define MT_BLOCK_COLUMNS 23

// Some particles, in the order of mt_stored. A column that the emitter does not store is NULL.
typedef struct mt_particle_block {
    size_t count;
    mt_marks *marks;
    union {
        float *columns[MT_BLOCK_COLUMNS];
        struct {
            float *position[3], *age, *velocity[3], *life, *id, *color;
            float *bounced, *spun, *contact[3], *normal[3], *impact[3], *collider;
            float *hit; // in this step
        };
    };
} mt_particle_block;

// The kernels touch up to this many items past the end of a column.
#define MT_MOST_LANES 16

// Padded, so that the columns of a block do not compete for the same sets of the cache.
typedef float mt_block_column[MT_BLOCK + MT_MOST_LANES];

// A particle takes its step in legs: in one, unless a field changes quickly along its way. Through
// a leg its acceleration is push - damping v, with both taken at the leg's middle.
typedef struct mt_legs {
    _Alignas(64) mt_block_column span; // seconds
    mt_block_column middle[3], time;   // in the step
    mt_block_column push[3], damping;
    mt_block_column room;    // the longest leg that the fields ask for there
    mt_block_column longest; // the same in seconds, with a custom field
    mt_block_column left;    // seconds of the step, for those that are `unfinished`
    bool first;              // of their step, and so planned for `glide`
    float *const *velocity;  // at their starts, which a custom field's probe does not change
    float dt, clock;         // as in leg.wgsl
    uint32_t key;
    const struct mt_source *source; // of the field that is being added, or NULL
    // A bit for each particle.
    uint32_t careful[MT_BLOCK / 32], unfinished[MT_BLOCK / 32];
} mt_legs;

#define MT_ANY_ROOM 1e18f

// What is the same everywhere: gravity, and uniform fields, drag and wind with no volume.
typedef struct mt_air {
    mote_vec3 push;
    float damping;
    bool only_damping; // no other field has any, so the legs need hold none
    bool custom;       // there is such a field
} mt_air;

struct mt_births;

// The vector code of one width. It works on whole vectors, so columns must be padded.
typedef struct mt_kernels {
    uint32_t lanes;
    // Adds to each position and velocity what the id draws, and sets the life.
    void (*launch)(const struct mt_births *births, uint32_t key, const mt_particle_block *block);
    // Finds the middles of legs. The `first` of a step is as long as it can be.
    void (*aim)(float dt, const mt_particle_block *block, mt_legs *legs);
    // With `air`, it adds to that, and overwrites what the legs hold.
    void (*add_force)(const mt_force *force, const mt_particle_block *block, mt_legs *legs,
                      const mt_air *air);
    // For a field that colours particles, after their step.
    void (*paint)(const mt_force *force, const mt_particle_block *block, const mt_legs *legs);
    // For a custom field: how much of it there is on each leg.
    void (*weigh)(const mt_force *force, const mt_particle_block *block, mt_legs *legs,
                  float *weights);
    // The whole step of those that need one plain leg, clear of colliders. The rest are left
    // `unfinished`, and their vectors `careful`; it ages and marks the other vectors.
    void (*glide)(const mt_motion *motion, const mt_air *air, const mt_particle_block *block,
                  mt_legs *legs);
    // Takes a leg of each, or else shortens it.
    void (*advance)(const mt_motion *motion, const mt_air *air, const mt_particle_block *block,
                    mt_legs *legs);
    // Ages and marks the vectors that `glide` did not.
    void (*finish)(const mt_motion *motion, const mt_particle_block *block,
                   const uint32_t *careful);
} mt_kernels;

#define MT_KERNELS                                                                                 \
    { LANES, launch, aim, add_force, paint, weigh, glide, advance, finish }

extern const mt_kernels mt_kernels_1, mt_kernels_4, mt_kernels_8, mt_kernels_16;

// NULL, with an error, if this processor lacks that width. 0 is the widest.
const mt_kernels *mt_kernels_find(uint32_t lanes);

// Copy a caller's struct over the defaults, and check it.
mote_status mt_field_read(mote_field *field, const mote_field *given);
mote_status mt_collider_read(mote_collider *collider, const mote_collider *given);

// Give a direction that is zeros one.
void mt_field_mend(mote_field *field);
void mt_collider_mend(mote_collider *collider);

// As it is at that time on its emitter's clock, for the CPU. Any source that it needs is alive.
mt_force mt_force_of(const mote_field *field, double time);

// As EmitterPull in leg.wgsl.
typedef struct mt_pull {
    float push, drag, speed, rate;
    mote_vec3 center;
    float radius;
} mt_pull;

mt_pull mt_force_pull(const mt_force *force);

// Adds a force that is the same everywhere.
void mt_air_add(mt_air *air, const mt_force *force);

// Adds any field to the legs of a block, at the block's velocities.
void mt_field_add(const mote_field *field, const mt_force *force, double time,
                  const mt_kernels *kernels, const mt_particle_block *block, mt_legs *legs);

#endif
