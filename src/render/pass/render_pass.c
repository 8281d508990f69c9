// Opening a render pass: its targets, its clear values, its viewport and scissor.
#include "render/resource/texture.h"

#include <mote/maths.h>

#include <math.h>

static mote_target target_at(const mote_render_pass_desc *desc, uint32_t index) {
    return index == 0 ? desc->target : desc->more_targets[index - 1];
}

static mote_status check_match(const mt_outputs *outputs, mote_id id, uint32_t width,
                               uint32_t height, uint32_t samples) {
    const mote_target_info *first = &outputs->info;
    if (width == first->width && height == first->height && samples == first->samples) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "The %s is %u x %u with %u sample(s), but the pass is %u x %u with %u.",
                     mote_object_label(id), width, height, samples, first->width, first->height,
                     first->samples);
}

static mote_status use_own_depth(mt_renderer *renderer, mote_texture depth, mt_outputs *outputs) {
    const mt_texture *texture = mt_child_of(renderer, depth.id, &mt_texture_kind);
    if (!texture) {
        return mt_failed();
    }
    const mote_texture_info *info = &texture->info;
    if (!mote_format_describe(info->format)->depth) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s is %s; expected a depth format.",
                         mote_object_label(depth.id), mote_format_describe(info->format)->name);
    }
    MOTE_TRY(mt_texture_check_usage(texture, MT_TEXTURE_ATTACHMENT, "be drawn into"));
    outputs->info.depth_format = info->format;
    return check_match(outputs, depth.id, info->width, info->height, info->samples);
}

mote_status mt_outputs_of(mt_renderer *renderer, const mote_render_pass_desc *desc,
                          mt_outputs *outputs) {
    *outputs = (mt_outputs){.reverse_depth = desc->reverse_depth,
                            .read_only_depth = desc->read_only_depth};
    for (uint32_t i = 0; i < MOTE_PASS_MAX_TARGETS; i++) {
        const mote_id id = target_at(desc, i).id;
        if (i > 0 && !id) {
            continue;
        }
        const mt_target *target = mt_child_of(renderer, id, &mt_target_kind);
        if (!target) {
            return mt_failed();
        }
        if (i == 0) {
            outputs->info = target->info;
        } else if (i != outputs->color_count || !target->info.format) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "A pass's targets must all have colour, with no gap before number %u.",
                             i);
        }
        MOTE_TRY(check_match(outputs, id, target->info.width, target->info.height,
                             target->info.samples));
        if (target->info.format) {
            outputs->colors[outputs->color_count++] = target->info.format;
        }
    }
    return desc->depth.id ? use_own_depth(renderer, desc->depth, outputs) : MOTE_OK;
}

// Gives the view of a layer and level, and adds it to what the pass uses.
static mote_status attach(mt_renderer *renderer, mote_texture handle, const mt_target *place,
                          bool written, mt_object *view, uint32_t *slice) {
    mt_open_pass *pass = &renderer->pass;
    mt_texture *texture = mote_object_state(handle.id, &mt_texture_kind);
    if (!texture) {
        return mt_failed();
    }
    if (written && !pass->lent.kind) {
        const bool depth = view == &pass->begin.depth;
        MOTE_TRY(mt_texture_before_write(
            texture, (depth ? pass->begin.depth_load : pass->begin.color_load) == MT_LOAD_CLEAR));
    }
    const bool placed = place && !texture->of_target;
    const uint32_t level = placed ? place->level : 0;
    const uint32_t layer = placed ? place->layer : 0;
    const bool solid = texture->info.dimension == MOTE_DIMENSION_3D;
    MOTE_TRY(check_match(&pass->outputs, handle.id, mt_level_size(texture->info.width, level),
                         mt_level_size(texture->info.height, level), pass->outputs.info.samples));
    const mt_view_desc desc = {
        texture->object, solid ? MT_SHAPE_3D : MT_SHAPE_2D, level, 1, solid ? 0 : layer, 1};
    MOTE_TRY(
        mt_cache_get(renderer, MT_VIEW, mote_object_label(handle.id), &desc, sizeof desc, view));
    if (solid) {
        *slice = layer;
    }
    pass->attachments[pass->attachment_count++] =
        (mt_use){texture->object, written,   handle.id,
                 level,           level + 1, mt_texture_layer_bytes(texture, level)};
    return MOTE_OK;
}

static void set_clear(float *out, mote_color color, const mote_format_info *format) {
    const float channels[] = {color.r, color.g, color.b};
    const float alpha = format->uint || format->sint ? 1 : color.a;
    for (size_t i = 0; i < 3; i++) {
        out[i] = (format->srgb ? mote_decode_srgb(channels[i]) : channels[i]) * alpha;
    }
    out[3] = color.a;
}

