// Textures, and the targets made of them.
#ifndef MT_RENDER_TEXTURE_H
#define MT_RENDER_TEXTURE_H

#include "render/renderer.h"

typedef struct mt_texture {
    mt_child base;
    mote_texture_info info; // a target's may be empty; the object then has one texel
    mt_object object;
    uint32_t usage;
    bool of_target, lent;
} mt_texture;

typedef struct mt_target {
    mt_child base;
    mote_target_info info;
    mote_texture color, multisampled, depth; // those it has
    mt_object surface;
    bool on_texture; // `color`, or else `depth`, is the user's
    bool describes_only;
    uint32_t layer, level;
} mt_target;

extern const mote_kind mt_texture_kind, mt_target_kind;

// Checks the size, and makes the GPU object for a descriptor.
mote_status mt_texture_object(mt_renderer *renderer, const char *label, const mt_texture_desc *desc,
                              mt_object *out);

// NULL on failure, when `id` may still need destroying.
mt_texture *mt_texture_make(mt_renderer *renderer, mote_id parent, const char *name,
                            const mt_texture_desc *desc, mote_id *id);

// Whether this device can draw into the format.
bool mt_can_draw_into(const mt_renderer *renderer, mote_format format);

// Every use that a format allows.
uint32_t mt_texture_usage(const mt_renderer *renderer, mote_format format, mt_shape shape,
                          uint32_t samples, bool storage);

// Fails unless the texture has that usage, which `purpose` names: "be sampled".
mote_status mt_texture_check_usage(const mt_texture *texture, uint32_t usage, const char *purpose);

// Fails unless the format is one that the device has, and can be stored to if that is asked.
mote_status mt_check_format(const mt_renderer *renderer, mote_format format, bool storage);

// Call it before taking the texture's object to write to: a lent draw may hold that one.
mote_status mt_texture_before_write(mt_texture *texture, bool clears);

// The layers, or slices, that a level has.
uint32_t mt_texture_layers(const mt_texture *texture, uint32_t level);

// The bytes in one layer of a level.
uint64_t mt_texture_layer_bytes(const mt_texture *texture, uint32_t level);

#endif
