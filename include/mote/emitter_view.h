// Draws one emitter's particles, whether they live on the CPU or the GPU.
#ifndef MOTE_EMITTER_VIEW_H
#define MOTE_EMITTER_VIEW_H

#include <mote/camera.h>
#include <mote/emitter.h>
#include <mote/frame.h>

typedef struct mote_emitter_view {
    mote_id id;
} mote_emitter_view;

typedef enum mote_look_blend {
    MOTE_LOOK_ADD,
    MOTE_LOOK_ALPHA // sorted far to near; at equal depths, the greater id is on top
} mote_look_blend;

// How particles are drawn. The picture is the same; docs/drawing.md has the rule and the limits.
typedef enum mote_look_method {
    MOTE_LOOK_AUTO,  // in compute where they are many and small; otherwise as quads
    MOTE_LOOK_QUADS, // always as triangles
    MOTE_LOOK_SPLAT  // small ones in compute, however few
} mote_look_method;

// Start from mote_look_defaults(). All but `blend`, `method` and `surface` can change while
// running.
typedef struct mote_look {
    size_t struct_size;
    mote_look_blend blend;
    mote_look_method method;
    float brightness;   // multiplies the colour, and may pass 1
    float opacity;      // multiplies each particle's alpha: from 0 to 1
    float size;         // of each billboard, times its particle's; 0 draws none
    float softness;     // the part of the radius of a dot or ribbon over which it fades
    float stretch;      // each billboard reaches back over this many seconds of its motion
    float ribbon_width; // at the head, times the particle's size, if it has a trail; 0 draws none
    float soft_depth;   // particles fade over this distance in front of the host's depth

    // With no image, a billboard is a round dot; with one, it is as wide, and has a frame's shape.
    // The view borrows it.
    mote_texture image; // 2D, or a 2D array
    uint32_t layer;
    mote_rect uv;       // the part to use, from the top left, in 0 to 1
    mote_rect kept;     // if the image was cropped, where in a frame its texels lie, likewise
    bool premultiplied; // its colours are already multiplied by its alpha
    uint32_t frames[2]; // that part is a flipbook of these columns and rows
    float frame_rate;   // frames a second, looping; 0 plays them once through each life
    bool random_frame;  // each particle keeps one frame; or, with a frame rate, starts from it
    bool blend_frames;  // each frame fades into the next
    // Ribbons show the image too, with its right edge toward the particle.
    bool textured_ribbons;
    float ribbon_repeat; // seconds of a trail for each copy, up to 64 of them; 0 stretches one

    // Large particles are drawn at half the width and height, and enlarged: for thick, soft smoke.
    bool half_resolution;

    // The particles merge into the surface of a liquid, or if `planar` into metaballs. Of the
    // above, only `brightness`, `opacity` and `size` then apply.
    bool surface;
    float clarity;    // the thickness, in units, through which white takes the particles' colour
    float refraction; // its index: 1 bends and mirrors nothing, and water's is 1.33
} mote_look;

MOTE_API const mote_param_table *mote_look_table(void);

MOTE_INLINE mote_look mote_look_defaults(void) {
    mote_look look;
    mote_params_init(mote_look_table(), &look, sizeof look);
    return look;
}

// The view borrows the emitter; a child needs a view of its own. `look` may be NULL.
// Quads take 4 bytes a particle and sorting 12 more, besides a copy of an emitter on the CPU.
// Drawing in compute takes 16 bytes a pixel, and for all but round dots up to about 280 MB more.
MOTE_API mote_emitter_view mote_emitter_view_create(mote_renderer gpu, mote_emitter emitter,
                                                    const mote_look *look);
MOTE_API void mote_emitter_view_destroy(mote_emitter_view view);

MOTE_API mote_status mote_emitter_view_set_look(mote_emitter_view view, const mote_look *look);

#define MOTE_MAX_VIEWS 16 // cameras that a world is prepared for at once

// What a frame is drawn with.
typedef struct mote_shot {
    size_t struct_size;
    mote_target target;                 // for its size and format
    const mote_camera_matrices *camera; // NULL for the default camera, or the particle system's
    // Particles are tested against the depth buffer of the pass, and never write it. Give that
    // buffer here too (with `read_only_depth`) for soft edges.
    mote_texture depth;
    // Draws them this many seconds on. For smooth motion between fixed steps, keep the emitter one
    // step ahead of the stepper, and give its `ahead` minus its `step`.
    float time_offset;
    bool linear_light; // the target holds linear light, as one in an sRGB format always does
    uint32_t view;     // for a world with several cameras: which of them this is, from 0
    // Depth of field: the width of the lens, where 0 keeps all sharp, and the distance that is in
    // focus, both in units. With no `camera`, the default is the particle system's.
    float aperture, focus;
    // These two let many small particles be drawn in compute, which is faster.
    mote_rect viewport;  // that the draw will have; default: that of this view's last draw
    bool depth_is_ready; // for a world: `depth` is drawn, and submitted, before this prepare runs
    // For a `surface` to refract: a copy of what the target holds before the particles are drawn,
    // at any size. Without it, a surface is only blended.
    mote_texture behind;
} mote_shot;
#define MOTE_SHOT(...) MOTE_DESC(mote_shot, __VA_ARGS__)

// Compiles ahead the pipelines for such a pass; `depth` says whether shots will give one.
MOTE_API mote_status mote_emitter_view_compile(mote_emitter_view view,
                                               const mote_render_pass_desc *pass, bool depth);

// Once a frame, after its steps: uploads, lists, sorts or splats the particles.
MOTE_API mote_status mote_emitter_view_prepare(mote_emitter_view view, mote_compute_pass pass,
                                               const mote_shot *shot);

// Draws what was last prepared.
MOTE_API mote_status mote_emitter_view_draw(mote_emitter_view view, mote_render_pass pass);

#endif
