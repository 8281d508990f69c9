// Force fields and colliders, for emitters (mote/emitter.h). Both are plain values.
#ifndef MOTE_FIELD_H
#define MOTE_FIELD_H

#include <mote/params.h>
#include <mote/source.h>
#include <mote/wgsl.h>

// Beside each is its acceleration, with s = strength, r = position - center, m = min_distance; or
// what it does. See docs/fields.md.
typedef enum mote_field_type {
    MOTE_FIELD_UNIFORM,     // s acceleration
    MOTE_FIELD_DRAG,        // -s v
    MOTE_FIELD_WIND,        // s (velocity - v)
    MOTE_FIELD_RADIAL,      // s (r/|r|) / max(|r|, m)², and 0 at the centre; positive s repels
    MOTE_FIELD_VORTEX,      // s (q/|q|) / max(|q|, m) with q = unit axis x r, and 0 on the axis
    MOTE_FIELD_TURBULENCE,  // the curl of seeded noise: free of divergence, and about s long
    MOTE_FIELD_TARGET,      // draws each particle to its own point of a source
    MOTE_FIELD_SPEED_LIMIT, // takes away any speed past a limit
    MOTE_FIELD_ORBIT,       // circles an axis, holding or seeking a radius
    MOTE_FIELD_FOLLOW_PATH, // takes each particle along a path as it ages
    MOTE_FIELD_FLOW_MAP,    // a wind from an image's red and green
    MOTE_FIELD_POINTER,     // repels, attracts and drags near the pointer
    MOTE_FIELD_FLOCK,       // particles keep apart, keep together and fly the same way
    MOTE_FIELD_LIQUID,      // they keep their volume, and flow
    MOTE_FIELD_COLLIDE,     // they are grains, which pile up
    MOTE_FIELD_FOAM,        // they float on their effect's liquid, and are carried by it
    MOTE_FIELD_CUSTOM       // s times your own
} mote_field_type;

// The names of the types, in order, as a parameter's choices.
#define MOTE_FIELD_TYPES                                                                           \
    "uniform|drag|wind|radial|vortex|turbulence|target|speed_limit|orbit|follow_path|flow_map|"    \
    "pointer|flock|liquid|collide|foam|custom"

typedef enum mote_volume {
    MOTE_VOLUME_NONE,
    MOTE_VOLUME_SPHERE,
    MOTE_VOLUME_BOX
} mote_volume;

// Some particles, as columns of x, y and z.
typedef struct mote_field_block {
    size_t count;
    double time;
    const float *position[3];
    const float *velocity[3];
    double *acceleration[3]; // add to these: they hold gravity and the earlier fields
} mote_field_block;

// A pure function: it writes all of `out`, and uses no clock or shared randomness. `time` is the
// simulation's, in seconds, before the step. A step calls it more than once for a particle, at
// points along its way, and several threads may call it at once.
typedef void (*mote_field_sampler)(const double position[3], const double velocity[3], double time,
                                   double out[3], void *user);

// Adds to each particle exactly the bits that the sampler gives.
typedef void (*mote_field_block_sampler)(const mote_field_block *block, void *user);

// Start from one of the functions below. A type's table lists the members that it uses.
typedef struct mote_field {
    size_t struct_size;
    mote_field_type type;
    float strength;
    mote_vec3 acceleration, velocity, center, axis;
    float min_distance;
    float frequency;  // of turbulence, in cells a unit
    uint32_t octaves; // each twice as fine and half as strong
    mote_vec3 scroll; // how fast its pattern moves
    uint32_t seed;
    mote_source source; // for the types that follow one

    // Any field can be kept to a volume. It is whole inside, and eases to 0 at `falloff` outside.
    mote_volume volume;
    mote_vec3 volume_center;
    float volume_radius;
    mote_vec3 volume_size;
    float falloff;

    // And to a time, in seconds of its emitter's clock. It grows through `fade` from `start`, and
    // dies away through `fade` once `duration` has passed, unless that is 0.
    float start, duration, fade;

    uint32_t others[12]; // private: parameters with no member here, for mote_field_set

    // A custom field needs `sample`, which is for the CPU alone, or `wgsl`, which declares
    //   fn NAME(position: vec3f, velocity: vec3f, time: f32) -> vec3f
    // and is read only while the emitter is made. Names that start with "emitter_" are Mote's.
    char name[64];
    mote_field_sampler sample;
    mote_field_block_sampler sample_all; // optional, for speed
    void *user;
    mote_parts wgsl;
} mote_field;

// NULL, with an error, if that is not a type.
MOTE_API const mote_param_table *mote_field_table(mote_field_type type);

