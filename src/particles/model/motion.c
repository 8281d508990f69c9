// Plans what moves an emitter's particles in a step: its fields, its colliders and its trails.
#include "field_kinds.h"
#include "obstacles.h"

// The last solid that a particle touches has the last word. So those that move, and must push it
// along, come last; and before them the planes and containers that it must not be left in.
static int rank_of(const mt_solid *solid) {
    return solid->speed > 0 ? 2 : solid->side < 0 || solid->shape == MOTE_COLLIDER_PLANE;
}

static void insert_solid(mt_solid *solids, uint32_t count, mt_solid solid) {
    for (; count > 0 && rank_of(&solids[count - 1]) > rank_of(&solid); count--) {
        solids[count] = solids[count - 1];
    }
    solids[count] = solid;
}

static void plan_solids(const mt_pose *start, const mt_pose *end, double dt, float radius,
                        mt_surroundings *around) {
    for (uint32_t i = 0; i < around->solid_count; i++) {
        const mote_collider *from = &start->colliders[i], *to = &end->colliders[i];
        insert_solid(around->solids, i, mt_solid_of(from, to, dt, radius));
        around->extent =
            fmaxf(around->extent, fmaxf(vec3_largest(from->center), vec3_largest(to->center)));
        around->extent = fmaxf(around->extent, radius);
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): one for each solid
        if (to->shape == MOTE_COLLIDER_SPHERE) {
            around->extent = fmaxf(around->extent, to->radius);
        } else if (to->shape == MOTE_COLLIDER_CAPSULE) {
            around->extent = fmaxf(around->extent, fmaxf(to->radius, to->height / 2));
        }
    }
}

// Likewise from square roots.
static double cube_root(double x) {
    double root = 1;
    for (int i = 0; i < 16; i++) {
        root = sqrt(sqrt(x * root));
    }
    return root;
}

// An orbit within this many times the cube root of the strength takes under 1/120 s.
#define TIGHT_ORBIT 0.024
#define TIGHT_FALL (1.0 / 480)

// The centre travels through the step, since a jump would fling out what is passing it.
static void plan_radial(mt_force *force, mote_vec3 from, mote_vec3 to, double dt) {
    mt_field_radial own = mt_own_radial(force);
    own.center = from;
    own.velocity = vec3_scale(vec3_subtract(to, from), dt > 0 ? (float)(1 / dt) : 0);
    own.drift = (float)vec3_length(vec3_subtract(to, from));

    // Any nearer, and float32 could not hold a particle's place or its energy.
    const double strength = fabsf(own.strength), scale = cube_root(fmax(strength, 1e-12));
    const double core = fmax(own.min_distance, fmax(4e-4 * scale, 4e-5 * vec3_largest(to)));
    own.min_distance = (float)core;
    if (own.strength < 0) {
        const double fall = strength / (core * core) * TIGHT_FALL * TIGHT_FALL / 2;
        const double reach = TIGHT_ORBIT * scale > core ? TIGHT_ORBIT * scale : fmin(fall, core);
        const double limited = fmax(reach, core);
        own.tight_energy = (float)(strength * (reach - 2 * limited) / (limited * limited));
    }
    memcpy(force->own, &own, sizeof own);
}

// Each of the two layers at its strongest. mt_forces_follow weighs them.
static void plan_overlap(mt_force *force, double period) {
    mt_field_turbulence own = mt_own_turbulence(force);
    own.overlaps = 1;
    own.other_strength = own.strength;
    own.other_lag = (float)(period / 2);
    memcpy(force->own, &own, sizeof own);
}

// In a loop it is a little wider, so that a lap holds a whole number of them.
static double trail_gap(const mt_recipe *recipe) {
    const mote_emitter_settings *settings = &recipe->settings;
    const double gap = fmax(settings->trail_time / (settings->trail_points - 1.0), 1e-9);
    return recipe->period > 0 ? recipe->period / fmax(floor(recipe->period / gap + 1e-4), 1) : gap;
}

// The longest that a trail can be seen after its particle's death.
static float drain_time(const mt_recipe *recipe) {
    const mote_emitter_settings *settings = &recipe->settings;
    const mote_color_ramp *colors = &settings->color_ramp;
    const mote_size_ramp *sizes = &settings->size_ramp;
    bool seen = !(colors->count && colors->stops[colors->count - 1].color.a == 0) &&
                !(sizes->count && sizes->stops[sizes->count - 1].size == 0);
    seen = seen || mt_cuts_trails_short(recipe) || mt_program_draws(recipe->program);
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        seen = seen || recipe->colliders[i].kill;
    }
    return seen && settings->trail_points ? settings->trail_time : 0;
}

// The speed of the rim of a particle that spins freely.
static float roll_speed(const mt_forms *forms) {
    const float spin = fmaxf(fabsf(forms->spin.min), fabsf(forms->spin.max));
    return spin * (forms->size.min + forms->size.max) / 4 + 1e-6f;
}

void mt_surroundings_plan(const mt_recipe *recipe, const mt_pose *from, const mt_pose *to,
                          double dt, mt_surroundings *around) {
    *around = (mt_surroundings){
        .roll_speed = roll_speed(&recipe->first_forms),
        .solid_count = recipe->collider_count,
        .force_count = recipe->field_count,
        .trail_gap = (float)trail_gap(recipe),
        .drain = drain_time(recipe),
        .kill_drain = recipe->settings.trail_points ? recipe->settings.trail_time : 0,
        .plane = recipe->settings.planar ? vec3_unit(recipe->births.frame.z) : (mote_vec3){0},
        .solids = around->solids,
        .forces = around->forces,
    };
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        around->forces[i] = mt_whole_force(&recipe->fields[i], recipe->field_sources[i]);
        around->has_edges |= around->forces[i].sharp;
        if (recipe->fields[i].type == MOTE_FIELD_RADIAL) {
            plan_radial(&around->forces[i], from->centers[i], to->centers[i], dt);
        } else if (mt_field_laps(&recipe->fields[i], recipe->period)) {
            plan_overlap(&around->forces[i], recipe->period);
        }
    }
    plan_solids(from, to, dt, recipe->settings.particle_radius, around);
}

