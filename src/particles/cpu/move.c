// Takes the particles of an emitter on the CPU through a step, a block at a time.
#include "cpu.h"
#include "particles/model/field_kinds.h"
#include "search.h"

#include <string.h>

#define MOVES_PER_JOB (32 * MT_BLOCK)

// A particle that needs more waits where it is for the next step.
#define MOST_LEGS 256

typedef struct move_work {
    const mt_emitter *self;
    const mt_motion *motion;
    mt_air air;
    uint32_t field_count, fields[MOTE_EMITTER_MAX_FIELDS]; // that the air does not hold
    mt_runner *update;                                     // NULL if it has none
    mt_runner *field_runners;                              // for each field, if any is in WGSL
    uint32_t batches, jobs, job;
} move_work;

static void keep_to_plane(mote_vec3 normal, size_t count, mt_legs *legs) {
    for (size_t i = 0; i < count; i++) {
        const float out =
            legs->push[0][i] * normal.x + legs->push[1][i] * normal.y + legs->push[2][i] * normal.z;
        legs->push[0][i] -= normal.x * out;
        legs->push[1][i] -= normal.y * out;
        legs->push[2][i] -= normal.z * out;
    }
}

static const mt_source *source_of(const move_work *work, uint32_t index) {
    const mt_held_source *held = work->self->recipe->field_sources[index];
    return held ? held->source : NULL;
}

static void add_fields(const move_work *work, const mt_particle_block *block, mt_legs *legs) {
    static const mt_force nothing = {.type = MOTE_FIELD_UNIFORM, .strength = 1};
    const mt_emitter *self = work->self;
    const mt_force *forces = work->motion->around.forces;
    const bool leads = work->field_count && forces[work->fields[0]].type != MOTE_FIELD_CUSTOM;
    legs->source = leads ? source_of(work, work->fields[0]) : NULL;
    self->recipe->kernels->add_force(leads ? &forces[work->fields[0]] : &nothing, block, legs,
                                     &work->air);
    for (uint32_t i = leads; i < work->field_count; i++) {
        const uint32_t index = work->fields[i];
        legs->source = source_of(work, index);
        const mote_field *field = &self->recipe->fields[index];
        mote_field compiled;
        mt_field_run run;
        if (work->field_runners && self->recipe->field_programs[index]) {
            run = (mt_field_run){&work->field_runners[index], work->job};
            compiled =
                (mote_field){.type = field->type, .sample_all = mt_sample_wgsl, .user = &run};
            field = &compiled;
        }
        mt_field_add(field, &forces[index], mt_motion_time(self), self->recipe->kernels, block,
                     legs);
    }
    if (self->recipe->settings.planar) {
        keep_to_plane(work->motion->around.plane, block->count, legs);
    }
}

static void plan_legs(const move_work *work, const mt_particle_block *block, mt_legs *legs,
                      bool first) {
    legs->first = first;
    legs->velocity = block->velocity;
    legs->dt = work->motion->dt;
    legs->clock = work->motion->middle;
    legs->key = work->self->key;
    work->self->recipe->kernels->aim(work->motion->dt, block, legs);
    add_fields(work, block, legs);
    if (work->air.custom) {
        mt_probe probe;
        mt_probe_plan(&probe, block, legs);
        add_fields(work, &probe.block, legs);
        mt_probe_apply(&probe, block, legs);
    }
}

static bool any_of(const uint32_t *bits, size_t count) {
    uint32_t any = 0;
    for (size_t i = 0; i < count; i += 32) {
        any |= bits[i / 32];
    }
    return any != 0;
}

// Some of a block's particles, gathered.
typedef struct gathering {
    _Alignas(64) mt_block_column columns[MT_BLOCK_COLUMNS];
    mt_particle_block block;
    uint16_t homes[MT_BLOCK];
} gathering;

// Lists the particles whose `unfinished` bits differ from `flip`'s.
static size_t list_particles(const mt_legs *legs, size_t count, uint32_t flip, uint16_t *list) {
    size_t listed = 0;
    for (size_t first = 0; first < count; first += 32) {
        uint32_t bits = legs->unfinished[first / 32] ^ flip;
        bits &= count - first < 32 ? (1U << (count - first)) - 1 : UINT32_MAX;
        for (; bits; bits &= bits - 1) {
            list[listed++] = (uint16_t)(first + (size_t)__builtin_ctz(bits));
        }
    }
    return listed;
}

// `to` may be `from`.
static void gather(float *to, const float *from, const uint16_t *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[list[i]];
    }
}

