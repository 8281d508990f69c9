// A flow field: particles carried by Perlin noise, drawn as soft additive dots. Each takes 8 bytes.
//
// They live in clip space. Each step of 1/60 s, a particle moves `speed` / 60 along its heading,
// 2 pi * gradient2(position * (aspect, 1) * scale), and respawns anywhere with chance 1/240 or on
// leaving the canvas.
//
// A crowd, of at least 2^25 particles and 32 for each pixel (more if `point_size` passes 8 device
// pixels), is kept roughly in order of place, so that it splats faster. Its particles change
// indices, and each takes up to 2 bytes more. A software driver has no crowds.
#ifndef MOTE_FLOW_H
#define MOTE_FLOW_H

#include <mote/checkpoint.h>
#include <mote/frame.h>
#include <mote/params.h>

#define MOTE_FLOW_STEP (1.0 / 60.0)
#define MOTE_FLOW_MAX_COLORS 8

typedef struct mote_flow {
    mote_id id;
} mote_flow;

typedef enum mote_flow_method {
    MOTE_FLOW_AUTO,
    MOTE_FLOW_QUADS,
    MOTE_FLOW_SPLAT
} mote_flow_method;

// Start from mote_flow_defaults(). `mote params flow` lists the ranges.
typedef struct mote_flow_settings {
    size_t struct_size;
    uint32_t count;
    mote_flow_method draw;
    float scale;      // noise cells in half the canvas's height
    float speed;      // clip-space units a second
    float point_size; // across, in logical pixels
    float exposure;   // times the colour; MOTE_AUTO dims the dots as they crowd the target
    float drift;      // noise cells a second along a third axis, so that the field changes
    uint32_t octaves;
    float fade_in;                            // seconds from a respawn to full brightness
    uint32_t palette_count;                   // 0 for its own colours
    mote_color palette[MOTE_FLOW_MAX_COLORS]; // by a particle's heading
} mote_flow_settings;

MOTE_API const mote_param_table *mote_flow_table(void);

MOTE_INLINE mote_flow_settings mote_flow_defaults(void) {
    mote_flow_settings settings;
    mote_params_init(mote_flow_table(), &settings, sizeof settings);
    return settings;
}

// `settings` may be NULL. The particles start scattered from seed 0.
MOTE_API mote_flow mote_flow_create(mote_renderer gpu, const mote_flow_settings *settings);
MOTE_API void mote_flow_destroy(mote_flow flow);

// Changes any setting but `count`.
MOTE_API mote_status mote_flow_set_settings(mote_flow flow, const mote_flow_settings *settings);

// Scatters the particles again, at the next step or prepare.
MOTE_API mote_status mote_flow_seed(mote_flow flow, uint32_t seed);

// Takes the seconds to draw ahead of the last step from the f32 at the start of a buffer that you
// own. A zeroed handle brings back the default, a constant 0.
MOTE_API mote_status mote_flow_set_ahead(mote_flow flow, mote_buffer seconds);

// Runs steps. The target gives the aspect.
MOTE_API mote_status mote_flow_step(mote_flow flow, mote_compute_pass pass, mote_target target,
                                    uint32_t steps);

// Once a frame before drawing. It first runs `steps` more steps, which may be 0. Leave the frame's
// steps to it: the last then shares its trip through memory with the splatter.
MOTE_API mote_status mote_flow_prepare(mote_flow flow, mote_compute_pass pass, mote_target target,
                                       uint32_t steps);

// Draws what was prepared over what the pass holds. Dots combine as MOTE_BLEND_SCREEN does.
// The pass has the size that was prepared for. A viewport scales the whole picture into it.
MOTE_API mote_status mote_flow_draw(mote_flow flow, mote_render_pass pass);

// Compiles ahead the pipelines for such a pass.
MOTE_API mote_status mote_flow_compile(mote_flow flow, const mote_render_pass_desc *pass);

// Saves or restores the particles, in a scene's `keep`. Prepare again before drawing.
MOTE_API mote_status mote_flow_keep(mote_flow flow, mote_checkpoint *checkpoint);

typedef struct mote_flow_particle {
    mote_vec2 position; // in clip space, in steps of 2^-21
    float heading;      // of its next step, in radians from 0 to 2 pi, in 4,096 steps
    float age;          // in seconds, up to 4.25
} mote_flow_particle;

// Reads particles back, and waits for them. Not inside a frame, nor in a browser.
MOTE_API mote_status mote_flow_read_wait(mote_flow flow, uint32_t first, uint32_t count,
                                         mote_flow_particle *particles);

#endif
