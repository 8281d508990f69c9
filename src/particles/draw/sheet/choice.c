// Decides how a batch is drawn. docs/drawing.md states the rule.
#include "sheet.h"

#include "particles/model/ramps.h"

// Compute costs by the pixel and a rasteriser by the triangle, so only quads of up to this many
// pixels gain. A processor's rasteriser is faster beside its compute than a GPU's.
#define LARGEST 100.0f
#define LARGEST_IN_SOFTWARE 20.0f

#define LEAST_WIDTH 2.5f // that a dot is drawn with, as in corners.wgsl

// Tiles have a cost of their own, which grows with the picture.
#define FEWEST_QUADS 131072
#define PIXELS_FOR_QUAD 16

// In 8 bits, quads that are fainter than this are rounded so much that tiles would look different.
#define FAINTEST 0.125f

// An item of a list with ribbons has this many bits for its slot, as in listing.c.
#define MOST_SLOTS_WITH_RIBBONS (1U << 26)

double mt_likely_count(const mt_entry *entry) {
    const mt_emitter *self = entry->emitter;
    if (!mt_pools_of(self)->renderer) {
        return entry->slots;
    }
    if (!self->recipe->own) {
        return entry->slots / 2.0; // its room is for the most that it can have
    }
    const double likely = mt_census_likely(self);
    return self->seat.continues ? likely : fmin(likely, entry->slots);
}

// An average particle at its largest, as far from the camera as its emitter is. In pixels.
typedef struct likely_shape {
    float width, speed, blur;
} likely_shape;

static likely_shape shape_of(const mt_view *view, const mt_entry *entry) {
    const mote_emitter_settings *settings = &entry->emitter->recipe->settings;
    const mt_packed_shot *shot = &view->shot;
    const mt_packed_place *place =
        (const mt_packed_place *)(view->table.lines + mt_packed_entry_of(view, entry)->place);
    const float growth =
        mt_largest_factor(&settings->size_ramp) * mt_largest_factor(&settings->size_by_speed);
    const mote_vec3 at =
        transform_point(&place->to_view, mt_root_of(entry->emitter)->recipe->births.frame.position);
    const float distance = shot->projection[11] == 0 ? 1 : (float)vec3_length(at);
    const float unit =
        hypotf(shot->projection[1], shot->projection[5]) * view->viewport.height / 2 / distance;
    const float size = fmaxf(settings->size.min + settings->size.max,
                             settings->size_y.min + settings->size_y.max) /
                       2;
    const float speed = fabsf(settings->speed.min + settings->speed.max) / 2 * settings->scale;
    return (likely_shape){size * growth * place->scale * unit, speed * place->scale * unit,
                          2 * shot->blur * fabsf(at.z + shot->focus) * unit};
}

// The light in the middle of an average particle, at its strongest.
static float strength_of(const mt_entry *entry, likely_shape shape) {
    const mote_emitter_settings *settings = &entry->emitter->recipe->settings;
    float own = settings->colors.count ? 0 : 1, ramp = settings->color_ramp.count ? 0 : 1;
    for (uint32_t i = 0; i < settings->colors.count; i++) {
        own = fmaxf(own, settings->colors.items[i].a);
    }
    for (uint32_t i = 0; i < settings->color_ramp.count; i++) {
        ramp = fmaxf(ramp, settings->color_ramp.stops[i].color.a);
    }
    const float width = shape.width * fmaxf(entry->look->size, entry->look->ribbon_width);
    const float thin = fminf(width / LEAST_WIDTH, 1);
    return own * ramp * mt_opacity_of(entry->emitter->recipe, entry->look) *
           fminf(entry->look->brightness, 1) * thin * thin;
}

// Of a particle's billboard and segments, those that are likely to be small.
static uint32_t small_quads(const mt_entry *entry, likely_shape shape, float largest) {
    const mote_look *look = entry->look;
    const mt_recipe *recipe = entry->emitter->recipe;
    const uint32_t segments = mt_has_ribbons(recipe, look) ? recipe->settings.trail_points - 1 : 0;
    const float dot = fmaxf(shape.width * look->size + shape.blur, LEAST_WIDTH);
    const float strip = fmaxf(shape.width * look->ribbon_width + shape.blur, LEAST_WIDTH);
    const bool billboard = look->size > 0 && dot * (dot + shape.speed * look->stretch) <= largest;
    const bool ribbon =
        strip * shape.speed * recipe->settings.trail_time <= largest * (float)segments;
    return billboard + ribbon * segments;
}

bool mt_tiles_are_faster(double quads, double pixels) {
    return quads >= fmax(FEWEST_QUADS, pixels / PIXELS_FOR_QUAD);
}

static bool can_paint(const mt_recipe *recipe, const mote_look *look) {
    return look->method != MOTE_LOOK_QUADS && !mt_has_stage(recipe->program, MT_SHADE);
}

static bool has_round_dots(const mt_recipe *recipe, const mote_look *look) {
    return look->blend == MOTE_LOOK_ADD && look->size > 0 && !look->image.id &&
           look->stretch == 0 && !look->half_resolution && !recipe->had_heights &&
           recipe->settings.size_y_ramp.count == 0;
}

static bool has_unknown_sizes(const mt_emitter *self) {
    const mt_program *program = self->recipe->program;
    return self->sized || (program && program->sizes) ||
           mt_writes(program, MT_APPEAR, MT_PORT_SIZE, 1);
}

static bool prefers_dots(const mt_drawer *drawer, const mt_view *view, const mt_entry *entry,
                         mote_target target) {
    const mote_splat_desc *splats =
        MOTE_SPLAT(.target = target, .count = (uint64_t)mt_likely_count(entry),
                   .width = (uint32_t)view->viewport.width,
                   .height = (uint32_t)view->viewport.height);
    return entry->look->method == MOTE_LOOK_SPLAT ||
           (!has_unknown_sizes(entry->emitter) &&
            mote_splatting_is_faster(drawer->gpu, splats,
                                     shape_of(view, entry).width * entry->look->size / 2));
}

