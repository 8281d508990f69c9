// How much room an emitter takes when it is given no capacity.
#include "pools.h"

#define MOST_BYTES 0x1p31
#define MOST_FIRST_ROOM 0x1p20
#define LEAST_ROOM 32
#define LEAST_LARGE_ROOM 1024

uint32_t mt_automatic_capacity(const mt_recipe *recipe) {
    const size_t words = !recipe->collider_count ? MT_PLAIN_WORDS
                         : recipe->child_count   ? MT_PARENT_WORDS
                                                 : MT_COLLIDING_WORDS;
    const size_t size = 4 * (words + mt_layout_of(recipe).words) +
                        recipe->settings.trail_points * sizeof(mote_vec3);
    return (uint32_t)(MOST_BYTES / (double)size);
}

static uint32_t rounded_up(double count, uint32_t unit, uint32_t most) {
    return (uint32_t)fmin(fmax(ceil(count / unit), 1) * unit, most);
}

// How long a particle can hold its slot, with two of the longest pieces of a step.
static double stay_of(const mt_recipe *recipe, float drain) {
    const double life = recipe->settings.life.max;
    return life * 1.04 + fmin(drain, life) + 0.07;
}

// A bounce leaves a part of the speed, and a hundredth of it is rest.
static double likely_impacts(const mt_recipe *recipe) {
    double most = MT_LIKELY_IMPACTS;
    bool kills =
        recipe->collider_count > 0 && !(recipe->in_world && recipe->settings.world_colliders);
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        const mote_collider *collider = &recipe->colliders[i];
        kills = kills && collider->kill;
        if (!collider->kill) {
            most = fmax(most, collider->bounce < 1 ? 4.6 / (1 - collider->bounce) : INFINITY);
        }
    }
    return kills ? 1 : most;
}

static double timed_births_within(const mote_emitter_settings *settings, double seconds) {
    const double open = settings->duration > 0 ? settings->duration + settings->prewarm : INFINITY;
    const double span = fmin(seconds, open);
    double count = ceil(settings->rate * span);
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        const double times = burst.interval > 0 ? ceil(span / burst.interval) : 1;
        count += burst.count * (burst.times > 0 ? fmin(times, burst.times) : times);
    }
    return count;
}

static double births_within(mt_recipe *const *recipes, uint32_t index, double seconds) {
    const mt_recipe *recipe = recipes[index];
    if (recipe->generation == 0) {
        return timed_births_within(&recipe->settings, seconds);
    }
    const mt_recipe *parent = recipes[recipe->parent];
    const double steps = MT_NOMINAL_RATE * fmin(seconds, parent->settings.life.max) + 4;
    const double each = recipe->trigger.on == MOTE_ON_DEATH  ? 1
                        : recipe->trigger.on == MOTE_ON_STEP ? steps
                        : recipe->trigger.on == MOTE_ON_EVENT
                            ? fmin(steps, mt_likely_causes(recipe, parent))
                            : fmin(steps, likely_impacts(parent));
    return recipe->trigger.count * each *
           births_within(recipes, recipe->parent, seconds + stay_of(parent, 0));
}

double mt_likely_room(mt_recipe *const *recipes, uint32_t index) {
    return births_within(recipes, index, stay_of(recipes[index], recipes[index]->around.drain));
}

// A large emitter is watched, and grows when it must.
uint32_t mt_first_room(const mt_pools *pools, mt_recipe *const *recipes, uint32_t index) {
    const mt_recipe *recipe = recipes[index];
    if (mt_fixed_room(pools, recipe)) {
        return recipe->settings.capacity;
    }
    const double likely = fmin(mt_likely_room(recipes, index), MOST_FIRST_ROOM);
    return recipe->large ? rounded_up(recipe->generation ? 0 : fmin(1.15 * likely, MOST_FIRST_ROOM),
                                      LEAST_LARGE_ROOM, recipe->capacity)
                         : rounded_up(likely, LEAST_ROOM, recipe->capacity);
}

uint32_t mt_grown_room(double needed, uint32_t most) {
    return rounded_up(1.5 * needed, LEAST_ROOM, most);
}
