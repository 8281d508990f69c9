#include "gpu.h"

// A particle can bounce in every step, but few do. Room for the worst is taken only while it is
// little; past that, for this many impacts of each parent, and for twice what is counted.
#define LIKELY_IMPACTS 8
#define LITTLE_ROOM 0x1p18

#define SECONDS_BETWEEN_COUNTS 0.25

static mt_census *census_of(const mt_emitter *self) {
    return &mt_gpu_store_of(self)->census;
}

static bool only_kills(const mt_setup *setup) {
    bool kills = true;
    for (uint32_t i = 0; i < setup->collider_count; i++) {
        kills = kills && setup->colliders[i].kill;
    }
    return kills;
}

void mt_census_note_births(const mt_emitter *self, const mt_births *births) {
    mt_census *census = census_of(self);
    census->longest_life = fmaxf(census->longest_life, births->life.max);
    census->dt = fmax(census->dt, births->dt);
    if (births->event == MT_NO_EVENT) {
        census->births += births->count;
        return;
    }
    double *most = &census->once;
    if (births->event == MOTE_ON_STEP) {
        most = &census->each_step;
    } else if (births->event == MOTE_ON_COLLISION && !only_kills(&self->parent->setup)) {
        most = &census->each_impact;
    }
    *most = fmax(*most, self->setup.trigger.count);
}

void mt_census_note_step(const mt_emitter *self, float dt) {
    mt_census *census = census_of(self);
    mt_census_mark *marks = census->marks;
    const double now = self->state.time + dt;
    census->dt = fmaxf(dt, census->last_dt);
    census->last_dt = dt;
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
        MT_NOMINAL_RATE * (fmin(seconds, census_of(self->parent)->longest_life) + census->dt) + 2;
    return census->once + census->each_step * steps +
           census->each_impact * fmin(steps, most_impacts);
}

static double births_within(const mt_emitter *self, double seconds, double most_impacts) {
    mt_census *census = census_of(self);
    census->horizon = fmax(census->horizon, seconds);
    uint32_t mark = census->last_mark;
    while (mark > 0 && census->marks[mark].time > self->state.time - seconds) {
        mark--;
    }
    double births = census->births - census->marks[mark].births;
    if (self->parent) {
        births +=
            for_each_parent(self, seconds, most_impacts) *
            births_within(self->parent, seconds + longest_stay(self->parent, 0), most_impacts);
    }
    return births;
}

// The last count, and all that can have been born since.
static double count_and_later(const mt_emitter *self) {
    const mt_census *census = census_of(self);
    double count = census->count + census->births - census->count_mark.births;
    if (self->parent) {
        const double seconds = self->state.time - census->count_mark.time;
        count += for_each_parent(self, seconds, INFINITY) * count_and_later(self->parent);
    }
    return count;
}

double mt_census_needed(const mt_emitter *self) {
    mt_census *census = census_of(self);
    const double stay = longest_stay(self, mt_drain_time(self));
    const double worst = births_within(self, stay, INFINITY);
    double needed = fmax(births_within(self, stay, LIKELY_IMPACTS), fmin(worst, LITTLE_ROOM));
    if (self->setup.settings.capacity) {
        return needed;
    }
    census->wants_count |= worst > 0.9 * mt_gpu_store_of(self)->slots.count;
    if (census->counted) {
        needed = fmin(fmax(needed, fmin(worst, 2.0 * census->count)), count_and_later(self));
    }
    return needed;
}

double mt_census_likely(const mt_emitter *self) {
    const double likely = births_within(self, census_of(self)->longest_life, 1);
    return fmin(likely, fmin(self->capacity, mt_gpu_store_of(self)->slots.count));
}

typedef struct family {
    const mt_emitter
        *members[1 + MOTE_EMITTER_MAX_CHILDREN *
                         (1 + MOTE_EMITTER_MAX_CHILDREN * (1 + MOTE_EMITTER_MAX_CHILDREN))];
    size_t count;
} family;

static void list_family(const mt_emitter *self, family *out) {
    out->members[out->count++] = self;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        list_family(self->children[i], out);
    }
}

// A count only saves room or adds a margin, so one that fails is done without.
static void collect(const family *all) {
    bool whole = true;
    for (size_t i = 0; i < all->count; i++) {
        mt_census *census = census_of(all->members[i]);
        const mote_status status =
            mote_readback_poll(census->readback, &census->arrived, sizeof census->arrived);
        if (status == MOTE_PENDING) {
            return;
        }
        whole = whole && status == MOTE_OK;
    }
    for (size_t i = 0; i < all->count; i++) {
        mt_census *census = census_of(all->members[i]);
        mote_readback_destroy(census->readback);
        census->readback.id = 0;
        if (whole) {
            census->counted = true;
            census->count = census->arrived;
            census->count_mark = census->asked;
        }
    }
}

void mt_census_follow(const mt_emitter *self) {
    family all;
    all.count = 0;
    list_family(self, &all);
    if (census_of(self)->readback.id) {
        collect(&all);
        return;
    }
    bool wanted = false;
    for (size_t i = 0; i < all.count; i++) {
        wanted = wanted || census_of(all.members[i])->wants_count;
    }
    const double now = self->state.time + census_of(self)->last_dt;
    if (!wanted || now - census_of(self)->asked.time < SECONDS_BETWEEN_COUNTS) {
        return;
    }
    for (size_t i = 0; i < all.count; i++) {
        const mt_slots *slots = &mt_gpu_store_of(all.members[i])->slots;
        mt_census *census = census_of(all.members[i]);
        census->wants_count = false;
        census->asked = (mt_census_mark){now, census->births};
        census->readback = mote_buffer_read(
            slots->ledger, mt_ledger_totals_at(slots) + offsetof(mt_ledger_entry, in_use), 4);
    }
}
