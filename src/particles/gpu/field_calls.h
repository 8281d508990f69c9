// Writes the WGSL with which a kernel calls its fields.
#ifndef MT_PARTICLES_FIELD_CALLS_H
#define MT_PARTICLES_FIELD_CALLS_H

#include "particles/model/recipe.h"

// The most parts that the built-in fields of a kernel bring.
#define MT_MOST_FIELD_PARTS (MOTE_FIELD_CUSTOM + 1)

typedef struct mt_field_calls {
    mote_part parts[MT_MOST_FIELD_PARTS];
    size_t part_count;
    char text[512 * (MOTE_EMITTER_MAX_FIELDS + 2)];
    size_t length;
} mt_field_calls;

// Declares emitter_fields, emitter_paint and the constants that say what they have. Of the custom
// fields, it calls only those before the index `called`.
void mt_write_field_calls(const mt_recipe *recipe, uint32_t called, mt_field_calls *out);

// A built-in field's file, and its emitter_own_NAME.
mote_part mt_field_part(mote_field_type type);

#endif
