// An emitter on the CPU: its births and deaths. Each job has fixed particles to work on, so threads
// change nothing.
#include "cpu.h"

#include <string.h>

#define BIRTHS_PER_JOB 1024

static uint32_t at_most(uint64_t count, uint32_t most) {
    return count < most ? (uint32_t)count : most;
}

static mote_status create_store(mt_emitter *self) {
    for (uint32_t i = 0; i < self->setup.field_count; i++) {
        MOTE_TRY(mt_field_need_sample(&self->setup.fields[i]));
    }
    self->storage = mote_allocate(&self->allocator, 1, sizeof(mt_cpu_store));
    return self->storage ? mt_columns_resize(self, mt_first_room(self)) : MOTE_ERROR_MEMORY;
}

static void destroy_store(mt_emitter *self) {
    mt_cpu_store *store = self->storage;
    mt_columns_release(self, &store->living);
    mt_columns_release(self, &store->remains);
    mote_release(&self->allocator, store);
}

static mote_status clear_store(mt_emitter *self) {
    ((mt_cpu_store *)self->storage)->remain_count = 0;
    return MOTE_OK;
}

static void put(const mt_emitter *self, size_t slot, const mt_stored *particle) {
    float *const *columns = mt_living(self)->columns;
#pragma GCC unroll 10
    for (size_t i = 0; i < MT_PLAIN_WORDS; i++) {
        memcpy(columns[i] + slot, (const char *)particle + 4 * i, 4);
    }
    for (size_t i = MT_PLAIN_WORDS; i < self->words; i++) {
        columns[i][slot] = 0;
    }
}

static void launch(const mt_emitter *self, const mt_births *births, size_t first, size_t count) {
    const mt_particle_block block = mt_block_at(self, mt_living(self), first, count);
    const size_t points = self->setup.settings.trail_points;
    self->kernels->launch(births, &block);
    for (size_t i = 0; points && i < count; i++) {
        mote_vec3 *trail = mt_living(self)->trails + (first + i) * points;
        for (size_t point = 0; point < points; point++) {
            trail[point] =
                (mote_vec3){block.position[0][i], block.position[1][i], block.position[2][i]};
        }
    }
}

typedef struct birth_work {
    const mt_emitter *self;
    const mt_births *births;
    uint32_t count;
} birth_work;

static void birth_job(void *context, uint32_t job) {
    const birth_work *work = context;
    const uint32_t first = job * BIRTHS_PER_JOB,
                   count = at_most(work->count - first, BIRTHS_PER_JOB);
    const size_t slot = work->self->state.counts.alive + first;
    for (uint32_t i = 0; i < count; i++) {
        const mt_stored particle = mt_conceive(work->births, first + i, NULL);
        put(work->self, slot + i, &particle);
    }
    launch(work->self, work->births, slot, count);
}

// Makes room for `wanted` births and counts them, and says how many of them there will be.
static mote_status admit(mt_emitter *self, uint64_t wanted, uint32_t *count) {
    mote_emitter_counts *counts = &self->state.counts;
    *count = at_most(wanted, self->capacity - (uint32_t)counts->alive);
    MOTE_TRY(mt_columns_reserve(self, counts->alive + *count));
    counts->born += *count;
    counts->dropped += wanted - *count;
    return MOTE_OK;
}

static uint32_t events_in(mt_marks marks, uint32_t event) {
    return event == MOTE_ON_DEATH ? marks.died : event == MOTE_ON_STEP ? marks.alive : marks.hit;
}

static mote_status give_birth_from_parent(mt_emitter *self, const mt_births *births) {
    const mt_columns *parents = mt_living(self->parent);
    const size_t words = (self->parent->state.counts.alive + 31) / 32;
    uint64_t events = 0;
    for (size_t word = 0; word < words; word++) {
        events += (uint64_t)__builtin_popcount(events_in(parents->marks[word], births->event));
    }
    uint32_t count = 0;
    MOTE_TRY(admit(self, events * births->group, &count));
    uint64_t *alive = &self->state.counts.alive;
    const uint64_t first = *alive, end = first + count;
    for (size_t word = 0; word < words && *alive < end; word++) {
        for (uint32_t bits = events_in(parents->marks[word], births->event); bits;
             bits &= bits - 1) {
            const mt_stored parent =
                mt_stored_at(self->parent, parents, word * 32 + __builtin_ctz(bits));
            for (uint32_t i = 0; i < births->group && *alive < end; i++) {
                const mt_stored particle = mt_conceive(births, i, &parent);
                put(self, (*alive)++, &particle);
            }
        }
    }
    launch(self, births, first, count);
    return MOTE_OK;
}

static mote_status give_birth(mt_emitter *self, mote_id pass, const mt_births *births) {
    (void)pass;
    if (births->event != MT_NO_EVENT) {
        return give_birth_from_parent(self, births);
    }
    birth_work work = {self, births};
    MOTE_TRY(admit(self, births->count, &work.count));
    mote_jobs_run(&self->jobs, birth_job, &work,
                  (work.count + BIRTHS_PER_JOB - 1) / BIRTHS_PER_JOB);
    self->state.counts.alive += work.count;
    return MOTE_OK;
}

