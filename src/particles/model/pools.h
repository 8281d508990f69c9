// The engine behind worlds, particle systems and single emitters: instances of designs, stepped
// together by a simulator on the CPU or the GPU.
//
// Particles are kept in their instance's own space. So all instances share one set of fields and
// colliders, and give the same bits wherever they stand. When an instance moves, the particles that
// should stay behind are carried the other way.
#ifndef MT_PARTICLES_POOLS_H
#define MT_PARTICLES_POOLS_H

#include "census.h"
#include "loop.h"
#include "pointer.h"
#include "recipe.h"
#include "recycler.h"

#include <mote/instance.h>
#include <mote/particle_system.h>

// An emitter opens with its prewarm and its bursts at time 0, and does so with the settings that it
// has at its first step. On the CPU it can be looked at earlier, and may then have to open again.
typedef enum mt_stage_of_life {
    MT_UNOPENED,
    MT_OPENED,
    MT_OUTDATED,
    MT_RUNNING
} mt_stage_of_life;

// An emitter's runs of pages and of words in one of the GPU's stores.
enum {
    MT_PLANE_TRAILS, // after its counters
    MT_PLANE_CONTACTS,
    MT_PLANE_OWN,   // see mt_own_layout
    MT_PLANE_FORMS, // laid out likewise, and in the same run
    MT_PLANES
};

typedef struct mt_seat {
    uint32_t first_page, pages;
    uint32_t known; // pages that the ledger describes; the rest hold rubbish
    uint32_t planes[MT_PLANES];
    uint16_t store;
    uint8_t own_words;
    bool counted : 1;   // its counters have been written
    bool contacts : 1;  // it has that plane
    bool contacted : 1; // and it has been written
    bool forms : 1;     // it has that plane
    bool continues : 1; // its store has the seat of the emitter's next part
} mt_seat;

// One emitter of one instance.
typedef struct mt_emitter {
    mt_recipe *recipe;
    double time;        // since it opened, with the prewarm
    double carry;       // the part of a birth that the rate, or a `step` trigger, owes
    double trail_since; // seconds since the newest trail point
    union {
        struct mt_cpu_store *columns;
        mt_seat seat; // of its first part
    };
    float empty_at; // the time by which all that were born are dead
    uint32_t key, steps, next_id;
    uint8_t trail_head;
    uint8_t stage;    // of a root: an mt_stage_of_life
    bool sized : 1;   // its particles may have sizes of their own
    bool formed : 1;  // or store their mt_form
    bool in_use : 1;  // it may have particles, or trails that drain
    bool reports : 1; // what its instance asks for
} mt_emitter;

// A call to emit that has yet to be carried out, or that opening again must repeat.
typedef struct mt_waiting_call {
    mt_births births; // its frame is in the world's space, unless the emitter's is local
    uint32_t count, group;
    size_t first_listed; // or SIZE_MAX
} mt_waiting_call;

typedef struct mt_waiting {
    mt_waiting_call *calls;
    size_t count, capacity, done;
    mt_listed_birth *listed; // in the world's space
    size_t listed_count, listed_capacity;
} mt_waiting;

// What an emitter needs once its instance has changed it. A family gets these all at once.
typedef struct mt_own {
    mt_recipe recipe;
    // Where things stood at the end of the last step. The next takes them to where they are set.
    mote_vec3 position, velocity;
    double travelled; // the part of a birth that its `distance_rate` owes
    double unplanned; // about how many are alive that its rate and bursts did not give
    mt_pose pose;
    float reach;    // of a root in a world: its family's, as its instance's bounds last saw it
    bool unsettled; // some collider or field may not be there yet
    bool watched;   // a root whose family's `state` has been handed out
    mt_lap lap;
    mt_waiting waiting;
    mt_census census;
    // On the GPU, the counts are only of what the GPU was never asked.
    mote_emitter_state state;
} mt_own;

