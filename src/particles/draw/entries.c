// Finds the emitters that a camera can see, and writes what the shaders need of each.
#include "drawer.h"

// Four lines, laid out as appearance.wgsl reads them. Stops by speed are at speeds, not at parts.
typedef struct packed_stop {
    mote_color color;
    float color_at, color_speed;
    mote_size_stop size_by_speed, size, size_y;
    mote_color color_by_speed;
} packed_stop;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static mote_size_stop size_stop(const mote_size_ramp *ramp, uint32_t index) {
    return index < ramp->count ? ramp->stops[index] : (mote_size_stop){0, 1};
}

static mote_color_stop color_stop(const mote_color_ramp *ramp, uint32_t index) {
    return index < ramp->count ? ramp->stops[index] : (mote_color_stop){0, {1, 1, 1, 1}};
}

static packed_stop stop_of(const mote_emitter_settings *settings, uint32_t index) {
    const mote_color_stop color = color_stop(&settings->color_ramp, index);
    const mote_color_stop tint = color_stop(&settings->color_by_speed, index);
    const mote_size_stop growth = size_stop(&settings->size_by_speed, index);
    const mote_interval speeds = settings->speed_range;
    return (packed_stop){color.color,
                         color.at,
                         lerp(speeds.min, speeds.max, tint.at),
                         {lerp(speeds.min, speeds.max, growth.at), growth.size},
                         size_stop(&settings->size_ramp, index),
                         size_stop(&settings->size_y_ramp, index),
                         tint.color};
}

static void find_in_layer(const mt_image_file *file, const mote_look *look,
                          mt_packed_look *packed) {
    const float x = (float)file->size[0] / (float)file->side,
                y = (float)file->size[1] / (float)file->side;
    packed->uv =
        (mote_rect){look->uv.x * x, look->uv.y * y, look->uv.width * x, look->uv.height * y};
    packed->layer = file->layer;
}

uint32_t mt_add_look(mt_table *table, const mt_recipe *recipe, const mote_look *look) {
    const mote_emitter_settings *settings = &recipe->settings;
    const mote_color_ramp *colors = &settings->color_ramp;
    const mote_size_ramp *sizes = &settings->size_ramp, *heights = &settings->size_y_ramp;
    const uint32_t by_life = larger(larger(colors->count, 1), larger(sizes->count, heights->count));
    const uint32_t stops =
        larger(by_life, larger(settings->color_by_speed.count, settings->size_by_speed.count));
    const bool recolors = recipe->recoloring.count > 0;
    mt_packed_look packed = {
        .first_forms = recipe->first_forms,
        .uv = look->uv,
        .kept = look->kept,
        .frames = {look->frames[0], look->frames[1]},
        .frame_rate = look->frame_rate,
        .random_frame = look->random_frame,
        .brightness = look->brightness,
        .billboard_size = look->size,
        .softness = look->softness,
        .stretch = look->stretch,
        .ribbon_width = look->ribbon_width,
        .soft_depth = look->soft_depth,
        .tallness = mt_tallness_of(look),
        .roll_speed = recipe->around.roll_speed,
        .layer = look->layer,
        .premultiplied = look->premultiplied,
        .additive = look->blend == MOTE_LOOK_ADD,
        // The last byte has the stops that come before its recolouring, if it has one.
        .stop_counts =
            colors->count | sizes->count << 8 | heights->count << 16 | (recolors ? stops : 0) << 24,
        .trail_time = settings->trail_time,
        .trail_gap = recipe->around.trail_gap,
        .speed_stop_counts = {settings->color_by_speed.count, settings->size_by_speed.count},
        .opacity = mt_opacity_of(recipe, look),
        .blend_frames = look->blend_frames,
        .ways = look->textured_ribbons | look->half_resolution << 1,
        .ribbon_pace = mt_ribbon_pace(settings, look)};
    if (recipe->image.side) {
        find_in_layer(&recipe->image, look, &packed);
        packed.tallness = mt_frame_tallness(look, recipe->image.size[0], recipe->image.size[1]);
    }
    if (look->surface) {
        packed.uv = (mote_rect){mt_liquid_spacing(recipe), look->clarity, look->refraction};
    }
    const uint32_t at = mt_table_add(table, &packed, sizeof packed);
    for (uint32_t i = 0; i < stops; i++) {
        packed_stop stop = stop_of(settings, i);
        stop.color = colors->count ? stop.color : mt_plain_color(recipe, look);
        mt_table_add(table, &stop, sizeof stop);
    }
    if (recolors) {
        mt_table_add(table, &recipe->recoloring, sizeof recipe->recoloring);
    }
    return at;
}

static uint32_t need_look(mt_table *table, mt_recipe *recipe, const mote_look *look) {
    if (recipe->look_place.table != table->number) {
        recipe->look_place = (mt_table_place){table->number, mt_add_look(table, recipe, look)};
    }
    return recipe->look_place.at;
}

