// Scalar maths for births and set-up, in plain IEEE operations so that the bits never vary.
#ifndef MT_EMITTER_VEC3_H
#define MT_EMITTER_VEC3_H

#include <mote/maths.h>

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

// Laid out as WGSL's mat4x3f: three axes and an origin.
typedef struct mt_transform {
    struct {
        mote_vec3 xyz;
        float unused;
    } columns[4];
} mt_transform;

static inline mote_vec3 transform_vector(const mt_transform *transform, mote_vec3 v) {
    return vec3_add(vec3_add(vec3_scale(transform->columns[0].xyz, v.x),
                             vec3_scale(transform->columns[1].xyz, v.y)),
                    vec3_scale(transform->columns[2].xyz, v.z));
}

static inline mote_vec3 transform_point(const mt_transform *transform, mote_vec3 p) {
    return vec3_add(transform_vector(transform, p), transform->columns[3].xyz);
}

#endif
