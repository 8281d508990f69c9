// Thins an instance's births, so that a slow device can draw it. Its largest emitters give way
// first, and all end up with the same number of quads.
#include "pools.h"

static double quads_each(const mt_recipe *recipe) {
    const uint32_t points = recipe->look.ribbon_width > 0 ? recipe->settings.trail_points : 0;
    return points ? points : 1;
}

double mt_likely_quads(mt_recipe *const *recipes, uint32_t index) {
    const mt_recipe *recipe = recipes[index];
    return fmin(mt_likely_room(recipes, index), recipe->capacity) * quads_each(recipe);
}

// The most that one emitter may have, if all together may have `budget`.
static double cap_of(const double *quads, uint32_t count, double budget) {
    double cap = budget / count;
    for (uint32_t round = 0; round < count; round++) {
        double left = budget;
        uint32_t larger = 0;
        for (uint32_t i = 0; i < count; i++) {
            left -= quads[i] <= cap ? quads[i] : 0;
            larger += quads[i] > cap;
        }
        if (larger == 0 || left / larger <= cap) {
            break;
        }
        cap = left / larger;
    }
    return cap;
}

void mt_thin(mt_instance *instance, double budget) {
    const uint32_t count = instance->design->count;
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    double quads[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (uint32_t i = 0; i < count; i++) {
        recipes[i] = instance->emitters[i].recipe;
        quads[i] = mt_likely_quads(recipes, i);
    }
    const double cap = cap_of(quads, count, budget);
    for (uint32_t i = 0; i < count; i++) {
        mt_recipe *recipe = recipes[i];
        const double wanted =
            quads[i] > cap ? cap / (mt_likely_room(recipes, i) * quads_each(recipe)) : 1;
        const double inherited = recipe->generation ? recipes[recipe->parent]->kept : 1;
        // A death or an impact gives at least one child.
        const bool is_whole = recipe->generation && recipe->trigger.on != MOTE_ON_STEP;
        const double least = is_whole && recipe->trigger.count ? 1.0 / recipe->trigger.count : 0;
        recipe->share = (float)fmin(fmax(wanted / inherited, least), 1);
        recipe->kept = (float)(recipe->share * inherited);
    }
}