static uint32_t add_place(mt_table *table, const mt_sight *camera, const mt_emitter *self) {
    const mt_packed_place place = mt_place_of(camera, self);
    return mt_table_add(table, &place, sizeof place);
}

typedef struct gathering {
    mt_drawer *drawer;
    mt_view *view;
    const mt_subject *subject;
    mt_sight camera;
    mt_mirror_cursor cursor;
} gathering;

// `place` is the line of its instance's, once that has one.
static mote_status add_entry(gathering *work, mt_entry entry, mt_packed_entry *packed,
                             uint32_t *place) {
    const mt_emitter *self = entry.emitter;
    mt_drawer *drawer = work->drawer;
    mt_table *table = &work->view->table;
    const mote_look *look = work->subject->look ? work->subject->look : &self->recipe->look;
    if (mt_quads_each(self->recipe, look) == 0) {
        return MOTE_OK;
    }
    mt_program *program = mt_program_draws(self->recipe->program) ? self->recipe->program : NULL;
    MOTE_TRY(mt_table_reserve(table, MT_LINES_ALONE + mt_program_lines(program)));
    if (program) {
        packed->seat.flags |= MT_DRAWS | (mt_has_stage(program, MT_SHADE) ? MT_SHADES : 0);
    }
    if (drawer->entry_count == drawer->entry_capacity) {
        MOTE_TRY(mote_reserve(&drawer->allocator, &drawer->entries, &drawer->entry_capacity,
                              drawer->entry_count + 1, sizeof(mt_entry)));
    }
    const bool local = mt_is_local(self);
    packed->place = *place && !local ? *place : add_place(table, &work->camera, self);
    *place = local ? *place : packed->place;
    packed->look = need_look(table, self->recipe, look);
    packed->fields = self->trail_head;
    packed->trail_since = (float)self->trail_since;
    entry.look = look;
    entry.row = mt_table_add(table, packed, sizeof *packed);
    drawer->entries[drawer->entry_count++] = entry;
    if (program) {
        mt_add_inputs(table, self,
                      ((const mt_packed_place *)(table->lines + packed->place))->time_offset, 0,
                      true);
    }
    return MOTE_OK;
}

static mote_status gather_instance(gathering *work, const mt_instance *instance) {
    const mt_emitter *end = NULL, *first = mt_drawn_emitters(work->subject, instance, &end);
    const bool seen = mt_is_seen(&work->camera, instance);
    const size_t before = work->drawer->entry_count;
    uint32_t place = 0;
    for (const mt_emitter *self = first; self < end; self++) {
        mt_packed_entry packed;
        if (!instance->pools->renderer) {
            const mt_entry entry = {self,
                                    .slots = mt_mirror_seat(self, &work->cursor, &packed.seat)};
            MOTE_TRY(seen && entry.slots ? add_entry(work, entry, &packed, &place) : MOTE_OK);
            continue;
        }
        for (const mt_seat *seat = &self->seat; seen && seat; seat = mt_next_part(self, seat)) {
            packed.seat = mt_pack(self, seat);
            const mt_entry entry = {self, .slots = seat->known * MT_PAGE, .store = seat->store};
            MOTE_TRY(entry.slots ? add_entry(work, entry, &packed, &place) : MOTE_OK);
        }
    }
    instance->pools->visible += work->drawer->entry_count > before;
    return MOTE_OK;
}

mote_status mt_gather_entries(mt_drawer *drawer, mt_view *view, const mt_subject *subject,
                              const mote_shot *shot) {
    const mote_target_info *target = mote_target_get_info(shot->target);
    const mote_format_info *format = mote_format_describe(target->format);
    view->shot =
        (mt_packed_shot){.pixels = {target->width, target->height},
                         .linear_light = shot->linear_light || (format && format->srgb),
                         .focus = shot->focus,
                         .blur = shot->aperture > 0 ? shot->aperture / 2 / shot->focus : 0};
    view->clamps = format && strstr(format->name, "unorm");
    view->coarse = format && format->bytes == format->channels;
    view->multisampled = target->samples > 1;
    const float pixels[2] = {view->viewport.width, view->viewport.height};
    gathering work = {drawer, view, subject,
                      mt_sight_of(subject->pools, shot->camera, pixels, shot->time_offset)};
    work.camera.focus = view->shot.focus;
    work.camera.blur = view->shot.blur;
    memcpy(view->shot.projection, work.camera.projection, sizeof view->shot.projection);
    view->shot.upright = work.camera.upright;
    view->up = vec3_unit(transform_vector(&work.camera.to_view, subject->pools->basis.y));
    mt_table_begin(&view->table, ++subject->pools->tables);
    MOTE_TRY(mt_table_reserve(&view->table, MT_LINES(sizeof view->shot)));
    mt_table_add(&view->table, &view->shot, sizeof view->shot);
    for (const mt_instance *at = subject->pools->first; at; at = at->later) {
        MOTE_TRY(gather_instance(&work, at));
    }
    return MOTE_OK;
}
