// Plans what moves an emitter's particles in a step: its fields, its colliders and its trails.
#include "emitter.h"

// A plane that turns further than this cosine in a step has jumped.
#define WIDEST_TURN 0.5

// From square roots, which have the same bits everywhere. Within 2e-5 for `x` from 1e-6 to 1.
static double logarithm(double x) {
    for (int i = 0; i < 10; i++) {
        x = sqrt(x);
    }
    return 2048 * (x - 1) / (x + 1);
}

static mote_vec3 vector_of(const mote_collider *collider) {
    return collider->shape == MOTE_COLLIDER_PLANE ? vec3_unit(collider->normal)
                                                  : vec3_scale(collider->size, 0.5f);
}

static bool can_sweep(const mote_collider *from, const mote_collider *to) {
    const mote_vec3 a = vec3_unit(from->normal), b = vec3_unit(to->normal);
    return from->shape == to->shape && from->inside == to->inside &&
           (to->shape != MOTE_COLLIDER_PLANE || vec3_dot(a, b) > WIDEST_TURN);
}

// The collider when it is `part` of the way from its pose to where it is set.
static mote_collider collider_toward(const mote_collider *from, const mote_collider *to,
                                     double part) {
    mote_collider between = *to;
    between.center = vec3_toward(from->center, to->center, part);
    between.normal = vec3_toward(from->normal, to->normal, part);
    between.size = vec3_toward(from->size, to->size, part);
    between.radius = toward(from->radius, to->radius, part);
    return between;
}

static mt_solid solid_of(const mote_collider *from, const mote_collider *to, double dt) {
    const float rate = dt > 0 ? (float)(1 / dt) : 0;
    const bool sphere = to->shape == MOTE_COLLIDER_SPHERE;
    const double slide = 1 - (double)to->friction;
    mt_solid solid = {
        .center = from->center,
        .shape = to->shape,
        .vector = vector_of(from),
        .radius = from->radius,
        .velocity = vec3_scale(vec3_subtract(to->center, from->center), rate),
        .growth = (to->radius - from->radius) * rate,
        .change = vec3_scale(vec3_subtract(vector_of(to), vector_of(from)), sphere ? 0 : rate),
        .side = to->inside ? -1 : 1,
        .bounce = to->bounce,
        .slide = (float)slide,
        .rub = (float)(-MT_NOMINAL_RATE * logarithm(fmax(slide, 1e-6))),
        .grip = MT_NOMINAL_RATE * to->friction,
        .kill = to->kill,
        .faces = to->shape == MOTE_COLLIDER_BOX && to->inside ? 6 : 1,
    };
    solid.tilts = to->shape == MOTE_COLLIDER_PLANE && vec3_length(solid.change) > 0;
    solid.speed =
        (float)(vec3_length(solid.velocity) + vec3_length(solid.change)) + fabsf(solid.growth);
    return solid;
}

static float largest_of(mote_vec3 v) {
    return fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
}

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

