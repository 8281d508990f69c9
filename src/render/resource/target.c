#include "render/resource/texture.h"

#include "base/object.h"

static void destroy_target(void *state) {
    mt_target *target = state;
    mt_retire(target->base.renderer, &target->surface);
}

const mote_kind mt_target_kind = {"target", destroy_target};

static mote_status check_pixel_ratio(float pixel_ratio) {
    if (pixel_ratio >= 1.0f / 16 && pixel_ratio <= 64) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The pixel ratio is %g; expected 1/16 to 64.",
                     pixel_ratio);
}

static mt_texture_desc describe(const mt_renderer *renderer, uint32_t width, uint32_t height,
                                mote_format format, uint32_t samples, bool storage) {
    return (mt_texture_desc){
        width,   height,
        1,       1,
        samples, MT_SHAPE_2D,
        format,  mt_texture_usage(renderer, format, MT_SHAPE_2D, samples, storage)};
}

static mote_status add_texture(mt_target *target, const mote_target_desc *desc, mote_format format,
                               uint32_t samples, mote_texture *out) {
    const bool storage = desc->storage && out == &target->color;
    const mt_texture_desc made = describe(target->base.renderer, target->info.width,
                                          target->info.height, format, samples, storage);
    mt_texture *texture =
        mt_texture_make(target->base.renderer, target->base.id, desc->name, &made, &out->id);
    if (!texture) {
        return mt_failed();
    }
    texture->of_target = true;
    return MOTE_OK;
}

// Takes the size and format from the user's texture.
static mote_status adopt_texture(mt_target *target, mote_target_desc *desc) {
    const mt_texture *texture =
        mt_child_of(target->base.renderer, desc->texture.id, &mt_texture_kind);
    if (!texture) {
        return mt_failed();
    }
    MOTE_TRY(mt_texture_check_usage(texture, MT_TEXTURE_ATTACHMENT, "be drawn into"));
    if (desc->level >= texture->info.levels ||
        desc->layer >= mt_texture_layers(texture, desc->level)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s has no layer %u at level %u.",
                         mote_object_label(desc->texture.id), desc->layer, desc->level);
    }
    const bool depth = mote_format_describe(texture->info.format)->depth;
    if (depth || texture->info.samples > 1) {
        desc->samples = texture->info.samples;
    }
    desc->width = mt_level_size(texture->info.width, desc->level);
    desc->height = mt_level_size(texture->info.height, desc->level);
    desc->format = texture->info.format;
    *(depth ? &target->depth : &target->color) = desc->texture;
    if (!depth && texture->info.samples > 1) {
        target->multisampled = desc->texture;
    }
    target->on_texture = true;
    target->layer = desc->layer;
    target->level = desc->level;
    return MOTE_OK;
}

// Adopts the texture to resolve into, and draws into the multisampled one in front of it.
static mote_status adopt_pair(mt_target *target, mote_target_desc *desc) {
    const mote_texture drawn = desc->texture;
    const mt_texture *texture = mt_child_of(target->base.renderer, drawn.id, &mt_texture_kind);
    if (!texture) {
        return mt_failed();
    }
    desc->texture = desc->resolve;
    MOTE_TRY(adopt_texture(target, desc));
    const mote_texture_info *info = &texture->info;
    if (info->samples == 1 || target->multisampled.id || !target->color.id ||
        info->format != desc->format || info->width != desc->width ||
        info->height != desc->height) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "The %s (%u x %u, %s, %u sample(s)) cannot be resolved into the %s (%u x %u, "
            "%s); expected colour of one size and format, with several samples and with one.",
            mote_object_label(drawn.id), info->width, info->height,
            mote_format_describe(info->format)->name, info->samples,
            mote_object_label(desc->resolve.id), desc->width, desc->height,
            mote_format_describe(desc->format)->name);
    }
    desc->samples = info->samples;
    target->multisampled = drawn;
    return MOTE_OK;
}

static mote_status check_size(const mt_target *target, uint32_t width, uint32_t height) {
    const uint32_t limit = target->base.renderer->device->info.max_texture_size;
    if (width > limit || height > limit) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s cannot be %u x %u: this device's limit is %u.",
                         mote_object_label(target->base.id), width, height, limit);
    }
    return MOTE_OK;
}

