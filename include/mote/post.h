// Post effects over an HDR picture: chromatic aberration, bloom, exposure, tone mapping, vignette
// and grain, in that order and in linear light. The defaults change nothing. A pixel that is NaN
// or has overflowed shows as black or white, and spreads to no other.
//
// Each frame: draw into mote_post_input, then call mote_post_render (or prepare, then draw).
#ifndef MOTE_POST_H
#define MOTE_POST_H

#include <mote/scene.h>

typedef struct mote_post {
    mote_id id;
} mote_post;

typedef enum mote_tone_map {
    MOTE_TONE_MAP_NONE,     // cut off at 1
    MOTE_TONE_MAP_ACES,     // Narkowicz's fit: contrasty
    MOTE_TONE_MAP_REINHARD, // x / (1 + x)
    MOTE_TONE_MAP_FILM      // 1 - exp(-x), and very bright colours burn out to white
} mote_tone_map;

// Start from mote_post_defaults(). `mote params flow` lists the ranges, under post_.
typedef struct mote_post_settings {
    size_t struct_size;
    float bloom;           // the share of the light above the threshold that is added, blurred
    float bloom_threshold; // in linear light
    float bloom_spread;    // each blur twice as wide has this much of the weight of the last
    float aberration;      // logical pixels that red moves out, and blue in, at the corners
    float exposure;
    mote_tone_map tone_map;
    float vignette; // how much of the corners' light is lost
    float grain;
    bool linear_input; // the input holds linear light, not colours encoded for display
} mote_post_settings;

MOTE_API const mote_param_table *mote_post_table(void);

MOTE_INLINE mote_post_settings mote_post_defaults(void) {
    mote_post_settings settings;
    mote_params_init(mote_post_table(), &settings, sizeof settings);
    return settings;
}

// Whether a picture would come out as it went in, so that the work can be saved.
MOTE_API bool mote_post_changes_nothing(const mote_post_settings *settings);

// `settings` may be NULL. It takes 8 bytes for each pixel of the output, and 5 more with bloom.
MOTE_API mote_post mote_post_create(mote_renderer gpu, const mote_post_settings *settings);
MOTE_API void mote_post_destroy(mote_post post);
MOTE_API mote_status mote_post_set_settings(mote_post post, const mote_post_settings *settings);

// The RGBA16_FLOAT target to draw into, fitted to `output`: its size, pixel ratio, depth and MSAA.
// The module owns it. Ask for it in each frame, outside any pass.
MOTE_API mote_target mote_post_input(mote_post post, mote_target output);

// Once the input is drawn. `time`, in seconds, moves the grain.
MOTE_API mote_status mote_post_prepare(mote_post post, mote_compute_pass pass, double time);

// Replaces what the pass holds. Over a transparent part, glow and draws marked `light` (as added
// particles are) get the least alpha that holds their final colour; or none, if the pass's target
// is `tone_mapped`.
MOTE_API mote_status mote_post_draw(mote_post post, mote_render_pass pass);

// The two above, each in a pass of its own.
MOTE_API mote_status mote_post_render(mote_post post, mote_target output, double time);

// Compiles ahead the pipelines for such a pass.
MOTE_API mote_status mote_post_compile(mote_post post, const mote_render_pass_desc *pass);

// Adds post effects to any scene. The wrapper's type is the same scene, with the settings above as
// more parameters: post_bloom and so on. While those change nothing, they cost nothing.
typedef struct mote_post_wrapper {
    mote_id id;
} mote_post_wrapper;

// `type` must outlive the wrapper, and the wrapper its scenes. `allocator` may be NULL.
// A type that has `post_bloom` already is left as it is.
MOTE_API mote_post_wrapper mote_post_wrapper_create(const mote_scene_type *type,
                                                    const mote_allocator *allocator);
MOTE_API void mote_post_wrapper_destroy(mote_post_wrapper wrapper);

// NULL on failure.
MOTE_API const mote_scene_type *mote_post_wrapper_scene_type(mote_post_wrapper wrapper);

#endif
