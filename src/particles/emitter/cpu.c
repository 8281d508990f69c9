// Steps particles on the CPU. Each job has fixed particles to work on, so threads change nothing.
#include "cpu.h"

#include <string.h>

#define MOVES_PER_JOB (32 * MT_BLOCK)
#define BIRTHS_PER_JOB 1024
#define CACHE_LINE 64

static uint32_t divide_up(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

static uint32_t at_most(uint64_t count, uint32_t most) {
    return count < most ? (uint32_t)count : most;
}

static mote_status create_columns(mt_emitter *self) {
    for (uint32_t i = 0; i < self->setup.field_count; i++) {
        MOTE_TRY(mt_field_need_sample(&self->setup.fields[i]));
    }
    mt_columns *store = mote_allocate(&self->allocator, 1, sizeof *store);
    if (!store) {
        return MOTE_ERROR_MEMORY;
    }
    self->storage = store;

    // An odd number of cache lines apart, so that the columns do not compete for the same sets.
    const mote_emitter_settings *settings = &self->setup.settings;
    const size_t lines = divide_up(settings->capacity + MT_COLUMN_PADDING, CACHE_LINE / 4) | 1;
    store->memory = mote_allocate(&self->allocator, lines * MT_COLUMNS + 1, CACHE_LINE);
    store->marks =
        mote_allocate(&self->allocator, divide_up(settings->capacity, 32), sizeof(mt_marks));
    if (settings->trail_points) {
        store->trails = mote_allocate(&self->allocator, settings->capacity,
                                      settings->trail_points * sizeof(mote_vec3));
    }
    if (!store->memory || !store->marks || (settings->trail_points && !store->trails)) {
        return MOTE_ERROR_MEMORY;
    }
    char *aligned = (char *)store->memory + (0 - (uintptr_t)store->memory) % CACHE_LINE;
    for (size_t i = 0; i < MT_COLUMNS; i++) {
        store->columns[i] = aligned + i * lines * CACHE_LINE;
    }
    for (int axis = 0; axis < 3; axis++) {
        self->state.position[axis] = store->columns[MT_COLUMN_POSITION + axis];
        self->state.velocity[axis] = store->columns[MT_COLUMN_VELOCITY + axis];
    }
    self->state.age = store->columns[MT_COLUMN_AGE];
    self->state.life = store->columns[MT_COLUMN_LIFE];
    self->state.id = store->columns[MT_COLUMN_ID];
    self->state.color = store->columns[MT_COLUMN_COLOR];
    self->state.trails = store->trails;
    return MOTE_OK;
}

static void destroy_columns(mt_emitter *self) {
    mt_columns *store = self->storage;
    mote_release(&self->allocator, store->trails);
    mote_release(&self->allocator, store->marks);
    mote_release(&self->allocator, store->memory);
    mote_release(&self->allocator, store);
}

static mote_status clear_columns(mt_emitter *self) {
    self->state.counts.alive = 0;
    return MOTE_OK;
}

static void put(const mt_emitter *self, size_t slot, const mt_stored *particle) {
    const mt_columns *store = self->storage;
#pragma GCC unroll 10
    for (size_t i = 0; i < MT_COLUMNS; i++) {
        memcpy((char *)store->columns[i] + 4 * slot, (const char *)particle + 4 * i, 4);
    }
}

static mt_particle_block block_at(const mt_emitter *self, size_t first, size_t count) {
    const mt_columns *store = self->storage;
    mt_particle_block block = {.count = count,
                               .age = (float *)store->columns[MT_COLUMN_AGE] + first,
                               .life = (float *)store->columns[MT_COLUMN_LIFE] + first,
                               .id = self->state.id + first,
                               .marks = store->marks + first / 32};
    for (int axis = 0; axis < 3; axis++) {
        block.position[axis] = (float *)store->columns[MT_COLUMN_POSITION + axis] + first;
        block.velocity[axis] = (float *)store->columns[MT_COLUMN_VELOCITY + axis] + first;
    }
    return block;
}

// Sets trail points `from` to `end` of some particles to their positions.
static void record_trails(const mt_emitter *self, size_t first, size_t count, uint32_t from,
                          uint32_t end) {
    mote_vec3 *trails = ((const mt_columns *)self->storage)->trails;
    const float *const *position = self->state.position;
    for (size_t i = first; trails && i < first + count; i++) {
        for (uint32_t point = from; point < end; point++) {
            trails[i * self->setup.settings.trail_points + point] =
                (mote_vec3){position[0][i], position[1][i], position[2][i]};
        }
    }
}

static void launch(const mt_emitter *self, const mt_births *births, size_t first, size_t count) {
    const mt_particle_block block = block_at(self, first, count);
    self->kernels->launch(births, &block);
    record_trails(self, first, count, 0, self->setup.settings.trail_points);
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

// Counts `wanted` births, and says how many of them there is room for.
static uint32_t admit(mt_emitter *self, uint32_t wanted) {
    mote_emitter_counts *counts = &self->state.counts;
    const uint32_t count = at_most(self->setup.settings.capacity - counts->alive, wanted);
    counts->born += count;
    counts->dropped += wanted - count;
    return count;
}

static void give_birth_from_parent(mt_emitter *self, const mt_births *births) {
    const mote_emitter_state *parents = &self->parent->state;
    const mt_marks *marks = ((const mt_columns *)self->parent->storage)->marks;
    for (size_t word = 0; word * 32 < parents->counts.alive; word++) {
        const uint32_t events[] = {marks[word].died, marks[word].hit, marks[word].alive};
        for (uint32_t bits = events[births->event]; bits; bits &= bits - 1) {
            const mt_stored parent = mt_stored_at(parents, word * 32 + __builtin_ctz(bits));
            const uint32_t count = admit(self, births->group);
            for (uint32_t i = 0; i < count; i++) {
                const mt_stored particle = mt_conceive(births, i, &parent);
                put(self, self->state.counts.alive++, &particle);
            }
        }
    }
}

static mote_status give_birth(mt_emitter *self, mote_id pass, const mt_births *births) {
    (void)pass;
    if (births->event != MT_NO_EVENT) {
        const size_t first = self->state.counts.alive;
        give_birth_from_parent(self, births);
        launch(self, births, first, self->state.counts.alive - first);
        return MOTE_OK;
    }
    birth_work work = {self, births, admit(self, births->count)};
    mote_jobs_run(&self->jobs, birth_job, &work, divide_up(work.count, BIRTHS_PER_JOB));
    self->state.counts.alive += work.count;
    return MOTE_OK;
}

typedef struct move_work {
    const mt_emitter *self;
    const mt_motion *motion;
    double start[3]; // gravity, and the uniform fields that come first
    uint32_t first_field;
} move_work;

static void add_fields(const move_work *work, const mote_field_block *block) {
    const mt_emitter *self = work->self;
    const mt_force *forces = work->motion->forces;
    uint32_t i = work->first_field;
    if (i < self->setup.field_count && forces[i].type != MOTE_FIELD_CUSTOM) {
        self->kernels->add_force(&forces[i++], block, work->start);
    } else {
        const mt_force nothing = {.type = MOTE_FIELD_UNIFORM};
        self->kernels->add_force(&nothing, block, work->start);
    }
    for (; i < self->setup.field_count; i++) {
        mt_field_add(&self->setup.fields[i], &forces[i], self->kernels, block);
    }
}

static void move_block(const move_work *work, size_t first, size_t count) {
    const mt_emitter *self = work->self;
    _Alignas(CACHE_LINE) double sums[3][MT_BLOCK];
    mt_particle_block block = block_at(self, first, count);
    mote_field_block sampled = {.count = count, .time = self->state.time};
    for (int axis = 0; axis < 3; axis++) {
        sampled.position[axis] = block.position[axis];
        sampled.velocity[axis] = block.velocity[axis];
        sampled.acceleration[axis] = block.acceleration[axis] = sums[axis];
    }
    add_fields(work, &sampled);
    self->kernels->move(work->motion, &block);
    const uint32_t head = work->motion->trail_head;
    if (head != MT_NO_TRAIL_POINT) {
        record_trails(self, first, count, head, head + 1);
    }
}

static void move_job(void *context, uint32_t job) {
    const move_work *work = context;
    const uint32_t end = at_most(work->self->state.counts.alive, (job + 1) * MOVES_PER_JOB);
    for (uint32_t first = job * MOVES_PER_JOB; first < end; first += MT_BLOCK) {
        move_block(work, first, at_most(end - first, MT_BLOCK));
    }
}

static mote_status move_all(mt_emitter *self, mote_id pass, const mt_motion *motion) {
    (void)pass;
    move_work work = {self, motion, {motion->gravity.x, motion->gravity.y, motion->gravity.z}};
    for (; work.first_field < self->setup.field_count; work.first_field++) {
        const mt_force *force = &motion->forces[work.first_field];
        if (force->type != MOTE_FIELD_UNIFORM || force->bounded) {
            break;
        }
        const mote_vec3 a = vec3_scale(force->vector, force->strength);
        work.start[0] += a.x;
        work.start[1] += a.y;
        work.start[2] += a.z;
    }
    mote_jobs_run(&self->jobs, move_job, &work,
                  divide_up((uint32_t)self->state.counts.alive, MOVES_PER_JOB));
    return MOTE_OK;
}

// The survivors at or past `alive` fill the gaps below it. A batch of those moves, made together.
#define SWEEP_BATCH 1024

typedef struct sweep_work {
    const mt_emitter *self;
    uint32_t count;
    uint32_t from[SWEEP_BATCH], to[SWEEP_BATCH];
} sweep_work;

static void make_moves(const sweep_work *work) {
    const mt_columns *store = work->self->storage;
    for (size_t column = 0; column < MT_COLUMNS; column++) {
        char *items = store->columns[column];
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
    const mt_marks *marks = ((const mt_columns *)self->storage)->marks;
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
    static const mt_simulator cpu = {create_columns, destroy_columns, clear_columns,
                                     give_birth,     move_all,        sweep};
    return mt_emitter_create(desc, &cpu, 0, NULL);
}

const mote_emitter_state *mote_emitter_get_state(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find(emitter));
    return self ? &self->state : NULL;
}

mote_status mote_emitter_read(mote_emitter emitter, mote_particle *particles, size_t capacity,
                              size_t *count) {
    const mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find(emitter));
    if (!self) {
        return mote_error_status();
    }
    if (!count || (!particles && capacity)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading particles needs `particles` and `count`.");
    }
    const mt_transform to_world = mt_emitter_to_world(self);
    *count = at_most(capacity, (uint32_t)self->state.counts.alive);
    for (size_t i = 0; i < *count; i++) {
        const mt_stored stored = mt_stored_at(&self->state, i);
        particles[i] = mt_particle_of(self, &to_world, &stored);
    }
    return MOTE_OK;
}
