// Solves crowds on the CPU, a tribe at a time, as kernels.wgsl does. Vectors are always four wide,
// so that sums have one order everywhere: four particles as they enter and finish, and four
// neighbours of one particle in between.
#define LANES 4
#define TARGET

#include "particles/cpu/cpu.h"
#include "crowd.h"
#include "particles/cpu/lanes.h"
#include "particles/cpu/search.h"

#include <mote/neighbours.h>

#include "crowds_wgsl.h"

#define BATCH 512 // particles
#define AHEAD 4   // likewise
#define MOST_NEIGHBOURS 1024
#define SUM_WORDS (sizeof(EmitterSums) / sizeof(floats))

// An EmitterMate or an EmitterNudge, with the places of its two numbers.
#define FIRST 3
#define SECOND 7
typedef struct record {
    float words[8];
} record;

typedef struct solver {
    mote_neighbour_finder finder;
    record *records; // by item, and then sorted
    float (*besides)[4];
    size_t record_capacity, beside_capacity;
} solver;

typedef struct work {
    const mt_tribe *tribe;
    uint32_t firsts[MT_MOST_IN_FAMILY + 1]; // each member's first item
    uint32_t member;
    uint32_t active; // the items that are neighbours; they come first
    record *entered, *sorted;
    float (*besides)[4];
    mote_neighbour_cells cells;
} work;

typedef union field_own {
    mt_field_flock flock;
    mt_field_liquid liquid;
    mt_field_foam foam;
    mt_field_collide collide;
} field_own;

static field_own own_of(const mt_member *member) {
    field_own own;
    memcpy(&own, member->force.own, sizeof own);
    return own;
}

// The vectors of an EmitterMate or an EmitterNudge.
typedef union columns {
    floats words[8];
    EmitterMate mate;
    EmitterNudge nudge;
} columns;

INLINE columns columns_of(const record *a, const record *b, const record *c, const record *d) {
    columns out;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        out.words[i] = (floats){a->words[i], b->words[i], c->words[i], d->words[i]};
    }
    return out;
}

static record record_of(const columns *from, uint32_t lane) {
    record out;
    for (int i = 0; i < 8; i++) {
        out.words[i] = from->words[i][lane];
    }
    return out;
}

static EmitterWalls walls_with(const mt_member *member, const mt_solid *solid, vectors position,
                               EmitterWalls walls) {
    for (uint32_t face = 0; face < solid->faces; face++) {
        walls = emitter_walls_with(&member->crowd, solid, face, position, walls);
    }
    return walls;
}

static EmitterWalls walls_near(const mt_member *member, vectors position, uint32_t lanes) {
    const mt_motion *motion = &member->motion;
    EmitterWalls walls = emitter_no_walls(&member->crowd);
    for (uint32_t i = 0; i < motion->around.solid_count; i++) {
        walls = walls_with(member, &member->solids[i], position, walls);
    }
    for (uint32_t lane = 0; motion->outlook.meets && lane < lanes; lane++) {
        const mote_vec3 at = {position.x[lane], position.y[lane], position.z[lane]}, none = {0};
        mt_search search;
        mt_searcher_of(motion)->begin(&search, motion, at, none, none, member->crowd.sight / 4);
        for (uint32_t number; mt_searcher_of(motion)->next(&search, motion->obstacles, &number);) {
            mt_searcher_of(motion)->bring(motion, number, at, motion->dt, &search.found);
            if (!search.found.kill || member->kind == MOTE_FIELD_FLOCK) {
                walls = walls_with(member, &search.found, position, walls);
            }
        }
    }
    return walls;
}

// Lanes past the end repeat the first, so that what lies there cannot slow them down.
static floats load_some(const float *column, uint32_t lanes) {
    return lanes == LANES
               ? load(column)
               : (floats){column[0], column[lanes > 1], column[lanes > 2 ? 2 : 0], column[0]};
}

static float *memories_of(const mt_emitter *self) {
    const mt_columns *living = mt_living(self);
    return mt_column(living, living->words + mt_layout_of(self->recipe).memory);
}

// Its memories, if it has any, take the place of its ages.
static mt_particle_block batch_of(const mt_member *member, uint32_t batch) {
    const mt_columns *living = mt_living(member->emitter);
    const size_t first = (size_t)batch * BATCH, left = living->count - first;
    mt_particle_block block = mt_block_at(living, first, left < BATCH ? left : BATCH);
    block.age = mt_remembers(member->force.type) ? memories_of(member->emitter) + first : NULL;
    return block;
}

