// Prepares views, and draws their batches.
#include "particles/draw/sheet/sheet.h"
#include "particles/draw/surface/surface.h"

#define MOST_PIXELS 65536 // along a side of a viewport

void mt_drawer_init(mt_drawer *drawer, mote_renderer gpu, mote_owner owner) {
    *drawer = (mt_drawer){gpu, owner, *mote_renderer_allocator(gpu), .loops = {gpu, owner}};
}

void mt_drawer_free(const mt_drawer *drawer) {
    const mote_allocator *allocator = &drawer->allocator;
    for (size_t i = 0; i < MOTE_COUNT_OF(drawer->views); i++) {
        mt_view *view = drawer->views[i];
        if (view) {
            mt_table_free(&view->table, allocator);
            mt_table_free(&view->alone, allocator);
            mote_release(allocator, view->batches);
            mote_release(allocator, view->order);
            mote_release(allocator, view->listings);
            mote_release(allocator, view->sections);
            mote_release(allocator, view->sheets);
            mote_release(allocator, view->surfaces);
            mote_release(allocator, view);
        }
    }
    mote_release(allocator, drawer->shaders);
    mote_release(allocator, drawer->entries);
    mote_release(allocator, drawer->mirror.staging);
}

const mt_store *mt_drawn_store(const mt_drawer *drawer, const mt_pools *pools, uint32_t number) {
    return number ? &((const mt_device *)pools->device)->stores[number - 1] : &drawer->mirror.store;
}

mote_status mt_depth_kind_of(mote_texture depth, mt_depth_kind *kind) {
    *kind = MT_DEPTH_NONE;
    if (!depth.id) {
        return MOTE_OK;
    }
    const mote_texture_info *info = mote_texture_get_info(depth);
    if (!info) {
        return mote_error_status();
    }
    if (!mote_format_describe(info->format)->depth) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'depth' is a colour texture; expected a depth buffer.");
    }
    *kind = info->samples > 1 ? MT_DEPTH_MULTISAMPLED : MT_DEPTH_PLAIN;
    return MOTE_OK;
}

mt_depth_kind mt_depth_kind_for(const mote_render_pass_desc *pass, bool given) {
    const mote_target_info *target = given && pass ? mote_target_get_info(pass->target) : NULL;
    return !target ? MT_DEPTH_NONE : target->samples > 1 ? MT_DEPTH_MULTISAMPLED : MT_DEPTH_PLAIN;
}

static mote_status check_view(uint32_t view) {
    return view < MOTE_MAX_VIEWS
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_LIMIT, "The 'view' is %u; expected 0 to %d.", view,
                           MOTE_MAX_VIEWS - 1);
}

static mote_status check_shot(const mote_shot *shot) {
    bool finite = isfinite(shot->time_offset);
    for (int i = 0; shot->camera && i < 16; i++) {
        finite = finite && isfinite(shot->camera->view[i]) && isfinite(shot->camera->projection[i]);
    }
    if (!finite) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'time_offset' (%g) or its 'camera' is not finite.",
                         shot->time_offset);
    }
    if (!(shot->aperture >= 0 && shot->aperture <= 1e6f) ||
        (shot->aperture > 0 && !(shot->focus >= 1e-6f && shot->focus <= 1e9f))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'aperture' is %g and its 'focus' %g; expected 0 to 1e6, and "
                         "with an aperture a distance above 0.",
                         shot->aperture, shot->focus);
    }
    const mote_rect area = shot->viewport;
    if (!(area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
          fmaxf(area.x + area.width, area.y + area.height) <= MOST_PIXELS)) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "The shot's 'viewport' is %g x %g at %g, %g; expected a part of its target.",
            area.width, area.height, area.x, area.y);
    }
    const mote_texture_info *behind = shot->behind.id ? mote_texture_get_info(shot->behind) : NULL;
    if (shot->behind.id && !behind) {
        return mote_error_status();
    }
    if (behind && (behind->dimension != MOTE_DIMENSION_2D || behind->samples > 1 ||
                   mote_format_describe(behind->format)->depth)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'behind' must be a 2D colour texture with one sample.");
    }
    return check_view(shot->view);
}

static mt_view *need_view(mt_drawer *drawer, uint32_t number) {
    mt_view **view = &drawer->views[number];
    if (!*view) {
        *view = mote_allocate(&drawer->allocator, 1, sizeof **view);
    }
    if (*view && !(*view)->table.name) {
        (*view)->table = (*view)->alone = (mt_table){drawer->gpu, drawer->owner, "particle view"};
    }
    return *view;
}