static mote_status open_surface(mt_target *target, const mote_surface_desc *given,
                                mote_target_desc *desc) {
    mt_renderer *renderer = target->base.renderer;
    mote_surface_desc surface = {0};
    MOTE_TRY(mote_desc_read(&surface, sizeof surface, given, "mote_surface_desc"));
    if (desc->texture.id || desc->resolve.id || desc->storage) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A surface has no texture, and no storage.");
    }
    const mt_surface_desc made = {surface.number,   surface.display,  surface.window,
                                  surface.platform, surface.no_vsync, surface.transparent};
    MOTE_TRY(mt_create(renderer, MT_SURFACE, mote_object_label(target->base.id), &made,
                       &target->surface));
    desc->format = renderer->device->backend->surface_format(renderer->device, target->surface);
    return MOTE_OK;
}

static mote_status choose_depth(const mt_renderer *renderer, const mote_target_desc *desc,
                                mote_format format, mote_format *depth) {
    const bool only_depth = mote_format_describe(format)->depth;
    *depth = only_depth ? format : desc->depth ? MOTE_FORMAT_DEPTH32_FLOAT : MOTE_FORMAT_NONE;
    if (!desc->depth_format) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_check_format(renderer, desc->depth_format, false));
    const mote_format_info *given = mote_format_describe(desc->depth_format);
    if (!given->depth || (only_depth && desc->depth_format != format)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The target's depth_format is %s; expected %s.",
                         given->name,
                         only_depth ? mote_format_describe(format)->name : "a depth format");
    }
    *depth = desc->depth_format;
    return MOTE_OK;
}

static mote_status make_textures(mt_target *target, const mote_target_desc *desc) {
    const mt_renderer *renderer = target->base.renderer;
    const mote_format format = desc->format ? desc->format : MOTE_FORMAT_RGBA8;
    const uint32_t samples = desc->samples ? desc->samples : 1;
    MOTE_TRY(mt_check_format(renderer, format, desc->storage));
    const mote_format_info *info = mote_format_describe(format);
    if (samples != 1 && samples != 4) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A target has 1 or 4 samples, not %u.", samples);
    }
    if (!info->renderable || (samples > 1 && !info->blendable && !info->depth)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The format %s cannot be drawn into%s.", info->name,
                         info->renderable ? " with MSAA" : "");
    }
    if (!mt_can_draw_into(renderer, format)) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "The device was made without the feature rg11b10ufloat-renderable. Use "
                         "rgba16float.");
    }
    target->info = (mote_target_info){.tone_mapped = desc->tone_mapped,
                                      .width = desc->width,
                                      .height = desc->height,
                                      .samples = samples,
                                      .pixel_ratio = desc->pixel_ratio != 0 ? desc->pixel_ratio : 1,
                                      .format = info->depth ? MOTE_FORMAT_NONE : format};
    MOTE_TRY(check_pixel_ratio(target->info.pixel_ratio));
    MOTE_TRY(check_size(target, desc->width, desc->height));
    MOTE_TRY(choose_depth(renderer, desc, format, &target->info.depth_format));
    target->describes_only = desc->describes_only;
    if (target->describes_only) {
        return MOTE_OK;
    }
    if (!info->depth && !target->surface && !target->color.id) {
        MOTE_TRY(add_texture(target, desc, format, 1, &target->color));
    }
    if (!info->depth && samples > 1 && !target->multisampled.id) {
        MOTE_TRY(add_texture(target, desc, format, samples, &target->multisampled));
    }
    if (target->info.depth_format && !target->depth.id) {
        MOTE_TRY(add_texture(target, desc, target->info.depth_format, samples, &target->depth));
    }
    return MOTE_OK;
}

static mote_status create(mote_renderer gpu, bool on_surface, const mote_surface_desc *surface,
                          const mote_target_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_target_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_target_desc"));
    mt_target *target =
        mt_child_create(renderer, gpu.id, &mt_target_kind, sizeof *target, desc.name, id);
    if (!target) {
        return mt_failed();
    }
    if (desc.describes_only && (on_surface || desc.texture.id || desc.resolve.id)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A target that only describes has no texture and no surface.");
    }
    if (on_surface) {
        MOTE_TRY(open_surface(target, surface, &desc));
    } else if (desc.resolve.id) {
        MOTE_TRY(adopt_pair(target, &desc));
    } else if (desc.texture.id) {
        MOTE_TRY(adopt_texture(target, &desc));
    }
    return make_textures(target, &desc);
}

mote_target mote_target_create(mote_renderer gpu, const mote_target_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, false, NULL, desc, &id);
    return (mote_target){mote_object_finish(id, status)};
}

mote_target mote_target_create_surface(mote_renderer gpu, const mote_surface_desc *surface,
                                       const mote_target_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, true, surface, desc, &id);
    return (mote_target){mote_object_finish(id, status)};
}

