// Targets: what a render pass draws into. A texture or a window's surface, with depth and
// multisampling if asked for.
#ifndef MOTE_TARGET_H
#define MOTE_TARGET_H

#include <mote/texture.h>

typedef struct mote_target {
    mote_id id;
} mote_target;

typedef struct mote_target_desc {
    size_t struct_size;
    const char *name;
    uint32_t width, height; // in device pixels
    mote_format format;     // default RGBA8; a depth format makes a target with no colour
    float pixel_ratio;      // device pixels in a logical one, by which modules scale; default 1
    bool depth;             // add a depth buffer (DEPTH32_FLOAT)
    uint32_t samples;       // 1 (the default), or 4 for MSAA
    bool storage;           // shaders may bind its texture as a storage texture
    bool tone_mapped;       // a later pass gives light its alpha, as mote/post.h does
    // Or draw into one layer and level of a texture that you own, which gives the size and format.
    mote_texture texture;
    uint32_t layer, level;
    mote_texture resolve; // where a multisampled `texture` is resolved to, at that layer and level
    mote_format depth_format; // add a depth buffer of this format
    // It has no textures, so making and resizing it cost nothing. It stands for what a host draws
    // into (mote/wgpu.h): for a lent pass, for preparing particles, and for compiling ahead.
    bool describes_only;
} mote_target_desc;
#define MOTE_TARGET(...) MOTE_DESC(mote_target_desc, __VA_ARGS__)

MOTE_API mote_target mote_target_create(mote_renderer gpu, const mote_target_desc *desc);

typedef struct mote_surface_desc {
    size_t struct_size;
    mote_platform platform;
    void *display, *window;
    uint64_t number;
    bool no_vsync;
    bool transparent; // let what is behind show through; an error where the window cannot
} mote_surface_desc;
#define MOTE_SURFACE(...) MOTE_DESC(mote_surface_desc, __VA_ARGS__)

// A target that shows in a window or a canvas, which must outlive it. The system picks the format.
// A frame that draws to it presents it. Its passes are skipped while the system has no image to
// give. mote/window.h makes one for you.
MOTE_API mote_target mote_target_create_surface(mote_renderer gpu, const mote_surface_desc *surface,
                                                const mote_target_desc *desc);

MOTE_API void mote_target_destroy(mote_target target);

// Discards the contents, unless the size is the same. Shaders that sample the target follow it.
// While the width or height is 0, passes that draw to it are skipped. On failure the old size
// stays. Not while a pass draws to it.
MOTE_API mote_status mote_target_resize(mote_target target, uint32_t width, uint32_t height);

// From 1/16 to 64.
MOTE_API mote_status mote_target_set_pixel_ratio(mote_target target, float pixel_ratio);

typedef struct mote_target_info {
    uint32_t width, height, samples;
    float pixel_ratio;
    mote_format format;       // NONE if it has only depth
    mote_format depth_format; // NONE if it has no depth
    bool tone_mapped;
} mote_target_info;

// Owned by the target; NULL on failure.
MOTE_API const mote_target_info *mote_target_get_info(mote_target target);

// Its colour (resolved, with MSAA) and its depth buffer, to sample or read. The handles stay the
// same through a resize. A surface has no colour texture.
MOTE_API mote_texture mote_target_texture(mote_target target);
MOTE_API mote_texture mote_target_depth_texture(mote_target target);

// As mote_texture_read and mote_texture_read_wait, for all its pixels.
MOTE_API mote_readback mote_target_read(mote_target target);
MOTE_API mote_status mote_target_read_wait(mote_target target, void *pixels, size_t size);

#endif
