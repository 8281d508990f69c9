// The parameter tables of fields and colliders.
#include "field_kinds.h"
#include "pointer.h"
#include "vec3.h"

#include <string.h>

#define FAR 1e9
#define FIELD(member) #member, MOTE_PARAM_FLOAT, offsetof(mote_field, member)
#define COLLIDER(member, type) #member, MOTE_PARAM_##type, offsetof(mote_collider, member)

// Every table ends with these.
#define MT_EVERY_FIELD                                                                              \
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
         .live = true},                                                                             \
        {FIELD(start), "0", 0, FAR, "s", "When it begins to act, on its emitter's clock", true},    \
        {FIELD(duration), "0", 0, FAR, "s", "How long until it begins to end; 0 is never", true},   \
        {FIELD(fade), "0", 0, FAR, "s", "How long it takes to begin, and to end", true},

#include "field_rows.h"

static const mote_param custom_params[] = {
    {"name", MOTE_PARAM_TEXT, offsetof(mote_field, name), .help = "Its function's name in WGSL",
     .capacity = sizeof(((mote_field *)0)->name)},
    {FIELD(strength), "1", .help = "Multiplies the acceleration", .live = true},
    MT_EVERY_FIELD};

const mt_field_kind mt_field_kinds[] = {
    [MOTE_FIELD_CUSTOM] = {{"custom field", sizeof(mote_field), custom_params,
                            MOTE_COUNT_OF(custom_params)},
                           (const mt_field_fill[]){{MT_FILL_END}}},
    MT_FIELD_ROWS};

const mote_param_table *mote_field_table(mote_field_type type) {
    if ((size_t)type >= MOTE_COUNT_OF(mt_field_kinds)) {
        mote_fail(MOTE_ERROR_ARGUMENT, "A field's 'type' is %d; expected one of %s.", (int)type,
                  MOTE_FIELD_TYPES);
        return NULL;
    }
    return &mt_field_kinds[type].table;
}

static mote_status check_directions(const mote_field *field) {
    const mt_field_kind *kind = &mt_field_kinds[field->type];
    const mote_param *param = kind->table.params;
    for (const mt_field_fill *fill = kind->fills; fill->kind; fill++) {
        if (fill->kind != MT_FILL_DIRECTION) {
            continue;
        }
        mote_vec3 direction;
        memcpy(&direction, (const char *)field + fill->from, sizeof direction);
        while (param->offset != fill->from) {
            param++;
        }
        if (vec3_length(direction) == 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The %s's '%s' is 0,0,0; expected a direction.",
                             kind->table.noun, param->name);
        }
    }
    return MOTE_OK;
}

void mt_field_mend(mote_field *field) {
    for (const mt_field_fill *fill = mt_field_kinds[field->type].fills; fill->kind; fill++) {
        if (fill->kind == MT_FILL_DIRECTION) {
            mote_vec3 *direction = (mote_vec3 *)((char *)field + fill->from);
            *direction = vec3_or_up(*direction);
        }
    }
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
    MOTE_TRY(check_directions(field));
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

void mt_collider_mend(mote_collider *collider) {
    if (collider->shape == MOTE_COLLIDER_PLANE) {
        collider->normal = vec3_or_up(collider->normal);
    }
}
