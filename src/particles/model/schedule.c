// Plans births: how many, when and where. The simulator, on the CPU or the GPU, carries the plan
// out, so both have the same births.
#include "pools.h"

#include <string.h>

// Sums of steps fall a rounding error short of the whole births and times that they should reach.
#define SLACK 1e-7

// A second, however fast an emitter travels.
#define MOST_BIRTHS 1e9

static double prewarm_of(const mt_recipe *recipe) {
    return recipe->period > 0 ? 0 : (double)mt_prewarm_steps(&recipe->settings) / MT_NOMINAL_RATE;
}

// It is worked out as the next piece's start will be, so that no burst falls between them.
double mt_clock_after(const mt_emitter *self, double dt) {
    const mt_emitter *root = mt_root_of(self);
    const double period = root->recipe->period;
    if (period == 0) {
        return self->time + dt - prewarm_of(root->recipe);
    }
    const double clock = mt_own_of(root)->lap.clock + dt;
    return clock < period - mt_lap_slack(period) ? clock : period;
}

double mt_clock_time(const mt_emitter *self) {
    return mt_clock_after(self, 0);
}

static double opens_at(const mote_emitter_settings *settings) {
    return settings->start > 0 ? settings->start : -INFINITY;
}

// A duration of 0.7f is not quite enough for 70 births at 100 a second.
static double closes_at(const mote_emitter_settings *settings) {
    return settings->duration > 0 ? settings->start + settings->duration * (1 + SLACK) : INFINITY;
}

// How many times a burst happens from `start` on: a repeat at the very end of the duration, or of
// a lap, does not.
static double times_of(const mote_emitter_settings *settings, double period, mote_burst burst) {
    const double times = burst.interval == 0 ? 1 : burst.times > 0 ? burst.times : INFINITY;
    const double duration = settings->duration > 0 ? settings->duration : INFINITY;
    const double lap = period > 0 ? period * (1 - 4 * SLACK) - settings->start : INFINITY;
    const double left = fmin(duration * (1 - 4 * SLACK), lap) - (double)burst.time;
    if (burst.count == 0 || left <= 0) {
        return 0;
    }
    return burst.interval > 0 && left < times * burst.interval ? ceil(left / burst.interval)
                                                               : times;
}

double mt_births_end(const mote_emitter_settings *settings) {
    double end = mt_has_rate(settings) ? closes_at(settings) : -INFINITY;
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        const double times = times_of(settings, 0, burst);
        if (times > 0) {
            end = fmax(end, (double)settings->start + burst.time + (times - 1) * burst.interval);
        }
    }
    return end;
}

// Whether births must store their forms. A loop keeps its first, so that all laps store the same.
static bool reforms(mt_emitter *self, const mt_forms *forms) {
    mt_recipe *recipe = self->recipe;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits will do.
    if (memcmp(forms, &recipe->first_forms, sizeof *forms) == 0) {
        return false;
    }
    if (!self->in_use && recipe->own && recipe->period == 0) {
        mt_recipe_take_forms(recipe, *forms);
        return false;
    }
    recipe->had_heights |= forms->size_y.max > 0;
    self->formed = true;
    return true;
}

static mote_status send(mt_emitter *self, mt_run *run, bool *born) {
    run->reformed = reforms(self, &run->births->forms);
    // A particle's age is a float, which can lag behind the clock.
    const double life = mt_sets_lives(self->recipe) ? INFINITY : run->births->life.max;
    const float empty_at = (float)((self->time + run->dt + life * 1.001) * 1.000001);
    MOTE_TRY(mt_pools_of(self)->simulator->give_birth(self, run));
    self->empty_at = empty_at > self->empty_at ? empty_at : self->empty_at;
    self->in_use = *born = true;
    return MOTE_OK;
}

// Births that would be over before anyone saw them are counted, and no more.
static mote_status give(mt_emitter *self, mt_run *run, uint64_t count, bool seen, bool *born) {
    const uint32_t capacity = self->recipe->capacity;
    run->first_id = self->next_id;
    run->count = count < capacity ? (uint32_t)count : capacity;
    if (seen && count > 0) {
        MOTE_TRY(send(self, run, born));
        if (count > capacity) {
            mt_note_dropped(self, count - capacity);
        }
    } else if (mt_own_of(self)) {
        mt_own_of(self)->state.counts.born += count;
    }
    self->next_id += (uint32_t)count;
    return MOTE_OK;
}

// An endless burst has been going on through the prewarm: this many times.
static double times_in_prewarm(const mt_recipe *recipe, mote_burst burst) {
    const bool endless = burst.interval > 0 && burst.times == 0 && recipe->settings.start == 0;
    return endless && burst.time <= prewarm_of(recipe)
               ? floor(prewarm_of(recipe) / burst.interval + SLACK)
               : 0;
}