static void drain_remains(const mt_emitter *self, const mt_motion *motion) {
    mt_cpu_store *store = self->storage;
    const mt_columns *remains = &store->remains;
    const mt_particle_block all = mt_block_at(self, remains, 0, store->remain_count);
    for (size_t i = all.count; i-- > 0;) {
        all.age[i] += motion->dt;
        if (all.age[i] + all.life[i] >= fminf(motion->drain, -all.life[i])) {
            mt_columns_copy(self, remains, i, remains, --store->remain_count, 1);
        }
    }
    const mt_particle_block left = mt_block_at(self, remains, 0, store->remain_count);
    mt_record_trails(self, motion, &left, left.position, remains->trails);
}

static mote_status move(mt_emitter *self, mote_id pass, const mt_motion *motion) {
    (void)pass;
    mt_cpu_store *store = self->storage;
    store->drains = motion->drain > 0;
    if (store->remain_count > 0) {
        drain_remains(self, motion);
    }
    mt_move_living(self, motion);
    return MOTE_OK;
}

static void keep_remains(const mt_emitter *self) {
    mt_cpu_store *store = self->storage;
    for (size_t word = 0; word * 32 < self->state.counts.alive; word++) {
        for (uint32_t bits = store->living.marks[word].died;
             bits && store->remain_count < store->remains.room; bits &= bits - 1) {
            const size_t slot = store->remain_count++;
            mt_columns_copy(self, &store->remains, slot, &store->living,
                            word * 32 + __builtin_ctz(bits), 1);
            store->remains.columns[MT_COLUMN_LIFE][slot] *= -1;
        }
    }
}

// The survivors at or past `alive` fill the gaps below it. A batch of those moves, made together.
#define SWEEP_BATCH 1024

typedef struct sweep_work {
    const mt_emitter *self;
    uint32_t count;
    uint32_t from[SWEEP_BATCH], to[SWEEP_BATCH];
} sweep_work;

static void make_moves(const sweep_work *work) {
    const mt_columns *store = mt_living(work->self);
    for (size_t column = 0; column < work->self->words; column++) {
        char *items = (char *)store->columns[column];
        for (uint32_t i = 0; i < work->count; i++) {
            memcpy(items + 4 * (size_t)work->to[i], items + 4 * (size_t)work->from[i], 4);
        }
    }
    const size_t points = work->self->setup.settings.trail_points;
    for (uint32_t i = 0; points && i < work->count; i++) {
        memcpy(store->trails + work->to[i] * points, store->trails + work->from[i] * points,
               points * sizeof(mote_vec3));
    }
}

static void sweep(mt_emitter *self) {
    if (((const mt_cpu_store *)self->storage)->drains) {
        keep_remains(self);
    }
    const mt_marks *marks = mt_living(self)->marks;
    sweep_work work;
    work.self = self;
    work.count = 0;
    uint32_t end = (uint32_t)self->state.counts.alive;
    for (uint32_t word = 0; word * 32 < end; word++) {
        for (uint32_t gaps = ~marks[word].alive; gaps; gaps &= gaps - 1) {
            const uint32_t gap = word * 32 + __builtin_ctz(gaps);
            while (end > gap && !(marks[(end - 1) / 32].alive >> (end - 1) % 32 & 1)) {
                end--;
            }
            if (end <= gap) {
                break;
            }
            work.from[work.count] = --end;
            work.to[work.count++] = gap;
            if (work.count == SWEEP_BATCH) {
                make_moves(&work);
                work.count = 0;
            }
        }
    }
    make_moves(&work);
    self->state.counts.alive = end;
}

mote_emitter mote_emitter_create(const mote_emitter_desc *desc) {
    static const mt_simulator cpu = {create_store, destroy_store, clear_store,
                                     give_birth,   move,          sweep};
    return mt_emitter_create(desc, &cpu, 0, NULL);
}

const mote_emitter_state *mote_emitter_get_state(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_observe(mt_emitter_on_cpu(mt_emitter_find(emitter)));
    if (!self) {
        return NULL;
    }
    mt_root_of(self)->watched = true;
    return &self->state;
}

mote_status mote_emitter_read(mote_emitter emitter, mote_particle *particles, size_t capacity,
                              size_t *count) {
    const mt_emitter *self = mt_emitter_observe(mt_emitter_on_cpu(mt_emitter_find(emitter)));
    if (!self) {
        return mote_error_status();
    }
    if (!count || (!particles && capacity)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading particles needs `particles` and `count`.");
    }
    const mt_transform to_world = mt_emitter_to_world(self);
    *count = at_most(capacity, (uint32_t)self->state.counts.alive);
    for (size_t i = 0; i < *count; i++) {
        const mt_stored stored = mt_stored_at(self, mt_living(self), i);
        particles[i] = mt_particle_of(self, &to_world, &stored);
    }
    return MOTE_OK;
}
