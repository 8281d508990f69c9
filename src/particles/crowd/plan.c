// Decides how finely crowds are stepped, and who feels whom.
#include "crowd.h"

#include <mote/random.h>

// A liquid's stiffness is chosen so that its own weight squeezes it by this much.
#define SQUEEZE 0.04
#define SPACINGS_A_STEP 1.2 // that sound goes: see liquid.wgsl
#define GRAINS_A_STEP 0.8
#define MOST_SPLITS 32

// With less gravity than this many spacings a second squared, cohesion and viscosity go by this.
#define LEAST_WEIGHT 50

static const mt_force *force_of(const mt_recipe *recipe, mote_field_type type) {
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        if (recipe->fields[i].type == type) {
            return &recipe->around.forces[i];
        }
    }
    return NULL;
}

mote_status mt_check_crowd_fields(const mote_field *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i && mt_field_is(fields[i].type, MT_FIELD_CROWD); k++) {
            const uint32_t pair = 1U << fields[i].type | 1U << fields[k].type;
            if (pair == MT_STIFF_FIELDS ||
                pair == (1U << MOTE_FIELD_LIQUID | 1U << MOTE_FIELD_FOAM) ||
                fields[i].type == fields[k].type) {
                return mote_fail(
                    MOTE_ERROR_ARGUMENT,
                    "An emitter with a %s cannot have a %s too. Give that to another emitter.",
                    mote_field_table(fields[k].type)->noun, mote_field_table(fields[i].type)->noun);
            }
        }
    }
    return MOTE_OK;
}

mote_status mt_check_foam(const mt_design *design) {
    uint32_t types = 0;
    for (uint32_t i = 0; i < design->count; i++) {
        types |= design->recipes[i]->crowd_types;
    }
    if (types >> MOTE_FIELD_FOAM & 1 && !(types >> MOTE_FIELD_LIQUID & 1)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A foam field has nothing to float on: no emitter of "
                                              "its effect, or of its layer, has a liquid field.");
    }
    return MOTE_OK;
}

float mt_liquid_spacing(const mt_recipe *recipe) {
    const mt_force *liquid = force_of(recipe, MOTE_FIELD_LIQUID);
    return liquid ? mt_own_liquid(liquid).spacing : 0;
}

static float size_of(const mt_recipe *recipe, const mt_force *force) {
    if (force->type != MOTE_FIELD_COLLIDE) {
        return force->type == MOTE_FIELD_FLOCK ? mt_own_flock(force).radius
                                               : mt_own_liquid(force).spacing;
    }
    const float radius = mt_own_collide(force).radius, inset = recipe->settings.particle_radius;
    return radius > 0 ? 2 * radius : inset > 0 ? 2 * inset : recipe->settings.size.max;
}

static mote_vec3 pull_of(mote_vec3 gravity, const mt_surroundings *around) {
    mt_air air = {gravity};
    for (uint32_t i = 0; i < around->force_count; i++) {
        if (around->forces[i].type == MOTE_FIELD_UNIFORM && !around->forces[i].bounded) {
            mt_air_add(&air, &around->forces[i]);
        }
    }
    return air.push;
}

// Counted from the settings, since only the GPU may know, and steps must not depend on when it
// tells.
static double likely_count(const mt_emitter *self, double ahead) {
    const mt_recipe *recipe = self->recipe;
    const mote_emitter_settings *settings = &recipe->settings;
    if (recipe->generation) {
        return fmin(mt_likely_room(mt_instance_of(self)->design->recipes, recipe->index),
                    recipe->capacity);
    }
    double born = self->next_id + settings->rate * ahead;
    for (uint32_t i = 0; self->time == 0 && i < settings->bursts.count; i++) {
        born += settings->bursts.items[i].count;
    }
    const mt_own *own = mt_own_of(self);
    const double likely = mt_likely_room(&self->recipe, 0) + (own ? own->unplanned : 0);
    return fmin(fmin(born, likely), recipe->capacity);
}

