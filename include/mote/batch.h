// Batches: quads, shapes and text, painted by layer and then in the order added.
// See docs/sprites.md.
//
// Lengths are in world units, which are logical pixels at zoom 1. The y axis goes down, and angles
// are radians, clockwise. An add that fails adds nothing, and the batch's next draw or end reports
// it, after drawing the rest.
#ifndef MOTE_BATCH_H
#define MOTE_BATCH_H

#include <mote/camera.h>
#include <mote/font.h>
#include <mote/frame.h>
#include <mote/quad_shader.h>

#include <math.h>

// Where a call takes a NULL camera, the world is the target's logical pixels from its top left.
typedef struct mote_camera_2d {
    mote_vec2 position; // the point of the world in the middle of the view
    float zoom;         // above 0
    float rotation;     // of the camera: the world seems to turn the other way
} mote_camera_2d;

// `view` is the target's size, and the screen is measured from its top left, in logical pixels.
MOTE_API mote_vec2 mote_camera_2d_to_screen(const mote_camera_2d *camera, mote_vec2 view,
                                            mote_vec2 world);
MOTE_API mote_vec2 mote_camera_2d_to_world(const mote_camera_2d *camera, mote_vec2 view,
                                           mote_vec2 screen);

// For a shot of particles (mote/emitter_view.h) in the same world, with y down. Their z goes into
// the picture, and is within 1,000 logical pixels of 0.
MOTE_API mote_camera_matrices mote_camera_2d_matrices(const mote_camera_2d *camera, mote_vec2 view);

typedef struct mote_batch {
    mote_id id;
} mote_batch;

typedef struct mote_batch_desc {
    size_t struct_size;
    const char *name;
} mote_batch_desc;
#define MOTE_BATCH(...) MOTE_DESC(mote_batch_desc, __VA_ARGS__)

// It grows as needed, and keeps its memory when emptied. `desc` may be NULL.
MOTE_API mote_batch mote_batch_create(mote_atlas atlas, const mote_batch_desc *desc);
MOTE_API void mote_batch_destroy(mote_batch batch);

// A frame of sprites: begin, add, end. Ending draws all that the batch holds in such a pass, and
// empties it. An error at the end also fails any open frame.
MOTE_API mote_status mote_batch_begin(mote_batch batch, const mote_render_pass_desc *pass,
                                      const mote_camera_2d *camera);
MOTE_API mote_status mote_batch_end(mote_batch batch);

// Or record it into your own pass. It keeps its contents, and uploads them only after a change.
MOTE_API mote_status mote_batch_draw(mote_batch batch, mote_render_pass pass,
                                     const mote_camera_2d *camera);

// The same for the layers from `first` to `last`, both included, so that something else can be
// drawn between two layers. However many ranges are drawn, the batch is uploaded once.
MOTE_API mote_status mote_batch_draw_layers(mote_batch batch, mote_render_pass pass,
                                            const mote_camera_2d *camera, int32_t first,
                                            int32_t last);

MOTE_API mote_status mote_batch_clear(mote_batch batch);

// Compiles ahead for such a pass: a blend mode, with a quad shader or (zeroed) with none.
MOTE_API mote_status mote_batch_compile(mote_batch batch, const mote_render_pass_desc *pass,
                                        mote_blend blend, mote_quad_shader shader);

// Start from mote_quad_at.
typedef struct mote_quad {
    size_t struct_size;
    mote_sprite sprite;
    mote_vec2 position;
    float rotation;
    mote_vec2 scale;
    mote_vec2 anchor; // the point at `position`, about which it turns: 0, 0 is its top left
    mote_color tint;
    mote_vec2 size;      // before scaling; zeros for that of the sprite or the region
    mote_rect region;    // a part of the sprite, in its pixels; zeros for all of it
    bool flip_x, flip_y; // mirror the picture, and leave the quad where it is
    int32_t layer;       // greater is nearer
    mote_blend blend;    // any but MOTE_BLEND_CUSTOM
    mote_quad_shader shader;
    // The shader's per-sprite data, by member name. Members that are left out are zero.
    const mote_attribute *data;
    size_t data_count;
} mote_quad;

// The sprite at its own size, with its anchor at x, y: its middle, unless it was given another.
MOTE_INLINE mote_quad mote_quad_at(mote_sprite sprite, float x, float y) {
    // With any member left out, GCC clears the struct first, which is slower than adding the quad.
    const mote_vec2 anchor = mote_sprite_anchor(sprite);
    const mote_quad quad = {.struct_size = sizeof(mote_quad),
                            .sprite = sprite,
                            .position = {x, y},
                            .rotation = 0,
                            .scale = {1, 1},
                            .anchor = {anchor.x, anchor.y},
                            .tint = {1, 1, 1, 1},
                            .size = {0, 0},
                            .region = {0, 0, 0, 0},
                            .flip_x = false,
                            .flip_y = false,
                            .layer = 0,
                            .blend = MOTE_BLEND_ALPHA,
                            .shader = {0},
                            .data = NULL,
                            .data_count = 0};
    return quad;
}

MOTE_API mote_status mote_batch_add_quad(mote_batch batch, const mote_quad *quad);

// How each of many copies differs from a quad. Any array may be NULL.
typedef struct mote_copies {
    size_t struct_size;
    size_t count;
    const mote_vec2 *positions; // added to the quad's
    const float *rotations;     // likewise
    const float *scales;        // multiplying the quad's
    const mote_color *tints;    // likewise
    const mote_sprite *sprites; // in place of the quad's, anchors too unless its was changed
    size_t stride;              // bytes between items, if they are members of your structs
} mote_copies;
#define MOTE_COPIES(...) MOTE_DESC(mote_copies, __VA_ARGS__)

// The fast way to add many. The numbers in the arrays are not checked.
MOTE_API mote_status mote_batch_add_copies(mote_batch batch, const mote_quad *quad,
                                           const mote_copies *copies);

// An anti-aliased rectangle with round corners, which may be a circle or a line. Start from one of
// the three functions below.
typedef struct mote_shape {
    size_t struct_size;
    mote_vec2 position; // of its middle
    mote_vec2 size;
    mote_color color;
    float rotation;
    float corner_radius; // cut to half the shorter side, which gives a line round ends
    float outline;       // draw only this much, inwards from the edge; 0 fills it
    int32_t layer;
    mote_blend blend;
} mote_shape;

MOTE_INLINE mote_shape mote_shape_rectangle(mote_rect rect, mote_color color) {
    const mote_vec2 middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    return *MOTE_DESC(mote_shape, .position = middle, .size = {rect.width, rect.height},
                      .color = color, .blend = MOTE_BLEND_ALPHA);
}

MOTE_INLINE mote_shape mote_shape_circle(mote_vec2 center, float radius, mote_color color) {
    return *MOTE_DESC(mote_shape, .position = center, .size = {2 * radius, 2 * radius},
                      .color = color, .corner_radius = radius, .blend = MOTE_BLEND_ALPHA);
}

MOTE_INLINE mote_shape mote_shape_line(mote_vec2 from, mote_vec2 to, float width,
                                       mote_color color) {
    const mote_vec2 middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    const mote_vec2 run = {to.x - from.x, to.y - from.y};
    return *MOTE_DESC(mote_shape, .position = middle, .size = {hypotf(run.x, run.y), width},
                      .color = color, .rotation = atan2f(run.y, run.x), .blend = MOTE_BLEND_ALPHA);
}

MOTE_API mote_status mote_batch_add_shape(mote_batch batch, const mote_shape *shape);
MOTE_API mote_status mote_batch_add_label(mote_batch batch, const mote_label *label);

#endif
