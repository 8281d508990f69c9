// Shaders: their code, and what each of its variables holds.
#ifndef MT_RENDER_SHADER_H
#define MT_RENDER_SHADER_H

#include "render/resource/buffer.h"
#include "render/resource/texture.h"
#include "render/shader/source.h"

// What the user bound to a variable, in place of its own value.
typedef struct mt_bound {
    mote_id id; // a buffer or a texture
    bool ranged;
    uint64_t offset, size;
    uint32_t level; // or MOTE_ALL_LEVELS
    bool has_sampler;
    mt_sampler_desc sampler;
} mt_bound;

typedef struct mt_variable {
    const mote_wgsl_binding *binding;
    mt_bound bound;
    struct mt_variable *texture; // of a sampler NAME_sampler

    uint64_t size;  // of its own value
    uint8_t *value; // as last set; a storage value is kept only as far as it has been set
    size_t capacity;
    mote_buffer storage; // made when first needed
    mt_ring ring;        // a uniform's values in this frame
    size_t offset;       // of the newest of them
    bool changed;        // since then
} mt_variable;

typedef struct mt_code {
    mt_source *source;
    mt_wgsl *wgsl; // with this shader's names for the parts
    const mote_reflection *reflection;
    uint32_t serial;
    mt_variable *variables;  // one for each binding
    double *override_values; // NaN until set
} mt_code;

typedef struct mt_shader {
    mt_child base;
    mt_code code;
    mt_code next; // a reload that is still compiling
    // Set with `next`, so that a program that never reloads does not link it.
    mote_status (*settle)(struct mt_shader *shader);
    bool compiled;
} mt_shader;

extern const mote_kind mt_shader_kind;

// Fails if the code did not compile. Code that is still compiling can be used.
mote_status mt_shader_check(mt_shader *shader);

// Moves what was set from the shader's code to `code`, where path and type are the same.
mote_status mt_carry_values(mt_shader *shader, mt_code *code);

// The variable that has exactly that name, if it is of one of the two kinds; otherwise NULL.
// `expected` names those kinds.
mt_variable *mt_variable_named(mt_shader *shader, const char *name, mote_binding_kind kind,
                               mote_binding_kind other_kind, const char *expected);

// The runtime-sized array that a type is or ends in, and its offset; or NULL.
const mote_wgsl_type *mt_open_array(const mote_wgsl_type *type, uint64_t *offset);

// Makes the variable's value hold at least `size` bytes.
mote_status mt_variable_reserve(mt_shader *shader, mt_variable *variable, uint64_t size);

// A storage variable's own buffer, made and filled if it was not yet; NULL on failure.
mt_buffer *mt_variable_storage(mt_shader *shader, mt_variable *variable);

// Fails unless the texture can be bound to the variable.
mote_status mt_check_texture(const mt_variable *variable, const mt_texture *texture);

// The entry point of that stage, by name, or the only one if `name` is NULL. With none of that
// stage and no name, `*entry` is NULL.
mote_status mt_find_entry(const mt_shader *shader, mote_stage stage, const char *name,
                          const mote_wgsl_entry **entry);

// Working out a draw or a dispatch, in this order.

// Lists the bindings that the entry points reach (either may be NULL), and finds their layouts.
mote_status mt_work_begin(mt_work *work, mt_shader *shader, const mote_wgsl_entry *first,
                          const mote_wgsl_entry *second);

// Completes a descriptor with the module, layouts and overrides, and finds its pipeline.
mote_status mt_work_pipeline(mt_work *work, const mt_pipeline_desc *desc, bool ahead);

// Finds the bind groups, and lists what they use.
mote_status mt_work_bind(mt_work *work);

// Adds a use of a whole buffer, for reading.
void mt_work_read(mt_work *work, mt_object buffer, mote_id handle);

// Checks `size` bytes of indirect arguments, and adds their use.
mote_status mt_work_indirect(mt_work *work, mote_buffer buffer, uint64_t offset, uint32_t size,
                             mt_span *span);

// Gives a uniform's value a place in this frame, unless it has one.
mote_status mt_uniform_place(mt_renderer *renderer, mt_variable *variable);

#endif