static mote_status attach_color(mt_renderer *renderer, const mt_target *target, mote_color clear,
                                mt_attachment *color) {
    mt_open_pass *pass = &renderer->pass;
    const mote_format_info *format = mote_format_describe(target->info.format);
    const bool resolved = target->multisampled.id && target->multisampled.id != target->color.id;
    mt_object *shown = resolved ? &color->resolve : &color->view;
    color->slice = MT_NO_SLICE;
    set_clear(color->clear, clear, format);
    if (resolved) {
        MOTE_TRY(attach(renderer, target->multisampled, NULL, true, &color->view, &color->slice));
    }
    if (!target->surface) {
        return attach(renderer, target->color, target, true, shown, &color->slice);
    }
    *shown = target->surface;
    pass->attachments[pass->attachment_count++] =
        (mt_use){.object = target->surface,
                 .written = true,
                 .traffic = (uint64_t)target->info.width * target->info.height * format->bytes};
    return mt_acquire(renderer, target->surface, target->info.width, target->info.height);
}

// MOTE_PENDING if there are no pixels to draw to.
static mote_status attach_all(mt_renderer *renderer, const mote_render_pass_desc *desc) {
    mt_open_pass *pass = &renderer->pass;
    mt_begin_render *begin = &pass->begin;
    begin->width = pass->outputs.info.width;
    begin->height = pass->outputs.info.height;
    begin->color_count = pass->outputs.color_count;
    begin->color_load = desc->keep ? MT_LOAD_KEEP : MT_LOAD_CLEAR;
    begin->depth_load = desc->keep_depth ? MT_LOAD_KEEP : MT_LOAD_CLEAR;
    begin->depth_load = desc->read_only_depth ? MT_LOAD_READ_ONLY : begin->depth_load;
    begin->depth_clear = desc->reverse_depth ? 0 : 1;
    for (uint32_t i = 0; i < MOTE_PASS_MAX_TARGETS && target_at(desc, i).id; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (pass->targets[j] == target_at(desc, i).id) {
                return mote_fail(MOTE_ERROR_ARGUMENT, "The %s is given twice.",
                                 mote_object_label(pass->targets[j]));
            }
        }
        pass->targets[i] = target_at(desc, i).id;
        const mt_target *target = mote_object_state(pass->targets[i], &mt_target_kind);
        if (target->describes_only && !pass->lent.kind) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The %s only describes, and has no pixels to draw into. Lend your own "
                             "pass, with mote/wgpu.h.",
                             mote_object_label(pass->targets[i]));
        }
    }
    if (begin->width == 0 || begin->height == 0) {
        return MOTE_PENDING;
    }
    for (uint32_t i = 0; i < begin->color_count; i++) {
        const mt_target *target = mote_object_state(pass->targets[i], &mt_target_kind);
        if (!target->describes_only) {
            MOTE_TRY(attach_color(renderer, target, desc->clear, &begin->colors[i]));
        }
    }
    const mt_target *first = mote_object_state(desc->target.id, &mt_target_kind);
    if (!desc->depth.id && !first->depth.id) {
        return MOTE_OK;
    }
    uint32_t no_slice;
    return attach(renderer, desc->depth.id ? desc->depth : first->depth,
                  desc->depth.id ? NULL : first, !desc->read_only_depth, &begin->depth, &no_slice);
}

static bool is_finite(mote_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.width) && isfinite(rect.height);
}

static mote_status set_viewport(mt_open_pass *pass, mote_rect rect) {
    const mote_target_info *info = &pass->outputs.info;
    const bool inside = rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
                        rect.x + rect.width <= info->width && rect.y + rect.height <= info->height;
    if (!inside && info->width > 0 && info->height > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The viewport of %g x %g at (%g, %g) does not lie inside %u x %u.",
                         rect.width, rect.height, rect.x, rect.y, info->width, info->height);
    }
    pass->area.viewport[0] = rect.x;
    pass->area.viewport[1] = rect.y;
    pass->area.viewport[2] = rect.width;
    pass->area.viewport[3] = rect.height;
    pass->area_changed = pass->area_pending = true;
    return MOTE_OK;
}

static uint32_t nearest_within(float position, uint32_t size) {
    return position <= 0 ? 0 : position >= size ? size : (uint32_t)(position + 0.5f);
}

static mote_status set_scissor(mt_open_pass *pass, mote_rect rect) {
    if (!is_finite(rect) || rect.width < 0 || rect.height < 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The scissor of %g x %g at (%g, %g) is negative, or not finite.",
                         rect.width, rect.height, rect.x, rect.y);
    }
    const mote_target_info *info = &pass->outputs.info;
    uint32_t *scissor = pass->area.scissor;
    scissor[0] = nearest_within(rect.x, info->width);
    scissor[1] = nearest_within(rect.y, info->height);
    scissor[2] = nearest_within(rect.x + rect.width, info->width) - scissor[0];
    scissor[3] = nearest_within(rect.y + rect.height, info->height) - scissor[1];
    pass->area_changed = pass->area_pending = true;
    return MOTE_OK;
}

