// Births on the CPU. Each job has fixed particles to work on, so threads change nothing.
#include "cpu.h"

#include <string.h>

#define BIRTHS_PER_JOB 1024

static uint32_t at_most(uint64_t count, uint32_t most) {
    return count < most ? (uint32_t)count : most;
}

static void put(const mt_columns *columns, size_t slot, const mt_stored *particle) {
    float *at = columns->first + slot;
    const size_t stride = columns->stride;
#pragma GCC unroll 10
    for (size_t i = 0; i < MT_PLAIN_WORDS; i++) {
        memcpy(at + i * stride, (const char *)particle + 4 * i, 4);
    }
    for (size_t i = MT_PLAIN_WORDS; i < columns->words + columns->own; i++) {
        at[i * stride] = 0;
    }
    if (columns->own) {
        at[columns->words * stride] = particle->size;
    }
}

static void spread_along_journey(const mt_run *run, const mt_particle_block *block) {
    float *const *p = block->position, *const *v = block->velocity;
    for (size_t i = 0; i < block->count; i++) {
        mote_vec3 position = {p[0][i], p[1][i], p[2][i]}, velocity = {v[0][i], v[1][i], v[2][i]};
        mt_birth_on_journey(run, block->age[i], &position, &velocity);
        p[0][i] = position.x, p[1][i] = position.y, p[2][i] = position.z;
        v[0][i] = velocity.x, v[1][i] = velocity.y, v[2][i] = velocity.z;
    }
}

static void store_forms(const mt_emitter *self, const mt_run *run, const mt_particle_block *block,
                        float *to) {
    const size_t stride = mt_living(self)->stride;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t id;
        memcpy(&id, block->id + i, sizeof id);
        const mt_form form =
            run->reformed ? mt_draw_form(&run->births->forms, mote_random_keyed(self->key, id))
                          : (mt_form){0};
        to[i] = form.size;
        to[i + stride] = form.size_y;
        to[i + 2 * stride] = form.rotation;
        to[i + 3 * stride] = form.spin;
    }
}

typedef struct birth_work {
    const mt_emitter *self;
    const mt_run *run;
    mt_runner *runner; // NULL if no program has a hand in them
    uint32_t count, batches, jobs;
} birth_work;

// `parents` are for no more than a block.
static void launch(const birth_work *work, uint32_t job, size_t first, size_t count,
                   const uint32_t *parents) {
    const mt_emitter *self = work->self;
    const mt_run *run = work->run;
    const mt_columns *living = mt_living(self);
    const mt_particle_block block = mt_block_at(living, first, count);
    const size_t points = living->trail_points;
    self->recipe->kernels->launch(run->births, self->key, &block);
    if (self->formed) {
        store_forms(self, run, &block, mt_form_at(self->recipe, living, first));
    }
    if (run->journey) {
        spread_along_journey(run, &block);
    }
    for (size_t done = 0; work->runner && done < count; done += MT_BLOCK) {
        mt_spawn_block(work->runner, job, self, first + done, at_most(count - done, MT_BLOCK),
                       parents);
    }
    for (size_t i = 0; points && i < count; i++) {
        mote_vec3 *trail = living->trails + (first + i) * points;
        for (size_t point = 0; point < points; point++) {
            trail[point] =
                (mote_vec3){block.position[0][i], block.position[1][i], block.position[2][i]};
        }
    }
}

static void birth_job(void *context, uint32_t job) {
    const birth_work *work = context;
    const mt_columns living = *mt_living(work->self);
    for (uint32_t batch = job; batch < work->batches; batch += work->jobs) {
        const uint32_t first = batch * BIRTHS_PER_JOB;
        const uint32_t count = at_most(work->count - first, BIRTHS_PER_JOB);
        const size_t slot = (size_t)living.count + first;
        for (uint32_t i = 0; i < count; i++) {
            const mt_stored particle = mt_conceive(work->run, work->self->key, first + i, NULL);
            put(&living, slot + i, &particle);
        }
        launch(work, job, slot, count, NULL);
    }
}

