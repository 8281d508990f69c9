// Shaders: WGSL, with its values set by name. Mote makes the pipelines and bind groups.
//
// A draw keeps the values that were set when it was recorded. A failed set changes nothing, and
// also fails the shader's next draw or dispatch, so one check after several calls finds it.
#ifndef MOTE_SHADER_H
#define MOTE_SHADER_H

#include <mote/buffer.h>
#include <mote/texture.h>
#include <mote/value.h>

typedef struct mote_shader {
    mote_id id;
} mote_shader;

// From one text. With a fragment stage and no vertex stage, a shader covers the target, and the
// fragment may take `@location(0) uv: vec2f`, which runs from 0 at the top left to 1.
MOTE_API mote_shader mote_shader_create(mote_renderer gpu, const char *wgsl);

typedef struct mote_shader_desc {
    size_t struct_size;
    const char *name; // default: the last part's
    mote_parts parts; // joined in order
} mote_shader_desc;
#define MOTE_SHADER(...) MOTE_DESC(mote_shader_desc, __VA_ARGS__)

// From parts. An error gives the part's own name, line and column.
MOTE_API mote_shader mote_shader_create_from(mote_renderer gpu, const mote_shader_desc *desc);

MOTE_API void mote_shader_destroy(mote_shader shader);

// MOTE_PENDING while a browser compiles it, or its reload; then MOTE_OK, or why it failed.
// After a failed reload it gives that error once, and the old code goes on working.
MOTE_API mote_status mote_shader_poll(mote_shader shader);

// Replaces the code, reading files again. Values, textures, samplers, buffers and overrides stay
// wherever the path and the type are unchanged. If the new code fails, the old stays.
MOTE_API mote_status mote_shader_reload(mote_shader shader, mote_parts parts);

// What it declares. It lasts until a reload or destroy; NULL on failure.
MOTE_API const mote_reflection *mote_shader_reflection(mote_shader shader);

// Sets a uniform, a storage value or an override by path, such as "u.lights[2].color". Values
// start as zeros. Numbers are converted to the declared type, and fill it in the order declared:
// matrices by column, with no padding. An array may be given fewer elements than it has.
// Setting a runtime-sized array as a whole also sets its length. Each new combination of
// overrides compiles a pipeline.
MOTE_API mote_status mote_shader_set(mote_shader shader, const char *path, mote_value value);

// Gives the numbers last set at a path (not what the GPU has written since): up to `capacity` in
// `numbers`, and in `count`, which may be NULL, how many there are.
MOTE_API mote_status mote_shader_get(mote_shader shader, const char *path, double *numbers,
                                     size_t capacity, size_t *count);

// A path resolved once, for hot loops. It needs no destroying, and a reload outdates it.
typedef struct mote_slot {
    mote_id shader;
    uint64_t private_data[3];
} mote_slot;

MOTE_API mote_slot mote_shader_slot(mote_shader shader, const char *path);
MOTE_API mote_status mote_slot_set(mote_slot slot, mote_value value);

// Gives a storage variable's runtime-sized array that many elements, all zero.
MOTE_API mote_status mote_shader_set_length(mote_shader shader, const char *name, uint64_t length);

// Binds a buffer that you own to a uniform or storage variable, in place of the shader's own
// value. This is how shaders share data. A zeroed handle brings the shader's own value back.
MOTE_API mote_status mote_shader_set_buffer(mote_shader shader, const char *name,
                                            mote_buffer buffer);

// The same for part of a buffer. `offset` is a multiple of 256.
MOTE_API mote_status mote_shader_set_buffer_range(mote_shader shader, const char *name,
                                                  mote_buffer buffer, uint64_t offset,
                                                  uint64_t size);

// The buffer behind a storage variable, to read back or to give to another shader. The shader
// owns it, unless you bound it. The handle stays the same when the length changes.
MOTE_API mote_buffer mote_shader_buffer(mote_shader shader, const char *name);

// Binds a texture: all its levels (level 0 of a storage texture), or one.
MOTE_API mote_status mote_shader_set_texture(mote_shader shader, const char *name,
                                             mote_texture texture);
MOTE_API mote_status mote_shader_set_texture_level(mote_shader shader, const char *name,
                                                   mote_texture texture, uint32_t level);

typedef struct mote_sampler_desc {
    size_t struct_size;
    mote_filter filter;
    mote_wrap wrap_x, wrap_y, wrap_z;
    uint32_t anisotropy;  // up to 16, with linear filtering
    mote_compare compare; // for a sampler_comparison
} mote_sampler_desc;
#define MOTE_SAMPLER(...) MOTE_DESC(mote_sampler_desc, __VA_ARGS__)

// Until it is set (or after NULL), a sampler NAME_sampler takes its settings from the texture
// NAME; any other is linear and clamped.
MOTE_API mote_status mote_shader_set_sampler(mote_shader shader, const char *name,
                                             const mote_sampler_desc *desc);

#endif
