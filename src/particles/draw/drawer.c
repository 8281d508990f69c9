// Prepares views, and draws their batches.
#include "drawer.h"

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
    MOTE_TRY(mt_form_batches(drawer, view, shot));
    MOTE_TRY(mt_record_listings(drawer, view, subject->pools, pass));
    for (const mt_batch *batch = view->batches; batch < view->batches + view->batch_count;
         batch++) {
        MOTE_TRY(batch->splatted ? mt_dots_record(drawer, view, batch, pass, shot) : MOTE_OK);
        MOTE_TRY(batch->group ? need_textures(drawer, subject->pools, batch->group) : MOTE_OK);
        if (!batch->alone) {
            mt_bind_at_least(drawer, &batch->images);
        }
    }
    return MOTE_OK;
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
    view->depth_kind = depth;
    view->batch_count = view->listing_count = drawer->entry_count = 0;
    subject->pools->visible = 0;
    MOTE_TRY(catch_up(subject, pass));
    if (target->width == 0 || target->height == 0) {
        return MOTE_OK;
    }
    mote_camera_matrices matrices;
    if (!shot.camera) {
        MOTE_TRY(mote_orbit_camera_get_matrices(camera, target->width / target->pixel_ratio,
                                                target->height / target->pixel_ratio, &matrices));
        shot.camera = &matrices;
    }
    const mote_status status = prepare(drawer, view, subject, pass, &shot);
    view->batch_count = status == MOTE_OK ? view->batch_count : 0;
    return status == MOTE_OK ? mt_poll_loops(&drawer->loops, subject->pools) : status;
}

static mt_variant variant_of(const mt_drawer *drawer, const mt_batch *batch, mt_depth_kind depth) {
    const uint32_t *counts = batch->alone ? batch->images.counts : drawer->image_slots;
    mt_variant variant = {MT_QUADS, batch->alone, depth, .images = {counts[0], counts[1]},
                          (uint16_t)batch->group};
    if (batch->group) {
        variant.images[0] = (uint8_t)fmin(counts[0], MT_FLAT_IMAGES_WITH_PROGRAMS);
        variant.images[1] = (uint8_t)fmin(counts[1], MT_ARRAY_IMAGES_WITH_PROGRAMS);
    }
    return variant;
}

static mote_draw_desc draw_of(bool blended, const char *vertex_entry) {
    const bool strips = strcmp(vertex_entry, "strip") == 0;
    return *MOTE_DRAW(.topology = strips ? MOTE_TOPOLOGY_TRIANGLE_STRIP : MOTE_TOPOLOGY_TRIANGLES,
                      .blend = blended ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADD, .no_depth_write = true,
                      .light = !blended, .vertex_entry = vertex_entry,
                      .fragment_entry = blended ? "blended" : "added");
}

static mote_status bind_batch(mt_drawer *drawer, const mt_view *view, const mt_batch *batch,
                              const mt_pools *pools, float height, mote_shader *shader) {
    const mt_store *store = mt_drawn_store(drawer, pools, batch->store);
    const mt_listing *listing = &view->listings[batch->listing];
    const mt_variant variant = variant_of(drawer, batch, view->depth_kind);
    const bool listed = listing->work.job_count > 0;
    MOTE_TRY(mt_need_shader(drawer, pools, variant, true, shader));
    MOTE_TRY(mt_bind_store(*shader, store));
    MOTE_TRY(mote_shader_set_buffer(*shader, "order", listed ? listing->order : store->tags));
    MOTE_TRY(mote_shader_set_buffer(*shader, "notes", listed ? listing->notes : store->tags));
    MOTE_TRY(mt_bind_images(drawer, *shader, variant, &batch->images, view->depth));
    return batch->alone ? mt_table_bind_alone(view->alone.lines + batch->lines, batch->line_count,
                                              *shader, height)
                        : mt_table_bind(&view->table, *shader, batch->listing, height);
}

