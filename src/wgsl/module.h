// Joined and parsed WGSL, as the renderer uses it.
#ifndef MT_WGSL_MODULE_H
#define MT_WGSL_MODULE_H

#include <mote/reflect.h>
#include <mote/value.h>

typedef struct mt_wgsl mt_wgsl;

// Loads the parts, joins them in order and parses the result. Nothing points into `parts` after.
mote_status mt_wgsl_parse(mote_parts parts, const mote_allocator *allocator, mt_wgsl **out);
void mt_wgsl_free(mt_wgsl *module);

// The same in two steps. After a failure of either, `*out` still needs freeing.
mote_status mt_wgsl_load(mote_parts parts, const mote_allocator *allocator, mt_wgsl **out);
mote_status mt_wgsl_parse_loaded(mt_wgsl *module);

// In place of the second step: reads its declarations, and leaves their names unresolved.
mote_status mt_wgsl_read_loaded(mt_wgsl *module);

// These three need only the first step.
size_t mt_wgsl_size(const mt_wgsl *module);
// Whether the two would compile to the same thing.
bool mt_wgsl_same_code(const mt_wgsl *a, const mt_wgsl *b);
// Of two with the same code: whether their errors would name the same places.
bool mt_wgsl_same_parts(const mt_wgsl *a, const mt_wgsl *b);

const mote_reflection *mt_wgsl_reflection(const mt_wgsl *module);

// The text for the GPU's compiler. Terminated.
const char *mt_wgsl_text(const mt_wgsl *module);

// The same with code that zeroes workgroup memory, on the same lines; or NULL if it needs none.
// Only for a text that has compiled. The caller frees it.
mote_status mt_wgsl_zeroing_text(mt_wgsl *module, char **text);

// Fails if it calls a function of the library without its entry. A part may be parsed alone, so
// this is not an error until it is compiled.
mote_status mt_wgsl_check_library_calls(const mt_wgsl *module);

// Type-checks every declaration, and keeps the bodies of functions for src/vm. It also refuses what
// a program may not have: atomics, barriers, workgroup memory, writable storage, f16, and textures
// other than texture_2d<f32>. After a failure the module can only be freed.
mote_status mt_wgsl_check_bodies(mt_wgsl *module);

// Whether it has `enable NAME;`.
bool mt_wgsl_enables(const mt_wgsl *module, const char *name);

// Fails with MOTE_ERROR_SHADER and "PART:LINE:COLUMN: message", given a place in mt_wgsl_text()
// counted from 1. Line 0 means no place.
mote_status mt_wgsl_fail_at(const mt_wgsl *module, uint32_t line, uint32_t column,
                            const char *message);

// A compute entry point's workgroup size. `overrides` has a value for each override, NaN for its
// default.
mote_status mt_wgsl_workgroup_size(const mt_wgsl *module, uint32_t entry, const double *overrides,
                                   uint32_t size[3]);

// Where a path such as "u.lights[2].color" leads.
typedef struct mt_wgsl_place {
    uint32_t binding; // an index into the reflection's bindings
    uint64_t offset;
    const mote_wgsl_type *type; // NULL for a texture or a sampler
} mt_wgsl_place;

// Allocates nothing. A wrong name fails with MOTE_ERROR_NOT_FOUND and lists the right ones.
mote_status mt_wgsl_find(const mt_wgsl *module, const char *path, mt_wgsl_place *place);

// Checks that `value` suits `type`, and gives the number of bytes that packing it covers.
// Numbers fill a type in the order declared, matrices by column, without padding. An array takes
// any whole number of elements up to its length; a runtime-sized one, or a struct that ends in
// one, takes any whole number. Bytes are taken as they are. Numbers must be finite, and whole and
// in range for integers. `path` is for messages.
mote_status mt_wgsl_check(const mote_wgsl_type *type, mote_value value, const char *path,
                          size_t *size);

// Writes a value that mt_wgsl_check accepted. Padding is left as it was.
void mt_wgsl_pack(const mote_wgsl_type *type, mote_value value, void *bytes);

// Reads up to `capacity` numbers from `size` bytes, and returns how many those bytes hold.
size_t mt_wgsl_unpack(const mote_wgsl_type *type, const void *bytes, size_t size, double *numbers,
                      size_t capacity);

#endif