// Opens what is new, and gives the births that wait.
static mote_status catch_up(const mt_subject *subject, mote_compute_pass pass) {
    if (!subject->pools->single) {
        return mt_pools_step(subject->pools, pass.id, 0);
    }
    const mt_emitter *end = NULL;
    const mt_emitter *first = mt_drawn_emitters(subject, subject->pools->first, &end);
    bool behind = false;
    for (const mt_emitter *self = first; self < end; self = mt_end_of(self)) {
        behind =
            behind || mt_root_of(self)->stage != MT_RUNNING || mt_has_waiting(mt_root_of(self));
    }
    if (!behind) {
        return MOTE_OK;
    }
    return subject->emitter ? mt_family_step(mt_root_of(first), pass.id, 0)
                            : mt_pools_step(subject->pools, pass.id, 0);
}

// A draw binds those of all its group, and cannot make any.
static mote_status need_textures(const mt_drawer *drawer, const mt_pools *pools, uint32_t group) {
    mt_program *members[MT_GROUP_SIZE];
    mt_find_group(pools, group, members);
    for (size_t i = 0; i < MT_GROUP_SIZE; i++) {
        MOTE_TRY(members[i] ? mt_need_program_textures(drawer->gpu, members[i], MT_DRAW_STAGES)
                            : MOTE_OK);
    }
    return MOTE_OK;
}