typedef struct mt_pools mt_pools;

typedef struct mt_instance {
    mt_pools *pools;
    mt_design *design;
    struct mt_instance *earlier, *later;
    uint64_t row;
    mote_transform frame;  // the space that its particles are in
    mote_transform target; // where the next step takes it
    mote_color tint;
    // What it has covered in this lifetime of its particles, and in the one before.
    mote_bounds covered[2];
    float covering, lifetime; // seconds: of this one so far, and in all
    float speed;
    int32_t layer;
    uint64_t dropped;
    uint32_t alive; // as last counted
    // How far past `covered` the world's colliders can have sent them: the upper half of a float.
    uint16_t pushed;
    bool moved : 1, jumped : 1, paused : 1, stopped : 1, kept : 1;
    bool turned : 1;   // its axes may not point the way of the world's basis
    bool stopping : 1; // it stops once it has taken another step
    bool opened : 1;   // it has been stepped or prepared
    bool pending : 1;  // it has calls to emit waiting, or must open
    bool listed : 1;   // it has had births from a list
    bool changed : 1;  // some of its recipes are its own
    bool reports_collisions : 1, reports_deaths : 1, reports_raised : 1;
    mt_emitter emitters[];
} mt_instance;

struct mt_tribe;

// Where the particles live. A step is made of rounds, in each of which an emitter is carried, gives
// birth and moves, in that order, before its children do.
typedef struct mt_simulator {
    mote_status (*load)(mt_pools *pools, mt_recipe *recipe, const mt_recipe *parent);
    mote_status (*admit)(mt_instance *instance, const uint32_t *rooms);
    void (*dismiss)(mt_emitter *self); // even if it was not admitted
    void (*clear)(mt_emitter *self);
    mote_status (*carry)(mt_emitter *self, const mt_journey *journey);
    mote_status (*give_birth)(mt_emitter *self, const mt_run *run);
    mote_status (*move)(mt_emitter *self, const mt_motion *motion);
    void (*end_move)(mt_emitter *self, bool moved); // once the children have seen the dead
    // At the end of a round: see crowd/crowd.h.
    mote_status (*solve_crowds)(mt_pools *pools, mote_id pass, const struct mt_tribe *tribes,
                                size_t count);
    // These three, and `destroy`, may be NULL.
    mote_status (*end_round)(mt_pools *pools, mote_id pass);
    mote_status (*end_step)(mt_pools *pools, mote_id pass);
    // Takes in the counts that have arrived, or the oldest step's events; false if none have.
    bool (*collect)(mt_pools *pools, bool events);
    // These two wait. The first adds what only the simulator knows to `counts`.
    mote_status (*count)(const mt_emitter *self, mote_emitter_counts *counts);
    mote_status (*read)(const mt_emitter *self, mt_runner *appear, mote_particle *particles,
                        size_t capacity, size_t *count);
    void (*destroy)(mt_pools *pools);
    // On the GPU: give a source its line, and take that back.
    mote_status (*place_source)(mt_pools *pools, mt_held_source *held);
    void (*drop_source)(mt_pools *pools, const mt_held_source *held);
    const struct mt_commons_calls *(*commons)(
        void); // likewise; the CPU's are linked only with programs
} mt_simulator;

typedef struct mt_row {
    mt_instance *instance;
    uint32_t generation, next_free;
} mt_row;

typedef struct mt_event_queue {
    mote_particle_event *items; // a ring, made when an instance first reports
    uint32_t first, count, capacity;
    uint64_t lost;
} mt_event_queue;

struct mt_pools {
    mote_id id;       // of what holds them, for messages and events
    mote_id renderer; // 0 on the CPU
    const mt_simulator *simulator;
    void *device; // the simulator's
    mt_recycler memory;
    mote_jobs jobs;
    // They hold one instance, which is never done or culled, and whose recipes are all its own.
    bool single;
    mote_transform basis; // from an effect's axes to the world's
    mt_pointer_path pointer;