// How many times a burst has happened, at `time` or before.
static double bursts_by(mote_burst burst, double first, double most, double time) {
    // Its times are floats: 0.1f is not quite six steps of 1/60.
    const double since = time - first + SLACK * (fabs(time) + fabs(first) + 1e-2);
    if (!(since >= 0)) {
        return 0;
    }
    const double times = burst.interval > 0 ? floor(since / burst.interval) + 1 : 1;
    return times > most ? most : times;
}

// Those that come after `from`, up to `to`. With no step, they come at once.
static mote_status give_bursts(mt_emitter *self, mt_run *run, double from, double to, bool seen,
                               bool *born) {
    const mote_emitter_settings *settings = &self->recipe->settings;
    const double dt = run->dt > 0 ? to - from : 0, period = self->recipe->period;
    const bool begins_lap = period > 0 && from == 0; // and so takes in those at time 0
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        const double early = times_in_prewarm(self->recipe, burst);
        const double first = (double)settings->start + burst.time - early * burst.interval;
        const double most = early + times_of(settings, period, burst);
        const double done = begins_lap ? 0 : bursts_by(burst, first, most, from);
        const double due = bursts_by(burst, first, most, to) - done;
        if (due > 0) {
            run->start = dt > 0 ? (float)((first + done * burst.interval - from) / dt) : 0;
            run->spacing = dt > 0 && due > 1 ? (float)(burst.interval / dt) : 0;
            run->group = (uint32_t)ceil((double)burst.count * self->recipe->share);
            MOTE_TRY(give(self, run, (uint64_t)(due * run->group), seen, born));
        }
    }
    return MOTE_OK;
}

// `carry` is the part of a birth that this rate owes.
static mote_status give_rate(mt_emitter *self, mt_run *run, const mt_piece *piece, double rate,
                             double *carry, bool *born) {
    const double now = mt_clock_time(self), dt = piece->dt;
    const mote_emitter_settings *settings = &self->recipe->settings;
    const double late = opens_at(settings) - now, left = closes_at(settings) - now;
    const double from = late > 0 ? late : 0, to = left < dt ? left : dt;
    if (!(to > from) || rate == 0) {
        return MOTE_OK;
    }
    rate *= self->recipe->share;
    const double expected = rate * (to - from), whole = rate * dt;
    const double due = floor(*carry + expected + SLACK);
    if (due > 0) {
        run->start = (float)(from / dt + (1 - *carry) / whole);
        run->spacing = due > 1 ? (float)(1 / whole) : 0;
        run->group = 1;
        MOTE_TRY(give(self, run, (uint64_t)due, piece->seen, born));
        *carry -= due;
    }
    *carry += expected;
    return MOTE_OK;
}

mote_status mt_give_opening_births(mt_emitter *root, bool *born) {
    mt_run run = {&root->recipe->births, .cause = MT_NO_EVENT};
    if (!mt_instance_of(root)->stopped) {
        MOTE_TRY(give_bursts(root, &run, -INFINITY, mt_clock_time(root), true, born));
    }
    mt_own *own = mt_own_of(root);
    if (own && (mt_prewarm_steps(&own->recipe.settings) > 0 || root->next_id > 0)) {
        own->position = own->recipe.settings.position;
    }
    return MOTE_OK;
}

// How far an emitter goes in a piece, from one of its positions to another, as its instance moves.
static double distance_of(const mt_journey *way, mote_vec3 from, mote_vec3 to) {
    if (way) {
        from = vec3_toward(transform_point(&way->origin, from), from, way->from);
        to = vec3_toward(transform_point(&way->origin, to), to, way->to);
    }
    return vec3_length(vec3_subtract(to, from));
}

// A steady rate gives a whole number of births in a lap, so that they are as even at the seam.
static double rate_of(const mt_recipe *recipe) {
    const mote_emitter_settings *settings = &recipe->settings;
    const bool steady = settings->rate > 0 && settings->start == 0 && settings->duration == 0;
    return steady && recipe->period > 0
               ? fmax(round(settings->rate * recipe->period), 1) / recipe->period
               : settings->rate;
}