typedef struct pose_room {
    mote_vec3 centers[MOTE_EMITTER_MAX_FIELDS];
    mote_collider colliders[MOTE_EMITTER_MAX_COLLIDERS];
} pose_room;

// Where a point of the effect is, when its instance has come that part of the way.
static mote_vec3 on_journey(const mt_journey *journey, mote_vec3 point, float part) {
    return vec3_toward(transform_point(&journey->origin, point), point, part);
}

static void follow_journey(const mt_recipe *recipe, const mt_journey *journey, float part,
                           pose_room *pose) {
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        pose->centers[i] = on_journey(journey, pose->centers[i], part);
    }
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        pose->colliders[i].center = on_journey(journey, pose->colliders[i].center, part);
    }
}

static void plan_sweep(mt_emitter *self, const mt_piece *piece, mt_surroundings *around) {
    const mt_recipe *recipe = self->recipe;
    mt_own *own = mt_own_of(self);
    pose_room from, to;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        from.centers[i] = own ? own->pose.centers[i] : recipe->fields[i].center;
        to.centers[i] = vec3_toward(from.centers[i], recipe->fields[i].center, piece->part);
        if (own) {
            own->pose.centers[i] = to.centers[i];
        }
    }
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        const mote_collider *set = &recipe->colliders[i];
        const bool sweeps = own && mt_can_sweep(&own->pose.colliders[i], set);
        from.colliders[i] = sweeps ? own->pose.colliders[i] : *set;
        to.colliders[i] = mt_collider_toward(&from.colliders[i], set, piece->part);
        if (own) {
            own->pose.colliders[i] = to.colliders[i];
        }
    }
    if (own) {
        own->unsettled = own->unsettled && piece->part < 1;
        mt_recipe_raise_solver(&own->recipe);
    }
    if (piece->journey) {
        follow_journey(recipe, piece->journey, piece->journey->from, &from);
        follow_journey(recipe, piece->journey, piece->journey->to, &to);
    }
    mt_surroundings_plan(recipe, &(mt_pose){from.centers, from.colliders},
                         &(mt_pose){to.centers, to.colliders}, piece->dt, around);
}

// The points are evenly spaced in time, wherever the steps fall.
static void plan_trails(mt_emitter *self, double dt, mt_motion *motion) {
    const uint32_t points = self->recipe->settings.trail_points;
    if (points == 0 || dt == 0) {
        return;
    }
    const double gap = trail_gap(self->recipe), period = self->recipe->period;
    const bool ends_lap = period > 0 && mt_clock_after(self, dt) == period;
    const double since = self->trail_since + dt, due = floor(since / gap + (ends_lap ? 0.5 : 1e-5));
    self->trail_since = ends_lap ? 0 : fmax(since - due * gap, 0);
    motion->trail_count = (uint32_t)fmin(due, points);
    self->trail_head = (self->trail_head + points - motion->trail_count) % points;
    motion->trail_head = self->trail_head;
    motion->trail_since = (float)self->trail_since;
}

static uint32_t ticks_at(double time) {
    return (uint32_t)(uint64_t)((time < 0x1p32 ? time : fmod(time, 0x1p32)) * MT_TICKS);
}

// Down stays down however an instance is turned, unless the particles go with it.
static mote_vec3 gravity_of(const mt_emitter *self) {
    const mt_instance *instance = mt_instance_of(self);
    const mote_vec3 gravity = self->recipe->settings.gravity;
    const float squared = vec3_dot(gravity, gravity);
    if (squared == 0 || !instance->turned || mt_is_local(self)) {
        return gravity;
    }
    const mote_vec3 down =
        mt_vector_in(&instance->frame, transform_vector(&instance->pools->basis, gravity));
    return vec3_scale(down, sqrtf(squared) / (float)vec3_length(down));
}

void mt_motion_plan(mt_emitter *self, const mt_piece *piece, mt_moving_parts *parts,
                    mt_motion *motion) {
    const mt_recipe *recipe = self->recipe;
    const bool sweeps =
        recipe->sweeps && (piece->journey || (recipe->own && mt_own_of(self)->unsettled));
    const double time = mt_motion_time(self);
    *motion = (mt_motion){.around = recipe->around,
                          .shared = !sweeps && !recipe->follows,
                          .collides = mt_collides(self),
                          .gravity = gravity_of(self),
                          .dt = (float)piece->dt,
                          .time = (float)time,
                          .middle = (float)(time + piece->dt / 2),
                          .ticks = {ticks_at(time), ticks_at(time + piece->dt)}};
    if (sweeps) {
        motion->around.solids = parts->solids;
        motion->around.forces = parts->forces;
        plan_sweep(self, piece, &motion->around);
    }
    if (recipe->follows) {
        mt_forces_follow(self, piece, motion->around.forces, parts->forces);
        motion->around.forces = parts->forces;
    }
    if (mt_meets_world(self)) {
        mt_pools_of(self)->obstacles->calls->face(self, piece, motion);
    }
    plan_trails(self, piece->dt, motion);
}
