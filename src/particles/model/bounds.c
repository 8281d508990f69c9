// Spheres that an instance's particles cannot leave, worked out from its settings and its path.
#include "field_kinds.h"
#include "obstacles.h"
#include "ramps.h"

#include <string.h>

static float length_of(mote_vec3 v) {
    return (float)vec3_length(v);
}

static float shape_reach(const mt_recipe *recipe) {
    const mote_emitter_settings *settings = &recipe->settings;
    if (recipe->births.source) {
        return mt_source_reach(recipe->births.source->source, recipe->births.extent);
    }
    switch (settings->shape) {
    case MOTE_EMIT_POINT:
        return 0;
    case MOTE_EMIT_LINE:
    case MOTE_EMIT_BOX:
        return length_of(settings->extent) / 2;
    case MOTE_EMIT_CONE:
        return length_of((mote_vec3){settings->radius, settings->height, 0});
    default:
        return settings->radius;
    }
}

// At the worst, forces give this acceleration against this drag, and this speed besides.
typedef struct pull {
    double push, drag, speed;
} pull;

static pull pull_of(const mt_recipe *recipe) {
    pull sum = {vec3_length(recipe->settings.gravity)};
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mt_force *force = &recipe->around.forces[i];
        const mt_pull own = mt_force_pull(force);
        sum.push += own.push;
        sum.drag += force->bounded || mt_field_is_timed(&recipe->fields[i]) ? 0 : own.drag;
        // A spring that ends at an edge can wind a particle up each time that it passes.
        sum.speed += force->bounded && own.rate > 0 ? INFINITY : own.speed;
    }
    return sum;
}

// Adds the fields that draw particles to a place. They may swing as far past it as they start from
// it, and fly on if it lets go.
static mt_reach drawn_home(const mt_recipe *recipe, mt_reach reach, mote_vec3 origin) {
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mt_pull own = mt_force_pull(&recipe->around.forces[i]);
        if (own.rate > 0) {
            const float away = length_of(vec3_subtract(own.center, origin)) + own.radius;
            const float speed = own.rate * (reach.distance + away);
            const float life = recipe->births.life.max + 1e-9f;
            reach.distance += 2 * away + (recipe->fields[i].duration > 0 ? speed * life : 0);
            reach.speed += speed;
            reach.follow += 2;
        }
    }
    return reach;
}

// How far colliders can lift a particle that is born in them.
static float lift_of(const mt_recipe *recipe, mote_vec3 origin) {
    float lift = 0;
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        const mote_collider *collider = &recipe->colliders[i];
        const mote_vec3 away = vec3_subtract(origin, collider->center);
        const mote_vec3 size = collider->size;
        if (collider->bounce > 1) {
            return INFINITY;
        }
        lift += 2 * recipe->settings.particle_radius;
        if (collider->shape == MOTE_COLLIDER_PLANE) {
            const float gap = vec3_dot(away, vec3_unit(collider->normal));
            lift += fmaxf(collider->inside ? gap : -gap, 0);
        } else if (collider->inside) {
            lift += length_of(away);
        } else {
            lift += collider->shape == MOTE_COLLIDER_BOX ? fminf(size.x, fminf(size.y, size.z)) / 2
                                                         : collider->radius;
        }
    }
    return lift;
}

// From a particle of that width to the furthest corner of what is drawn for it.
static float drawn_reach(const mt_recipe *recipe, float width, float speed) {
    const mote_emitter_settings *settings = &recipe->settings;
    const mote_look *look = &recipe->look;
    const float growth =
        mt_largest_factor(&settings->size_by_speed) *
        fmaxf(mt_largest_factor(&settings->size_ramp),
              settings->size_y_ramp.count ? mt_largest_factor(&settings->size_y_ramp) : 0);
    const uint32_t *image = recipe->image.size;
    const float tallness = image[0] ? mt_frame_tallness(look, image[0], image[1]) : 1;
    const float height = settings->size_y.max > 0 ? settings->size_y.max : width * tallness;
    const float streak = fminf(look->stretch, settings->life.max);
    return growth * length_of((mote_vec3){width, height, 0}) / 2 *
               fmaxf(look->size, look->ribbon_width) +
           (streak > 0 ? speed * streak : 0); // the speed may be infinite
}