// Makes room for `wanted` births and counts them, and says how many of them there will be.
static mote_status admit(mt_emitter *self, uint64_t wanted, uint32_t *count) {
    const uint32_t alive = mt_living(self)->count;
    *count = at_most(wanted, self->recipe->capacity - alive);
    MOTE_TRY(mt_columns_reserve(self, (uint64_t)alive + *count));
    mt_note_dropped(self, wanted - *count);
    if (self->recipe->own) {
        mt_own_of(self)->state.counts.born += *count;
    }
    return MOTE_OK;
}

static mote_status give_birth_from_parent(mt_emitter *self, birth_work *work) {
    const mt_run *run = work->run;
    const mt_columns *parents = mt_living(mt_parent_of(self));
    const size_t words = (parents->count + 31) / 32;
    uint64_t events = 0;
    for (size_t word = 0; word < words; word++) {
        events += (uint64_t)__builtin_popcount(mt_marked(parents->marks[word], run->cause));
    }
    MOTE_TRY(admit(self, events * run->group, &work->count));
    const mt_columns *living = mt_living(self);
    uint32_t slots[MT_BLOCK], born = 0;
    for (size_t word = 0; word < words && born < work->count; word++) {
        for (uint32_t bits = mt_marked(parents->marks[word], run->cause); bits; bits &= bits - 1) {
            const uint32_t slot = (uint32_t)word * 32 + __builtin_ctz(bits);
            const mt_stored parent = mt_stored_at(parents, slot);
            for (uint32_t i = 0; i < run->group && born < work->count; i++) {
                const mt_stored particle = mt_conceive(run, self->key, i, &parent);
                const uint32_t waiting = born % MT_BLOCK;
                put(living, living->count + born, &particle);
                slots[waiting] = slot;
                if (++born == work->count || waiting + 1 == MT_BLOCK) {
                    launch(work, 0, living->count + born - waiting - 1, waiting + 1, slots);
                }
            }
        }
    }
    return MOTE_OK;
}

static mote_status give_own_birth(mt_emitter *self, birth_work *work) {
    MOTE_TRY(admit(self, work->run->count, &work->count));
    work->batches = (work->count + BIRTHS_PER_JOB - 1) / BIRTHS_PER_JOB;
    work->jobs = mt_job_count(self->recipe, work->batches);
    mote_jobs_run(&self->recipe->jobs, birth_job, work, work->jobs);
    return MOTE_OK;
}

// Those that `spawn` killed were never there.
static void count_in(mt_columns *living, uint32_t born, bool some_killed) {
    const uint32_t end = living->count + born;
    for (uint32_t slot = living->count; some_killed && slot < end; slot++) {
        if (mt_column(living, MT_COLUMN_LIFE)[slot] > 0) {
            mt_columns_copy(living, living->count, living, slot, living->count != slot);
            living->count++;
        }
    }
    living->count = some_killed ? living->count : end;
}

mote_status mt_give_birth_on_cpu(mt_emitter *self, const mt_run *run) {
    const mt_program *program = self->recipe->program;
    mt_runner runner;
    birth_work work = {self, run, mt_dresses_births(program) ? &runner : NULL};
    MOTE_TRY(work.runner ? mt_begin_stage(&runner, self, MT_SPAWN, 0, run->dt) : MOTE_OK);
    MOTE_TRY(run->cause < MT_NO_EVENT ? give_birth_from_parent(self, &work)
                                      : give_own_birth(self, &work));
    count_in(mt_living(self), work.count,
             work.runner && (mt_writes(program, MT_SPAWN, MT_PORT_AGE, 2) ||
                             mt_writes(program, MT_SPAWN, MT_PORT_KILLED, 1)));
    if (work.runner) {
        mt_end_stage(&runner, self);
    }
    mt_columns_publish(self);
    return MOTE_OK;
}
