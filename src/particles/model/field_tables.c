// The parameter tables of fields and colliders.
#include "forces.h"
#include "vec3.h"

#include <string.h>

#define FAR 1e9
#define FIELD(member) #member, MOTE_PARAM_FLOAT, offsetof(mote_field, member)
#define COLLIDER(member, type) #member, MOTE_PARAM_##type, offsetof(mote_collider, member)

// Every table ends with these.
#define VOLUME_PARAMS                                                                               \
    {"volume",                                                                                      \
     MOTE_PARAM_CHOICE,                                                                             \
     offsetof(mote_field, volume),                                                                  \
     "none",                                                                                        \
     .help = "The shape that the field is kept to",                                                 \
     .live = true,                                                                                  \
     .choices = "none|sphere|box"},                                                                 \
        {FIELD(volume_center), .help = "The middle of that shape", .live = true, .width = 3},       \
        {FIELD(volume_radius), "1", 0, FAR, .help = "The radius of the sphere", .live = true},      \
        {FIELD(volume_size), "2", 0, FAR, .help = "The size of the box", .live = true, .width = 3}, \
        {FIELD(falloff), "0", 0, FAR, .help = "How far outside it the field eases to nothing",      \
         .live = true},

static const mote_param uniform_params[] = {
    {FIELD(acceleration), "0,-9.81,0", .unit = "units/s²", .help = "The same everywhere",
     .live = true, .width = 3},
    {FIELD(strength), "1", .help = "Multiplies the acceleration", .live = true},
    VOLUME_PARAMS};

static const mote_param drag_params[] = {
    {FIELD(strength), "1", 0, FAR, "1/s", "How quickly particles slow down", true}, VOLUME_PARAMS};

static const mote_param wind_params[] = {
    {FIELD(velocity), "1,0,0", .unit = "units/s", .help = "The velocity of the air", .live = true,
     .width = 3},
    {FIELD(strength), "1", 0, FAR, "1/s", "How quickly particles take it up", true},
    VOLUME_PARAMS};

static const mote_param radial_params[] = {
    {FIELD(center), .help = "The point that pushes or pulls", .live = true, .width = 3},
    {FIELD(strength), "-1", .help = "The push one unit away; negative attracts", .live = true},
    {FIELD(min_distance), "0.1", 0, FAR, .help = "It grows no stronger nearer than this",
     .live = true},
    VOLUME_PARAMS};

static const mote_param vortex_params[] = {
    {FIELD(center), .help = "A point on the axis", .live = true, .width = 3},
    {FIELD(axis), "0,1,0", .help = "What particles turn about", .live = true, .width = 3},
    {FIELD(strength), "1", .help = "The push one unit from the axis", .live = true},
    {FIELD(min_distance), "0.1", 0, FAR, .help = "It grows no stronger nearer the axis than this",
     .live = true},
    VOLUME_PARAMS};

static const mote_param turbulence_params[] = {
    {FIELD(strength), "1", .unit = "units/s²", .help = "The amplitude", .live = true},
    {FIELD(frequency), "1", 0, FAR, "1/unit", "Higher makes smaller eddies", true},
    {"octaves", MOTE_PARAM_UINT, offsetof(mote_field, octaves), "1", 1, 6,
     .help = "Layers of ever finer eddies", .live = true},
    {FIELD(scroll), .unit = "units/s", .help = "How the pattern moves", .live = true, .width = 3},
    {"seed", MOTE_PARAM_UINT, offsetof(mote_field, seed), .help = "Picks the pattern",
     .live = true},
    VOLUME_PARAMS};

static const mote_param custom_params[] = {
    {"name", MOTE_PARAM_TEXT, offsetof(mote_field, name), .help = "Its function's name in WGSL",
     .capacity = sizeof(((mote_field *)0)->name)},
    {FIELD(strength), "1", .help = "Multiplies the acceleration", .live = true},
    VOLUME_PARAMS};