// Of an emitter and its descendants, in the space of their particles, from its root's origin there.
static mt_reach family_reach(mt_recipe *const *recipes, uint32_t index, mt_reach parent,
                             mote_vec3 origin) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): no `end` is past the recipes.
    const mt_recipe *recipe = recipes[index];
    const mt_births *births = &recipe->births;
    const pull forces = pull_of(recipe);
    const double life = births->life.max, scale = mt_transform_stretch(&births->frame);
    const double inherit = fabsf(births->inherit_velocity);
    const double speed = births->speed.max * scale + (inherit > 0 ? inherit * parent.speed : 0);
    const double coasting = forces.drag * life > 1 ? 1 / forces.drag : life;
    const double offset = recipe->generation ? vec3_length(births->frame.position) : 0;
    const double pushed = forces.push * life * fmin(coasting, life / 2);
    const mt_reach flying = {
        .distance = parent.distance + offset + scale * shape_reach(recipe) +
                    lift_of(recipe, origin) + speed * coasting + pushed +
                    forces.speed * (life + 1e-9),
        .speed = speed + forces.push * coasting + forces.speed,
        .seconds = parent.seconds + life + recipe->around.drain,
        // Something that moves with the instance can fling them at up to twice its speed.
        .follow = parent.follow * fmax(inherit, recipe->generation > 0) + (recipe->sweeps ? 2 : 0),
    };
    mt_reach own = drawn_home(recipe, flying, origin);
    if (recipe->program && recipe->program->roams) {
        own.distance = own.speed = INFINITY;
    }
    mt_reach all = own;
    all.distance += drawn_reach(recipe, recipe->settings.size.max, own.speed);
    for (uint32_t i = index + 1; i < recipe->end; i = recipes[i]->end) {
        const mt_reach child = family_reach(recipes, i, own, origin);
        all = (mt_reach){fmaxf(all.distance, child.distance), fmaxf(all.speed, child.speed),
                         fmaxf(all.seconds, child.seconds), fmaxf(all.follow, child.follow)};
    }
    return all;
}

static mote_bounds joined(mote_bounds a, mote_bounds b) {
    const mote_vec3 way = vec3_subtract(b.center, a.center);
    const float apart = length_of(way);
    if (b.radius < 0 || (a.radius >= 0 && a.radius >= apart + b.radius)) {
        return a;
    }
    if (a.radius < 0 || b.radius >= apart + a.radius) {
        return b;
    }
    const float radius = (a.radius + b.radius + apart) / 2;
    return (mote_bounds){vec3_add(a.center, vec3_scale(way, (radius - a.radius) / apart)), radius};
}

static const mote_bounds nothing = {.radius = -1};

// Of the families from `first` up to `end`.
static mt_reach reach_between(mt_recipe *const *recipes, uint32_t first, uint32_t end,
                              mote_vec3 *center) {
    mote_bounds bounds = nothing;
    mt_reach all = {0};
    for (uint32_t i = first; i < end; i = recipes[i]->end) {
        const mote_emitter_settings *settings = &recipes[i]->settings;
        const mt_reach own =
            family_reach(recipes, i, (mt_reach){.follow = 1}, recipes[i]->births.frame.position);
        const float scale = settings->space == MOTE_SPACE_LOCAL ? settings->scale + 1e-9f : 1;
        bounds = joined(bounds, (mote_bounds){settings->position, own.distance * scale});
        all = (mt_reach){0, fmaxf(all.speed, own.speed * scale), fmaxf(all.seconds, own.seconds),
                         fmaxf(all.follow, own.follow)};
    }
    *center = bounds.center;
    all.distance = fmaxf(bounds.radius, 0);
    return all;
}

mt_reach mt_reach_of(mt_recipe *const *recipes, uint32_t count, mote_vec3 *center) {
    return reach_between(recipes, 0, count, center);
}

static mt_reach own_reach(const mt_instance *instance, uint32_t first, uint32_t end,
                          mote_vec3 *center) {
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (uint32_t i = first; i < end; i++) {
        recipes[i] = instance->emitters[i].recipe;
    }
    return reach_between(recipes, first, end, center);
}

mt_reach mt_instance_reach(const mt_instance *instance, mote_vec3 *center) {
    const mt_design *design = instance->design;
    *center = design->center;
    return instance->changed ? own_reach(instance, 0, design->count, center) : design->reach;
}

float mt_family_reach(const mt_emitter *root) {
    mote_vec3 center;
    return own_reach(mt_instance_of(root), root->recipe->index, root->recipe->end, &center)
        .distance;
}