static bool is_given(mote_rect rect) {
    return rect.x != 0 || rect.y != 0 || rect.width != 0 || rect.height != 0;
}

static mote_status prepare(mt_renderer *renderer, const mote_render_pass_desc *desc) {
    mt_open_pass *pass = &renderer->pass;
    MOTE_TRY(mt_outputs_of(renderer, desc, &pass->outputs));
    const mote_color clear = desc->clear;
    if (!is_finite((mote_rect){clear.r, clear.g, clear.b, clear.a})) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The clear colour (%g, %g, %g, %g) is not finite.",
                         clear.r, clear.g, clear.b, clear.a);
    }
    const uint32_t width = pass->outputs.info.width;
    const uint32_t height = pass->outputs.info.height;
    pass->area = (mt_area){{0, 0, width, height}, {0, 0, width, height}};
    if (is_given(desc->viewport)) {
        MOTE_TRY(set_viewport(pass, desc->viewport));
    }
    if (is_given(desc->scissor)) {
        MOTE_TRY(set_scissor(pass, desc->scissor));
    }
    MOTE_TRY(pass->lent.kind ? mt_host_add_pass(renderer) : MOTE_OK);
    const mote_status status = attach_all(renderer, desc);
    pass->skipped = status == MOTE_PENDING;
    return status > MOTE_PENDING ? status
                                 : mt_pass_open(renderer, &mt_render_pass_kind, desc->name);
}

static mote_status begin_pass(mt_renderer *renderer, const mote_render_pass_desc *given,
                              mt_lent_pass lent) {
    mote_render_pass_desc desc = {0};
    MOTE_TRY(
        mt_report(renderer, mote_desc_read(&desc, sizeof desc, given, "mote_render_pass_desc")));
    MOTE_TRY(mt_report(renderer, mt_pass_reset(renderer, desc.name)));
    renderer->pass.lent = lent;
    renderer->pass.own_frame = mt_enter(renderer);
    const mote_status status = mt_pass_report(renderer, prepare(renderer, &desc));
    return status == MOTE_OK ? MOTE_OK : mt_leave(renderer, renderer->pass.own_frame, status);
}

mote_render_pass mt_render_pass_begin(mt_renderer *renderer, const mote_render_pass_desc *desc,
                                      mt_lent_pass lent) {
    const mote_status status = renderer ? begin_pass(renderer, desc, lent) : mt_failed();
    return (mote_render_pass){renderer && status == MOTE_OK ? renderer->pass.id
                                                            : mote_object_finish(0, status)};
}

mote_render_pass mote_render_pass_begin(mote_renderer gpu, const mote_render_pass_desc *desc) {
    return mt_render_pass_begin(mt_renderer_of(gpu), desc, (mt_lent_pass){0});
}

mote_status mote_render_pass_end(mote_render_pass pass) {
    return mt_pass_end(pass.id, &mt_render_pass_kind);
}

const mote_target_info *mote_render_pass_get_info(mote_render_pass pass) {
    const mt_renderer *renderer = mote_object_state(pass.id, &mt_render_pass_kind);
    return renderer ? &renderer->pass.outputs.info : NULL;
}

mote_rect mote_render_pass_get_viewport(mote_render_pass pass) {
    const mt_renderer *renderer = mote_object_state(pass.id, &mt_render_pass_kind);
    const float *viewport = renderer ? renderer->pass.area.viewport : (const float[4]){0};
    return (mote_rect){viewport[0], viewport[1], viewport[2], viewport[3]};
}

static mote_status change_area(mote_render_pass handle, mote_rect rect,
                               mote_status (*set)(mt_open_pass *, mote_rect)) {
    mt_renderer *renderer = mote_object_state(handle.id, &mt_render_pass_kind);
    if (!renderer) {
        return mt_failed();
    }
    mt_open_pass *pass = &renderer->pass;
    const mt_area before = pass->area;
    mote_status status = set(pass, rect);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): there is no padding
    if (pass->lent.kind == MT_LENT_BUNDLE && memcmp(&before, &pass->area, sizeof before) != 0) {
        pass->area = before;
        status = mote_fail(
            MOTE_ERROR_STATE,
            "A bundle cannot change its viewport or scissor. Make one for each, or lend the pass.");
    }
    return mt_pass_report(renderer, status);
}

mote_status mote_render_pass_set_viewport(mote_render_pass pass, mote_rect viewport) {
    return change_area(pass, viewport, set_viewport);
}

mote_status mote_render_pass_set_scissor(mote_render_pass pass, mote_rect scissor) {
    return change_area(pass, scissor, set_scissor);
}