const mote_param_table *mote_field_table(mote_field_type type) {
    static const mote_param_table tables[] = {
        {"uniform field", sizeof(mote_field), uniform_params, MOTE_COUNT_OF(uniform_params)},
        {"drag field", sizeof(mote_field), drag_params, MOTE_COUNT_OF(drag_params)},
        {"wind field", sizeof(mote_field), wind_params, MOTE_COUNT_OF(wind_params)},
        {"radial field", sizeof(mote_field), radial_params, MOTE_COUNT_OF(radial_params)},
        {"vortex field", sizeof(mote_field), vortex_params, MOTE_COUNT_OF(vortex_params)},
        {"turbulence field", sizeof(mote_field), turbulence_params,
         MOTE_COUNT_OF(turbulence_params)},
        {"custom field", sizeof(mote_field), custom_params, MOTE_COUNT_OF(custom_params)},
    };
    if ((size_t)type >= MOTE_COUNT_OF(tables)) {
        mote_fail(MOTE_ERROR_ARGUMENT, "A field's 'type' is %d; expected one of %s.", (int)type,
                  MOTE_FIELD_TYPES);
        return NULL;
    }
    return &tables[type];
}

mote_status mt_field_read(mote_field *field, const mote_field *given) {
    if (!given) {
        mote_fail(MOTE_ERROR_ARGUMENT, "The field is NULL.");
        return MOTE_ERROR_ARGUMENT;
    }
    const mote_param_table *table = mote_field_table(given->type);
    if (!table) {
        return MOTE_ERROR_ARGUMENT;
    }
    MOTE_TRY(mote_params_read(table, field, given));
    if (field->type == MOTE_FIELD_VORTEX && vec3_length(field->axis) == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The vortex field's 'axis' is 0,0,0; expected a direction.");
    }
    if (field->type != MOTE_FIELD_CUSTOM) {
        memset(field->name, 0, sizeof field->name);
        memcpy(field->name, table->noun, strcspn(table->noun, " "));
    }
    return MOTE_OK;
}

static const mote_param collider_params[] = {
    {COLLIDER(shape, CHOICE), "plane", .help = "The solid's shape", .live = true,
     .choices = "plane|sphere|box|capsule"},
    {COLLIDER(center, FLOAT), .help = "Its middle, or a point on the plane", .live = true,
     .width = 3},
    {COLLIDER(normal, FLOAT), "0,1,0", .help = "The way that a plane faces", .live = true,
     .width = 3},
    {COLLIDER(radius, FLOAT), "1", 0, FAR, .help = "The radius of a sphere or a capsule",
     .live = true},
    {COLLIDER(size, FLOAT), "2", 0, FAR, .help = "The size of a box", .live = true, .width = 3},
    {COLLIDER(height, FLOAT), "4", 0, FAR, .help = "The length of a capsule, from tip to tip",
     .live = true},
    {COLLIDER(orientation, FLOAT), NULL, -1e6, 1e6, "radians",
     "Turns a box or a capsule about x, then y, then z", true, .width = 3},
    {COLLIDER(inside, BOOL), .help = "Keep particles in, instead of out", .live = true},
    {COLLIDER(bounce, FLOAT), "0.5", 0, 2,
     .help = "The part of the speed into the surface that comes back", .live = true},
    {COLLIDER(friction, FLOAT), "0", 0, 1,
     .help = "The part of the speed along it that an impact, or 1/60 s of sliding, takes",
     .live = true},
    {COLLIDER(kill, BOOL), .help = "Particles die when they touch it", .live = true},
};

const mote_param_table *mote_collider_table(void) {
    static const mote_param_table table = {"collider", sizeof(mote_collider), collider_params,
                                           MOTE_COUNT_OF(collider_params)};
    return &table;
}

mote_status mt_collider_read(mote_collider *collider, const mote_collider *given) {
    MOTE_TRY(mote_params_read(mote_collider_table(), collider, given));
    if (collider->shape == MOTE_COLLIDER_PLANE && vec3_length(collider->normal) == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The collider's 'normal' is 0,0,0; expected a direction.");
    }
    return MOTE_OK;
}