MOTE_INLINE mote_field mote_field_defaults(mote_field_type type) {
    mote_field field;
    mote_params_init(mote_field_table(mote_field_table(type) ? type : MOTE_FIELD_UNIFORM), &field,
                     sizeof field);
    field.type = type;
    return field;
}

// Sets any of its parameters by name.
MOTE_INLINE mote_status mote_field_set(mote_field *field, const char *name, mote_value value) {
    const mote_param_table *table = mote_field_table(field ? field->type : MOTE_FIELD_UNIFORM);
    return table ? mote_params_set(table, field, name, value) : MOTE_ERROR_ARGUMENT;
}

MOTE_INLINE mote_field mote_field_uniform(mote_vec3 acceleration) {
    mote_field field = mote_field_defaults(MOTE_FIELD_UNIFORM);
    field.acceleration = acceleration;
    return field;
}

MOTE_INLINE mote_field mote_field_drag(float strength) {
    mote_field field = mote_field_defaults(MOTE_FIELD_DRAG);
    field.strength = strength;
    return field;
}

MOTE_INLINE mote_field mote_field_wind(mote_vec3 velocity, float strength) {
    mote_field field = mote_field_defaults(MOTE_FIELD_WIND);
    field.velocity = velocity;
    field.strength = strength;
    return field;
}

MOTE_INLINE mote_field mote_field_radial(mote_vec3 center, float strength) {
    mote_field field = mote_field_defaults(MOTE_FIELD_RADIAL);
    field.center = center;
    field.strength = strength;
    return field;
}

MOTE_INLINE mote_field mote_field_vortex(mote_vec3 center, mote_vec3 axis, float strength) {
    mote_field field = mote_field_defaults(MOTE_FIELD_VORTEX);
    field.center = center;
    field.axis = axis;
    field.strength = strength;
    return field;
}

MOTE_INLINE mote_field mote_field_turbulence(float frequency, float strength) {
    mote_field field = mote_field_defaults(MOTE_FIELD_TURBULENCE);
    field.frequency = frequency;
    field.strength = strength;
    return field;
}

MOTE_INLINE mote_field mote_field_target(mote_source source) {
    mote_field field = mote_field_defaults(MOTE_FIELD_TARGET);
    field.source = source;
    return field;
}

// A custom field with that name, cut to 63 bytes. Give it `sample`, `wgsl` or both.
MOTE_INLINE mote_field mote_field_custom(const char *name) {
    mote_field field = mote_field_defaults(MOTE_FIELD_CUSTOM);
    for (size_t i = 0; name && name[i] && i + 1 < sizeof field.name; i++) {
        field.name[i] = name[i];
    }
    return field;
}

// Any field's acceleration, with its strength and volume: at one point, or added to a block.
// Those in which particles feel each other have none by themselves, and are refused.
// The built-in fields work in float32. Both calls check the field first, so prefer big blocks.
MOTE_API mote_status mote_field_sample(const mote_field *field, const double position[3],
                                       const double velocity[3], double time, double out[3]);
MOTE_API mote_status mote_field_sample_all(const mote_field *field, const mote_field_block *block);

// Tries a field at a few hundred points, and says how it breaks the contract above, if it does.
MOTE_API mote_status mote_field_check(const mote_field *field);

typedef enum mote_collider_shape {
    MOTE_COLLIDER_PLANE,
    MOTE_COLLIDER_SPHERE,
    MOTE_COLLIDER_BOX,
    MOTE_COLLIDER_CAPSULE
} mote_collider_shape;

// A solid that particles cannot pass at any speed. See docs/colliders.md.
typedef struct mote_collider {
    size_t struct_size;
    mote_collider_shape shape;
    mote_vec3 center; // for a plane, any point on it
    mote_vec3 normal; // of a plane, pointing out of the solid
    float radius;     // of a sphere or a capsule
    mote_vec3 size;   // of a box, along its axes
    bool inside;      // the solid is all the rest, so that particles are kept in
    float bounce;     // the part of the speed into the surface that comes back
    float friction;   // the part of the speed along it that an impact takes, or 1/60 s of sliding
    bool kill;
    mote_vec3 orientation; // of a box or a capsule: turns about x, then y, then z
    float height;          // of a capsule, along its y, from tip to tip
} mote_collider;

#define MOTE_WORLD_MAX_COLLIDERS 262144
#define MOTE_WORLD_MAX_MOVING_COLLIDERS 1024 // between two steps

MOTE_API const mote_param_table *mote_collider_table(void);

// The ground: the plane y = 0.
MOTE_INLINE mote_collider mote_collider_defaults(void) {
    mote_collider collider;
    mote_params_init(mote_collider_table(), &collider, sizeof collider);
    return collider;
}

#endif