// How far an emitter's own colliders let it spread along each axis, at most.
static mote_vec3 room_within(const mt_recipe *recipe) {
    float low[3] = {-INFINITY, -INFINITY, -INFINITY}, high[3] = {INFINITY, INFINITY, INFINITY};
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        const mt_solid *solid = &recipe->around.solids[i];
        for (uint32_t axis = 0; axis < 3 && !solid->kill; axis++) {
            const float center = vec3_part(solid->center, axis),
                        part = vec3_part(solid->vector, axis);
            float half = mt_solid_is_round(solid) ? fabsf(part) + 0.8f * solid->radius : 0;
            for (uint32_t side = 0; side < 3 && solid->shape == MOTE_COLLIDER_BOX; side++) {
                half += fabsf(vec3_part(solid->axes[side], axis)) * vec3_part(solid->vector, side);
            }
            const bool plane = solid->shape == MOTE_COLLIDER_PLANE;
            if (plane ? part * solid->side > 0.99f : solid->side < 0) {
                low[axis] = fmaxf(low[axis], center - half);
            }
            if (plane ? part * solid->side < -0.99f : solid->side < 0) {
                high[axis] = fminf(high[axis], center + half);
            }
        }
    }
    return (mote_vec3){high[0] - low[0], high[1] - low[1], high[2] - low[2]};
}

// In spacings. If it is held in, that is its level there, and half as much again.
static double likely_depth(const mt_emitter *self, mote_vec3 pull, double size, double count) {
    const mt_recipe *recipe = self->recipe;
    const bool flat = recipe->settings.planar;
    double side = 1, floor = 1, height = INFINITY;
    while (side * side * (flat ? 1 : side) < count) {
        side *= 1.0625;
    }
    const mote_vec3 room = room_within(recipe);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double span = fmax(vec3_part(room, axis) / size, 1);
        if (height == INFINITY && fabsf(vec3_part(pull, axis)) == vec3_largest(pull)) {
            height = fmin(span, count);
        } else if (fabsf(vec3_part(recipe->around.plane, axis)) < 0.99f) {
            floor *= span;
        }
    }
    // Any other solid may be part of a narrower vessel.
    bool cluttered = mt_meets_world(self);
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        cluttered |=
            recipe->colliders[i].shape != MOTE_COLLIDER_PLANE && !recipe->colliders[i].inside;
    }
    return floor == INFINITY ? 2 * side
                             : fmax(fmin(1.5 * count / floor, height), cluttered ? side : side / 2);
}

static double splits_for(const mt_emitter *self, mote_field_type type, double ahead) {
    const mt_recipe *recipe = self->recipe;
    const mt_force *force = force_of(recipe, type);
    const double size = force ? size_of(recipe, force) : 0;
    if (!force || size == 0) {
        return 1;
    }
    const mt_instance *instance = mt_instance_of(self);
    double count = 0;
    for (const mt_emitter *other = instance->emitters;
         other < instance->emitters + instance->design->count; other++) {
        count += force_of(other->recipe, type) ? likely_count(other, ahead) : 0;
    }
    const bool liquid = type == MOTE_FIELD_LIQUID;
    const mote_vec3 pull = pull_of(recipe->settings.gravity, &recipe->around);
    const double given = liquid ? mt_own_liquid(force).depth : mt_own_collide(force).depth;
    const double depth = given > 0 ? given : size * likely_depth(self, pull, size, count);
    const double weight = fmax(vec3_length(pull), LEAST_WEIGHT * size);
    const double sound = fmax(sqrt(weight * depth / (2 * SQUEEZE)), recipe->settings.speed.max);
    return sound / ((liquid ? SPACINGS_A_STEP : GRAINS_A_STEP) * size * MT_NOMINAL_RATE);
}

static bool is_stiff(const mt_emitter *first, const mt_emitter *end) {
    uint32_t types = 0;
    for (const mt_emitter *self = first; self < end; self++) {
        types |= self->recipe->crowd_types;
    }
    return types & ~(1U << MOTE_FIELD_FLOCK);
}

