// A view of an emitter, and what its shaders are told.
#ifndef MT_EMITTER_VIEW_H
#define MT_EMITTER_VIEW_H

#include "particles/gpu/gpu.h"

#include <mote/emitter_view.h>
#include <mote/splat.h>

// These three are laid out as in appearance.wgsl.

typedef struct mt_packed_shot {
    float to_view[16], projection[16];
    float pixels[2], time_offset, scale;
    uint32_t count, trail_head;
    float trail_since, trail_gap;
    float viewport_height, unused[3];
} mt_packed_shot;

typedef struct mt_packed_look {
    mote_interval size, rotation, spin;
    uint32_t size_stop_count, color_stop_count;
    mote_rect uv, kept;
    uint32_t frames[2];
    float frame_rate;
    uint32_t random_frame;
    float brightness, billboard_size, softness, stretch, ribbon_width, soft_depth;
    uint32_t layer, premultiplied, key, trail_points, additive, linear_light;
    float trail_time, roll_speed, tallness;
    uint32_t collides;
} mt_packed_look;

typedef struct mt_packed_stop {
    mote_color color;
    float color_at, size, size_at, unused;
} mt_packed_stop;

typedef struct mt_appearance {
    mt_packed_shot shot;
    mt_packed_look look;
    mt_packed_stop stops[MOTE_EMITTER_MAX_STOPS];
} mt_appearance;

typedef enum mt_image_kind {
    MT_IMAGE_NONE,
    MT_IMAGE_2D,
    MT_IMAGE_ARRAY
} mt_image_kind;

mote_status mt_look_read(mote_look *look, mt_image_kind *image, const mote_look *given);
bool mt_look_can_splat(const mote_look *look);

// The shot has a camera. `count` is of the slots that may be in use.
mt_appearance mt_appearance_of(const mt_emitter *emitter, uint32_t count, const mote_look *look,
                               const mote_shot *shot, const mote_target_info *target);
mote_status mt_appearance_set(mote_shader shader, const mt_appearance *appearance);

// Give a shader the particles, and a texture. One that is refused does not fail a later frame too.
mote_status mt_set_particles(mote_shader shader, const mt_slots *slots);
mote_status mt_set_texture(mote_shader shader, const char *name, mote_texture texture);

// One of the two parts that say how much of a particle shows in front of the host's depth.
mote_part mt_depth_part(bool depth);

// Dots drawn by the splatter. Its objects are made when first needed.
typedef struct mt_dots {
    mote_renderer gpu;
    mote_owner owner;
    mote_splatter splatter;
    mote_shader shaders[2]; // without the host's depth, and with it
} mt_dots;

// Whether this frame's dots should be splatted; and whether any frame's might be.
bool mt_dots_are_chosen(const mt_dots *dots, const mt_emitter *emitter, const mote_look *look,
                        const mote_shot *shot, const mt_appearance *appearance);
bool mt_dots_are_possible(const mt_dots *dots, const mt_emitter *emitter, const mote_look *look,
                          mote_target target);

mote_status mt_dots_compile(mt_dots *dots, const mote_render_pass_desc *pass, bool depth);
mote_status mt_dots_record(mt_dots *dots, mote_compute_pass pass, const mt_emitter *emitter,
                           const mt_slots *slots, const mote_shot *shot,
                           const mt_appearance *appearance);

// The slots in use, listed for drawing.
typedef struct mt_order {
    mote_renderer gpu;
    mote_owner owner;
    mote_shader shader;
    mote_buffer slots, keys, draws;
    uint32_t room;
    bool sorted, packed;
} mt_order;

#define MT_RIBBON_DRAW_OFFSET 16

mote_status mt_order_create(mt_order *order, mote_renderer gpu, mote_owner owner,
                            const mt_emitter *emitter, const mt_slots *slots, bool sorted);
mote_status mt_order_compile(const mt_order *order);
mote_status mt_order_record(mt_order *order, mote_compute_pass pass, const mt_slots *slots,
                            const mt_appearance *appearance);

// The particles of an emitter on the CPU, in the layout that the GPU's have: the living, and then
// the dead whose trails drain.
typedef struct mt_mirror {
    mt_slots slots;
    struct mt_staging *staging; // from the renderer's allocator
    uint64_t version;
} mt_mirror;

mote_status mt_mirror_create(mt_mirror *mirror, mote_renderer gpu, mote_owner owner,
                             const mt_emitter *emitter);
mote_status mt_mirror_update(mt_mirror *mirror, mote_renderer gpu, mote_owner owner,
                             const mt_emitter *emitter);
uint32_t mt_mirror_count(const mt_emitter *emitter);

#endif
