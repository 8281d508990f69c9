// Going between the world and the space that particles are kept in.
#include "vec3.h"

// A transform whose volume is less than this part of a cube's, as large as its longest axis, is
// flat as far as float32 can tell.
#define FLATTEST 1e-9
#define SMALLEST 1e-9
#define LARGEST 1e12

typedef struct exact {
    double x, y, z;
} exact;

static exact cross_of(mote_vec3 a, mote_vec3 b) {
    return (exact){(double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
                   (double)a.x * b.y - (double)a.y * b.x};
}

static double dot_of(exact a, mote_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double volume_of(const mote_transform *space) {
    return dot_of(cross_of(space->y, space->z), space->x);
}

mote_status mt_transform_check(const mote_transform *transform) {
    const double x = vec3_dot(transform->x, transform->x), y = vec3_dot(transform->y, transform->y);
    const double z = vec3_dot(transform->z, transform->z);
    const double place = vec3_dot(transform->position, transform->position);
    if (!(x + y + z + place < LARGEST * LARGEST)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The transform is not finite, or has a number past %g.", LARGEST);
    }
    const double longest = sqrt(x > y && x > z ? x : y > z ? y : z);
    if (longest < SMALLEST ||
        fabs(volume_of(transform)) <= FLATTEST * longest * longest * longest) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The transform is singular: it has a scale of 0, or its axes lie in one "
                         "plane. In 2D, give z a scale too.");
    }
    return MOTE_OK;
}

typedef struct inverse {
    exact rows[3];
    double factor;
} inverse;

static inverse inverse_of(const mote_transform *space) {
    const double volume = volume_of(space);
    return (inverse){
        {cross_of(space->y, space->z), cross_of(space->z, space->x), cross_of(space->x, space->y)},
        volume != 0 ? 1 / volume : 0};
}

static mote_vec3 undo(const inverse *by, mote_vec3 v) {
    return (mote_vec3){dot_of(by->rows[0], v) * by->factor, dot_of(by->rows[1], v) * by->factor,
                       dot_of(by->rows[2], v) * by->factor};
}

mote_vec3 mt_vector_in(const mote_transform *space, mote_vec3 v) {
    const inverse by = inverse_of(space);
    return undo(&by, v);
}

mote_transform mt_frame_in(const mote_transform *space, const mote_transform *frame) {
    const inverse by = inverse_of(space);
    return (mote_transform){undo(&by, frame->x), undo(&by, frame->y), undo(&by, frame->z),
                            undo(&by, vec3_subtract(frame->position, space->position))};
}

mote_vec3 mt_normal_from(const mote_transform *space, mote_vec3 normal) {
    const inverse by = inverse_of(space);
    const exact *rows = by.rows;
    return vec3_unit(
        (mote_vec3){dot_of((exact){rows[0].x, rows[1].x, rows[2].x}, normal) * by.factor,
                    dot_of((exact){rows[0].y, rows[1].y, rows[2].y}, normal) * by.factor,
                    dot_of((exact){rows[0].z, rows[1].z, rows[2].z}, normal) * by.factor});
}

float mt_transform_scale(const mote_transform *transform) {
    return sqrtf((vec3_dot(transform->x, transform->x) + vec3_dot(transform->y, transform->y) +
                  vec3_dot(transform->z, transform->z)) /
                 3);
}

// By Gershgorin's circles, which is exact when the axes are at right angles.
float mt_transform_stretch(const mote_transform *transform) {
    const mote_vec3 x = transform->x, y = transform->y, z = transform->z;
    const float xy = fabsf(vec3_dot(x, y)), yz = fabsf(vec3_dot(y, z)), zx = fabsf(vec3_dot(z, x));
    const float a = vec3_dot(x, x) + xy + zx, b = vec3_dot(y, y) + xy + yz;
    const float c = vec3_dot(z, z) + yz + zx;
    return sqrtf(a > b && a > c ? a : b > c ? b : c);
}