// Where its particles can get to, if they are born where it has been sent.
static mote_bounds bounds_now(const mt_instance *instance, mt_reach *reach) {
    mote_vec3 center;
    *reach = mt_instance_reach(instance, &center);
    return (mote_bounds){transform_point(&instance->target, center),
                         reach->distance * mt_transform_stretch(&instance->target)};
}

static void cover(mt_instance *instance, mote_bounds now, float further, float seconds) {
    mote_bounds *covered = instance->covered;
    covered[0] = joined(covered[0], now);
    covered[0].radius += further;
    covered[1].radius += covered[1].radius >= 0 ? further : 0;
    instance->lifetime = fmaxf(instance->opened ? instance->lifetime : 0, seconds);
}

void mt_bounds_follow(mt_instance *instance, float further, float speed) {
    if (instance->pools->single) {
        return;
    }
    mt_reach reach;
    mote_bounds now = bounds_now(instance, &reach);
    if (!instance->opened && !instance->listed) {
        instance->covered[0] = instance->covered[1] = nothing;
        instance->covering = 0;
    }
    now.radius += reach.follow > 0 ? speed * reach.follow * reach.seconds : 0;
    cover(instance, now, further, reach.seconds);
}

void mt_bounds_follow_change(const mt_emitter *root, bool pushes) {
    mt_instance *instance = mt_instance_of(root);
    if (instance->pools->single) {
        return;
    }
    mote_vec3 center;
    const mt_reach reach = own_reach(instance, root->recipe->index, root->recipe->end, &center);
    const float gain = reach.distance - mt_own_of(root)->reach;
    mt_own_of(root)->reach = reach.distance;
    if (!instance->opened) {
        mt_bounds_follow(instance, 0, 0);
        return;
    }
    const float stretch = mt_transform_stretch(&instance->target);
    const float further = gain > 0 ? gain * mt_transform_stretch(&instance->frame) : 0;
    cover(instance,
          (mote_bounds){transform_point(&instance->target, center), reach.distance * stretch},
          pushes ? INFINITY : further, reach.seconds);
}

void mt_bounds_add_births(mt_instance *instance, const mt_listed_birth *births, size_t count) {
    instance->listed = true;
    if (instance->pools->single) {
        return;
    }
    mote_bounds places = nothing;
    float speed = 0, size = 0, drawn = 0;
    for (size_t i = 0; i < count; i++) {
        places = joined(places, (mote_bounds){births[i].position});
        speed = fmaxf(speed, length_of(births[i].velocity));
        size = fmaxf(size, births[i].size);
    }
    for (uint32_t i = 0; i < instance->design->count; i++) {
        drawn = fmaxf(drawn, drawn_reach(instance->emitters[i].recipe, size, speed));
    }
    mt_reach reach;
    const float own = bounds_now(instance, &reach).radius;
    places.radius += own + drawn + speed * reach.seconds * fmaxf(reach.follow, 1);
    instance->covered[0] = joined(instance->covered[0], places);
}

static float pushed_of(const mt_instance *instance) {
    const uint32_t bits = (uint32_t)instance->pushed << 16;
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

// It rounds up.
static void note_push(mt_instance *instance, float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    if (distance > pushed_of(instance)) {
        instance->pushed = (uint16_t)((bits + 0xffff) >> 16);
    }
}

// What was covered more than a lifetime ago is forgotten.
void mt_bounds_age(mt_instance *instance, double dt) {
    instance->covering += (float)dt;
    if (instance->covering > instance->lifetime * 1.1f + (float)dt && !instance->pools->single) {
        mt_reach reach;
        instance->covered[1] = instance->covered[0];
        instance->covered[0] = bounds_now(instance, &reach);
        instance->covering = 0;
        instance->covered[1].radius += pushed_of(instance);
        instance->pushed = 0;
    }
    if (instance->pools->obstacles && dt > 0) {
        note_push(instance, instance->pools->obstacles->calls->push(instance, dt));
    }
}

mote_bounds mt_bounds_of(const mt_instance *instance) {
    if (instance->pools->single) {
        return (mote_bounds){.radius = INFINITY};
    }
    mote_bounds bounds = joined(instance->covered[0], instance->covered[1]);
    bounds.radius += pushed_of(instance);
    return bounds;
}
