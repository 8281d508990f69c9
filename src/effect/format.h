// The format of effects: reading it from trees, and writing it to them.
#ifndef MT_EFFECT_FORMAT_H
#define MT_EFFECT_FORMAT_H

#include "effect/document.h"

#include <mote/sketch.h>

// The path of the file that `value` names; NULL on failure. The first is the caller's to free, and
// the second lasts as long as the effect.
char *mt_effect_path(const mt_effect *effect, const mote_tree_value *value,
                     const mote_allocator *allocator);
const char *mt_effect_keep_path(mt_effect *effect, const mote_tree_value *value);

// The keys of one map: the table's parameters whose names start with `prefix`, and `others`, which
// are the caller's.
typedef struct mt_section {
    const mote_param_table *table; // may be NULL
    const char *prefix;            // may be NULL
    const char *others;            // "fields|colliders"; may be NULL
} mt_section;

// The key that a parameter has in that section, or NULL if it is not in it.
const char *mt_section_key(const mt_section *section, const char *name);

// Reading. A NULL value is one that was left out, and passes every check.

// Fail with the effect's path and the value's place before the message, or before the last error.
mote_status mt_effect_refuse(const mt_effect *effect, const mote_tree_value *value,
                             const char *format, ...) MOTE_PRINTF(3);
mote_status mt_effect_locate(const mt_effect *effect, const mote_tree_value *value,
                             mote_status status);

mote_status mt_effect_expect(const mt_effect *effect, const mote_tree_value *value,
                             mote_tree_type type);
mote_status mt_effect_expect_list(const mt_effect *effect, const mote_tree_value *value,
                                  size_t most);
mote_status mt_effect_require(const mt_effect *effect, const mote_tree_value *map, const char *key);

bool mt_is_angle(const mote_param *param);

// Adds the numbers of a value, and of all lists in it, to `numbers`. A colour counts as four.
// They are for `param`, which may be NULL.
mote_status mt_effect_read_numbers(const mt_effect *effect, const mote_param *param,
                                   const mote_tree_value *value, double *numbers, size_t capacity,
                                   size_t *count);
mote_status mt_effect_read_value(mt_effect *effect, const mote_tree_value *value,
                                 const mote_param_table *table, void *values, const char *name);
mote_status mt_effect_read_map(mt_effect *effect, const mote_tree_value *map,
                               const mt_section *section, void *values);
mote_status mt_effect_read_wgsl(mt_effect *effect, const mote_tree_value *value, mote_parts *parts);

// These add parts. `root` and a `map` may be NULL, for the defaults.
mote_status mt_effect_read_stage(mt_effect *effect, const mote_tree_value *root);
mote_status mt_effect_add_camera(mt_effect *effect, const char *prefix, const mote_tree_value *map,
                                 uint32_t *row);
mote_status mt_effect_add_post(mt_effect *effect, const char *prefix, const mote_tree_value *map,
                               uint32_t *row);
mote_status mt_effect_read_emitters(mt_effect *effect, const mote_tree_value *list);

// The stage and all layers: from "layers", or from a scene or passes at the top.
mote_status mt_effect_read_layers(mt_effect *effect, const mote_tree_value *root);
mote_status mt_effect_read_only_layer(mt_effect *effect, const mote_tree_value *root);

// Those keys of a map that the table of that row has. It leaves the others alone.
mote_status mt_effect_read_keys(mt_effect *effect, const mote_tree_value *map, uint32_t row);

// Makes a sketch, which is the caller's to destroy even after a failure.
mote_status mt_effect_read_passes(mt_effect *effect, const mote_tree_value *passes,
                                  mote_id *sketch);

// "params" and "post", into the effect's values.
mote_status mt_effect_read_params(mt_effect *effect, const mote_tree_value *root);

// Whether an item of "wgsl" names a file, and not a library entry or code.
bool mt_names_wgsl_file(const mote_tree_value *item);

const mote_param_table *mt_pass_table(void);

// The tree of an effect from C, with its parts and their WGSL, but none of their parameters.
mote_tree mt_effect_outline(const mt_effect *effect);

// Holds any parameter as text.
#define MT_PARAM_TEXT_SIZE 32768

// Writes a parameter of `values`. `old` is what `effect` had in its place; both may be NULL.
mote_status mt_write_param(mote_tree tree, const char *key, const mote_param_place *place,
                           const void *values, const mt_effect *effect, const mote_tree_value *old);

#endif
