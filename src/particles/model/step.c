// Plans each step's births: how many, when and where. The simulator, on the CPU or the GPU, carries
// the plan out, so both have the same births.
#include "emitter.h"

#include <string.h>

#define LONGEST_STEP 1e9
#define MOST_WAITING 64

// Steps that are longer than 1/30 s are cut into this many pieces at most.
#define LONGEST_PIECE (1.001 / 30)
#define MOST_PIECES 64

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
        .capacity = self->capacity,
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
    births->first_id = self->clock.next_id;
    births->count = count < self->capacity ? (uint32_t)count : self->capacity;
    if (!seen) {
        self->state.counts.born += count;
    } else if (count > 0) {
        MOTE_TRY(self->simulator->give_birth(self, pass, births));
        self->state.counts.dropped += count - births->count;
    }
    self->clock.next_id += (uint32_t)count;
    return MOTE_OK;
}

static uint32_t prewarm_steps(const mt_emitter *self) {
    return (uint32_t)(self->setup.settings.prewarm * MT_NOMINAL_RATE + 0.5f);
}

// Bursts count from the end of the prewarm, but an endless one has been going on through it.
static double first_time(const mt_emitter *self, mote_burst burst) {
    const double prewarm = (double)prewarm_steps(self) / MT_NOMINAL_RATE;
    const bool endless = burst.interval > 0 && burst.times == 0 && burst.time <= prewarm;
    return burst.time - (endless ? floor(prewarm / burst.interval + SLACK) * burst.interval : 0);
}

// How many times a burst has happened, at `time` or before.
static double bursts_by(mote_burst burst, double first, double time) {
    // Its times are floats: 0.1f is not quite six steps of 1/60.
    const double since = time - first + SLACK * (fabs(time) + fabs(first) + 1e-2);
    if (!(since >= 0) || burst.count == 0) {
        return 0;
    }
    const double times = burst.interval > 0 ? floor(since / burst.interval) + 1 : 1;
    return burst.times > 0 && times > burst.times ? burst.times : times;
}

// Those that come after `from`, up to the end of the step. With no step, they come at once.
static mote_status give_bursts(mt_emitter *self, mote_id pass, mt_births *births, double from,
                               double dt, bool seen) {
    const mote_bursts *bursts = &self->setup.settings.bursts;
    for (uint32_t i = 0; i < bursts->count; i++) {
        const mote_burst burst = bursts->items[i];
        const double first = first_time(self, burst), done = bursts_by(burst, first, from);
        const double due = bursts_by(burst, first, self->clock.time + dt) - done;
        births->start = dt > 0 ? (float)((first + done * burst.interval - from) / dt) : 0;
        births->spacing = dt > 0 && due > 1 ? (float)(burst.interval / dt) : 0;
        births->group = (uint32_t)burst.count;
        MOTE_TRY(give_birth(self, pass, births, (uint64_t)(due * burst.count), seen));
    }
    return MOTE_OK;
}

static mote_status give_timed_births(mt_emitter *self, mote_id pass, double dt, double part,
                                     bool seen) {
    const mote_emitter_settings *settings = &self->setup.settings;
    const mote_vec3 to = vec3_toward(self->pose.position, settings->position, part);
    mt_births births = births_of(self, dt);
    if (!is_local_root(self)) {
        births.frame.columns[3].xyz = self->pose.position;
        births.travel = vec3_subtract(to, self->pose.position);
    }
    self->pose.position = to;
    MOTE_TRY(give_bursts(self, pass, &births, self->clock.time, dt, seen));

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
    double count = trigger->count;
    if (trigger->on == MOTE_ON_STEP) {
        self->clock.carry += count * fmin(dt, 1) * MT_NOMINAL_RATE;
        count = floor(self->clock.carry + SLACK * (count + 1));
        self->clock.carry -= count;
    }
    if (count <= 0 || dt == 0) {
        return MOTE_OK;
    }
    mt_births births = births_of(self, dt);
    births.event = trigger->on;
    births.group = (uint32_t)count;
    births.inherit_color = trigger->inherit_color;
    // A particle dies once, so its children need not depend on the step in which it does.
    births.event_key =
        mote_random_key(births.key, trigger->on == MOTE_ON_DEATH ? 0 : self->clock.steps, 1);
    return self->simulator->give_birth(self, pass, &births);
}

static mote_status move_own(mt_emitter *self, mote_id pass, double dt, double part) {
    mt_motion motion;
    mt_motion_plan(self, dt, part, &motion);
    return self->simulator->move(self, pass, &motion);
}

static mote_status move_family(mt_emitter *self, mote_id pass, double dt, double part) {
    MOTE_TRY(move_own(self, pass, dt, part));
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; i < self->setup.child_count && status == MOTE_OK; i++) {
        status = give_triggered_births(self->children[i], pass, dt);
        status = status == MOTE_OK ? move_family(self->children[i], pass, dt, part) : status;
    }
    self->simulator->end_step(self);
    self->state.time += dt;
    self->clock.time += dt;
    self->clock.steps += dt > 0;
    self->version++;
    return status;
}

