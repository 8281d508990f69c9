#include "pools.h"

// In single pools, room for the worst is taken while it is little. Otherwise it is for the impacts
// that are likely, and for twice what is counted.
#define LITTLE_ROOM 0x1p18

// A program may raise an event in every step, so in a world those have this much.
#define ROOM_FOR_EVENTS 0x1p12

#define SECONDS_BETWEEN_COUNTS 0.25

static mt_census *census_of(const mt_emitter *self) {
    return &mt_own_of(self)->census;
}

static bool only_kills(const mt_emitter *self) {
    const mt_recipe *recipe = self->recipe;
    bool kills = mt_pools_of(self)->single;
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        kills = kills && recipe->colliders[i].kill;
    }
    return kills;
}

static void note_trigger(const mt_emitter *self, uint32_t cause) {
    mt_census *census = census_of(self);
    double *most = &census->once;
    if (cause == MOTE_ON_STEP) {
        most = &census->each_step;
    } else if (cause == MOTE_ON_EVENT ||
               (cause == MOTE_ON_COLLISION && !only_kills(mt_parent_of(self)))) {
        most = &census->each_impact;
    }
    *most = fmax(*most, self->recipe->trigger.count);
}

// Any that are alive count as born just now.
void mt_census_begin(const mt_emitter *self) {
    mt_census *census = census_of(self);
    census->marks[0].time = self->time;
    if (self->time == 0 && !self->in_use) {
        return;
    }
    const mt_design *design = mt_instance_of(self)->design;
    census->longest_life = self->recipe->settings.life.max;
    if (self->recipe->generation) {
        note_trigger(self, self->recipe->trigger.on);
    } else {
        census->births = fmin(self->next_id, mt_likely_room(design->recipes, self->recipe->index));
    }
}

void mt_census_note_births(const mt_emitter *self, const mt_run *run, uint32_t count) {
    mt_census *census = census_of(self);
    census->longest_life =
        mt_sets_lives(self->recipe) ? INFINITY : fmaxf(census->longest_life, run->births->life.max);
    census->runs++;
    census->dt = fmax(census->dt, run->dt);
    if (run->cause >= MT_NO_EVENT) {
        census->births += count;
    } else {
        note_trigger(self, run->cause);
    }
}

void mt_census_note_step(const mt_emitter *self, float dt) {
    mt_census *census = census_of(self);
    mt_census_mark *marks = census->marks;
    const double now = self->time + dt;
    census->dt = fmaxf(dt, census->last_dt);
    census->last_dt = dt;
    census->wants_count |= mt_sets_lives(self->recipe); // nothing else tells when they are over
    if (now - marks[census->last_mark].time <= census->horizon / (MT_CENSUS_MARKS * 0.75)) {
        return;
    }
    if (census->last_mark + 1 == MT_CENSUS_MARKS) {
        // The oldest goes, unless it is still needed: then every other one does.
        const bool needed = marks[1].time > now - census->horizon;
        census->last_mark = needed ? census->last_mark / 2 : census->last_mark - 1;
        for (uint32_t i = 0; i <= census->last_mark; i++) {
            marks[i] = marks[needed ? 2 * i : i + 1];
        }
    }
    marks[++census->last_mark] = (mt_census_mark){now, census->births};
}

// How long ago a particle that still holds a slot can have been born.
static double longest_stay(const mt_emitter *self, float drain) {
    const mt_census *census = census_of(self);
    return (census->longest_life + fminf(drain, census->longest_life)) * 1.001 + 2 * census->dt;
}

// The most births that one parent can cause in that many seconds.
static double for_each_parent(const mt_emitter *self, double seconds, double most_impacts) {
    const mt_census *census = census_of(self);
    const double steps =
        MT_NOMINAL_RATE *
            (fmin(seconds, census_of(mt_parent_of(self))->longest_life) + census->dt) +
        2;
    return census->once + census->each_step * steps +
           census->each_impact * fmin(steps, most_impacts);
}

static double births_within(const mt_emitter *self, double seconds, double most_impacts) {
    mt_census *census = census_of(self);
    census->horizon = fmax(census->horizon, seconds);
    uint32_t mark = census->last_mark;
    while (mark > 0 && census->marks[mark].time > self->time - seconds) {
        mark--;
    }
    double births = census->births - census->marks[mark].births;
    if (mt_parent_of(self)) {
        births += for_each_parent(self, seconds, most_impacts) *
                  births_within(mt_parent_of(self), seconds + longest_stay(mt_parent_of(self), 0),
                                most_impacts);
    }
    return births;
}

// The last count, and all that can have been born since.
static double count_and_later(const mt_emitter *self) {
    const mt_census *census = census_of(self);
    double count = census->count + census->births - census->count_mark.births;
    if (mt_parent_of(self)) {
        const double seconds = self->time - census->count_mark.time;
        count += for_each_parent(self, seconds, INFINITY) * count_and_later(mt_parent_of(self));
    }
    return count;
}

double mt_census_needed(const mt_emitter *self, uint32_t room) {
    mt_census *census = census_of(self);
    const double stay = longest_stay(self, self->recipe->around.drain);
    const double worst = births_within(self, stay, INFINITY);
    census->most_in_use =
        fmax(census->most_in_use, census->counted ? fmin(worst, count_and_later(self)) : worst);
    const double likely = mt_parent_of(self)
                              ? mt_likely_causes(self->recipe, mt_parent_of(self)->recipe)
                              : MT_LIKELY_IMPACTS;
    const double little = mt_pools_of(self)->single && likely == MT_LIKELY_IMPACTS ? LITTLE_ROOM
                          : self->recipe->trigger.on == MOTE_ON_EVENT              ? ROOM_FOR_EVENTS
                                                                                   : 0;
    double needed = fmax(births_within(self, stay, likely), fmin(worst, little));
    if (self->recipe->settings.capacity) {
        return needed;
    }
    census->wants_count |= worst > (self->recipe->large ? 0.9 * room : room);
    if (census->counted) {
        needed = fmin(fmax(needed, fmin(worst, 2.0 * census->count)), count_and_later(self));
    }
    return needed;
}

double mt_census_likely(const mt_emitter *self) {
    return fmin(births_within(self, census_of(self)->longest_life, 1), self->recipe->capacity);
}

bool mt_census_is_due(const mt_emitter *root) {
    bool wanted = false;
    for (const mt_emitter *self = root; self < mt_end_of(root); self++) {
        wanted = wanted || census_of(self)->wants_count;
    }
    return wanted && root->time - census_of(root)->asked_at >= SECONDS_BETWEEN_COUNTS;
}