    struct mt_obstacles *obstacles;  // NULL until the world is given colliders
    struct mt_crowds *crowds;        // NULL until some particles feel each other
    struct mt_commons_pool *commons; // NULL until a program needs them

    mt_held_source *sources;
    mt_design *designs;
    mt_instance *first, *last; // in the order played
    mt_row *rows;
    size_t row_count, row_capacity;
    uint32_t first_free; // a row, from 1
    uint32_t instance_count, max_instances;

    struct mt_errand *errands;
    size_t errand_capacity;
    uint64_t version;      // goes up whenever the particles change
    uint64_t tables;       // that have been filled for the GPU
    bool pending, changed; // some instance is, or has been

    mt_event_queue events;
    mote_id cut_loop; // the error that names one, until it is reported
    bool counting;    // the host asks for counts
    uint64_t alive, dropped;
    uint32_t visible; // instances, in the last prepare
};

static inline mt_instance *mt_instance_of(const mt_emitter *self) {
    return (mt_instance *)((char *)(self - self->recipe->index) - offsetof(mt_instance, emitters));
}

// They then follow its emitters.
static inline bool mt_has_commons(const mt_instance *instance) {
    return instance->design->commons_size > 0;
}

static inline mt_pools *mt_pools_of(const mt_emitter *self) {
    return mt_instance_of(self)->pools;
}

static inline mt_emitter *mt_emitter_at(const mt_emitter *beside, uint32_t index) {
    return &mt_instance_of(beside)->emitters[index];
}

static inline mt_emitter *mt_root_of(const mt_emitter *self) {
    return mt_emitter_at(self, self->recipe->root);
}

// NULL for a root.
static inline mt_emitter *mt_parent_of(const mt_emitter *self) {
    return self->recipe->generation ? mt_emitter_at(self, self->recipe->parent) : NULL;
}

// Just past its last descendant. From a first child, it is also the next child.
static inline mt_emitter *mt_end_of(const mt_emitter *self) {
    return mt_emitter_at(self, self->recipe->end);
}

// NULL while it shares its design's recipe.
static inline mt_own *mt_own_of(const mt_emitter *self) {
    return self->recipe->own ? (mt_own *)self->recipe : NULL;
}

static inline bool mt_is_local(const mt_emitter *self) {
    return mt_root_of(self)->recipe->settings.space == MOTE_SPACE_LOCAL;
}

static inline bool mt_meets_world(const mt_emitter *self) {
    return mt_pools_of(self)->obstacles && self->recipe->settings.world_colliders;
}

// Once it is true, it stays so.
static inline bool mt_collides(const mt_emitter *self) {
    return self->recipe->collider_count > 0 || mt_meets_world(self) ||
           mt_cuts_trails_short(self->recipe);
}

// See mt_own_layout. It never goes down.
static inline uint32_t mt_own_words(const mt_emitter *self) {
    const uint32_t words = mt_layout_of(self->recipe).words;
    return words ? words : self->sized || self->formed;
}

static inline bool mt_raises(const mt_recipe *recipe) {
    return mt_layout_of(recipe).event > 0;
}

// For its children, who are also told of a liquid's splashes.
static inline bool mt_has_events(const mt_recipe *recipe) {
    return mt_raises(recipe) || mt_splashes(recipe);
}

// How many events, or impacts, a child is given room for from each particle of that parent. Few
// particles of a liquid splash at all.
static inline double mt_likely_causes(const mt_recipe *child, const mt_recipe *parent) {
    return child->trigger.on == MOTE_ON_EVENT && mt_splashes(parent) && !mt_raises(parent)
               ? 1
               : MT_LIKELY_IMPACTS;
}