uint32_t mt_crowd_splits(const mt_emitter *root, double ahead) {
    const mt_instance *instance = mt_instance_of(root);
    if (!is_stiff(root, mt_end_of(root))) {
        return 0;
    }
    double splits = 1;
    for (const mt_emitter *self = instance->emitters;
         self < instance->emitters + instance->design->count; self++) {
        const double own = ahead + (self->time == 0 ? self->recipe->settings.prewarm : 0);
        splits = fmax(splits, fmax(splits_for(self, MOTE_FIELD_LIQUID, own),
                                   splits_for(self, MOTE_FIELD_COLLIDE, own)));
    }
    return (uint32_t)fmin(ceil(splits - 0.1), MOST_SPLITS);
}

// That of its nearest ancestor with one, or else its instance's first; or 0.
static float spacing_beneath(const mt_emitter *self) {
    const mt_instance *instance = mt_instance_of(self);
    float spacing = 0;
    for (const mt_emitter *at = self; at && spacing == 0; at = mt_parent_of(at)) {
        spacing = mt_liquid_spacing(at->recipe);
    }
    for (uint32_t i = 0; i < instance->design->count && spacing == 0; i++) {
        spacing = mt_liquid_spacing(instance->emitters[i].recipe);
    }
    return spacing;
}

static mt_crowd rules_for(const mt_emitter *self, const mt_motion *motion, const mt_force *force,
                          uint32_t splits) {
    const mt_recipe *recipe = self->recipe;
    const bool flock = force->type == MOTE_FIELD_FLOCK, foam = force->type == MOTE_FIELD_FOAM;
    const float size = fmaxf(foam ? spacing_beneath(self) : size_of(recipe, force), 1e-18f);
    const mote_vec3 pull = pull_of(motion->gravity, &motion->around);
    const float liquid_reach = recipe->settings.planar ? 2.4f : 2;
    const float reach = flock || force->type == MOTE_FIELD_COLLIDE ? size : liquid_reach * size;
    const mt_field_flock birds = mt_own_flock(force);
    return (mt_crowd){motion->around.plane,
                      motion->dt,
                      pull,
                      flock ? motion->dt : 1.0f / (float)(MT_NOMINAL_RATE * splits),
                      size,
                      reach,
                      flock ? fmaxf(birds.avoid * birds.max_speed, 1e-18f) : reach,
                      fmaxf((float)vec3_length(pull), LEAST_WEIGHT * size),
                      recipe->settings.particle_radius,
                      recipe->settings.planar,
                      foam,
                      mote_random_key(self->key, self->steps, 2)};
}

static mt_crowds *need_crowds(mt_pools *pools) {
    if (!pools->crowds) {
        pools->crowds = mote_allocate(&pools->memory.allocator, 1, sizeof(mt_crowds));
    }
    return pools->crowds;
}

void *mt_need_solver(mt_pools *pools, size_t size, void (*free_solver)(mt_pools *pools)) {
    mt_crowds *crowds = need_crowds(pools);
    if (crowds && !crowds->solver) {
        crowds->solver = mote_allocate(&pools->memory.allocator, 1, size);
        crowds->free_solver = crowds->solver ? free_solver : NULL;
    }
    return crowds ? crowds->solver : NULL;
}

// Those that kill are walls only to a flock: the rest must be able to reach them.
static void copy_solids(mt_member *member, const mt_surroundings *around) {
    member->motion.around.solid_count = 0;
    for (uint32_t i = 0; i < around->solid_count; i++) {
        if (!around->solids[i].kill || member->kind == MOTE_FIELD_FLOCK) {
            member->solids[member->motion.around.solid_count++] = around->solids[i];
        }
    }
}

mote_status mt_join_crowds(const mt_emitter *self, const mt_motion *motion, uint32_t splits) {
    mt_pools *pools = mt_pools_of(self);
    mt_crowds *crowds = need_crowds(pools);
    if (!crowds) {
        return MOTE_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < motion->around.force_count; i++) {
        const mt_force *force = &motion->around.forces[i];
        if (!mt_field_is(force->type, MT_FIELD_CROWD)) {
            continue;
        }
        MOTE_TRY(mote_reserve(&pools->memory.allocator, &crowds->members, &crowds->capacity,
                              crowds->count + 1, sizeof(mt_member)));
        mt_member *member = &crowds->members[crowds->count++];
        member->emitter = self;
        member->kind = force->type == MOTE_FIELD_FOAM ? MOTE_FIELD_LIQUID : force->type;
        member->placed = false;
        member->crowd = rules_for(self, motion, force, splits);
        member->force = *force;
        member->motion = *motion;
        copy_solids(member, &motion->around);
    }
    return MOTE_OK;
}