static EmitterMingler body_at(const mt_particle_block *block, size_t i, uint32_t lanes) {
    floats words[8];
    for (int word = 0; word < 8; word++) {
        const float *column = word < 7 ? block->columns[word] : block->id;
        words[word] = column ? load_some(column + i, lanes) : all(0);
    }
    return (EmitterMingler){
        {words[0], words[1], words[2]}, words[3], {words[4], words[5], words[6]}, (uints)words[7]};
}

static uint32_t lanes_at(const mt_particle_block *block, size_t i) {
    return block->count - i < LANES ? (uint32_t)(block->count - i) : LANES;
}

static void enter(void *context, uint32_t batch) {
    const work *job = context;
    const mt_member *member = job->tribe->members[job->member];
    const mt_particle_block block = batch_of(member, batch);
    const field_own own = own_of(member);
    const size_t first = job->firsts[job->member] + (size_t)batch * BATCH;
    for (size_t i = 0; i < block.count; i += LANES) {
        const uint32_t lanes = lanes_at(&block, i);
        const EmitterMingler body = body_at(&block, i, lanes);
        columns entered;
        floats4 beside = {0};
        if (member->kind == MOTE_FIELD_LIQUID) {
            const EmitterEntry entry = emitter_liquid_enter(
                &member->crowd, body, walls_near(member, body.position, lanes));
            entered.mate = entry.mate;
            beside = entry.beside;
        } else {
            entered.mate = member->kind == MOTE_FIELD_FLOCK
                               ? emitter_flock_enter(&own.flock, &member->crowd, body)
                               : emitter_collide_enter(&own.collide, &member->crowd, body);
        }
        for (uint32_t lane = 0; lane < lanes; lane++) {
            job->entered[first + i + lane] = record_of(&entered, lane);
            memcpy(job->besides[first + i + lane],
                   (float[]){beside.x[lane], beside.y[lane], beside.z[lane], beside.w[lane]},
                   sizeof *job->besides);
        }
    }
}

// One particle, with its neighbours.
typedef struct visit {
    const mt_member *member;
    uint32_t item;
    EmitterMate me;
    floats4 beside;
    uint32_t count;
    float weight;
    uint32_t found[MOST_NEIGHBOURS + LANES];
} visit;

static void begin_visit(const work *job, uint32_t index, const record *me, visit *at) {
    at->item = index < job->active ? job->cells.items[index] : index;
    // What is kept by item lies in no order, and in a large crowd outside the caches.
    if (index + AHEAD < job->active) {
        __builtin_prefetch(job->besides[job->cells.items[index + AHEAD]]);
        __builtin_prefetch(&job->entered[job->cells.items[index + AHEAD]]);
    }
    uint32_t member = 0;
    while (job->firsts[member + 1] <= at->item) {
        member++;
    }
    at->member = job->tribe->members[member];
    at->me = columns_of(me, me, me, me).mate;
    const float *beside = job->besides[at->item];
    at->beside = (floats4){all(beside[0]), all(beside[1]), all(beside[2]), all(beside[3])};
    at->count =
        mote_neighbours_find(&job->cells, (mote_vec3){me->words[0], me->words[1], me->words[2]},
                             at->found, job->tribe->most, &at->weight);
    for (uint32_t lane = 0; at->count > 0 && lane < LANES; lane++) {
        at->found[at->count + lane] = at->found[0];
    }
}

typedef union sums {
    floats words[SUM_WORDS];
    EmitterSums named;
} sums;

// Leaves out the lanes past the last neighbour, and the particle itself.
INLINE void add(sums *total, EmitterSums terms, uint32_t left, vectors offset) {
    const ints counts = ((ints){0, 1, 2, 3} < (int32_t)left) & (dot(offset, offset) > 1e-30f);
    const sums each = {.named = terms};
#pragma GCC unroll 12
    for (size_t i = 0; i < SUM_WORDS; i++) {
        total->words[i] += only(counts, each.words[i]);
    }
}

INLINE EmitterSums joined(sums total, float weight) {
#pragma GCC unroll 12
    for (size_t i = 0; i < SUM_WORDS; i++) {
        const floats parts = total.words[i];
        total.words[i] = all(((parts[0] + parts[1]) + (parts[2] + parts[3])) * weight);
    }
    return total.named;
}

