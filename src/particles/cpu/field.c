// Samples fields, built in or custom, and checks that they keep the contract.
#include "cpu.h"
#include "particles/model/field_kinds.h"

#include <mote/random.h>

#include <string.h>

uint32_t mote_emitter_max_lanes(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
        return 16;
    }
    if (__builtin_cpu_supports("avx2")) {
        return 8;
    }
#endif
    return 4;
}

const mt_kernels *mt_kernels_find(uint32_t lanes) {
    static const mt_kernels *const widths[] = {
        &mt_kernels_1,
        &mt_kernels_4,
#if defined(__x86_64__)
        &mt_kernels_8,
        &mt_kernels_16,
#endif
    };
    const uint32_t most = mote_emitter_max_lanes();
    for (size_t i = 0; i < MOTE_COUNT_OF(widths) && lanes <= most; i++) {
        if (widths[i]->lanes == (lanes ? lanes : most)) {
            return widths[i];
        }
    }
    mote_fail(MOTE_ERROR_UNSUPPORTED,
              "'lanes' is %u; expected 0, 1, 4, 8 or 16, and at most this processor's %u.", lanes,
              most);
    return NULL;
}

static void add_own(const mote_field *field, const mote_field_block *block) {
    if (field->sample_all) {
        field->sample_all(block, field->user);
        return;
    }
    for (size_t i = 0; i < block->count; i++) {
        double position[3], velocity[3], out[3] = {0};
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = block->position[axis][i];
            velocity[axis] = block->velocity[axis][i];
        }
        field->sample(position, velocity, block->time, out, field->user);
        for (int axis = 0; axis < 3; axis++) {
            block->acceleration[axis][i] += out[axis];
        }
    }
}

// A block's columns, as a custom field sees them.
static mote_field_block seen_by_field(const mt_particle_block *block, const mt_legs *legs,
                                      double time, double sums[3][MT_BLOCK]) {
    mote_field_block seen = {.count = block->count, .time = time};
    for (int axis = 0; axis < 3; axis++) {
        seen.position[axis] = legs->middle[axis];
        seen.velocity[axis] = block->velocity[axis];
        seen.acceleration[axis] = sums[axis];
    }
    return seen;
}

static double acceleration_of(const mt_particle_block *block, const mt_legs *legs, int axis,
                              size_t i) {
    return legs->push[axis][i] - (double)legs->damping[i] * block->velocity[axis][i];
}

void mt_field_add(const mote_field *field, const mt_force *force, double time,
                  const mt_kernels *kernels, const mt_particle_block *block, mt_legs *legs) {
    if (field->type != MOTE_FIELD_CUSTOM) {
        kernels->add_force(force, block, legs, NULL);
        return;
    }
    double sums[3][MT_BLOCK];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < block->count; i++) {
            sums[axis][i] = acceleration_of(block, legs, axis, i);
        }
    }
    const mote_field_block seen = seen_by_field(block, legs, time, sums);
    add_own(field, &seen);
    float weights[MT_BLOCK];
    kernels->weigh(force, block, legs, weights);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < block->count; i++) {
            const double own = sums[axis][i] - acceleration_of(block, legs, axis, i);
            legs->push[axis][i] += (float)(own * (force->strength * weights[i]));
        }
    }
}

// Points to sample, as the empty legs of a block.
typedef struct samples {
    mt_legs legs;
    mt_block_column velocity[3];
    mt_particle_block block;
} samples;

static void take_samples(samples *out, const mote_field_block *points) {
    static float nobody[MT_BLOCK]; // an id, an age and a life of 0; it is only read
    const size_t padded = (points->count + MT_MOST_LANES - 1) / MT_MOST_LANES * MT_MOST_LANES;
    out->block =
        (mt_particle_block){.count = points->count, .age = nobody, .life = nobody, .id = nobody};
    out->legs.first = false;
    out->legs.velocity = out->block.velocity;
    out->legs.dt = 0;
    out->legs.clock = (float)points->time;
    out->legs.key = 0;
    memset(out->legs.span, 0, padded * sizeof(float));
    for (int axis = 0; axis < 3; axis++) {
        out->block.position[axis] = out->legs.middle[axis];
        out->block.velocity[axis] = out->velocity[axis];
        for (size_t i = 0; i < padded; i++) {
            out->legs.middle[axis][i] = i < points->count ? points->position[axis][i] : 0;
            out->velocity[axis][i] = i < points->count ? points->velocity[axis][i] : 0;
            out->legs.push[axis][i] = out->legs.damping[i] = out->legs.room[i] = out->legs.time[i] =
                0;
        }
    }
}

