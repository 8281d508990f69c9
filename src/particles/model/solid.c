// Turns colliders into the solids that kernels read.
#include "obstacles.h"

// What turns further than this cosine in a step has jumped.
#define WIDEST_TURN 0.5

// A solid that turns is at least this part as thick as its ends move in the step, and a particle
// may sink this part of the way to its middle. Together they bound the rounds that a sweep takes.
#define THINNEST (1.0f / 64)
#define GIVE 0.25f

// From square roots, which have the same bits everywhere. Within 2e-5 for `x` from 1e-6 to 1.
static double logarithm(double x) {
    for (int i = 0; i < 10; i++) {
        x = sqrt(x);
    }
    return 2048 * (x - 1) / (x + 1);
}

static mote_transform frame_of(const mote_collider *collider) {
    const bool turns =
        collider->shape == MOTE_COLLIDER_BOX || collider->shape == MOTE_COLLIDER_CAPSULE;
    return turns && !vec3_equals(collider->orientation, (mote_vec3){0})
               ? mt_turned_frame(collider->orientation, 1, (mote_vec3){0})
               : MT_NO_TRANSFORM;
}

bool mt_can_sweep(const mote_collider *from, const mote_collider *to) {
    if (from->shape != to->shape || from->inside != to->inside) {
        return false;
    }
    if (to->shape == MOTE_COLLIDER_PLANE) {
        return vec3_dot(vec3_unit(from->normal), vec3_unit(to->normal)) > WIDEST_TURN;
    }
    const mote_transform a = frame_of(from), b = frame_of(to);
    return vec3_dot(a.y, b.y) > WIDEST_TURN &&
           (to->shape != MOTE_COLLIDER_BOX ||
            fminf(vec3_dot(a.x, b.x), vec3_dot(a.z, b.z)) > WIDEST_TURN);
}

// The short way round.
static float angle_toward(float from, float to, double part) {
    const double turn = (double)to - from, laps = floor(turn / (2 * MOTE_PI) + 0.5);
    return part < 1 ? (float)(from + (turn - laps * 2 * MOTE_PI) * part) : to;
}

mote_collider mt_collider_toward(const mote_collider *from, const mote_collider *to, double part) {
    mote_collider between = *to;
    between.center = vec3_toward(from->center, to->center, part);
    between.normal = vec3_toward(from->normal, to->normal, part);
    between.size = vec3_toward(from->size, to->size, part);
    between.radius = toward(from->radius, to->radius, part);
    between.height = toward(from->height, to->height, part);
    between.orientation = (mote_vec3){angle_toward(from->orientation.x, to->orientation.x, part),
                                      angle_toward(from->orientation.y, to->orientation.y, part),
                                      angle_toward(from->orientation.z, to->orientation.z, part)};
    return between;
}

// What a particle's centre cannot enter.
typedef struct outline {
    mote_transform frame;
    mote_vec3 center, vector;
    float radius;
} outline;

static outline outline_of(const mote_collider *collider, float particle_radius) {
    const float grown = collider->inside ? -particle_radius : particle_radius;
    outline it = {frame_of(collider), collider->center,
                  .radius = fmaxf(collider->radius + grown, 0)};
    if (collider->shape == MOTE_COLLIDER_PLANE) {
        it.vector = vec3_unit(collider->normal);
        it.center = vec3_add(it.center, vec3_scale(it.vector, grown));
    } else if (collider->shape == MOTE_COLLIDER_BOX) {
        const mote_vec3 half = vec3_scale(collider->size, 0.5f);
        it.vector = (mote_vec3){fmaxf(half.x + grown, 0), fmaxf(half.y + grown, 0),
                                fmaxf(half.z + grown, 0)};
    } else if (collider->shape == MOTE_COLLIDER_CAPSULE) {
        it.vector = vec3_scale(it.frame.y, fmaxf(collider->height / 2 - collider->radius, 0));
    }
    return it;
}

static mote_vec3 change_of(mote_vec3 from, mote_vec3 to, float rate) {
    return vec3_scale(vec3_subtract(to, from), rate);
}

static void plan_box_turn(mt_solid *solid, const outline *from, const outline *to, float rate) {
    solid->turns[0] = change_of(from->frame.x, to->frame.x, rate);
    solid->turns[1] = change_of(from->frame.y, to->frame.y, rate);
    solid->turns[2] = change_of(from->frame.z, to->frame.z, rate);
    solid->spin = (float)vec3_length((mote_vec3){
        vec3_length(solid->turns[0]), vec3_length(solid->turns[1]), vec3_length(solid->turns[2])});
    if (solid->spin > 0) {
        const float rim =
            solid->spin * (float)fmax(vec3_length(from->vector), vec3_length(to->vector));
        const float least = THINNEST * rim / rate;
        const mote_vec3 half = solid->vector;
        solid->vector =
            (mote_vec3){fmaxf(half.x, least), fmaxf(half.y, least), fmaxf(half.z, least)};
        solid->give = GIVE * fminf(solid->vector.x, fminf(solid->vector.y, solid->vector.z));
        solid->speed += rim;
    }
}

static void plan_capsule_turn(mt_solid *solid, float rate) {
    const float rim = (float)vec3_length(solid->change);
    if (rim > 0) {
        solid->radius = fmaxf(solid->radius, THINNEST * rim / rate);
        solid->spin = rim / fmaxf((float)vec3_length(solid->vector), solid->radius);
        solid->give = GIVE * solid->radius;
        solid->speed += solid->spin * solid->radius;
    }
}

mt_solid mt_solid_of(const mote_collider *start, const mote_collider *end, double dt,
                     float particle_radius) {
    const outline from = outline_of(start, particle_radius), to = outline_of(end, particle_radius);
    const float rate = dt > 0 ? (float)(1 / dt) : 0;
    const double slide = 1 - (double)end->friction;
    mt_solid solid = {
        .center = from.center,
        .shape = end->shape,
        .vector = from.vector,
        .radius = from.radius,
        .velocity = change_of(from.center, to.center, rate),
        .growth = (to.radius - from.radius) * rate,
        .change = change_of(from.vector, to.vector, rate),
        .side = end->inside ? -1 : 1,
        .bounce = end->bounce,
        .slide = (float)slide,
        .rub = (float)(-MT_NOMINAL_RATE * logarithm(fmax(slide, 1e-6))),
        .grip = MT_NOMINAL_RATE * end->friction,
        .kill = end->kill,
        .faces = end->shape == MOTE_COLLIDER_BOX && end->inside ? 6 : 1,
        .label = -1,
        .axes = {from.frame.x, from.frame.y, from.frame.z},
    };
    solid.speed =
        (float)(vec3_length(solid.velocity) + vec3_length(solid.change)) + fabsf(solid.growth);
    if (end->shape == MOTE_COLLIDER_BOX) {
        plan_box_turn(&solid, &from, &to, rate);
    } else if (end->shape == MOTE_COLLIDER_CAPSULE) {
        plan_capsule_turn(&solid, rate);
    }
    solid.tilts =
        solid.spin > 0 || (end->shape == MOTE_COLLIDER_PLANE && vec3_length(solid.change) > 0);
    return solid;
}
