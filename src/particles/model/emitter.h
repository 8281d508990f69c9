// What emitters on the CPU and the GPU share: the settings, the clock, and the plan of each step.
#ifndef MT_EMITTER_H
#define MT_EMITTER_H

#include "forces.h"
#include "vec3.h"

#include <mote/random.h>

// A run of births. Laid out as birth.wgsl's.
typedef struct mt_births {
    mt_transform frame; // its origin is the emitter's position at the start of the step
    mote_vec3 travel;   // of the emitter, through the step
    float dt;
    mote_vec3 velocity; // inherited from the emitter
    float inherit_velocity;
    mote_vec3 extent;
    float radius;
    mote_vec3 direction;
    float cap; // 1 - cos(spread)
    mote_interval speed, life;
    float height;
    float start, spacing; // birth k is at the part start + spacing * (k / group) of the step
    uint32_t group;
    uint32_t shape, hollow, outward, key;
    uint32_t first_id, count;
    uint32_t event; // the mote_trigger_event that causes them, or MT_NO_EVENT
    uint32_t inherit_color;
    uint32_t event_key, color_count, distinct_colors;
    uint32_t skipped; // free slots that earlier runs of this step took, on the GPU
    uint32_t capacity, unused[3];
    mote_color colors[MOTE_EMITTER_MAX_COLORS];
} mt_births;

#define MT_NO_EVENT 3

// The random numbers of a particle. slots.wgsl has the same.
enum {
    MT_DRAW_PLACE = 0, // five of them
    MT_DRAW_TILT = 5,
    MT_DRAW_TURN,
    MT_DRAW_SPEED,
    MT_DRAW_LIFE,
    MT_DRAW_COLOR,
    MT_DRAW_MOMENT,
    MT_DRAW_SIZE,
    MT_DRAW_ROTATION,
    MT_DRAW_SPIN
};

#define MT_DRAW_STRIDE 0x9e3779b9U

static inline float mt_draw(uint32_t particle_key, uint32_t purpose) {
    return mote_random_unit(mote_mix(particle_key + purpose * MT_DRAW_STRIDE));
}

static inline float mt_draw_between(mote_interval range, uint32_t particle_key, uint32_t purpose) {
    return lerp(range.min, range.max, mt_draw(particle_key, purpose));
}

// One particle as it is stored. An emitter keeps only the first of these that it needs.
typedef struct mt_stored {
    mote_vec3 position;
    float age;
    mote_vec3 velocity;
    float life; // of the dead, the age at which they died; negated where they lie among the living
    uint32_t id, color;
    // With colliders:
    float bounced; // its age at its last impact
    float spun;    // seconds of its spin; of the dead, the part of their life that they reached
    // With children too:
    mote_vec3 contact; // the place of that impact
    float unused;
} mt_stored;

// Numbers of four bytes in those three forms.
enum {
    MT_PLAIN_WORDS = 10,
    MT_COLLIDING_WORDS = 12,
    MT_PARENT_WORDS = 15
};

typedef struct mt_setup {
    mote_emitter_settings settings;
    mote_trigger trigger;
    uint32_t key, field_count, collider_count, child_count;
    mote_field fields[MOTE_EMITTER_MAX_FIELDS];
    mote_collider colliders[MOTE_EMITTER_MAX_COLLIDERS];
} mt_setup;

typedef struct mt_clock {
    double time;        // that bursts keep: 0 at the end of the prewarm
    double carry;       // the part of a birth that the rate, or a `step` trigger, owes
    double trail_since; // seconds since the newest trail point
    mote_vec3 velocity;
    uint32_t steps, next_id;
} mt_clock;

// Where things stood at the end of the last step. The next takes them to where they are set.
typedef struct mt_pose {
    mote_vec3 position;
    mote_vec3 centers[MOTE_EMITTER_MAX_FIELDS]; // of radial fields
    mote_collider colliders[MOTE_EMITTER_MAX_COLLIDERS];
} mt_pose;

// An emitter opens with its prewarm and its bursts at time 0, and does so with the settings that it
// has at its first step. On the CPU it can be looked at earlier, and may then have to open again.
typedef enum mt_stage_of_life {
    MT_UNOPENED,
    MT_OPENED,
    MT_OUTDATED,
    MT_RUNNING
} mt_stage_of_life;

// Calls to mote_emitter_emit that the GPU has yet to see, or that opening again must repeat.
typedef struct mt_waiting {
    mt_births *items;
    size_t count, capacity, done;
} mt_waiting;