static bool tiles_fit(const mt_drawer *drawer, const mt_view *view, const mt_batch *batch) {
    const uint32_t width = (uint32_t)view->viewport.width, height = (uint32_t)view->viewport.height;
    const uint64_t limit = mt_binding_limit(drawer->gpu);
    const mt_entry *first = &drawer->entries[batch->first_entry];
    return (uint64_t)width * height * MT_LAYER_SIZE <= limit && batch->items * 4 <= limit &&
           mt_tiles_along(width, MT_BLENDED_TILE_BITS) *
                   mt_tiles_along(height, MT_BLENDED_TILE_BITS) <=
               MT_MOST_TILES &&
           (!mt_has_ribbons(first->emitter->recipe, first->look) ||
            view->listings[batch->listing].pages <= MOST_SLOTS_WITH_RIBBONS / MT_PAGE);
}

// What a batch's looks ask for.
typedef struct wishes {
    bool all_paint, forced, any_half, all_half, glows;
} wishes;

static const mt_entry *end_of(const mt_drawer *drawer, const mt_batch *batch) {
    return drawer->entries +
           (batch->entry_count == 1 ? batch->first_entry + 1 : drawer->entry_count);
}

// An additive entry may come before the blended one that opened its batch.
static const mt_entry *start_of(const mt_drawer *drawer, const mt_batch *batch) {
    return drawer->entries + (batch->entry_count == 1 ? batch->first_entry : 0);
}

static wishes wishes_of(const mt_drawer *drawer, const mt_view *view, const mt_batch *batch) {
    wishes all = {.all_paint = true, .all_half = true};
    for (const mt_entry *entry = start_of(drawer, batch); entry < end_of(drawer, batch); entry++) {
        const mote_look *look = entry->look;
        if (&view->batches[entry->batch] == batch) {
            all.all_paint &= can_paint(entry->emitter->recipe, look);
            all.forced |= look->method == MOTE_LOOK_SPLAT;
            all.any_half |= look->half_resolution;
            all.all_half &= look->half_resolution;
            all.glows |= look->blend == MOTE_LOOK_ADD || look->brightness > 1;
        }
    }
    return all;
}

static bool is_first_part(const mt_entry *entry) {
    return !entry->store || entry->store == entry->emitter->seat.store;
}

static bool prefers_tiles(const mt_drawer *drawer, const mt_view *view, const mt_batch *batch) {
    const double pixels = (double)view->viewport.width * view->viewport.height;
    const uint32_t parts = mt_part_count(drawer->entries[batch->first_entry].emitter);
    if (!mt_tiles_are_faster((double)batch->items * parts, pixels)) {
        return false;
    }
    const float largest =
        mote_renderer_get_info(drawer->gpu)->software ? LARGEST_IN_SOFTWARE : LARGEST;
    double all = 0, small = 0;
    for (const mt_entry *entry = start_of(drawer, batch); entry < end_of(drawer, batch); entry++) {
        if (&view->batches[entry->batch] == batch && (batch->apart || is_first_part(entry))) {
            const likely_shape shape = shape_of(view, entry);
            if (view->coarse && strength_of(entry, shape) < FAINTEST) {
                return false;
            }
            const double count = mt_likely_count(entry);
            all += count * mt_quads_each(entry->emitter->recipe, entry->look);
            small += count * small_quads(entry, shape, largest);
        }
    }
    return small >= all / 2 && mt_tiles_are_faster(small, pixels);
}

void mt_choose_method(const mt_drawer *drawer, const mt_view *view, mt_batch *batch,
                      mote_target target) {
    const mote_rect area = view->viewport;
    if (batch->surface || view->unseen_depth || area.x != floorf(area.x) ||
        area.y != floorf(area.y) || area.width != floorf(area.width) ||
        area.height != floorf(area.height)) {
        return;
    }
    const wishes asked = wishes_of(drawer, view, batch);
    const mt_entry *first = &drawer->entries[batch->first_entry];
    const mt_recipe *recipe = first->emitter->recipe;
    const bool dots = batch->apart && asked.all_paint && view->shot.blur == 0 &&
                      has_round_dots(recipe, first->look) &&
                      prefers_dots(drawer, view, first, target);
    const bool fits = tiles_fit(drawer, view, batch);
    const bool tiles = asked.all_paint && fits && !(dots && !mt_has_ribbons(recipe, first->look)) &&
                       (asked.forced || asked.any_half || prefers_tiles(drawer, view, batch));
    batch->method = tiles ? MT_IN_TILES : dots ? MT_AS_DOTS : MT_AS_QUADS;
    batch->halved = fits && (tiles ? asked.any_half : asked.all_half);
    batch->glows = asked.glows;
}

void mt_foresee_methods(const mt_drawer *drawer, const mt_recipe *recipe, const mote_look *look,
                        double count, mote_target target, mt_needs *needs) {
    needs->halved = look->half_resolution;
    if (!can_paint(recipe, look)) {
        return;
    }
    const bool forced = look->method == MOTE_LOOK_SPLAT;
    needs->dots =
        recipe->large && has_round_dots(recipe, look) &&
        (forced || mote_splatting_is_faster(
                       drawer->gpu, MOTE_SPLAT(.target = target, .count = recipe->capacity), 1));
    if (!needs->dots || drawer->has_lens || mt_has_ribbons(recipe, look) ||
        (recipe->program && !forced)) {
        needs->forced = forced || look->half_resolution;
        needs->quads = count * mt_quads_each(recipe, look);
    }
}