static void keep_unfinished(gathering *busy, const mt_particle_block *from, mt_legs *legs) {
    uint16_t list[MT_BLOCK];
    const size_t count = list_particles(legs, from->count, 0, list);
    const bool again = from == &busy->block;
    if (again && count == from->count) {
        return;
    }
    for (size_t column = 0; column < MT_BLOCK_COLUMNS; column++) {
        const float *items = from->columns[column];
        const bool needed = items && items != from->color;
        busy->block.columns[column] = needed ? busy->columns[column] : NULL;
        if (needed) {
            gather(busy->columns[column], items, list, count);
            memset(busy->columns[column] + count, 0, MT_MOST_LANES * sizeof(float));
        }
    }
    gather(legs->span, legs->span, list, count);
    gather(legs->left, legs->left, list, count);
    for (size_t i = 0; i < count; i++) {
        busy->homes[i] = again ? busy->homes[list[i]] : list[i];
    }
    busy->block.count = count;
}

static void send_finished_home(const gathering *busy, const mt_legs *legs,
                               const mt_particle_block *home) {
    uint16_t list[MT_BLOCK];
    const size_t count = list_particles(legs, busy->block.count, UINT32_MAX, list);
    for (size_t column = 0; count > 0 && column < MT_BLOCK_COLUMNS; column++) {
        float *const to = home->columns[column];
        if (!busy->block.columns[column] || to == home->age || to == home->life || to == home->id) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            to[busy->homes[list[i]]] = busy->columns[column][list[i]];
        }
    }
}

// Those that need care are gathered into a block of their own, which shrinks as they finish.
static void take_more_legs(const move_work *work, const mt_particle_block *block, mt_legs *legs) {
    const mt_motion *motion = work->motion;
    gathering busy;
    busy.block = (mt_particle_block){0};
    keep_unfinished(&busy, block, legs);
    for (int leg = 1; busy.block.count > 0; leg++) {
        plan_legs(work, &busy.block, legs, false);
        (motion->outlook.meets
             ? mt_searcher_of(motion)->advance
             : work->self->recipe->kernels->advance)(motion, &work->air, &busy.block, legs);
        if (leg == MOST_LEGS) {
            memset(legs->unfinished, 0, sizeof legs->unfinished);
        }
        send_finished_home(&busy, legs, block);
        keep_unfinished(&busy, &busy.block, legs);
    }
}

void mt_record_trails(const mt_emitter *self, const mt_motion *motion,
                      const mt_particle_block *block, float *const before[3], mote_vec3 *trails) {
    const uint32_t points = self->recipe->settings.trail_points;
    for (uint32_t k = 0; k < motion->trail_count; k++) {
        const float ago = motion->trail_since + (float)k * motion->around.trail_gap;
        mote_vec3 *point = trails + (motion->trail_head + k) % points;
        for (size_t i = 0; i < block->count; i++, point += points) {
            const float age = block->age[i], dead_for = age - fabsf(block->life[i]);
            const float ended = dead_for > 0 ? dead_for : 0;
            const float began = age < motion->dt ? age : motion->dt;
            const float part = ago >= began   ? 1
                               : ago <= ended ? 0
                                              : (ago - ended) / (began - ended);
            *point = (mote_vec3){lerp(block->position[0][i], before[0][i], part),
                                 lerp(block->position[1][i], before[1][i], part),
                                 lerp(block->position[2][i], before[2][i], part)};
        }
    }
}

static void paint(const move_work *work, const mt_particle_block *block, mt_legs *legs,
                  size_t first) {
    legs->velocity = block->velocity;
    for (uint32_t i = 0; i < work->field_count; i++) {
        const mt_force *force = &work->motion->around.forces[work->fields[i]];
        if (mt_field_is(force->type, MT_FIELD_HAS_COLOR)) {
            legs->source = source_of(work, work->fields[i]);
            uint32_t before[MT_BLOCK];
            memcpy(before, block->color, 4 * block->count);
            work->self->recipe->kernels->paint(force, block, legs);
            mt_keep_paint(work->self, block, first, before);
        }
    }
}

static void move_block(const move_work *work, mt_particle_block *block, size_t first) {
    const size_t count = block->count;
    const mt_emitter *self = work->self;
    const mt_motion *motion = work->motion;
    mt_legs legs;
    _Alignas(64) mt_block_column before[3];
    if (block->hit) {
        memset(block->hit, 0, sizeof(mt_block_column));
    }
    const bool records = motion->trail_count > 0;
    const bool searches = work->update && work->update->program->search_count > 0;
    float *const starts[] = {before[0], before[1], before[2]};
    for (int axis = 0; (records || searches) && axis < 3; axis++) {
        memcpy(before[axis], block->position[axis], count * sizeof(float));
    }
    plan_legs(work, block, &legs, true);
    if (motion->outlook.meets) {
        mt_searcher_of(motion)->stop_near(motion, &work->air, block, &legs);
    }
    self->recipe->kernels->glide(motion, &work->air, block, &legs);
    if (any_of(legs.unfinished, count)) {
        take_more_legs(work, block, &legs);
    }
    if (any_of(legs.careful, count)) {
        self->recipe->kernels->finish(motion, block, legs.careful);
    }
    paint(work, block, &legs, first);
    if (count % 32) {
        const uint32_t used = (1U << count % 32) - 1;
        mt_marks *last = &block->marks[count / 32];
        *last = (mt_marks){last->died & used, last->hit & used, last->alive & used};
    }
    if (work->update) {
        mt_update_block(work->update, work->job, self, block, first, starts);
    }
    if (records) {
        mt_record_trails(self, motion, block, starts,
                         mt_living(self)->trails + first * self->recipe->settings.trail_points);
    }
}