static mote_status draw_batch(mt_drawer *drawer, const mt_view *view, const mt_batch *batch,
                              const mt_pools *pools, mote_render_pass pass, float height) {
    const mt_listing *listing = &view->listings[batch->listing];
    const bool splats = batch->splatted && !view->needs_quads;
    mote_shader shader = {0};
    MOTE_TRY(batch->strips || !splats ? bind_batch(drawer, view, batch, pools, height, &shader)
                                      : MOTE_OK);
    if (batch->strips) {
        mote_draw_desc strips = draw_of(false, "strip");
        strips.indirect = listing->notes;
        strips.indirect_offset = mt_draw_offset(batch->number, true);
        MOTE_TRY(mote_draw(pass, shader, &strips));
    }
    if (splats) {
        return mote_splatter_draw(listing->splatter, pass);
    }
    if (batch->splatted) {
        mote_draw_desc every_slot = draw_of(false, "unlisted_billboard");
        every_slot.range = &(mote_range){6 * batch->slots, 1};
        return mote_draw(pass, shader, &every_slot);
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
    // Splats lie in the pixels of the shot's whole target, and know only the shot's depth.
    const mote_rect viewport = mote_render_pass_get_viewport(pass);
    view->needs_quads = (into->depth_format && !view->depth.id) || viewport.width != into->width ||
                        viewport.height != into->height || view->shot.pixels[0] != into->width ||
                        view->shot.pixels[1] != into->height;
    for (size_t i = 0; i < view->batch_count; i++) {
        const mt_batch *batch = &view->batches[view->order[i]];
        const mt_store *store = mt_drawn_store(drawer, pools, batch->store);
        // A store that has been given up since the prepare has no buffers.
        if (batch->layer >= first_layer && batch->layer <= last_layer && store->pages) {
            MOTE_TRY(draw_batch(drawer, view, batch, pools, pass, viewport.height));
        }
    }
    return MOTE_OK;
}

// What some emitters may need of one shader.
typedef struct needs {
    bool added, blended, segments;
} needs;

static mote_status compile_draws(mt_drawer *drawer, const mt_pools *pools, mt_variant variant,
                                 needs all, const mote_render_pass_desc *pass) {
    const char *const entries[] = {"billboard",
                                   variant.alone && all.added ? "strip" : "billboard_or_segment"};
    for (int blended = !all.added; blended <= all.blended; blended++) {
        for (int i = 0; i <= all.segments; i++) {
            const mote_draw_desc draw = draw_of(blended, entries[i]);
            mote_shader shader;
            MOTE_TRY(mt_need_shader(drawer, pools, variant, false, &shader));
            MOTE_TRY(mote_compile_draw(shader, pass, &draw));
        }
    }
    return MOTE_OK;
}

static mote_status compile_emitter(mt_drawer *drawer, const mt_pools *pools,
                                   const mt_recipe *recipe, const mote_look *look,
                                   const mote_render_pass_desc *pass, mt_depth_kind depth,
                                   needs *shared) {
    const bool blended = look->blend == MOTE_LOOK_ALPHA, trails = recipe->settings.trail_points;
    if (!recipe->large || (blended && look == &recipe->look)) {
        *shared = (needs){shared->added || !blended, shared->blended || blended,
                          shared->segments || trails};
    }
    MOTE_TRY(mt_compile_listings(drawer, blended));
    if (mt_writes(recipe->program, MT_APPEAR, MT_PORT_POSITION, 3)) {
        mote_shader shader;
        MOTE_TRY(mt_need_shader(drawer, pools,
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
    if (mt_dots_are_possible(drawer, recipe, look, pass->target)) {
        MOTE_TRY(mt_dots_compile(drawer, pools, recipe, pass, depth));
    }
    return compile_draws(drawer, pools, variant_of(drawer, &batch, depth),
                         (needs){!blended, blended, trails}, pass);
}

mote_status mt_drawer_compile(mt_drawer *drawer, const mt_subject *subject,
                              const mote_render_pass_desc *given, mt_depth_kind depth) {
    mote_render_pass_desc pass = {0};
    MOTE_TRY(mote_desc_read(&pass, sizeof pass, given, "mote_render_pass_desc"));
    needs shared = {0};
    if (subject->emitter) {
        return compile_emitter(drawer, subject->pools, subject->emitter->recipe, subject->look,
                               &pass, depth, &shared);
    }
    mt_count_images(drawer, subject->pools);
    uint32_t groups = 0;
    for (const mt_design *design = subject->pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            const mt_recipe *recipe = design->recipes[i];
            MOTE_TRY(compile_emitter(drawer, subject->pools, recipe, &recipe->look, &pass, depth,
                                     &shared));
            groups = mt_group_of(recipe) > groups ? mt_group_of(recipe) : groups;
        }
    }
    for (uint32_t group = 0; group <= groups; group++) {
        MOTE_TRY(compile_draws(drawer, subject->pools,
                               variant_of(drawer, &(mt_batch){.group = group}, depth), shared,
                               &pass));
    }
    return MOTE_OK;
}