void mote_target_destroy(mote_target target) {
    mote_object_destroy(target.id, &mt_target_kind);
}

static mote_status check_resizable(const mt_target *target) {
    const mt_renderer *renderer = target->base.renderer;
    const char *label = mote_object_label(target->base.id);
    bool busy = target->surface && mt_in_use(renderer, target->surface);
    for (size_t i = 0; i < MT_MAX_COLORS; i++) {
        busy |= renderer->pass.id && renderer->pass.targets[i] == target->base.id;
    }
    if (busy) {
        return mote_fail(MOTE_ERROR_STATE, "The %s cannot be resized while it is drawn to.", label);
    }
    if (target->on_texture) {
        return mote_fail(MOTE_ERROR_STATE, "The %s takes its size from your texture.", label);
    }
    return mt_device_check(renderer->device);
}

mote_status mote_target_resize(mote_target target, uint32_t width, uint32_t height) {
    mt_target *found = mote_object_state(target.id, &mt_target_kind);
    if (!found || (found->info.width == width && found->info.height == height)) {
        return found ? MOTE_OK : mt_failed();
    }
    MOTE_TRY(check_resizable(found));
    MOTE_TRY(check_size(found, width, height));

    mt_renderer *renderer = found->base.renderer;
    mt_texture *textures[] = {mt_object_find(found->color.id, &mt_texture_kind),
                              mt_object_find(found->multisampled.id, &mt_texture_kind),
                              mt_object_find(found->depth.id, &mt_texture_kind)};
    mt_object objects[MOTE_COUNT_OF(textures)] = {0};
    mote_status status = MOTE_OK;
    for (size_t i = 0; i < MOTE_COUNT_OF(textures) && status == MOTE_OK; i++) {
        if (textures[i]) {
            const mote_texture_info *info = &textures[i]->info;
            const mt_texture_desc desc =
                describe(renderer, width, height, info->format, info->samples, info->storage);
            status = mt_texture_object(renderer, mote_object_label(target.id), &desc, &objects[i]);
        }
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(textures); i++) {
        if (status != MOTE_OK) {
            mt_retire(renderer, &objects[i]);
        } else if (textures[i]) {
            mt_retire(renderer, &textures[i]->object);
            textures[i]->object = objects[i];
            textures[i]->info.width = width;
            textures[i]->info.height = height;
        }
    }
    if (status == MOTE_OK) {
        found->info.width = width;
        found->info.height = height;
    }
    return status;
}

mote_status mote_target_set_pixel_ratio(mote_target target, float pixel_ratio) {
    mt_target *found = mote_object_state(target.id, &mt_target_kind);
    if (!found) {
        return mt_failed();
    }
    MOTE_TRY(check_pixel_ratio(pixel_ratio));
    found->info.pixel_ratio = pixel_ratio;
    return MOTE_OK;
}

const mote_target_info *mote_target_get_info(mote_target target) {
    const mt_target *found = mote_object_state(target.id, &mt_target_kind);
    return found ? &found->info : NULL;
}

static mote_texture texture_of(mote_target target, bool depth) {
    const mt_target *found = mote_object_state(target.id, &mt_target_kind);
    if (found) {
        const mote_texture texture = depth ? found->depth : found->color;
        if (texture.id) {
            return texture;
        }
        mote_fail(MOTE_ERROR_STATE, "The %s has no %s texture.", mote_object_label(target.id),
                  depth ? "depth" : "colour");
    }
    return (mote_texture){mote_object_finish(0, mt_failed())};
}

mote_texture mote_target_texture(mote_target target) {
    return texture_of(target, false);
}

mote_texture mote_target_depth_texture(mote_target target) {
    return texture_of(target, true);
}

mote_readback mote_target_read(mote_target target) {
    const mt_target *found = mote_object_state(target.id, &mt_target_kind);
    if (!found) {
        return (mote_readback){mote_object_finish(0, mt_failed())};
    }
    return mote_texture_read(texture_of(target, !found->info.format),
                             MOTE_REGION(.width = found->info.width, .height = found->info.height,
                                         .layer = found->layer, .level = found->level));
}

mote_status mote_target_read_wait(mote_target target, void *pixels, size_t size) {
    return mt_readback_finish(mote_target_read(target), pixels, size);
}

mote_status mt_report_to_target(mote_target target, mote_status status) {
    const mt_target *found =
        status > MOTE_PENDING ? mt_object_find(target.id, &mt_target_kind) : NULL;
    return found ? mt_report(found->base.renderer, status) : status;
}
