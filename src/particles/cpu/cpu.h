// The particles of an emitter on the CPU: columns, with no gaps.
#ifndef MT_EMITTER_CPU_H
#define MT_EMITTER_CPU_H

#include "particles/model/pools.h"

#define MT_COLUMN_LIFE (offsetof(mt_stored, life) / 4)

typedef struct mt_columns {
    uint32_t count, room;
    uint32_t words; // the first of mt_stored
    uint32_t own;   // that follow them: see mt_own_layout. Any mt_form comes last among these
    uint32_t trail_points;
    size_t stride; // floats from one column to the next
    float *first;
    mt_marks *marks;
    mote_vec3 *trails;
} mt_columns;

// The start of the memory that holds them.
typedef struct mt_cpu_store {
    uint64_t size;
    mt_columns living;
    mt_columns remains; // of an emitter with trails: the dead, while those drain
    bool drains;        // in this step
} mt_cpu_store;

static inline mt_columns *mt_living(const mt_emitter *self) {
    return &self->columns->living;
}

static inline float *mt_column(const mt_columns *columns, size_t index) {
    return columns->first + index * columns->stride;
}

// That of a particle's first own word, or NULL if it has none.
static inline float *mt_own_at(const mt_columns *columns, size_t index) {
    return columns->own ? mt_column(columns, columns->words) + index : NULL;
}

// Likewise of its form.
static inline float *mt_form_at(const mt_recipe *recipe, const mt_columns *columns, size_t index) {
    const bool stores = columns->own > MT_FORM_WORDS && columns->own > mt_layout_of(recipe).words;
    return stores ? mt_column(columns, columns->words + columns->own - MT_FORM_WORDS) + index
                  : NULL;
}

static inline mt_words mt_words_at(const mt_recipe *recipe, const mt_columns *columns,
                                   size_t index) {
    return (mt_words){mt_own_at(columns, index), mt_form_at(recipe, columns, index),
                      columns->stride};
}

// Gives an emitter that much room, or at least that much, in the columns that it needs now. A
// failure changes nothing.
mote_status mt_columns_resize(mt_emitter *self, uint32_t room);
mote_status mt_columns_reserve(mt_emitter *self, uint64_t needed);

// Brings its mote_emitter_state up to date, if it has one.
void mt_columns_publish(const mt_emitter *self);

// Copies the columns that both have.
void mt_columns_copy(const mt_columns *to, size_t to_first, const mt_columns *from,
                     size_t from_first, size_t count);

mt_stored mt_stored_at(const mt_columns *columns, size_t index);
mt_particle_block mt_block_at(const mt_columns *columns, size_t first, size_t count);

mote_status mt_give_birth_on_cpu(mt_emitter *self, const mt_run *run);
uint32_t mt_move_job_count(const mt_emitter *self);
mote_status mt_move_living(const mt_emitter *self, const mt_motion *motion);

// As mt_show, for `count` of the columns' particles.
void mt_show_columns(const mt_emitter *self, mt_runner *appear, float offset,
                     const mt_columns *columns, size_t first, size_t count, mote_particle *shown);

// programs.c. Each works on no more than a block, from the slot `first`.

// How many jobs may share that many batches of an emitter's work.
uint32_t mt_job_count(const mt_recipe *recipe, uint32_t batches);
mote_status mt_load_programs(mt_pools *pools, mt_recipe *recipe);

// Gives newborn their own words, and runs `spawn`. One that it kills is left with a life of 0.
// `parents` are their slots among the parent's particles, or NULL.
void mt_spawn_block(mt_runner *runner, uint32_t job, const mt_emitter *self, size_t first,
                    size_t count, const uint32_t *parents);

// Runs `update` on a block that has moved, and mends its marks. Only a program that searches needs
// the positions from `before` that.
void mt_update_block(mt_runner *runner, uint32_t job, const mt_emitter *self,
                     const mt_particle_block *block, size_t first, float *const before[3]);

// A colour that a field has changed from `before` takes the place of one that a program has stored.
void mt_keep_paint(const mt_emitter *self, const mt_particle_block *block, size_t first,
                   const uint32_t *before);

// A custom field's WGSL, as a `sample_all` whose `user` is one of these.
typedef struct mt_field_run {
    mt_runner *runner;
    uint32_t job;
} mt_field_run;

mote_status mt_begin_field(mt_runner *runner, const mt_program *program, double time,
                           uint32_t lanes);
void mt_sample_wgsl(const mote_field_block *block, void *user);

// Records a step's trail points in the block's `trails`, given its positions `before` the step.
void mt_record_trails(const mt_emitter *self, const mt_motion *motion,
                      const mt_particle_block *block, float *const before[3], mote_vec3 *trails);

// A second sample of a block's fields, at other velocities.
typedef struct mt_probe {
    _Alignas(64) mt_block_column velocity[3];
    mt_block_column push[3]; // of the first
    mt_block_column change;  // the square of what that does to a velocity in half a leg
    mt_particle_block block; // to sample
} mt_probe;

// Before and after the second sample is added to the legs.
void mt_probe_plan(mt_probe *probe, const mt_particle_block *block, mt_legs *legs);
void mt_probe_apply(mt_probe *probe, const mt_particle_block *block, mt_legs *legs);

#endif