// Adds a field's acceleration at no more than MT_BLOCK points.
static void add_at_points(const mote_field *field, const mt_kernels *kernels,
                          const mote_field_block *points) {
    const mt_force force = mt_force_of(field, points->time);
    const bool custom = field->type == MOTE_FIELD_CUSTOM;
    if (custom && !force.bounded && force.strength == 1) {
        add_own(field, points);
        return;
    }
    samples at;
    take_samples(&at, points);
    if (custom) {
        double own[3][MT_BLOCK] = {{0}};
        float weights[MT_BLOCK];
        const mote_field_block seen = seen_by_field(&at.block, &at.legs, points->time, own);
        add_own(field, &seen);
        kernels->weigh(&force, &at.block, &at.legs, weights);
        for (int axis = 0; axis < 3; axis++) {
            for (size_t i = 0; i < points->count; i++) {
                points->acceleration[axis][i] += own[axis][i] * (force.strength * weights[i]);
            }
        }
        return;
    }
    at.legs.source = mt_field_kinds[field->type].sources ? mt_source_find(field->source) : NULL;
    kernels->add_force(&force, &at.block, &at.legs, NULL);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < points->count; i++) {
            points->acceleration[axis][i] += acceleration_of(&at.block, &at.legs, axis, i);
        }
    }
}

// A caller's field. A custom one that has only WGSL is compiled for the call.
typedef struct sampled {
    mote_field field;
    mt_program *program;
    mt_runner runner;
    mote_status status;
} sampled;

static void sample_all_compiled(const mote_field_block *block, void *user) {
    sampled *self = user;
    mt_begin_field(&self->runner, self->program, block->time, mote_emitter_max_lanes());
    mt_sample_wgsl(block, &(mt_field_run){&self->runner});
    self->status = self->status == MOTE_OK ? mt_runner_end(&self->runner) : self->status;
}

static void sample_compiled(const double position[3], const double velocity[3], double time,
                            double out[3], void *user) {
    const float p[3] = {position[0], position[1], position[2]};
    const float v[3] = {velocity[0], velocity[1], velocity[2]};
    out[0] = out[1] = out[2] = 0;
    sample_all_compiled(
        &(mote_field_block){1, time, {p, p + 1, p + 2}, {v, v + 1, v + 2}, {out, out + 1, out + 2}},
        user);
}

// Whatever its result, follow it with end_sampling.
static mote_status begin_sampling(sampled *self, const mote_field *given) {
    mote_field *field = &self->field;
    self->program = NULL;
    self->status = MOTE_OK;
    MOTE_TRY(mt_field_read(field, given));
    MOTE_TRY(mt_field_check_source(field));
    if (mt_field_is(field->type, MT_FIELD_CROWD)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A '%s' field cannot be sampled: it depends on the other particles.",
                         field->name);
    }
    if (field->type != MOTE_FIELD_CUSTOM || field->sample) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_field_program_create(field, NULL, &self->program));
    field->sample = sample_compiled;
    field->sample_all = sample_all_compiled;
    field->user = self;
    return mt_program_need_memory(self->program, 1);
}

static mote_status end_sampling(sampled *self, mote_status status) {
    mt_program_destroy(self->program);
    return status == MOTE_OK ? self->status : status;
}

static void sample_one(const mote_field *field, const double position[3], const double velocity[3],
                       double time, double out[3]) {
    const float p[3] = {position[0], position[1], position[2]};
    const float v[3] = {velocity[0], velocity[1], velocity[2]};
    double sum[3] = {0};
    const mote_field_block block = {
        1, time, {p, p + 1, p + 2}, {v, v + 1, v + 2}, {sum, sum + 1, sum + 2}};
    double scale = 1;
    if (field->type == MOTE_FIELD_CUSTOM) {
        const mt_force force = mt_force_of(field, time);
        samples at;
        float weights[MT_MOST_LANES] = {1};
        take_samples(&at, &block);
        mt_kernels_1.weigh(&force, &at.block, &at.legs, weights);
        scale = force.strength * weights[0];
        field->sample(position, velocity, time, sum, field->user);
    } else {
        add_at_points(field, &mt_kernels_1, &block);
    }
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = sum[axis] * scale;
    }
}

mote_status mote_field_sample(const mote_field *given, const double position[3],
                              const double velocity[3], double time, double out[3]) {
    if (!position || !velocity || !out) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A sample needs a position, a velocity and `out`.");
    }
    sampled self;
    const mote_status status = begin_sampling(&self, given);
    if (status == MOTE_OK) {
        sample_one(&self.field, position, velocity, time, out);
    }
    return end_sampling(&self, status);
}

