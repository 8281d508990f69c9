// Draws small additive dots with the splatter, and decides when that is better than quads.
#include "drawer.h"

#include "particles/model/ramps.h"

static uint64_t likely_count(const mt_entry *entry) {
    const mt_emitter *self = entry->emitter;
    if (!mt_pools_of(self)->renderer) {
        return entry->slots;
    }
    return (uint64_t)fmin(mt_census_likely(self), entry->slots);
}

// In pixels, of an average dot at its largest, as far from the camera as its emitter is.
static float likely_radius(const mt_view *view, const mt_entry *entry) {
    const mote_emitter_settings *settings = &entry->emitter->recipe->settings;
    const mt_packed_place *place =
        (const mt_packed_place *)(view->table.lines + mt_packed_entry_of(view, entry)->place);
    const float growth =
        mt_largest_factor(&settings->size_ramp) * mt_largest_factor(&settings->size_by_speed);
    const mote_vec3 at = mt_root_of(entry->emitter)->recipe->births.frame.position;
    const bool flat = view->shot.projection[11] == 0;
    const float distance = flat ? 1 : (float)vec3_length(transform_point(&place->to_view, at));
    const float size = (settings->size.min + settings->size.max) / 2 * growth * entry->look->size;
    const float pixels_per_unit =
        hypotf(view->shot.projection[1], view->shot.projection[5]) * view->shot.pixels[1] / 2;
    return size / 2 * place->scale * pixels_per_unit / distance;
}

static bool can_splat(const mt_recipe *recipe, const mote_look *look) {
    return look->method != MOTE_LOOK_QUADS && mt_look_can_splat(look) &&
           !mt_has_stage(recipe->program, MT_SHADE) && !recipe->had_heights &&
           recipe->settings.size_y_ramp.count == 0;
}

static bool has_unknown_sizes(const mt_emitter *self) {
    const mt_program *program = self->recipe->program;
    return self->sized || (program && program->sizes) ||
           mt_writes(program, MT_APPEAR, MT_PORT_SIZE, 1);
}

// A host's own pass may draw its depth after Mote's compute work has run.
bool mt_dots_are_chosen(const mt_drawer *drawer, const mt_view *view, const mt_entry *entry,
                        const mote_shot *shot) {
    const mote_target_info *target = mote_target_get_info(shot->target);
    const bool unseen_depth =
        target->depth_format && (!shot->depth.id || !mt_pools_of(entry->emitter)->single);
    if (!can_splat(entry->emitter->recipe, entry->look) || entry->look->size == 0 || unseen_depth) {
        return false;
    }
    return entry->look->method == MOTE_LOOK_SPLAT ||
           (!has_unknown_sizes(entry->emitter) &&
            mote_splatting_is_faster(
                drawer->gpu, MOTE_SPLAT(.target = shot->target, .count = likely_count(entry)),
                likely_radius(view, entry)));
}

bool mt_dots_are_possible(const mt_drawer *drawer, const mt_recipe *recipe, const mote_look *look,
                          mote_target target) {
    return recipe->large && can_splat(recipe, look) &&
           (look->method == MOTE_LOOK_SPLAT ||
            mote_splatting_is_faster(drawer->gpu,
                                     MOTE_SPLAT(.target = target, .count = recipe->capacity), 1));
}

static mt_variant splatting(const mt_recipe *recipe, mt_depth_kind depth) {
    return (mt_variant){MT_SPLATS, true, depth, .group = (uint16_t)mt_group_of(recipe)};
}

mote_status mt_dots_compile(mt_drawer *drawer, const mt_pools *pools, const mt_recipe *recipe,
                            const mote_render_pass_desc *pass, mt_depth_kind depth) {
    mote_shader shader;
    MOTE_TRY(mt_need_shader(drawer, pools, splatting(recipe, depth), false, &shader));
    if (!drawer->splatter.id) {
        const mote_splatter splatter = mote_splatter_create(drawer->gpu, NULL);
        MOTE_TRY(mote_owner_take(drawer->owner, splatter.id));
        drawer->splatter = splatter;
    }
    MOTE_TRY(mote_splatter_bind(drawer->splatter, shader));
    MOTE_TRY(mote_compile_dispatch(shader, NULL));
    return mote_splatter_compile(drawer->splatter, pass);
}

mote_status mt_dots_record(mt_drawer *drawer, mt_view *view, const mt_batch *batch,
                           mote_compute_pass pass, const mote_shot *shot) {
    const mt_entry *entry = &drawer->entries[batch->first_entry];
    mt_listing *listing = &view->listings[batch->listing];
    if (!listing->splatter.id) {
        const mote_splatter splatter = mote_splatter_create(drawer->gpu, NULL);
        MOTE_TRY(mote_owner_take(drawer->owner, splatter.id));
        listing->splatter = splatter;
    }
    const mt_variant variant = splatting(entry->emitter->recipe, view->depth_kind);
    mote_shader shader;
    MOTE_TRY(mt_need_shader(drawer, mt_pools_of(entry->emitter), variant, true, &shader));
    MOTE_TRY(mote_splatter_begin(listing->splatter, pass,
                                 MOTE_SPLAT(.target = shot->target, .count = likely_count(entry))));
    MOTE_TRY(mote_splatter_bind(listing->splatter, shader));
    MOTE_TRY(
        mt_bind_store(shader, mt_drawn_store(drawer, mt_pools_of(entry->emitter), batch->store)));
    MOTE_TRY(mt_table_bind_alone(view->alone.lines + batch->lines, batch->line_count, shader,
                                 view->shot.pixels[1]));
    MOTE_TRY(mt_bind_images(drawer, shader, variant, &batch->images, view->depth));
    return mote_dispatch(pass, shader, MOTE_DISPATCH(.items = batch->slots));
}