static inline bool mt_reports(const mt_emitter *self, mote_trigger_event kind) {
    const mt_instance *instance = mt_instance_of(self);
    return self->reports &&
           (kind == MOTE_ON_DEATH   ? instance->reports_deaths
            : kind == MOTE_ON_EVENT ? instance->reports_raised && mt_raises(self->recipe)
                                    : instance->reports_collisions);
}

// pools.c

// Then open them on one processor. The CPU ignores `renderer`.
void mt_pools_init(mt_pools *pools, mote_id id, const mote_allocator *allocator, bool single);
mote_status mt_pools_open_on_cpu(mt_pools *pools, mote_id renderer);
mote_status mt_pools_open_on_gpu(mt_pools *pools, mote_id renderer);
void mt_pools_free(mt_pools *pools);

// Makes an instance with no room for particles yet. Change it, and then admit or remove it.
mt_instance *mt_instance_create(mt_pools *pools, mt_design *design, const mote_transform *frame,
                                uint32_t seed);
mote_status mt_instance_admit(mt_instance *instance);
void mt_instance_remove(mt_instance *instance);

// NULL, with no error, once it is done.
mt_instance *mt_instance_at(const mt_pools *pools, uint64_t row);

// Loads a design and plays it, in single pools.
mote_status mt_pools_play_single(mt_pools *pools, const mote_emitter_desc *roots, size_t count,
                                 uint32_t seed, bool alone);

// Brings `alive` up to date as far as can be without waiting: of one instance, or with NULL of all.
void mt_pools_count(mt_pools *pools, mt_instance *only);

void mt_note_dropped(const mt_emitter *self, uint64_t births);
void mt_queue_event(mt_pools *pools, const mote_particle_event *event);

// From its particles' space to the world, for an instance that is at `frame`.
mote_transform mt_space_of(const mt_emitter *self, const mote_transform *frame);

// The same for drawing: local particles go where the instance was last put.
mote_transform mt_shown_space(const mt_emitter *self);

// design.c

// The pools keep it until it is destroyed. NULL, with an error, on failure.
mt_design *mt_design_create(mt_pools *pools, const mote_emitter_desc *roots, size_t count,
                            bool alone);
void mt_design_destroy(mt_pools *pools, mt_design *design);

// change.c. Each gives the emitter's family recipes of their own first.

mote_status mt_make_own(mt_emitter *self);
void mt_release_own(mt_emitter *self);
size_t mt_own_size_in_memory(const mt_recipe *recipe); // with the arrays that follow it
mote_status mt_set_settings(mt_emitter *self, const mote_emitter_settings *given);
mote_status mt_set_position(mt_emitter *self, mote_vec3 position, bool teleport);
mote_status mt_set_shape_source(mt_emitter *self, mote_source source);
mote_status mt_set_trigger(mt_emitter *self, const mote_trigger *given);
mote_status mt_set_look(mt_emitter *self, const mote_look *given);
mote_status mt_set_field(mt_emitter *self, size_t index, const mote_field *given);
mote_status mt_set_collider(mt_emitter *self, size_t index, const mote_collider *given,
                            bool teleport);
mote_status mt_set_uniform(mt_emitter *self, uint32_t row, mote_value value);
mote_status mt_set_param(mt_emitter *self, const mote_program_param *param);
mote_status mt_emit(mt_emitter *self, const mote_emit_desc *given);

// Between mt_make_own and this, write any numbers that are in their parameters' ranges into its
// recipe. `what` has an MT_CHANGED bit for each part. A change that is undone before the next step
// leaves no trace.
void mt_end_change(mt_emitter *self, unsigned what);

// After its recipe has changed. One that has only been looked at so far must open again.
void mt_note_change(const mt_emitter *self);

// These take a root, and work on its family. The first goes back to before its opening, but keeps
// the pose and the calls that wait.
void mt_rewind(mt_emitter *root);
mote_status mt_reset(mt_emitter *root);
bool mt_has_waiting(const mt_emitter *root);
void mt_take_poses(const mt_emitter *root); // all that travels is where it is set, at once

