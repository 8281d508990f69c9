// Scalar maths for births and set-up, in plain IEEE operations so that the bits never vary.
#ifndef MT_EMITTER_VEC3_H
#define MT_EMITTER_VEC3_H

#include <mote/transform.h>

#include <math.h>

static inline mote_vec3 vec3_add(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline mote_vec3 vec3_subtract(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline mote_vec3 vec3_scale(mote_vec3 a, float factor) {
    return (mote_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_part(mote_vec3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline float vec3_largest(mote_vec3 v) {
    const float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
    return x > y && x > z ? x : y > z ? y : z;
}

static inline mote_vec3 vec3_magnitudes(mote_vec3 v) {
    return (mote_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_dot(mote_vec3 a, mote_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec3_length(mote_vec3 a) {
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

// Zero stays zero.
static inline mote_vec3 vec3_unit(mote_vec3 a) {
    const double length = vec3_length(a);
    return length > 0 ? (mote_vec3){a.x / length, a.y / length, a.z / length} : a;
}

static inline float lerp(float from, float to, float part) {
    return from + (to - from) * part;
}

// Exactly `to` when `part` is 1.
static inline float toward(float from, float to, double part) {
    return part < 1 ? (float)(from + ((double)to - from) * part) : to;
}

static inline mote_vec3 vec3_toward(mote_vec3 from, mote_vec3 to, double part) {
    return (mote_vec3){toward(from.x, to.x, part), toward(from.y, to.y, part),
                       toward(from.z, to.z, part)};
}

static inline mote_color color_lerp(mote_color from, mote_color to, float part) {
    return (mote_color){lerp(from.r, to.r, part), lerp(from.g, to.g, part),
                        lerp(from.b, to.b, part), lerp(from.a, to.a, part)};
}

static inline mote_color color_multiply(mote_color a, mote_color b) {
    return (mote_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline mote_color color_unpack(uint32_t bits) {
    return (mote_color){(bits & 255) / 255.0f, (bits >> 8 & 255) / 255.0f,
                        (bits >> 16 & 255) / 255.0f, (bits >> 24) / 255.0f};
}

static inline uint32_t color_byte(float value) {
    return value > 0 ? value < 1 ? (uint32_t)(value * 255 + 0.5f) : 255 : 0;
}

static inline uint32_t color_pack(mote_color color) {
    return color_byte(color.r) | color_byte(color.g) << 8 | color_byte(color.b) << 16 |
           color_byte(color.a) << 24;
}

#define MT_NO_TRANSFORM ((mote_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline mote_vec3 transform_vector(const mote_transform *transform, mote_vec3 v) {
    return vec3_add(vec3_add(vec3_scale(transform->x, v.x), vec3_scale(transform->y, v.y)),
                    vec3_scale(transform->z, v.z));
}

static inline mote_vec3 transform_point(const mote_transform *transform, mote_vec3 p) {
    return vec3_add(transform_vector(transform, p), transform->position);
}

static inline bool vec3_equals(mote_vec3 a, mote_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// For a direction that has come to nothing.
static inline mote_vec3 vec3_or_up(mote_vec3 a) {
    return vec3_equals(a, (mote_vec3){0}) ? (mote_vec3){0, 1, 0} : a;
}

static inline bool transform_equals(const mote_transform *a, const mote_transform *b) {
    return vec3_equals(a->position, b->position) && vec3_equals(a->x, b->x) &&
           vec3_equals(a->y, b->y) && vec3_equals(a->z, b->z);
}

// `inner`, and then `outer`.
static inline mote_transform transform_join(const mote_transform *outer,
                                            const mote_transform *inner) {
    return (mote_transform){transform_vector(outer, inner->x), transform_vector(outer, inner->y),
                            transform_vector(outer, inner->z),
                            transform_point(outer, inner->position)};
}

// Fails unless it is finite and can be undone.
mote_status mt_transform_check(const mote_transform *transform);

// What `space` would call a direction, or another frame, that are given in the world. The origins
// are subtracted first, so that it is as exact far from the world's origin as near it.
mote_vec3 mt_vector_in(const mote_transform *space, mote_vec3 v);
mote_transform mt_frame_in(const mote_transform *space, const mote_transform *frame);

// The unit normal, in the world, of a surface that has this one in `space`.
mote_vec3 mt_normal_from(const mote_transform *space, mote_vec3 normal);

// What it does to sizes: the root mean square of its axes' lengths.
float mt_transform_scale(const mote_transform *transform);

// The most that it can lengthen anything by.
float mt_transform_stretch(const mote_transform *transform);

#endif