INLINE EmitterMate mates_at(const record *sorted, const uint32_t *found) {
    return columns_of(&sorted[found[0]], &sorted[found[1]], &sorted[found[2]], &sorted[found[3]])
        .mate;
}

static uint32_t end_of_batch(uint32_t batch, uint32_t count) {
    return count - batch * BATCH < BATCH ? count : (batch + 1) * BATCH;
}

// Others are still reading its sorted record, so its two numbers wait in one that has been used.
static void weigh(void *context, uint32_t batch) {
    const work *job = context;
    visit at;
    for (uint32_t index = batch * BATCH; index < end_of_batch(batch, job->active); index++) {
        begin_visit(job, index, &job->sorted[index], &at);
        const mt_crowd crowd = at.member->crowd;
        sums total = {0};
        for (uint32_t i = 0; i < at.count; i += LANES) {
            const EmitterMate other = mates_at(job->sorted, at.found + i);
            add(&total, emitter_liquid_weigh(&crowd, at.me, other), at.count - i,
                minus(other.position, at.me.position));
        }
        const vectors pressed =
            emitter_liquid_press(&crowd, at.me, joined(total, at.weight), at.beside);
        job->entered[index].words[FIRST] = pressed.x[0];
        job->entered[index].words[SECOND] = pressed.y[0];
        job->besides[at.item][3] = pressed.z[0];
    }
}

// Inlined with a constant kind.
INLINE EmitterNudge answer_as(uint32_t kind, const record *sorted, const visit *at) {
    const mt_crowd crowd = at->member->crowd;
    const field_own own = own_of(at->member);
    sums total = {0};
    for (uint32_t i = 0; i < at->count; i += LANES) {
        const EmitterMate other = mates_at(sorted, at->found + i);
        add(&total,
            kind == MOTE_FIELD_FLOCK    ? emitter_flock_meet(&own.flock, &crowd, at->me, other)
            : kind == MOTE_FIELD_LIQUID ? emitter_liquid_meet(&own.liquid, &crowd, at->me, other)
                                        : emitter_collide_meet(&own.collide, &crowd, at->me, other),
            at->count - i, minus(other.position, at->me.position));
    }
    const EmitterSums whole = joined(total, at->weight);
    return kind == MOTE_FIELD_FLOCK
               ? emitter_flock_answer(&own.flock, &crowd, at->me, whole, at->beside)
           : kind == MOTE_FIELD_LIQUID
               ? emitter_liquid_answer(&own.liquid, &crowd, at->me, whole, at->beside)
               : emitter_collide_answer(&own.collide, &crowd, at->me, whole, at->beside);
}

static void answer(void *context, uint32_t batch) {
    const work *job = context;
    const uint32_t count = job->firsts[job->tribe->count];
    visit at;
    for (uint32_t index = batch * BATCH; index < end_of_batch(batch, count); index++) {
        begin_visit(job, index, index < job->active ? &job->sorted[index] : &job->entered[index],
                    &at);
        const uint32_t kind = at.member->kind;
        const columns out = {
            .nudge = kind == MOTE_FIELD_FLOCK    ? answer_as(MOTE_FIELD_FLOCK, job->sorted, &at)
                     : kind == MOTE_FIELD_LIQUID ? answer_as(MOTE_FIELD_LIQUID, job->sorted, &at)
                                                 : answer_as(MOTE_FIELD_COLLIDE, job->sorted, &at)};
        job->entered[at.item] = record_of(&out, 0);
    }
}

static EmitterNudge finished(const mt_member *member, const EmitterMingler *body,
                             const EmitterNudge *nudge, const EmitterWalls *walls) {
    const field_own own = own_of(member);
    const mt_crowd *crowd = &member->crowd;
    switch (member->force.type) {
    case MOTE_FIELD_FLOCK:
        return emitter_flock_finish(&own.flock, crowd, *body, *nudge, *walls);
    case MOTE_FIELD_LIQUID:
        return emitter_liquid_finish(&own.liquid, crowd, *body, *nudge, *walls);
    case MOTE_FIELD_FOAM:
        return emitter_foam_finish(&own.foam, crowd, *body, *nudge, *walls);
    default:
        return emitter_collide_finish(&own.collide, crowd, *body, *nudge, *walls);
    }
}