// source/held.c

// A bit for each mt_source_kind that a type of field can follow; 0 if it needs no source.
uint32_t mt_field_source_kinds(mote_field_type type);

// Check a source, and give what a recipe should point to. `held` starts as that for the handle
// `old`, which may have been destroyed since.
mote_status mt_hold_shape(mt_pools *pools, const mote_emitter_settings *settings, mote_source old,
                          mt_held_source **held);
mote_status mt_hold_field(mt_pools *pools, const mote_field *field, mote_source old,
                          mt_held_source **held);

// Lets go of those that no recipe points to.
void mt_sweep_sources(mt_pools *pools);

// step.c

// Steps every instance, and removes those that are done. A `dt` of 0 only opens those that are new,
// and gives the births that wait.
mote_status mt_pools_step(mt_pools *pools, mote_id pass, double dt);
mote_status mt_family_step(mt_emitter *root, mote_id pass, double dt);

// Takes the particles that stay behind, if it has any, into its instance's new space.
mote_status mt_carry(mt_emitter *self, const mt_journey *journey);

// For a root on the CPU that is about to be read: opens it, and gives the births that wait.
mote_status mt_open(mt_emitter *root);

// schedule.c

// One piece of a step.
typedef struct mt_piece {
    double dt;
    double part;               // of the way that emitters and colliders have left to go
    const mt_journey *journey; // NULL if the instance stands still, or the particles go with it
    bool seen;                 // its births may outlive the step
    double left, whole;    // seconds of the step: after this piece, and in all; zeros in a prewarm
    const mt_journey *way; // as `journey`, even if the particles go with it
    uint32_t splits;       // from mt_crowd_splits
} mt_piece;

// The time that `start`, `duration` and bursts keep.
double mt_clock_time(const mt_emitter *self);

// What that will be after a piece of `dt` seconds.
double mt_clock_after(const mt_emitter *self, double dt);

// The time that fields and ages keep: since it opened, with the prewarm; or since its lap began.
static inline double mt_motion_time(const mt_emitter *self) {
    return self->recipe->period > 0 ? mt_clock_time(self) : self->time;
}

// When the last birth of a recipe's rate and bursts is.
double mt_births_end(const mote_emitter_settings *settings);

// Each sets `born` if it gives any.
mote_status mt_give_opening_births(mt_emitter *root, bool *born);
mote_status mt_give_waiting_births(mt_emitter *self, bool forget, bool *born);
mote_status mt_give_timed_births(mt_emitter *root, const mt_piece *piece, bool *born);
mote_status mt_give_triggered_births(mt_emitter *self, double dt, bool parent_moved, bool *born);

// motion.c

typedef struct mt_moving_parts {
    mt_solid solids[MOTE_EMITTER_MAX_COLLIDERS];
    mt_force forces[MOTE_EMITTER_MAX_FIELDS];
} mt_moving_parts;

// Plans a piece, and moves the pose and the trails' clock on. The motion may point into `parts`.
void mt_motion_plan(mt_emitter *self, const mt_piece *piece, mt_moving_parts *parts,
                    mt_motion *motion);

// forces.c

// Copies an emitter's forces as its clock and the pointer leave them in a piece. `to` may be
// `from`.
void mt_forces_follow(const mt_emitter *self, const mt_piece *piece, const mt_force *from,
                      mt_force *to);

// room.c

// Where an automatic capacity stops.
uint32_t mt_automatic_capacity(const mt_recipe *recipe);

// Its `capacity`, if it takes all that at once; otherwise 0. In a world, a root takes only what its
// births need, since there may be thousands of it.
static inline uint32_t mt_fixed_room(const mt_pools *pools, const mt_recipe *recipe) {
    return pools->single || recipe->generation ? recipe->settings.capacity : 0;
}