mote_status mt_give_timed_births(mt_emitter *root, const mt_piece *piece, bool *born) {
    mt_run run = {&root->recipe->births, piece->journey, .cause = MT_NO_EVENT,
                  .dt = (float)piece->dt};
    mt_own *own = mt_own_of(root);
    mt_births travelling;
    double distance = 0;
    if (own) {
        const mote_vec3 to = vec3_toward(own->position, own->recipe.settings.position, piece->part);
        if (piece->part > 0) {
            const mote_vec3 way = vec3_subtract(own->recipe.settings.position, own->position);
            const double seconds = piece->dt / piece->part;
            own->velocity = (mote_vec3){way.x / seconds, way.y / seconds, way.z / seconds};
        }
        travelling = own->recipe.births;
        if (!mt_is_local(root)) {
            travelling.frame.position = own->position;
            travelling.travel = vec3_subtract(to, own->position);
            travelling.velocity = vec3_scale(own->velocity, travelling.inherit_velocity);
        }
        if (own->recipe.settings.distance_rate > 0) {
            distance = distance_of(piece->way, own->position, to);
        }
        own->position = to;
        own->unplanned *= fmax(1 - piece->dt / (2.0 * own->recipe.settings.life.max), 0);
        own->unplanned += own->recipe.settings.distance_rate * distance;
        run.births = &travelling;
    }
    const double now = mt_clock_time(root);
    if (now > root->recipe->births_end || mt_instance_of(root)->stopped) {
        return MOTE_OK;
    }
    MOTE_TRY(give_bursts(root, &run, now, mt_clock_after(root, piece->dt), piece->seen, born));
    if (own && distance > 0) {
        const double rate = own->recipe.settings.distance_rate * distance / piece->dt;
        MOTE_TRY(give_rate(root, &run, piece, fmin(rate, MOST_BIRTHS), &own->travelled, born));
    }
    return give_rate(root, &run, piece, rate_of(root->recipe), &root->carry, born);
}

mote_status mt_give_triggered_births(mt_emitter *self, double dt, bool parent_moved, bool *born) {
    const mt_recipe *recipe = self->recipe;
    const double each = recipe->trigger.count * (double)recipe->share;
    double count = round(each);
    if (recipe->trigger.on == MOTE_ON_STEP) {
        self->carry += each * (dt < 1 ? dt : 1) * MT_NOMINAL_RATE;
        count = floor(self->carry + SLACK * (each + 1));
        self->carry -= count;
    }
    const double middle = mt_clock_time(self) + dt / 2;
    const bool silent =
        recipe->trigger.on == MOTE_ON_EVENT && !mt_has_events(mt_parent_of(self)->recipe);
    if (count <= 0 || !parent_moved || silent || middle < opens_at(&recipe->settings) ||
        middle >= closes_at(&recipe->settings)) {
        return MOTE_OK;
    }
    // A particle dies once, so its children need not depend on the step in which it does.
    const uint32_t step = recipe->trigger.on == MOTE_ON_DEATH ? 0 : self->steps;
    mt_run run = {&recipe->births, .cause = recipe->trigger.on, .dt = (float)dt,
                  .group = (uint32_t)count, .event_key = mote_random_key(self->key, step, 1)};
    return send(self, &run, born);
}

static void localize(const mote_transform *space, mt_listed_birth *list, size_t count) {
    const mote_transform axes = mt_frame_in(space, &MT_NO_TRANSFORM);
    const float scale = mt_transform_scale(space);
    for (size_t i = 0; i < count; i++) {
        list[i].position =
            transform_vector(&axes, vec3_subtract(list[i].position, space->position));
        list[i].velocity = transform_vector(&axes, list[i].velocity);
        list[i].size = scale > 0 ? list[i].size / scale : 0;
    }
}

static mote_status give_call(mt_emitter *self, const mt_waiting_call *call, bool *born) {
    mt_instance *instance = mt_instance_of(self);
    mt_births births = call->births;
    mt_run run = {&births, .cause = MT_NO_EVENT, .group = call->group};
    if (!mt_is_local(self)) {
        births.frame = mt_frame_in(&instance->frame, &births.frame);
    }
    if (call->first_listed == SIZE_MAX) {
        return give(self, &run, call->count, true, born);
    }
    // The list itself is left as it is, in case the emitter opens again.
    const mote_transform space =
        mt_space_of(self, mt_is_local(self) ? &instance->target : &instance->frame);
    const mt_listed_birth *list = mt_own_of(self)->waiting.listed + call->first_listed;
    mt_listed_birth some[256];
    births.frame.position = (mote_vec3){0};
    run.cause = MT_LISTED;
    run.list = some;
    for (size_t left = call->count / call->group; left > 0;) {
        const size_t count = left < MOTE_COUNT_OF(some) ? left : MOTE_COUNT_OF(some);
        for (size_t i = 0; i < count; i++) {
            some[i] = *list++;
        }
        localize(&space, some, count);
        MOTE_TRY(give(self, &run, count * call->group, true, born));
        left -= count;
    }
    return MOTE_OK;
}

mote_status mt_give_waiting_births(mt_emitter *self, bool forget, bool *born) {
    mt_waiting *waiting = &mt_own_of(self)->waiting;
    while (waiting->done < waiting->count) {
        mt_own_of(self)->unplanned += waiting->calls[waiting->done].count;
        MOTE_TRY(give_call(self, &waiting->calls[waiting->done++], born));
    }
    if (forget) {
        waiting->done = waiting->count = waiting->listed_count = 0;
    }
    return MOTE_OK;
}