typedef struct mt_emitter mt_emitter;

// Where the particles live. `pass` is the compute pass that a GPU records into, or 0.
typedef struct mt_simulator {
    mote_status (*create)(mt_emitter *self);
    void (*destroy)(mt_emitter *self);
    mote_status (*clear)(mt_emitter *self);
    mote_status (*give_birth)(mt_emitter *self, mote_id pass, const mt_births *births);
    mote_status (*move)(mt_emitter *self, mote_id pass, const mt_motion *motion);
    void (*end_step)(mt_emitter *self); // once the children have seen the dead
} mt_simulator;

struct mt_emitter {
    mote_id id, renderer;
    mt_emitter *parent, *children[MOTE_EMITTER_MAX_CHILDREN];
    const mt_simulator *simulator;
    void *storage; // the simulator's
    mote_allocator allocator;
    mote_jobs jobs;
    const mt_kernels *kernels;
    mt_setup setup;
    mt_clock clock;
    mt_pose pose;
    mt_waiting waiting;
    uint32_t words;           // that it keeps of mt_stored
    uint32_t capacity;        // as given, or where an automatic one stops
    mt_stage_of_life stage;   // of a root
    bool watched;             // a root whose family's state has been handed out
    mote_emitter_state state; // on the GPU, the counts are only of what the GPU was never asked
    uint64_t version;         // goes up whenever the particles change
};

mote_status mt_emitter_settings_read(mote_emitter_settings *settings,
                                     const mote_emitter_settings *given);

// `renderer` is 0 for the CPU. `allocator`, if not NULL, replaces the descriptor's.
mote_emitter mt_emitter_create(const mote_emitter_desc *desc, const mt_simulator *simulator,
                               mote_id renderer, const mote_allocator *allocator);

// These give NULL, with an error, for a bad handle; and for a child; and for one on the GPU.
mt_emitter *mt_emitter_find(mote_emitter emitter);
mt_emitter *mt_emitter_find_root(mote_emitter emitter);
mt_emitter *mt_emitter_on_cpu(mt_emitter *self);

static inline mt_emitter *mt_root_of(mt_emitter *self) {
    while (self->parent) {
        self = self->parent;
    }
    return self;
}

// The next four take a root, and work on its family.

// Goes back to before its opening, but keeps the pose and the calls that wait.
mote_status mt_emitter_rewind(mt_emitter *self);

// Opens if that is due, and gives the births that wait.
mote_status mt_emitter_open(mt_emitter *self, mote_id pass);

// Likewise, and steps.
mote_status mt_emitter_step(mt_emitter *self, mote_id pass, double dt);

// Whether a call to mote_emitter_emit waits.
bool mt_emitter_has_waiting(const mt_emitter *self);

// Opens an emitter on the CPU, which is about to be read. NULL, with an error, on failure.
mt_emitter *mt_emitter_observe(mt_emitter *self);

// The plan of a step that takes the colliders and attractors that `part` of their way. It moves the
// pose and the trails' clock on.
void mt_motion_plan(mt_emitter *self, double dt, double part, mt_motion *motion);

// Whether a long step must be cut up to come out as short ones do.
bool mt_motion_varies(const mt_emitter *self);

// Seconds between two points of a trail.
double mt_trail_gap(const mote_emitter_settings *settings);

// The longest that a trail can be seen after its particle's death.
float mt_drain_time(const mt_emitter *self);

// The speed of the rim of a particle that spins freely.
float mt_roll_speed(const mote_emitter_settings *settings);

// Bytes, with its trail.
static inline size_t mt_particle_size(const mt_emitter *self) {
    return 4 * (size_t)self->words + self->setup.settings.trail_points * sizeof(mote_vec3);
}

// Where an automatic capacity stops; the room that it starts with; and room for `needed`.
uint32_t mt_automatic_capacity(const mt_emitter *self);
uint32_t mt_first_room(const mt_emitter *self);
uint32_t mt_grown_room(double needed, uint32_t most);

// The emitter's own frame; and the one from its particles' space to the world.
mt_transform mt_emitter_frame(const mote_emitter_settings *settings);
mt_transform mt_emitter_to_world(const mt_emitter *self);

// Birth `index` of a run, or of those that one event of `parent` causes, ready to be launched.
mt_stored mt_conceive(const mt_births *births, uint32_t index, const mt_stored *parent);

mote_particle mt_particle_of(const mt_emitter *self, const mt_transform *to_world,
                             const mt_stored *stored);

#endif