// The shot has a camera.
static mote_status prepare(mt_drawer *drawer, mt_view *view, const mt_subject *subject,
                           mote_compute_pass pass, const mote_shot *shot) {
    MOTE_TRY(mt_gather_entries(drawer, view, subject, shot));
    if (drawer->entry_count == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(subject->pools->renderer ? MOTE_OK : mt_mirror_update(drawer, subject));
    MOTE_TRY(mt_form_batches(drawer, view, subject->pools, shot));
    MOTE_TRY(mt_record_listings(drawer, view, subject->pools, pass));
    const mt_batch *end = view->batches + view->batch_count;
    for (const mt_batch *batch = view->batches; batch < end; batch++) {
        MOTE_TRY(batch->group ? need_textures(drawer, subject->pools, batch->group) : MOTE_OK);
        if (!batch->alone) {
            mt_bind_at_least(drawer, &batch->images);
        }
    }
    for (const mt_batch *batch = view->batches; batch < end; batch++) {
        const mt_drawing at = {drawer, subject->pools, view, batch};
        MOTE_TRY(batch->sheet ? mt_sheet_record(&at, pass, shot->target) : MOTE_OK);
        MOTE_TRY(batch->surface ? mt_surface_record(&at, pass) : MOTE_OK);
    }
    return mote_compute_pass_stage(pass, NULL);
}

// With none given, it is likely to be the last one again, unless the target has another size.
static mote_rect viewport_for(mt_view *view, const mote_shot *shot,
                              const mote_target_info *target) {
    if (view->shot.pixels[0] != target->width || view->shot.pixels[1] != target->height) {
        view->last_viewport = (mote_rect){0};
    }
    const mote_rect given = shot->viewport, last = view->last_viewport;
    return given.width > 0 && given.height > 0 ? given
           : last.width > 0 && last.height > 0 ? last
                                               : (mote_rect){0, 0, target->width, target->height};
}

static mote_status take_camera(const mote_orbit_camera *given, const mote_target_info *target,
                               mote_camera_matrices *matrices, mote_shot *shot) {
    const bool inset = shot->viewport.width > 0 && shot->viewport.height > 0;
    const float width = inset ? shot->viewport.width : target->width;
    const float height = inset ? shot->viewport.height : target->height;
    shot->camera = matrices;
    if (given && shot->aperture == 0) {
        shot->aperture = given->aperture;
        shot->focus = given->focus > 0 ? given->focus : given->distance;
    }
    return mote_orbit_camera_get_matrices(given, width / target->pixel_ratio,
                                          height / target->pixel_ratio, matrices);
}

mote_status mt_drawer_prepare(mt_drawer *drawer, const mt_subject *subject, mote_compute_pass pass,
                              const mote_shot *given, const mote_orbit_camera *camera) {
    mote_shot shot = {0};
    mt_depth_kind depth = MT_DEPTH_NONE;
    MOTE_TRY(mote_desc_read(&shot, sizeof shot, given, "mote_shot"));
    MOTE_TRY(check_shot(&shot));
    MOTE_TRY(mt_depth_kind_of(shot.depth, &depth));
    const mote_target_info *target = mote_target_get_info(shot.target);
    mt_view *view = target ? need_view(drawer, shot.view) : NULL;
    if (!view) {
        return mote_error_status();
    }
    view->prepared = true;
    view->depth = shot.depth;
    view->behind = shot.behind;
    view->depth_kind = depth;
    view->viewport = viewport_for(view, &shot, target);
    // A host's own pass may draw its depth after Mote's compute work has run.
    view->unseen_depth =
        depth ? target->depth_format && !subject->pools->single && !shot.depth_is_ready
              : target->depth_format || view->lacked_depth;
    view->batch_count = view->listing_count = view->section_count = drawer->entry_count = 0;
    subject->pools->visible = 0;
    MOTE_TRY(catch_up(subject, pass));
    if (target->width == 0 || target->height == 0) {
        return MOTE_OK;
    }
    mote_camera_matrices matrices;
    MOTE_TRY(shot.camera ? MOTE_OK : take_camera(camera, target, &matrices, &shot));
    drawer->has_lens |= shot.aperture > 0;
    const mote_status status = prepare(drawer, view, subject, pass, &shot);
    view->batch_count = status == MOTE_OK ? view->batch_count : 0;
    return status == MOTE_OK ? mt_poll_loops(&drawer->loops, subject->pools) : status;
}

static mote_draw_desc draw_of(bool blended, const char *vertex_entry) {
    const bool strips = strcmp(vertex_entry, "strip") == 0;
    return *MOTE_DRAW(.topology = strips ? MOTE_TOPOLOGY_TRIANGLE_STRIP : MOTE_TOPOLOGY_TRIANGLES,
                      .blend = blended ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADD, .no_depth_write = true,
                      .light = !blended, .vertex_entry = vertex_entry,
                      .fragment_entry = blended ? "blended" : "added");
}

// A store that has been given up since the prepare has no buffers.
static bool has_stores(const mt_drawing *at) {
    bool has = true;
    for (uint32_t i = at->batch->first_section; i <= at->batch->last_section; i++) {
        has = has && mt_drawn_store(at->drawer, at->pools, at->view->sections[i].store)->pages;
    }
    return has;
}

static mote_status draw_batch(const mt_drawing *at, mote_render_pass pass) {
    const mt_batch *batch = at->batch;
    const mt_listing *listing = &at->view->listings[batch->listing];
    mote_shader shader = {0};
    if (batch->strips || !batch->sheet) {
        MOTE_TRY(mt_bind_batch(at, MT_QUADS, batch->first_section, at->view->last_viewport.height,
                               &shader));
    }
    if (batch->strips) {
        mote_draw_desc strips = draw_of(false, "strip");
        strips.indirect = listing->notes;
        strips.indirect_offset = mt_draw_offset(batch->number, true);
        MOTE_TRY(mote_draw(pass, shader, &strips));
    }
    if (batch->sheet) {
        return mt_sheet_draw(at, pass);
    }
    mote_draw_desc quads =
        draw_of(batch->blended, listing->segments ? "billboard_or_segment" : "billboard");
    quads.indirect = listing->notes;
    quads.indirect_offset = mt_draw_offset(batch->number, false);
    return batch->billboards ? mote_draw(pass, shader, &quads) : MOTE_OK;
}

mote_status mt_drawer_draw(mt_drawer *drawer, const mt_pools *pools, mote_render_pass pass,
                           uint32_t number, int32_t first_layer, int32_t last_layer) {
    MOTE_TRY(check_view(number));
    const mote_target_info *into = mote_render_pass_get_info(pass);
    if (!into) {
        return mote_error_status();
    }
    mt_view *view = drawer->views[number];
    if (!view || !view->prepared) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has nothing to draw: prepare view %u first.",
                         mote_object_label(drawer->owner.id), number);
    }
    view->last_viewport = mote_render_pass_get_viewport(pass);
    view->lacked_depth = into->depth_format && !view->depth.id;
    for (size_t i = 0; i < view->batch_count; i++) {
        const mt_drawing at = {drawer, pools, view, &view->batches[view->order[i]]};
        if (at.batch->layer >= first_layer && at.batch->layer <= last_layer && has_stores(&at)) {
            MOTE_TRY(at.batch->surface ? mt_surface_draw(&at, pass) : draw_batch(&at, pass));
        }
    }
    return MOTE_OK;
}

