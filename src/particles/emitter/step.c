// Plans each step: how many are born, when and where, and what moves them. The simulator, on the
// CPU or the GPU, carries the plan out, so both have the same births.
#include "emitter.h"

#include <string.h>

#define LONGEST_STEP 1e9
#define PREWARM_RATE 60

// Sums of steps fall a rounding error short of the whole births and times that they should reach.
#define SLACK 1e-7

mt_transform mt_emitter_frame(const mote_emitter_settings *settings) {
    const mote_vec3 turn = settings->orientation;
    const double sx = mote_sin(turn.x), sy = mote_sin(turn.y), sz = mote_sin(turn.z);
    const double cx = mote_cos(turn.x), cy = mote_cos(turn.y), cz = mote_cos(turn.z);
    const mote_vec3 x = {cy * cz, cy * sz, -sy};
    const mote_vec3 y = {sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy};
    const mote_vec3 z = {cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy};
    return (mt_transform){{{vec3_scale(x, settings->scale)},
                           {vec3_scale(y, settings->scale)},
                           {vec3_scale(z, settings->scale)},
                           {settings->position}}};
}

static const mt_transform identity = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{0, 0, 0}}}};

static bool is_local_root(const mt_emitter *self) {
    return !self->parent && self->setup.settings.space == MOTE_SPACE_LOCAL;
}

mt_transform mt_emitter_to_world(const mt_emitter *self) {
    while (self->parent) {
        self = self->parent;
    }
    return is_local_root(self) ? mt_emitter_frame(&self->setup.settings) : identity;
}

// Births where the emitter is now, at the start of a step.
static mt_births births_of(const mt_emitter *self, double dt) {
    const mote_emitter_settings *settings = &self->setup.settings;
    const double half_sine =
        mote_sin(settings->spread < MOTE_PI ? settings->spread / 2 : MOTE_PI / 2);
    const bool local = is_local_root(self);
    mt_births births = {
        .frame = local ? identity : mt_emitter_frame(settings),
        .dt = (float)dt,
        .velocity = vec3_scale(self->clock.velocity, local ? 0 : settings->inherit_velocity),
        .inherit_velocity = settings->inherit_velocity,
        .extent = settings->extent,
        .radius = settings->radius,
        .direction = vec3_unit(settings->direction),
        .cap = (float)(2 * half_sine * half_sine),
        .speed = settings->speed,
        .life = settings->life,
        .height = settings->height,
        .group = 1,
        .shape = settings->shape,
        .hollow = settings->hollow,
        .outward = settings->outward,
        .key = self->setup.key,
        .event = MT_NO_EVENT,
        .color_count = settings->colors.count ? settings->colors.count : 1,
        .distinct_colors = settings->distinct_colors,
        .colors = {{1, 1, 1, 1}},
    };
    memcpy(births.colors, settings->colors.items, settings->colors.count * sizeof(mote_color));
    return births;
}

// Births that would be over before anyone saw them are counted, and no more.
static mote_status give_birth(mt_emitter *self, mote_id pass, mt_births *births, uint64_t count,
                              bool seen) {
    const uint32_t capacity = self->setup.settings.capacity;
    births->first_id = self->clock.next_id;
    births->count = count < capacity ? (uint32_t)count : capacity;
    if (!seen) {
        self->state.counts.born += count;
    } else if (count > 0) {
        MOTE_TRY(self->simulator->give_birth(self, pass, births));
        self->state.counts.dropped += count - births->count;
    }
    self->clock.next_id += (uint32_t)count;
    return MOTE_OK;
}

// How many times a burst has happened before `time`.
static double bursts_before(mote_burst burst, double time) {
    // Its times are floats: 0.1f is not quite six steps of 1/60.
    const double since = time * (1 - SLACK) - burst.time;
    if (since <= 0 || burst.count == 0) {
        return 0;
    }
    const double times = burst.interval > 0 ? ceil(since / burst.interval) : 1;
    return burst.times > 0 && times > burst.times ? burst.times : times;
}

static mote_status give_timed_births(mt_emitter *self, mote_id pass, double dt, mote_vec3 to,
                                     bool seen) {
    const mote_emitter_settings *settings = &self->setup.settings;
    mt_births births = births_of(self, dt);
    if (!is_local_root(self)) {
        births.frame.columns[3].xyz = self->clock.position;
        births.travel = vec3_subtract(to, self->clock.position);
    }
    self->clock.position = to;

    const double time = self->state.time;
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        const double done = bursts_before(burst, time);
        const double due = bursts_before(burst, time + dt) - done;
        births.start = (float)((burst.time + done * burst.interval - time) / dt);
        births.spacing = due > 1 ? (float)(burst.interval / dt) : 0;
        births.group = (uint32_t)burst.count;
        MOTE_TRY(give_birth(self, pass, &births, (uint64_t)(due * burst.count), seen));
    }

    const double expected = settings->rate * dt;
    const double due = floor(self->clock.carry + expected + SLACK);
    if (due > 0 && expected > 0) {
        births.start = (float)((1 - self->clock.carry) / expected);
        births.spacing = due > 1 ? (float)(1 / expected) : 0;
        births.group = 1;
        MOTE_TRY(give_birth(self, pass, &births, (uint64_t)due, seen));
        self->clock.carry -= due;
    }
    self->clock.carry += expected;
    return MOTE_OK;
}