static bool feels(const mt_member *a, const mt_member *b) {
    return a == b || (a->kind == b->kind && a->kind != MOTE_FIELD_FLOCK &&
                      (b->crowd.passive || vec3_equals(a->crowd.plane, b->crowd.plane)) &&
                      (a->kind == MOTE_FIELD_COLLIDE || a->crowd.size == b->crowd.size));
}

// An instance's members lie together in the list.
static mt_tribe form_tribe(const mt_crowds *crowds, const mt_member *first,
                           const mt_member **order) {
    const mt_instance *instance = mt_instance_of(first->emitter);
    mt_member *start = crowds->members + (first - crowds->members);
    while (start > crowds->members && mt_instance_of(start[-1].emitter) == instance) {
        start--;
    }
    const bool along_z = fabsf(first->crowd.plane.z) == 1;
    mt_tribe tribe = {order, 0, along_z ? 2 : 3, first->kind == MOTE_FIELD_FLOCK ? 256 : 1024};
    float reach = 0;
    for (uint32_t passive = 0; passive < 2; passive++) {
        for (mt_member *at = start;
             at < crowds->members + crowds->count && mt_instance_of(at->emitter) == instance;
             at++) {
            if (at->crowd.passive == passive && !at->placed && feels(first, at)) {
                at->placed = true;
                reach = passive ? reach : fmaxf(reach, at->crowd.reach);
                at->crowd.plane = first->crowd.plane; // foam's may differ
                at->crowd.flat = first->crowd.flat;
                order[tribe.count++] = at;
            }
        }
    }
    // Grains of all sizes are found within the largest's.
    for (uint32_t i = 0; i < tribe.count; i++) {
        crowds->members[order[i] - crowds->members].crowd.reach = reach;
    }
    return tribe;
}

static mote_status solve(mt_pools *pools, mote_id pass, mt_crowds *crowds) {
    const mote_allocator *allocator = &pools->memory.allocator;
    MOTE_TRY(mote_reserve(allocator, &crowds->order, &crowds->order_capacity, crowds->count,
                          sizeof(const mt_member *)));
    MOTE_TRY(mote_reserve(allocator, &crowds->tribes, &crowds->tribe_capacity, crowds->count,
                          sizeof *crowds->tribes));
    for (uint32_t kind = MOTE_FIELD_FLOCK; kind < MOTE_FIELD_FLOCK + MT_CROWD_KINDS; kind++) {
        const mt_member **order = crowds->order;
        size_t count = 0;
        for (const mt_member *at = crowds->members; at < crowds->members + crowds->count; at++) {
            if (at->kind == kind && !at->placed && !at->crowd.passive) {
                crowds->tribes[count] = form_tribe(crowds, at, order);
                order += crowds->tribes[count++].count;
            }
        }
        MOTE_TRY(count ? pools->simulator->solve_crowds(pools, pass, crowds->tribes, count)
                       : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_mingle(mt_pools *pools, mote_id pass, mote_status status) {
    mt_crowds *crowds = pools->crowds;
    status = status == MOTE_OK && crowds->count > 0 ? solve(pools, pass, crowds) : status;
    crowds->count = 0;
    return status;
}

void mt_free_crowds(mt_pools *pools) {
    mt_crowds *crowds = pools->crowds;
    if (crowds->free_solver) {
        crowds->free_solver(pools);
    }
    mote_release(&pools->memory.allocator, crowds->solver);
    mote_release(&pools->memory.allocator, crowds->members);
    mote_release(&pools->memory.allocator, (void *)crowds->order);
    mote_release(&pools->memory.allocator, crowds->tribes);
    mote_release(&pools->memory.allocator, crowds);
}
