// The splatter draws very many small, additive dots faster than a rasteriser can: your compute
// shader adds each to its pixels with integer atomics, and one draw turns the sums into colour.
// Sums saturate and never wrap, and do not depend on the order of the dots.
//
// Join mote_splatter_part() before your own WGSL. It uses @group(3), and gives:
//
//   // A dot at `position` (device pixels from the top left), whose centre adds `light`, and whose
//   // coverage is 1 - smoothstep(0.4, 1, distance / radius). `noise` is 32 random bits that stay
//   // with the dot, such as random_mix(id). A radius under 1 is drawn as 1, with less light; one
//   // over 64 is cut to 64.
//   fn splat(position: vec2f, radius: f32, light: vec3f, noise: u32)
//   splat_view.size: vec2f, splat_view.pixel_ratio: f32    // of the sums, and of the target
//
// Where a crowd's dots come in order of place, a workgroup can sum its own in a window of 55 x 36
// pixels first, which takes 8 KiB of its memory. Dots outside go straight to their pixels. The
// workgroup has SPLAT_THREADS (256) threads, and `thread` is the local_invocation_index.
//
//   // All threads call it, in uniform control flow, each with about where one of its dots is. The
//   // window goes where most of them are.
//   fn splat_window_open(thread: u32, position: vec2f)
//   // It always lights one pixel. In a crowd, its sums are exactly those of splat().
//   fn splat_in_window(position: vec2f, radius: f32, light: vec3f, noise: u32)
//   // All threads call it too. It adds the window to the sums; a workgroup has only one window.
//   fn splat_window_close(thread: u32)
//
// Each frame: begin, then bind and dispatch each of your shaders, then draw.
#ifndef MOTE_SPLAT_H
#define MOTE_SPLAT_H

#include <mote/frame.h>

typedef struct mote_splatter {
    mote_id id;
} mote_splatter;

typedef struct mote_splatter_desc {
    size_t struct_size;
    // Dots combine as MOTE_BLEND_SCREEN does, and approach 1 softly. Otherwise they add, as
    // MOTE_BLEND_ADD does, and may pass 1 in a float target.
    bool roll_off;
} mote_splatter_desc;
#define MOTE_SPLATTER(...) MOTE_DESC(mote_splatter_desc, __VA_ARGS__)

// `desc` may be NULL. From the first begin, it takes 16 bytes for each pixel of the sums.
MOTE_API mote_splatter mote_splatter_create(mote_renderer gpu, const mote_splatter_desc *desc);
MOTE_API void mote_splatter_destroy(mote_splatter splatter);

MOTE_API mote_part mote_splatter_part(void);

typedef struct mote_splat_desc {
    size_t struct_size;
    mote_target target; // for its size and pixel ratio
    // About how many dots will come. Where they outnumber the pixels by 2 * radius * radius, with
    // the radius rounded up, they are a crowd: each puts all its light in one pixel under it, which
    // is faster and looks the same.
    uint64_t count;
    // Light is counted in these, rounded up or down at random; default 1/1024. A pixel holds 2^28.
    float unit;
    // Of the sums, in device pixels, up to 65,536; default the target's. To draw into a viewport
    // pixel for pixel, give its size.
    uint32_t width, height;
} mote_splat_desc;
#define MOTE_SPLAT(...) MOTE_DESC(mote_splat_desc, __VA_ARGS__)

// Empties the sums, and gives them their size.
MOTE_API mote_status mote_splatter_begin(mote_splatter splatter, mote_compute_pass pass,
                                         const mote_splat_desc *desc);

// Only updates `splat_view`, for shaders that read it and do not splat.
MOTE_API mote_status mote_splatter_set_view(mote_splatter splatter, const mote_splat_desc *desc);

// Gives a shader the sums and the view. Call it after each begin: it is free unless they changed.
MOTE_API mote_status mote_splatter_bind(mote_splatter splatter, mote_shader shader);

// Blends the sums over what the pass holds, filling its viewport. Where that has another size, or
// starts between pixels, each pixel takes the mean of those under it.
MOTE_API mote_status mote_splatter_draw(mote_splatter splatter, mote_render_pass pass);

// Compiles ahead its own pipelines for such a pass.
MOTE_API mote_status mote_splatter_compile(mote_splatter splatter,
                                           const mote_render_pass_desc *pass);

// Whether splatting is likely to beat quads, for dots of that radius in device pixels. It is false
// for sums that the device cannot hold.
MOTE_API bool mote_splatting_is_faster(mote_renderer gpu, const mote_splat_desc *desc,
                                       float radius);

#endif