// The emitter and the colliders go that `part` of the way that they have left.
static mote_status take_piece(mt_emitter *self, mote_id pass, double dt, double part, bool seen) {
    MOTE_TRY(give_timed_births(self, pass, dt, part, seen));
    return move_family(self, pass, dt, part);
}

// Takes `dt` of the `whole` seconds in which they must get there.
static mote_status take_pieces(mt_emitter *self, mote_id pass, double dt, double whole, bool seen) {
    const int pieces =
        mt_motion_varies(self) ? (int)fmin(ceil(dt / LONGEST_PIECE), MOST_PIECES) : 1;
    const double piece = dt / pieces;
    for (int left = pieces; left > 0; left--) {
        MOTE_TRY(take_piece(self, pass, piece, piece / (whole - dt + piece * left), seen));
    }
    return MOTE_OK;
}

static mote_status give_opening(mt_emitter *self, mote_id pass) {
    const uint32_t steps = prewarm_steps(self);
    self->clock.time = -(double)steps / MT_NOMINAL_RATE;
    mt_births births = births_of(self, 0);
    MOTE_TRY(give_bursts(self, pass, &births, -INFINITY, 0, true));
    if (steps > 0 || self->clock.next_id > 0) {
        self->pose.position = self->setup.settings.position;
    }
    for (uint32_t i = 0; i < steps; i++) {
        MOTE_TRY(take_piece(self, pass, 1.0 / MT_NOMINAL_RATE, 0, true));
    }
    self->version++;
    return MOTE_OK;
}

static mote_status give_waiting(mt_emitter *self, mote_id pass, bool forget) {
    mt_waiting *waiting = &self->waiting;
    while (waiting->done < waiting->count) {
        mt_births births = waiting->items[waiting->done++];
        self->version++;
        MOTE_TRY(give_birth(self, pass, &births, births.count, true));
    }
    if (forget) {
        waiting->done = waiting->count = 0;
    }
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(give_waiting(self->children[i], pass, forget));
    }
    return MOTE_OK;
}

bool mt_emitter_has_waiting(const mt_emitter *self) {
    bool any = self->waiting.count > 0;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        any = any || mt_emitter_has_waiting(self->children[i]);
    }
    return any;
}

mote_status mt_emitter_open(mt_emitter *self, mote_id pass) {
    if (self->stage == MT_OUTDATED) {
        MOTE_TRY(mt_emitter_rewind(self));
    }
    if (self->stage == MT_UNOPENED) {
        self->stage = MT_OUTDATED; // if it fails half way
        MOTE_TRY(give_opening(self, pass));
        self->stage = MT_OPENED;
    }
    return give_waiting(self, pass, self->stage == MT_RUNNING);
}

mt_emitter *mt_emitter_observe(mt_emitter *self) {
    return self && mt_emitter_open(mt_root_of(self), 0) == MOTE_OK ? self : NULL;
}

static mote_status start_running(mt_emitter *self, mote_id pass) {
    MOTE_TRY(mt_emitter_open(self, pass));
    self->stage = MT_RUNNING;
    return give_waiting(self, pass, true);
}

// The longest that a birth, or one that it causes, can be alive after it.
static double family_life(const mt_emitter *self) {
    double children = 0;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        children = fmax(children, family_life(self->children[i]));
    }
    return self->setup.settings.life.max + children;
}

mote_status mt_emitter_step(mt_emitter *self, mote_id pass, double dt) {
    if (!(dt >= 0 && dt <= LONGEST_STEP)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s was given a dt of %g; expected 0 to %g.",
                         mote_object_label(self->id), dt, LONGEST_STEP);
    }
    MOTE_TRY(start_running(self, pass));
    if (dt < 1e-30) {
        // The GPU lists its newborn when it moves them.
        return self->renderer ? move_family(self, pass, 0, 0) : MOTE_OK;
    }
    const mote_emitter_settings *settings = &self->setup.settings;
    const mote_vec3 travel = vec3_subtract(settings->position, self->pose.position);
    self->clock.velocity = (mote_vec3){travel.x / dt, travel.y / dt, travel.z / dt};

    // After a stall, only the last lifetime's births are left, and they need the room.
    const double life = family_life(self);
    if (life > 0 && dt > life && dt > 0.25) {
        MOTE_TRY(take_pieces(self, pass, dt - life, dt, false));
        dt = life;
    }
    return take_pieces(self, pass, dt, dt, true);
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
    mt_emitter *root = mt_root_of(self);
    mt_waiting *waiting = &self->waiting;
    if (waiting->count == MOST_WAITING && self->renderer) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The %s has %d calls to emit waiting, which is the limit: record a step, "
                         "even of 0 seconds.",
                         mote_object_label(self->id), MOST_WAITING);
    }
    if (waiting->count == MOST_WAITING) {
        MOTE_TRY(start_running(root, 0));
    }
    mt_births births = births_of(self, 0);
    if (!self->renderer && root->stage == MT_RUNNING) {
        self->version++;
        return give_birth(self, 0, &births, count, true);
    }
    MOTE_TRY(mote_reserve(&self->allocator, &waiting->items, &waiting->capacity, waiting->count + 1,
                          sizeof births));
    births.count = count;
    waiting->items[waiting->count++] = births;
    return self->renderer ? MOTE_OK : mt_emitter_open(root, 0);
}