static void finish(void *context, uint32_t batch) {
    const work *job = context;
    const mt_member *member = job->tribe->members[job->member];
    const mt_particle_block block = batch_of(member, batch);
    const record *nudges = job->entered + job->firsts[job->member] + (size_t)batch * BATCH;
    for (size_t i = 0; i < block.count; i += LANES) {
        const uint32_t lanes = lanes_at(&block, i);
        const EmitterMingler body = body_at(&block, i, lanes);
        const EmitterWalls walls = walls_near(member, body.position, lanes);
        const record *first = nudges + i;
        const columns given = columns_of(first, first + (lanes > 1), first + (lanes > 2 ? 2 : 0),
                                         first + (lanes > 3 ? 3 : 0));
        const EmitterNudge nudge = finished(member, &body, &given.nudge, &walls);
        const EmitterMingler after =
            emitter_nudged(&member->crowd, &member->force, body, nudge, walls);
        store3(block.position, i, after.position);
        store3(block.velocity, i, after.velocity);
        if (block.age) {
            store(block.age + i, after.memory);
        }
    }
}

void mt_mark_splashes(const mt_emitter *self) {
    const mt_columns *living = mt_living(self);
    const float *memories = memories_of(self);
    for (uint32_t i = 0; i < living->count; i++) {
        living->marks[i / 32].raised |= (uint32_t)(memories[i] < 0) << i % 32;
    }
}

static void run(work *job, mote_job function, uint32_t count) {
    mote_jobs_run(&job->tribe->members[0]->emitter->recipe->jobs, function, job,
                  (count + BATCH - 1) / BATCH);
}

static void run_for_members(work *job, mote_job function) {
    for (job->member = 0; job->member < job->tribe->count; job->member++) {
        run(job, function, job->firsts[job->member + 1] - job->firsts[job->member]);
    }
}

static mote_status solve_tribe(const mote_allocator *allocator, solver *state,
                               const mt_tribe *tribe) {
    work job = {tribe};
    uint64_t count = 0;
    for (uint32_t i = 0; i < tribe->count; i++) {
        count += mt_living(tribe->members[i]->emitter)->count;
        job.firsts[i + 1] = (uint32_t)count;
        job.active = tribe->members[i]->crowd.passive ? job.active : (uint32_t)count;
    }
    if (count > MOTE_NEIGHBOURS_MAX_COUNT) {
        return mote_fail(MOTE_ERROR_LIMIT, "More than %u particles feel each other.",
                         MOTE_NEIGHBOURS_MAX_COUNT);
    }
    MOTE_TRY(mote_reserve(allocator, &state->records, &state->record_capacity,
                          (size_t)count + job.active + 1, sizeof(record)));
    MOTE_TRY(mote_reserve(allocator, &state->besides, &state->beside_capacity, (size_t)count,
                          sizeof *state->besides));
    job.entered = state->records;
    job.sorted = state->records + count + 1;
    job.besides = state->besides;
    run_for_members(&job, enter);
    MOTE_TRY(mote_neighbour_finder_build(
        state->finder,
        MOTE_NEIGHBOURS(.count = job.active, .stride = sizeof(record),
                        .dimensions = tribe->dimensions, .radius = tribe->members[0]->crowd.reach,
                        .particles = job.entered, .sorted = job.sorted),
        &job.cells));
    if (tribe->members[0]->kind == MOTE_FIELD_LIQUID) {
        run(&job, weigh, job.active);
        for (uint32_t i = 0; i < job.active; i++) {
            job.sorted[i].words[FIRST] = job.entered[i].words[FIRST];
            job.sorted[i].words[SECOND] = job.entered[i].words[SECOND];
        }
    }
    run(&job, answer, (uint32_t)count);
    run_for_members(&job, finish);
    return MOTE_OK;
}

static void free_solver(mt_pools *pools) {
    const solver *state = pools->crowds->solver;
    mote_neighbour_finder_destroy(state->finder);
    mote_release(&pools->memory.allocator, state->records);
    mote_release(&pools->memory.allocator, state->besides);
}

mote_status mt_solve_crowds_on_cpu(mt_pools *pools, mote_id pass, const mt_tribe *tribes,
                                   size_t count) {
    (void)pass;
    const mote_allocator *allocator = &pools->memory.allocator;
    solver *state = mt_need_solver(pools, sizeof *state, free_solver);
    if (!state) {
        return MOTE_ERROR_MEMORY;
    }
    if (!mote_alive(state->finder.id)) {
        state->finder = mote_neighbour_finder_create(allocator);
    }
    for (size_t i = 0; i < count; i++) {
        MOTE_TRY(solve_tribe(allocator, state, &tribes[i]));
    }
    return MOTE_OK;
}
