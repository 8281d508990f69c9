#include "kit/checkpoint.h"

#include "kit/clock.h"
#include "render/resource/texture.h"

typedef enum purpose {
    SURVEYING,
    SAVING,
    RESTORING
} purpose;

struct mote_checkpoint {
    purpose purpose;
    const mote_scene_context *scene;
    mt_saved *saved;
    const void *asked;
    mt_survey found; // so far
    mote_status status;
};

static mote_status refuse_difference(const mote_checkpoint *checkpoint) {
    return mote_fail(MOTE_ERROR_STATE,
                     "The scene '%s' does not keep the same things each time. Its `keep` must "
                     "make the same calls, with the same sizes, when restoring as when saving.",
                     checkpoint->scene->type->name);
}

bool mote_checkpoint_restoring(const mote_checkpoint *checkpoint) {
    return checkpoint && checkpoint->purpose == RESTORING;
}

static mote_status move_bytes(mote_checkpoint *checkpoint, void *bytes, size_t size) {
    const uint64_t start = checkpoint->found.size.bytes;
    checkpoint->found.size.bytes += size;
    if (checkpoint->purpose == SURVEYING || size == 0) {
        return MOTE_OK;
    }
    if (checkpoint->found.size.bytes > checkpoint->saved->size.bytes) {
        return refuse_difference(checkpoint);
    }
    uint8_t *kept = checkpoint->saved->bytes + start;
    const bool saving = checkpoint->purpose == SAVING;
    memcpy(saving ? kept : bytes, saving ? bytes : kept, size);
    return MOTE_OK;
}

// Each thing is led by its size, so that a `keep` which has lost its place writes nothing.
static mote_status agree_on(mote_checkpoint *checkpoint, uint64_t size) {
    uint64_t kept = size;
    MOTE_TRY(move_bytes(checkpoint, &kept, sizeof kept));
    return kept == size ? MOTE_OK : refuse_difference(checkpoint);
}

static mote_status keep_bytes(mote_checkpoint *checkpoint, void *bytes, size_t size) {
    if (!bytes && size > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %zu bytes to keep are at NULL.", size);
    }
    MOTE_TRY(agree_on(checkpoint, size));
    return move_bytes(checkpoint, bytes, size);
}

static mote_status keep_buffer(mote_checkpoint *checkpoint, mote_buffer buffer, uint64_t offset,
                               uint64_t size) {
    MOTE_TRY(agree_on(checkpoint, size));
    const uint64_t start = checkpoint->found.size.buffer_bytes;
    checkpoint->found.size.buffer_bytes += size;
    if (checkpoint->purpose == SURVEYING || size == 0) {
        return MOTE_OK;
    }
    const mt_saved *saved = checkpoint->saved;
    if (checkpoint->found.size.buffer_bytes > saved->size.buffer_bytes) {
        return refuse_difference(checkpoint);
    }
    return checkpoint->purpose == SAVING
               ? mote_buffer_copy(saved->buffer, start, buffer, offset, size)
               : mote_buffer_copy(buffer, offset, saved->buffer, start, size);
}

static mote_status copy_levels(mote_texture to, mote_texture from, const mt_texture *like) {
    for (uint32_t level = 0; level < like->info.levels; level++) {
        MOTE_TRY(mote_texture_copy(to, NULL, from,
                                   MOTE_REGION(.width = mt_level_size(like->info.width, level),
                                               .height = mt_level_size(like->info.height, level),
                                               .layers = mt_texture_layers(like, level),
                                               .level = level)));
    }
    return MOTE_OK;
}

static mote_status keep_texture(mote_checkpoint *checkpoint, mote_texture texture) {
    const mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    if (!found) {
        return mt_failed();
    }
    const mote_texture_info *info = &found->info;
    MOTE_TRY(agree_on(checkpoint, (uint64_t)info->width << 32 | info->height));
    if (info->width == 0 || info->height == 0) {
        return MOTE_OK;
    }
    for (uint32_t level = 0; level < info->levels; level++) {
        checkpoint->found.size.texture_bytes +=
            mt_texture_layer_bytes(found, level) * mt_texture_layers(found, level);
    }
    const uint32_t index = checkpoint->found.size.textures++;
    if (checkpoint->purpose == SURVEYING) {
        return MOTE_OK;
    }
    if (index >= checkpoint->saved->size.textures) {
        return refuse_difference(checkpoint);
    }
    mote_texture *kept = &checkpoint->saved->textures[index];
    if (checkpoint->purpose == RESTORING) {
        return copy_levels(texture, *kept, found);
    }
    *kept = mote_texture_create(checkpoint->scene->gpu,
                                MOTE_TEXTURE(.name = "checkpoint", .width = info->width,
                                             .height = info->height, .layers = info->layers,
                                             .dimension = info->dimension, .format = info->format,
                                             .levels = info->levels));
    return copy_levels(*kept, texture, found);
}

