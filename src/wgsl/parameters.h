// The parameters that a module's bindings make, as the comments beside them describe them:
//
//     @group(1) @binding(0) var<uniform> pull: f32; // How hard. @default 4 @range 0 20
//
// All that is made here lasts as long as the module. A wrong comment fails by line and column.
#ifndef MT_WGSL_PARAMETERS_H
#define MT_WGSL_PARAMETERS_H

#include "wgsl/module.h"

#include <mote/params.h>

#define MT_WGSL_MAX_PARAMS 4096

typedef struct mt_wgsl_param {
    mote_param param;    // named by its path, and live; the offset is left to the caller
    mt_wgsl_place place; // with no type, it is an override, or the file of a texture
    bool annotated;      // its comment has more than words
} mt_wgsl_param;

typedef mote_status mt_wgsl_param_visitor(const mt_wgsl_param *param, void *user);

// One for each value of a buffer; one for a texture_2d<f32>, a FILE of `path_size` bytes; and none
// for any other binding.
mote_status mt_wgsl_visit_params(mt_wgsl *module, uint32_t binding, uint32_t path_size,
                                 mt_wgsl_param_visitor *visit, void *user);

// That of an override, unless it follows another.
mote_status mt_wgsl_visit_override(mt_wgsl *module, uint32_t index, mt_wgsl_param_visitor *visit,
                                   void *user);

// The bytes of a parameter's field.
size_t mt_wgsl_param_size(const mote_param *param);

// What a parameter's field holds, as numbers for its type. They may point into the field.
mote_value mt_wgsl_param_numbers(const mote_param *param, const void *field,
                                 const mote_wgsl_type *type);

// The parameters of the uniforms and textures in one group, and how they are packed.
typedef struct mt_uniforms {
    mote_param_table table;      // it may be another table's GROUP
    const mt_wgsl_place *places; // of each row
    // All the uniforms lie in one block of `size` bytes, each at a multiple of 16.
    const uint32_t *starts; // for each of the module's bindings
    uint32_t size;
    const void *defaults; // that block
} mt_uniforms;

mote_status mt_wgsl_uniforms(mt_wgsl *module, uint32_t group, uint32_t path_size, mt_uniforms *out);

// Writes the table's struct into a block. Fails if a list holds a number that its type cannot.
mote_status mt_uniforms_pack(const mt_uniforms *uniforms, const void *values, void *block);

#endif