static void plan_solids(mt_emitter *self, double dt, double part, mt_motion *motion) {
    for (uint32_t i = 0; i < motion->solid_count; i++) {
        const mote_collider *set = &self->setup.colliders[i];
        mote_collider *pose = &self->pose.colliders[i];
        const mote_collider from = can_sweep(pose, set) ? *pose : *set;
        *pose = collider_toward(&from, set, part);
        insert_solid(motion->solids, i, solid_of(&from, pose, dt));
        motion->extent =
            fmaxf(motion->extent, fmaxf(largest_of(from.center), largest_of(pose->center)));
        if (set->shape == MOTE_COLLIDER_SPHERE) {
            motion->extent = fmaxf(motion->extent, pose->radius);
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
static void plan_radial(mt_force *force, mote_vec3 *pose, double dt, double part) {
    const mote_vec3 from = *pose;
    *pose = vec3_toward(from, force->center, part);
    force->center = from;
    force->vector = vec3_scale(vec3_subtract(*pose, from), dt > 0 ? (float)(1 / dt) : 0);
    force->drift = (float)vec3_length(vec3_subtract(*pose, from));

    // Any nearer, and float32 could not hold a particle's place or its energy.
    const double strength = fabsf(force->strength), scale = cube_root(fmax(strength, 1e-12));
    const double core = fmax(force->length, fmax(4e-4 * scale, 4e-5 * largest_of(*pose)));
    force->length = (float)core;
    if (force->strength < 0) {
        const double fall = strength / (core * core) * TIGHT_FALL * TIGHT_FALL / 2;
        const double reach = TIGHT_ORBIT * scale > core ? TIGHT_ORBIT * scale : fmin(fall, core);
        const double limited = fmax(reach, core);
        force->tight_energy = (float)(strength * (reach - 2 * limited) / (limited * limited));
    }
}

double mt_trail_gap(const mote_emitter_settings *settings) {
    return fmax(settings->trail_time / (settings->trail_points - 1.0), 1e-9);
}

// The points are evenly spaced in time, wherever the steps fall.
static void plan_trails(mt_emitter *self, double dt, mt_motion *motion) {
    const uint32_t points = self->setup.settings.trail_points;
    if (points == 0 || dt == 0) {
        return;
    }
    const double gap = mt_trail_gap(&self->setup.settings);
    const double since = self->clock.trail_since + dt, due = floor(since / gap + 1e-5);
    self->clock.trail_since = fmax(since - due * gap, 0);
    motion->trail_count = (uint32_t)fmin(due, points);
    self->state.trail_head = (self->state.trail_head + points - motion->trail_count) % points;
    motion->trail_head = self->state.trail_head;
    motion->trail_since = (float)self->clock.trail_since;
    motion->trail_gap = (float)gap;
}

float mt_drain_time(const mt_emitter *self) {
    const mote_emitter_settings *settings = &self->setup.settings;
    const mote_color_ramp *colors = &settings->color_ramp;
    const mote_size_ramp *sizes = &settings->size_ramp;
    bool seen = !(colors->count && colors->stops[colors->count - 1].color.a == 0) &&
                !(sizes->count && sizes->stops[sizes->count - 1].size == 0);
    for (uint32_t i = 0; i < self->setup.collider_count; i++) {
        seen = seen || self->setup.colliders[i].kill;
    }
    return seen && settings->trail_points ? settings->trail_time : 0;
}

float mt_roll_speed(const mote_emitter_settings *settings) {
    const float spin = fmaxf(fabsf(settings->spin.min), fabsf(settings->spin.max));
    return spin * (settings->size.min + settings->size.max) / 4 + 1e-6f;
}

static uint32_t ticks_at(double time) {
    return (uint32_t)(uint64_t)(fmod(time, 0x1p32 / MT_TICKS) * MT_TICKS);
}

void mt_motion_plan(mt_emitter *self, double dt, double part, mt_motion *motion) {
    const mt_setup *setup = &self->setup;
    const double time = self->state.time;
    *motion = (mt_motion){
        .gravity = setup->settings.gravity,
        .dt = (float)dt,
        .time = (float)time,
        .roll_speed = mt_roll_speed(&setup->settings),
        .solid_count = setup->collider_count,
        .ticks = {ticks_at(time), ticks_at(time + dt)},
        .drain = mt_drain_time(self),
        .force_count = setup->field_count,
    };
    for (uint32_t i = 0; i < setup->field_count; i++) {
        motion->forces[i] = mt_force_of(&setup->fields[i], time + dt / 2);
        motion->has_edges |= motion->forces[i].sharp;
        if (setup->fields[i].type == MOTE_FIELD_RADIAL) {
            plan_radial(&motion->forces[i], &self->pose.centers[i], dt, part);
        }
    }
    plan_solids(self, dt, part, motion);
    plan_trails(self, dt, motion);
}

bool mt_motion_varies(const mt_emitter *self) {
    const mt_setup *setup = &self->setup;
    bool varies = setup->collider_count || setup->child_count || setup->settings.trail_points;
    for (uint32_t i = 0; i < setup->field_count; i++) {
        const mote_field *field = &setup->fields[i];
        varies = varies || !mt_force_is_even(field->type, field->volume != MOTE_VOLUME_NONE);
    }
    return varies;
}