static mote_status check(const mote_checkpoint *checkpoint) {
    return checkpoint ? checkpoint->status
                      : mote_fail(MOTE_ERROR_ARGUMENT, "The checkpoint is NULL.");
}

mote_status mote_checkpoint_bytes(mote_checkpoint *checkpoint, void *bytes, size_t size) {
    MOTE_TRY(check(checkpoint));
    return checkpoint->status = keep_bytes(checkpoint, bytes, size);
}

mote_status mote_checkpoint_buffer(mote_checkpoint *checkpoint, mote_buffer buffer, uint64_t offset,
                                   uint64_t size) {
    MOTE_TRY(check(checkpoint));
    return checkpoint->status = keep_buffer(checkpoint, buffer, offset, size);
}

mote_status mote_checkpoint_texture(mote_checkpoint *checkpoint, mote_texture texture) {
    MOTE_TRY(check(checkpoint));
    return checkpoint->status = keep_texture(checkpoint, texture);
}

mote_status mote_checkpoint_stepper(mote_checkpoint *checkpoint, mote_stepper stepper) {
    MOTE_TRY(check(checkpoint));
    size_t size = 0;
    void *state = mt_stepper_state(stepper, &size);
    return checkpoint->status = state ? keep_bytes(checkpoint, state, size) : mt_failed();
}

void mote_checkpoint_depends(mote_checkpoint *checkpoint, unsigned dependencies) {
    if (checkpoint) {
        checkpoint->found.dependencies |= dependencies;
    }
}

void mote_checkpoint_ignore(mote_checkpoint *checkpoint, const void *values, size_t size) {
    if (checkpoint && checkpoint->asked) {
        checkpoint->found.ignored |= (uintptr_t)checkpoint->asked - (uintptr_t)values < size;
    }
}

static mote_status visit(const mote_scene_type *type, mote_checkpoint *checkpoint) {
    const mote_status status = type->keep(checkpoint->scene, checkpoint);
    MOTE_TRY(checkpoint->status);
    MOTE_TRY(status);
    return !checkpoint->saved || checkpoint->found.size.bytes == checkpoint->saved->size.bytes
               ? MOTE_OK
               : refuse_difference(checkpoint);
}

mote_status mt_checkpoint_survey(const mote_scene_context *scene, const mote_scene_type *type,
                                 const void *value, mt_survey *survey) {
    mote_checkpoint checkpoint = {SURVEYING, scene, .asked = value};
    const mote_status status = visit(type, &checkpoint);
    *survey = checkpoint.found;
    return status;
}

mote_status mt_checkpoint_save(const mote_scene_context *scene, const mote_scene_type *type,
                               mt_saved *saved) {
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    saved->bytes = mote_allocate(allocator, saved->size.bytes + 1, 1);
    saved->textures = mote_allocate(allocator, saved->size.textures + 1, sizeof(mote_texture));
    if (!saved->bytes || !saved->textures) {
        return MOTE_ERROR_MEMORY;
    }
    if (saved->size.buffer_bytes > 0) {
        saved->buffer = mote_buffer_create(
            scene->gpu, MOTE_BUFFER(.name = "checkpoint", .size = saved->size.buffer_bytes));
        MOTE_TRY(mote_check(saved->buffer.id));
    }
    return visit(type, &(mote_checkpoint){SAVING, scene, saved});
}

mote_status mt_checkpoint_restore(const mote_scene_context *scene, const mote_scene_type *type,
                                  mt_saved *saved) {
    return visit(type, &(mote_checkpoint){RESTORING, scene, saved});
}

void mt_checkpoint_free(const mote_allocator *allocator, mt_saved *saved) {
    for (uint32_t i = 0; saved->textures && i < saved->size.textures; i++) {
        mote_texture_destroy(saved->textures[i]);
    }
    mote_buffer_destroy(saved->buffer);
    mote_release(allocator, saved->textures);
    mote_release(allocator, saved->bytes);
}