static mote_status give_triggered_births(mt_emitter *self, mote_id pass, double dt) {
    const mote_trigger *trigger = &self->setup.trigger;
    if (trigger->count == 0 || dt == 0) {
        return MOTE_OK;
    }
    mt_births births = births_of(self, dt);
    births.event = trigger->on;
    births.group = trigger->count;
    births.inherit_color = trigger->inherit_color;
    // A particle dies once, so its children need not depend on the step in which it does.
    births.event_key =
        mote_random_key(births.key, trigger->on == MOTE_ON_DEATH ? 0 : self->clock.steps, 1);
    return self->simulator->give_birth(self, pass, &births);
}

static uint32_t next_trail_point(mt_emitter *self, double dt) {
    const uint32_t points = self->setup.settings.trail_points;
    if (points == 0 || dt == 0) {
        return MT_NO_TRAIL_POINT;
    }
    const double gap = self->setup.settings.trail_time / (points - 1.0);
    self->clock.trail_since += dt;
    if (self->clock.trail_since + dt / 2 < gap) {
        self->clock.trail_gap = self->clock.trail_gap > 0 ? self->clock.trail_gap : gap;
        return MT_NO_TRAIL_POINT;
    }
    self->clock.trail_gap = self->clock.trail_since;
    self->clock.trail_since = 0;
    self->state.trail_head = (self->state.trail_head + points - 1) % points;
    return self->state.trail_head;
}

static mote_status move_own(mt_emitter *self, mote_id pass, double dt) {
    const mt_setup *setup = &self->setup;
    mt_motion motion = {
        .gravity = setup->settings.gravity,
        .dt = (float)dt,
        .time = (float)self->state.time,
        .solid_count = setup->collider_count,
        .trail_head = next_trail_point(self, dt),
    };
    double weight = vec3_length(motion.gravity);
    for (uint32_t i = 0; i < setup->field_count; i++) {
        motion.forces[i] = mt_force_of(&setup->fields[i], self->state.time);
        if (motion.forces[i].type == MOTE_FIELD_UNIFORM) {
            weight += vec3_length(motion.forces[i].vector) * fabsf(motion.forces[i].strength);
        }
    }
    for (uint32_t i = 0; i < setup->collider_count; i++) {
        motion.solids[i] = mt_solid_of(&setup->colliders[i]);
    }
    motion.impact_speed = (float)(2 * weight * dt);
    return self->simulator->move(self, pass, &motion);
}

static mote_status move_family(mt_emitter *self, mote_id pass, double dt) {
    MOTE_TRY(move_own(self, pass, dt));
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(give_triggered_births(self->children[i], pass, dt));
        MOTE_TRY(move_family(self->children[i], pass, dt));
    }
    if (self->simulator->sweep) {
        self->simulator->sweep(self);
    }
    self->state.time += dt;
    self->clock.steps += dt > 0;
    self->version++;
    return MOTE_OK;
}

static mote_status step_to(mt_emitter *self, mote_id pass, double dt, mote_vec3 to, bool seen) {
    if (dt > 0) {
        MOTE_TRY(give_timed_births(self, pass, dt, to, seen));
    }
    return move_family(self, pass, dt);
}

mote_status mt_emitter_step(mt_emitter *self, mote_id pass, double dt) {
    if (!(dt >= 0 && dt <= LONGEST_STEP)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s was given a dt of %g; expected 0 to %g.",
                         mote_object_label(self->id), dt, LONGEST_STEP);
    }
    const mote_emitter_settings *settings = &self->setup.settings;
    if (self->cold) {
        self->cold = false;
        const uint32_t steps = (uint32_t)(settings->prewarm * PREWARM_RATE + 0.5f);
        for (uint32_t i = 0; i < steps; i++) {
            MOTE_TRY(step_to(self, pass, 1.0 / PREWARM_RATE, self->clock.position, true));
        }
    }
    if ((float)dt == 0) {
        // The GPU may have births waiting.
        return self->renderer ? move_family(self, pass, 0) : MOTE_OK;
    }
    const mote_vec3 travel = vec3_subtract(settings->position, self->clock.position);
    self->clock.velocity = (mote_vec3){travel.x / dt, travel.y / dt, travel.z / dt};

    // After a stall, only the last lifetime's births are left, and they need the room.
    const double life = settings->life.max;
    if (life > 0 && dt > life && dt > 0.25) {
        const mote_vec3 from = vec3_subtract(settings->position, vec3_scale(travel, life / dt));
        MOTE_TRY(step_to(self, pass, dt - life, from, false));
        dt = life;
    }
    return step_to(self, pass, dt, settings->position, true);
}

mote_status mote_emitter_step(mote_emitter emitter, double dt) {
    mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find_root(emitter));
    return self ? mt_emitter_step(self, 0, dt) : mote_error_status();
}

mote_status mote_emitter_emit(mote_emitter emitter, uint32_t count) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    mt_births births = births_of(self, 0);
    self->version++;
    return give_birth(self, 0, &births, count, true);
}