static void move_batch(const move_work *work, uint32_t batch) {
    const mt_columns *living = mt_living(work->self);
    const size_t first = (size_t)batch * (size_t)MOVES_PER_JOB;
    const size_t end = living->count - first < (size_t)MOVES_PER_JOB
                           ? living->count
                           : first + (size_t)MOVES_PER_JOB;
    _Alignas(64) mt_block_column hit;
    mt_particle_block block = mt_block_at(living, first, 0);
    block.hit = block.spun ? hit : NULL;
    for (size_t at = first; at < end; at += MT_BLOCK) {
        for (size_t i = 0; i < living->words; i++) {
            block.columns[i] += block.count;
        }
        block.marks += block.count / 32;
        block.count = end - at < MT_BLOCK ? end - at : MT_BLOCK;
        move_block(work, &block, at);
    }
}

static void move_job(void *context, uint32_t job) {
    const move_work *work = context;
    move_work own;
    if (job > 0 && (work->update || work->field_runners)) {
        own = *work;
        own.job = job;
        work = &own;
    }
    for (uint32_t batch = job; batch < work->batches; batch += work->jobs) {
        move_batch(work, batch);
    }
}

// Apart, so that only an emitter with such fields needs the stack for them.
__attribute__((noinline)) static mote_status move_with_wgsl_fields(move_work *work) {
    const mt_recipe *recipe = work->self->recipe;
    mt_runner runners[MOTE_EMITTER_MAX_FIELDS];
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mt_program *program = recipe->field_programs[i];
        MOTE_TRY(program ? mt_begin_field(&runners[i], program, mt_motion_time(work->self),
                                          recipe->kernels->lanes)
                         : MOTE_OK);
    }
    work->field_runners = runners;
    mote_jobs_run(&recipe->jobs, move_job, work, work->jobs);
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        if (recipe->field_programs[i]) {
            mt_end_stage(&runners[i], work->self);
        }
    }
    work->field_runners = NULL;
    return MOTE_OK;
}

static uint32_t batches_of(const mt_emitter *self) {
    return (mt_living(self)->count + MOVES_PER_JOB - 1) / MOVES_PER_JOB;
}

uint32_t mt_move_job_count(const mt_emitter *self) {
    return mt_job_count(self->recipe, batches_of(self));
}

static mote_status run_jobs(move_work *work) {
    const mt_recipe *recipe = work->self->recipe;
    work->batches = batches_of(work->self);
    work->jobs = mt_move_job_count(work->self);
    work->job = 0;
    work->field_runners = NULL;
    if (recipe->field_programs) {
        return move_with_wgsl_fields(work);
    }
    mote_jobs_run(&recipe->jobs, move_job, work, work->jobs);
    return MOTE_OK;
}

mote_status mt_move_living(const mt_emitter *self, const mt_motion *motion) {
    move_work work;
    work.self = self;
    work.motion = motion;
    work.air = (mt_air){motion->gravity, .only_damping = true};
    work.field_count = 0;
    uint32_t order[MOTE_EMITTER_MAX_FIELDS];
    mt_fields_order(self->recipe->fields, motion->around.force_count, order);
    for (uint32_t i = 0; i < motion->around.force_count; i++) {
        const mt_force *force = &motion->around.forces[order[i]];
        if (mt_field_is(force->type, MT_FIELD_CROWD)) {
            continue;
        }
        // A custom field's sums hold only the fields before it.
        work.air.custom = work.air.custom || force->type == MOTE_FIELD_CUSTOM;
        if (!work.air.custom && !force->bounded && mt_field_is(force->type, MT_FIELD_EVEN)) {
            mt_air_add(&work.air, force);
        } else if (force->strength != 0 || force->type == MOTE_FIELD_CUSTOM) {
            work.fields[work.field_count++] = order[i];
            work.air.only_damping &= mt_field_is(force->type, MT_FIELD_PUSHES) && !work.air.custom;
        }
    }
    mt_runner update;
    work.update = mt_has_stage(self->recipe->program, MT_UPDATE_STAGE) ? &update : NULL;
    MOTE_TRY(work.update ? mt_begin_stage(&update, self, MT_UPDATE_STAGE, 0, motion->dt) : MOTE_OK);
    MOTE_TRY(run_jobs(&work));
    if (work.update) {
        mt_end_stage(&update, self);
    }
    return MOTE_OK;
}