static void sample_block(const mote_field *field, const mote_field_block *block) {
    const mt_kernels *widest = mt_kernels_find(0);
    mote_field_block part = *block;
    for (size_t left = block->count; left > 0; left -= part.count) {
        part.count = left > MT_BLOCK ? MT_BLOCK : left;
        add_at_points(field, widest, &part);
        for (int axis = 0; axis < 3; axis++) {
            part.position[axis] += part.count;
            part.velocity[axis] += part.count;
            part.acceleration[axis] += part.count;
        }
    }
}

mote_status mote_field_sample_all(const mote_field *given, const mote_field_block *block) {
    for (int axis = 0; axis < 3; axis++) {
        if (!block || !block->position[axis] || !block->velocity[axis] ||
            !block->acceleration[axis]) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "A field's block needs all nine columns.");
        }
    }
    sampled self;
    const mote_status status = begin_sampling(&self, given);
    if (status == MOTE_OK) {
        sample_block(&self.field, block);
    }
    return end_sampling(&self, status);
}

// Not a whole number of vectors, so that a sampler's last few are tried too.
#define TRIAL_POINTS 83

typedef struct trial {
    float position[3][TRIAL_POINTS], velocity[3][TRIAL_POINTS];
    double before[3][TRIAL_POINTS], after[3][TRIAL_POINTS];
    double time;
} trial;

// Point 0 is the field's centre, at rest, where formulas tend to divide by zero.
static void make_trial(trial *points, const mote_field *field, uint32_t round) {
    const float reach = 0.5f * (float)(1U << 2 * round);
    const float center[3] = {field->center.x, field->center.y, field->center.z};
    points->time = round * 1.37;
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < TRIAL_POINTS; i++) {
            const float scale = i ? 2 * reach : 0;
            points->position[axis][i] =
                center[axis] + scale * (mote_random_unit(mote_random(0, i, round, axis)) - 0.5f);
            points->velocity[axis][i] =
                scale * (mote_random_unit(mote_random(1, i, round, axis)) - 0.5f);
            points->before[axis][i] = i % 2 ? mote_random_unit(mote_random(2, i, round, axis)) : 0;
            points->after[axis][i] = points->before[axis][i];
        }
    }
}

static const char *fault_at(const mote_field *field, const trial *points, size_t i) {
    double p[3], v[3], first[3], second[3];
    for (int axis = 0; axis < 3; axis++) {
        p[axis] = points->position[axis][i];
        v[axis] = points->velocity[axis][i];
    }
    double marked[3] = {0};
    if (field->type == MOTE_FIELD_CUSTOM) {
        marked[0] = marked[1] = marked[2] = -0x1.23456789p900;
        field->sample(p, v, points->time, marked, field->user);
    }
    sample_one(field, p, v, points->time, first);
    sample_one(field, p, v, points->time, second);
    for (int axis = 0; axis < 3; axis++) {
        if (marked[axis] == -0x1.23456789p900) {
            return "`sample` does not write all three numbers of `out`";
        }
        if (!isfinite(first[axis])) {
            return "`sample` is not finite";
        }
        if (first[axis] != second[axis]) {
            return "`sample` gives different results for the same inputs";
        }
        if (points->after[axis][i] != points->before[axis][i] + first[axis]) {
            return "`sample_all` does not add exactly what `sample` gives";
        }
    }
    return NULL;
}

static mote_status try_out(const mote_field *field) {
    for (uint32_t round = 0; round < 5; round++) {
        trial points;
        make_trial(&points, field, round);
        mote_field_block block = {.count = TRIAL_POINTS, .time = points.time};
        for (int axis = 0; axis < 3; axis++) {
            block.position[axis] = points.position[axis];
            block.velocity[axis] = points.velocity[axis];
            block.acceleration[axis] = points.after[axis];
        }
        sample_block(field, &block);
        for (size_t i = 0; i < TRIAL_POINTS; i++) {
            const char *fault = fault_at(field, &points, i);
            if (fault) {
                return mote_fail(MOTE_ERROR_ARGUMENT,
                                 "In the field '%s', %s, at (%g, %g, %g) and time %g.", field->name,
                                 fault, points.position[0][i], points.position[1][i],
                                 points.position[2][i], points.time);
            }
        }
    }
    return MOTE_OK;
}

mote_status mote_field_check(const mote_field *given) {
    sampled self;
    const mote_status status = begin_sampling(&self, given);
    return end_sampling(&self, status == MOTE_OK ? try_out(&self.field) : status);
}