// Slots for all that can be alive at once, if nothing changes. `recipes` are the effect's.
double mt_likely_room(mt_recipe *const *recipes, uint32_t index);
uint32_t mt_first_room(const mt_pools *pools, mt_recipe *const *recipes, uint32_t index);

// Room for `needed`, and for some more.
uint32_t mt_grown_room(double needed, uint32_t most);

// thinning.c

// Of an emitter, if it is not thinned. `recipes` are the effect's.
double mt_likely_quads(mt_recipe *const *recipes, uint32_t index);

// Gives birth to so few from now on that it will have about `budget` quads. Instances that share
// its recipes do too.
void mt_thin(mt_instance *instance, double budget);

// bounds.c

// Of a whole effect, about `center`.
mt_reach mt_reach_of(mt_recipe *const *recipes, uint32_t count, mote_vec3 *center);

// After an instance was moved or changed. Its particles may also be `further` from where they were
// thought to be, and have taken on some of `speed`; both are in the world's units.
void mt_bounds_follow(mt_instance *instance, float further, float speed);

// After a change to a root's family. `pushes` says that something now moves among its particles.
void mt_bounds_follow_change(const mt_emitter *root, bool pushes);
float mt_family_reach(const mt_emitter *root);
void mt_bounds_add_births(mt_instance *instance, const mt_listed_birth *births, size_t count);
void mt_bounds_age(mt_instance *instance, double dt);
mt_reach mt_instance_reach(const mt_instance *instance, mote_vec3 *center);
mote_bounds mt_bounds_of(const mt_instance *instance);

// showing.c

// A particle's first own word, and the first of its form; each NULL if it has none. The others
// follow at `stride`, and the next particle's follow each of these.
typedef struct mt_words {
    const float *own, *form;
    size_t stride;
} mt_words;

static inline mt_words mt_words_after(mt_words words, size_t count) {
    return (mt_words){words.own ? words.own + count : NULL, words.form ? words.form + count : NULL,
                      words.stride};
}

mt_form mt_form_of(const mt_emitter *self, uint32_t id, mt_words words);

// A particle's own size, colour and rotation: before the ramps, its spin and `appear`.
float mt_own_size(mt_form form, mt_words words);
float mt_own_rotation(const mt_emitter *self, mt_form form, mt_words words);
mote_color mt_own_color(const mt_emitter *self, uint32_t packed, mt_words words);

// The most that mt_show takes.
#define MT_SHOWN_AT_ONCE 32

// Particles as they are drawn, `offset` seconds on, but in their own space and with no tint.
// `words` are the first one's. With no colliders, give each one's age as `spun`. `appear` is from
// mt_begin_stage, or NULL if there is no such function.
void mt_show(const mt_emitter *self, mt_runner *appear, float offset, const mt_stored *stored,
             mt_words words, size_t count, mote_particle *shown);

// Takes one of those to the world. `space` is from mt_shown_space.
mote_particle mt_particle_in_world(const mt_emitter *self, const mote_transform *space,
                                   mote_particle shown);

// programs.c

// As a mat4x3f.
void mt_write_columns(float matrix[16], const mote_transform *transform);

// For a step of `dt` seconds from now; or for a picture, `offset` seconds on.
void mt_fill_inputs(const mt_emitter *self, float offset, float dt, mt_program_inputs *inputs);

// Around a run of its program on the CPU. A loop that was cut off is kept for the third to report,
// so that the rest of a step is still taken.
mote_status mt_begin_stage(mt_runner *runner, const mt_emitter *self, mt_program_stage stage,
                           float offset, float dt);
void mt_end_stage(const mt_runner *runner, const mt_emitter *self);
mote_status mt_report_cut_loop(mt_pools *pools);

// Gives a new program, if it draws, a group and a place in that; and lists a group's members.
void mt_join_group(const mt_pools *pools, mt_program *program);
void mt_find_group(const mt_pools *pools, uint32_t group, mt_program *members[MT_GROUP_SIZE]);

#endif
