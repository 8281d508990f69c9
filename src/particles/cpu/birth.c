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
    for (size_t i = MT_PLAIN_WORDS; i < columns->words; i++) {
        at[i * stride] = 0;
    }
    if (columns->sized) {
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

static void launch(const mt_emitter *self, const mt_run *run, size_t first, size_t count) {
    const mt_columns *living = mt_living(self);
    const mt_particle_block block = mt_block_at(living, first, count);
    const size_t points = living->trail_points;
    self->recipe->kernels->launch(run->births, self->key, &block);
    if (run->journey) {
        spread_along_journey(run, &block);
    }
    for (size_t i = 0; points && i < count; i++) {
        mote_vec3 *trail = living->trails + (first + i) * points;
        for (size_t point = 0; point < points; point++) {
            trail[point] =
                (mote_vec3){block.position[0][i], block.position[1][i], block.position[2][i]};
        }
    }
}

typedef struct birth_work {
    const mt_emitter *self;
    const mt_run *run;
    uint32_t count;
} birth_work;

static void birth_job(void *context, uint32_t job) {
    const birth_work *work = context;
    const mt_columns living = *mt_living(work->self);
    const uint32_t first = job * BIRTHS_PER_JOB;
    const uint32_t count = at_most(work->count - first, BIRTHS_PER_JOB);
    const size_t slot = (size_t)living.count + first;
    for (uint32_t i = 0; i < count; i++) {
        const mt_stored particle = mt_conceive(work->run, work->self->key, first + i, NULL);
        put(&living, slot + i, &particle);
    }
    launch(work->self, work->run, slot, count);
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

static uint32_t events_in(mt_marks marks, uint32_t event) {
    return event == MOTE_ON_DEATH ? marks.died : event == MOTE_ON_STEP ? marks.alive : marks.hit;
}

static mote_status give_birth_from_parent(mt_emitter *self, const mt_run *run) {
    const mt_columns *parents = mt_living(mt_parent_of(self));
    const size_t words = (parents->count + 31) / 32;
    uint64_t events = 0;
    for (size_t word = 0; word < words; word++) {
        events += (uint64_t)__builtin_popcount(events_in(parents->marks[word], run->cause));
    }
    uint32_t count = 0;
    MOTE_TRY(admit(self, events * run->group, &count));
    mt_columns *living = mt_living(self);
    const uint32_t first = living->count, end = first + count;
    for (size_t word = 0; word < words && living->count < end; word++) {
        for (uint32_t bits = events_in(parents->marks[word], run->cause); bits; bits &= bits - 1) {
            const mt_stored parent = mt_stored_at(parents, word * 32 + __builtin_ctz(bits));
            for (uint32_t i = 0; i < run->group && living->count < end; i++) {
                const mt_stored particle = mt_conceive(run, self->key, i, &parent);
                put(living, living->count++, &particle);
            }
        }
    }
    launch(self, run, first, count);
    return MOTE_OK;
}

static mote_status give_own_birth(mt_emitter *self, const mt_run *run) {
    birth_work work = {self, run};
    MOTE_TRY(admit(self, run->count, &work.count));
    mote_jobs_run(&self->recipe->jobs, birth_job, &work,
                  (work.count + BIRTHS_PER_JOB - 1) / BIRTHS_PER_JOB);
    mt_living(self)->count += work.count;
    return MOTE_OK;
}

mote_status mt_give_birth_on_cpu(mt_emitter *self, const mt_run *run) {
    const mote_status status =
        run->cause < MT_NO_EVENT ? give_birth_from_parent(self, run) : give_own_birth(self, run);
    mt_columns_publish(self);
    return status;
}
