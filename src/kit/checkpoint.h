// One saved state of a scene, and a visit of its `keep`.
#ifndef MT_KIT_CHECKPOINT_H
#define MT_KIT_CHECKPOINT_H

#include <mote/scene.h>

typedef struct mt_footprint {
    uint64_t bytes, buffer_bytes, texture_bytes;
    uint32_t textures;
} mt_footprint;

static inline uint64_t mt_footprint_total(const mt_footprint *size) {
    return size->bytes + size->buffer_bytes + size->texture_bytes;
}

typedef struct mt_saved {
    double time; // of the frame after which it was taken
    mt_footprint size;
    uint8_t *bytes;
    mote_buffer buffer;
    mote_texture *textures;
} mt_saved;

typedef struct mt_survey {
    mt_footprint size;
    unsigned dependencies;
    bool ignored; // the value that was asked about
} mt_survey;

// `value` points into the scene's values, or is NULL.
mote_status mt_checkpoint_survey(const mote_scene_context *scene, const mote_scene_type *type,
                                 const void *value, mt_survey *survey);

// `saved` comes with its size, from a survey. Free it even if this fails.
mote_status mt_checkpoint_save(const mote_scene_context *scene, const mote_scene_type *type,
                               mt_saved *saved);
mote_status mt_checkpoint_restore(const mote_scene_context *scene, const mote_scene_type *type,
                                  mt_saved *saved);
void mt_checkpoint_free(const mote_allocator *allocator, mt_saved *saved);

#endif