typedef struct compiling {
    mt_drawer *drawer;
    const mt_pools *pools;
    mote_render_pass_desc pass;
    mt_depth_kind depth;
} compiling;

static mote_status compile_draws(const compiling *at, const mt_batch *batch, mt_needs all) {
    const char *const entries[] = {"billboard",
                                   batch->alone && all.added ? "strip" : "billboard_or_segment"};
    const mt_variant variant = mt_variant_of(at->drawer, batch, MT_QUADS, at->depth);
    for (int blended = !all.added; blended <= all.blended; blended++) {
        for (int i = 0; i <= all.segments; i++) {
            const mote_draw_desc draw = draw_of(blended, entries[i]);
            mote_shader shader;
            MOTE_TRY(mt_need_shader(at->drawer, at->pools, variant, false, &shader));
            MOTE_TRY(mote_compile_draw(shader, &at->pass, &draw));
        }
    }
    return mt_sheet_compile(&(mt_drawing){at->drawer, at->pools, .batch = batch}, all, &at->pass,
                            at->depth);
}

// It may have `count` particles at once.
static mote_status compile_emitter(const compiling *at, const mt_recipe *recipe,
                                   const mote_look *look, double count, mt_needs *shared) {
    if (look->surface) {
        MOTE_TRY(mt_compile_listings(at->drawer, false));
        const mt_batch batch = {.group = mt_group_of(recipe)};
        return mt_surface_compile(&(mt_drawing){at->drawer, at->pools, .batch = &batch}, &at->pass,
                                  at->depth);
    }
    const bool blended = look->blend == MOTE_LOOK_ALPHA;
    mt_needs own = {!blended, blended, recipe->settings.trail_points > 0};
    mt_foresee_methods(at->drawer, recipe, look, count, at->pass.target, &own);
    if (!recipe->large || (blended && look == &recipe->look)) {
        *shared = (mt_needs){shared->added || own.added,       shared->blended || blended,
                             shared->segments || own.segments, false,
                             shared->forced || own.forced,     shared->halved || own.halved,
                             shared->quads + own.quads};
    }
    MOTE_TRY(mt_compile_listings(at->drawer, blended));
    if (mt_writes(recipe->program, MT_APPEAR, MT_PORT_POSITION, 3)) {
        mote_shader shader;
        MOTE_TRY(mt_need_shader(at->drawer, at->pools,
                                (mt_variant){MT_DEPTHS, .group = (uint16_t)mt_group_of(recipe)},
                                false, &shader));
        MOTE_TRY(mote_compile_dispatch(shader, "measure"));
    }
    if (!recipe->large) {
        return MOTE_OK;
    }
    mt_batch batch = {.alone = true, .group = mt_group_of(recipe)};
    if (look->image.id) {
        mt_image_slot(&batch.images, look->image);
    }
    return compile_draws(at, &batch, own);
}

mote_status mt_drawer_compile(mt_drawer *drawer, const mt_subject *subject,
                              const mote_render_pass_desc *given, mt_depth_kind depth) {
    compiling at = {drawer, subject->pools, .depth = depth};
    MOTE_TRY(mote_desc_read(&at.pass, sizeof at.pass, given, "mote_render_pass_desc"));
    mt_needs shared = {0};
    if (subject->emitter) {
        const mt_recipe *recipe = subject->emitter->recipe;
        return compile_emitter(&at, recipe, subject->look, recipe->capacity, &shared);
    }
    mt_count_images(drawer, subject->pools);
    uint32_t groups = 0;
    for (const mt_design *design = subject->pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            const mt_recipe *recipe = design->recipes[i];
            const double own =
                recipe->settings.capacity ? recipe->capacity : mt_likely_room(design->recipes, i);
            // A world may play any number of them.
            const double count = subject->pools->single ? own : UINT32_MAX;
            MOTE_TRY(compile_emitter(&at, recipe, &recipe->look, count, &shared));
            groups = mt_group_of(recipe) > groups ? mt_group_of(recipe) : groups;
        }
    }
    for (uint32_t group = 0; group <= groups; group++) {
        MOTE_TRY(compile_draws(&at, &(mt_batch){.group = group}, shared));
    }
    return MOTE_OK;
}
