// The kinds of field. Each built-in one is the file fields/NAME.wgsl, from which the build makes
// its parameter table (cmake/fields.cmake) and its code for both processors. With the types of
// leg.wgsl, the file has:
//
//   a struct, of f32, u32 and vec3f  its parameters, with the tags of docs/effects.md. `@as` and
//                                    `@from` name an mt_fill_kind
//   fn emitter_field_NAME            its formula, given the air of gravity and the earlier fields
//   fn emitter_field_NAME_pull       optional: the worst that it can do; otherwise it has no bounds
//   fn emitter_field_NAME_color      optional: a particle's colour after a step
//   // traits: ...                   optional: some of the first five flags below
//   // source: ...                   optional: the kinds of source that it takes, and needs
#ifndef MT_PARTICLES_FIELD_KINDS_H
#define MT_PARTICLES_FIELD_KINDS_H

#include "forces.h"
#include "particles/source/source.h"
#include "vec3.h"

#include <string.h>

enum {
    MT_FIELD_COMMON = 1 << 0, // it is in the kernel that small emitters share on the GPU
    MT_FIELD_EVEN = 1 << 1,   // it is the same everywhere, so that any step is exact
    MT_FIELD_PUSHES = 1 << 2, // it gives no damping
    MT_FIELD_LAST = 1 << 3,   // it is added after those that are not
    MT_FIELD_CROWD = 1 << 4,  // in place of a formula, it has the functions of crowd/crowd.h
    MT_FIELD_HAS_PULL = 1 << 5,
    MT_FIELD_HAS_COLOR = 1 << 6,
    MT_FIELD_POINTED = 1 << 7
};

// How a member of a field's struct gets its value.
typedef enum mt_fill_kind {
    MT_FILL_END,
    // From its parameter:
    MT_FILL_COPY,
    MT_FILL_TOGGLE,
    MT_FILL_DIRECTION, // made a unit vector, so it cannot be zeros
    MT_FILL_KEY,       // a random key for that seed
    MT_FILL_SIZE,      // of its source, if that is a picture that fits inside this
    // With no parameter:
    MT_FILL_POINTER, // the member of mt_pointer that has its name
    MT_FILL_SOURCE,  // its source, as sample.wgsl takes it
    MT_FILL_REACH,   // how far that reaches from its middle, at the size that came before
    MT_FILL_IS_IMAGE,
    MT_FILL_PLAN // by the engine's own code for that kind
} mt_fill_kind;

typedef struct mt_field_fill {
    uint8_t kind, word, words;
    uint16_t from; // a byte of mote_field, or of mt_pointer
} mt_field_fill;

typedef struct mt_field_kind {
    mote_param_table table;
    const mt_field_fill *fills;
    uint32_t traits;
    uint32_t sources; // a bit for each mt_source_kind
} mt_field_kind;

extern const mt_field_kind mt_field_kinds[];

static inline bool mt_field_is(uint32_t type, uint32_t traits) {
    return mt_field_kinds[type].traits & traits;
}

static inline bool mt_field_is_timed(const mote_field *field) {
    return field->start > 0 || field->duration > 0 || field->fade > 0;
}

// A pattern that scrolls must be made to come round again in a loop.
static inline bool mt_field_laps(const mote_field *field, double period) {
    return period > 0 && field->type == MOTE_FIELD_TURBULENCE &&
           !vec3_equals(field->scroll, (mote_vec3){0});
}

// With no pools to hold it: fails if the field needs a source, and has none of the right kind.
mote_status mt_field_check_source(const mote_field *field);

// A field at its full strength. `held` is NULL if it has no source.
mt_force mt_whole_force(const mote_field *field, const mt_held_source *held);

// Gives the indices of some fields, in the order in which they are added.
void mt_fields_order(const mote_field *fields, uint32_t count, uint32_t *order);

// For each kind, the struct mt_field_NAME, and mt_own_NAME to read it from a force.
#define MT_FIELD_OWN(name)                                                                         \
    static inline mt_field_##name mt_own_##name(const mt_force *force) {                           \
        mt_field_##name own;                                                                       \
        memcpy(&own, force->own, sizeof own);                                                      \
        return own;                                                                                \
    }

#include "field_structs.h"

#endif
