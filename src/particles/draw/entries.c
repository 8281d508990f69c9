// Finds the emitters that a camera can see, and writes what the shaders need of each.
#include "drawer.h"

// Whether the camera looks along +z. With no perspective, depth grows away from the camera unless
// it is reversed, which shows as both its ends lying on the other side.
static bool is_left_handed(const float projection[16]) {
    if (projection[11] != 0) {
        return projection[11] > 0;
    }
    const float first = -projection[14] / projection[10], last = first + 1 / projection[10];
    return projection[10] > 0 ? last > 0 : last >= 0;
}

typedef struct sight {
    mote_transform to_view; // looking along -z
    bool is_2d;             // it is flat, and looks straight at the xy plane
    float time_offset;
    // The four sides of what it sees, in view space. `stretch` is the most that a unit of the world
    // can change the distance from one.
    struct {
        mote_vec3 normal;
        float offset, stretch;
    } sides[4];
} sight;

static float xy_area(const mote_transform *transform) {
    return transform->x.x * transform->y.y - transform->x.y * transform->y.x;
}

static sight sight_of(const mt_pools *pools, const mote_shot *shot, mt_packed_shot *packed) {
    sight out = {mote_transform_from_matrix(shot->camera->view), .time_offset = shot->time_offset};
    mote_transform *view = &out.to_view;
    float *projection =
        memcpy(packed->projection, shot->camera->projection, sizeof packed->projection);
    if (is_left_handed(projection)) {
        view->x.z *= -1, view->y.z *= -1, view->z.z *= -1, view->position.z *= -1;
        for (int row = 0; row < 4; row++) {
            projection[8 + row] *= -1;
        }
    }
    out.is_2d =
        projection[11] == 0 && view->z.x == 0 && view->z.y == 0 && view->x.z == 0 && view->y.z == 0;
    const mote_transform unmoved = transform_join(view, &pools->basis);
    packed->upright = out.is_2d && xy_area(&unmoved) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++) {
        const float sign = i % 2 ? -1 : 1, *row = projection + i / 2, *w = projection + 3;
        // A dot that is too thin to see is drawn a little over a pixel wide.
        const float margin = 1 + 4 / packed->pixels[i / 2];
        out.sides[i].normal =
            (mote_vec3){w[0] * margin + sign * row[0], w[4] * margin + sign * row[4],
                        w[8] * margin + sign * row[8]};
        out.sides[i].offset = w[12] * margin + sign * row[12];
        out.sides[i].stretch = (float)vec3_length(out.sides[i].normal) * mt_transform_stretch(view);
    }
    return out;
}

static bool is_seen(const sight *camera, const mt_instance *instance) {
    const mote_bounds bounds = mt_bounds_of(instance);
    const mote_vec3 center = transform_point(&camera->to_view, bounds.center);
    bool seen = true;
    for (int i = 0; i < 4; i++) {
        seen = seen && !(vec3_dot(camera->sides[i].normal, center) + camera->sides[i].offset <
                         -bounds.radius * camera->sides[i].stretch);
    }
    return seen;
}

static mote_vec2 unit_of(mote_vec3 v, mote_vec2 otherwise) {
    const float length = sqrtf(v.x * v.x + v.y * v.y);
    return length > 1e-3f * fabsf(v.z) ? (mote_vec2){v.x / length, v.y / length} : otherwise;
}

// In 2D, billboards turn with the world and their instance, as sprites do.
static uint32_t add_place(mt_table *table, const sight *camera, const mt_emitter *self,
                          float upright) {
    const mt_instance *instance = mt_instance_of(self);
    const mote_transform space = mt_shown_space(self);
    const bool runs = !instance->paused;
    mt_packed_place place = {transform_join(&camera->to_view, &space),
                             instance->tint,
                             {1, 0},
                             {0, upright},
                             .time_offset = runs ? camera->time_offset * instance->speed : 0};
    place.scale = mt_transform_scale(&place.to_view);
    if (camera->is_2d) {
        const mote_transform *frame = mt_is_local(self) ? &instance->target : &instance->frame;
        place.across = unit_of(transform_vector(&camera->to_view, frame->x), place.across);
        place.up = unit_of(transform_vector(&camera->to_view, frame->y),
                           (mote_vec2){-place.across.y * upright, place.across.x * upright});
    }
    return mt_table_add(table, &place, sizeof place);
}

// Three lines, laid out as appearance.wgsl reads them.
typedef struct packed_stop {
    mote_color color;
    float color_at, unused[3];
    mote_size_stop size, size_y;
} packed_stop;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static mote_size_stop size_stop(const mote_size_ramp *ramp, uint32_t index) {
    return index < ramp->count ? ramp->stops[index] : (mote_size_stop){0, 1};
}

uint32_t mt_add_look(mt_table *table, const mt_recipe *recipe, const mote_look *look) {
    const mote_emitter_settings *settings = &recipe->settings;
    const mote_color_ramp *colors = &settings->color_ramp;
    const mote_size_ramp *sizes = &settings->size_ramp, *heights = &settings->size_y_ramp;
    const mt_packed_look packed = {.size = settings->size,
                                   .size_y = settings->size_y,
                                   .rotation = settings->rotation,
                                   .spin = settings->spin,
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
                                   .tallness = settings->size_y.max > 0 ? 1 : mt_tallness_of(look),
                                   .roll_speed = recipe->around.roll_speed,
                                   .layer = look->layer,
                                   .premultiplied = look->premultiplied,
                                   .additive = look->blend == MOTE_LOOK_ADD,
                                   .stop_counts =
                                       colors->count | sizes->count << 8 | heights->count << 16,
                                   .trail_time = settings->trail_time,
                                   .trail_gap = recipe->around.trail_gap};
    const uint32_t at = mt_table_add(table, &packed, sizeof packed);
    for (uint32_t i = 0; i < larger(larger(colors->count, 1), larger(sizes->count, heights->count));
         i++) {
        const mote_color_stop color =
            i < colors->count ? colors->stops[i] : (mote_color_stop){0, {1, 1, 1, 1}};
        const packed_stop stop = {
            color.color, color.at, {0}, size_stop(sizes, i), size_stop(heights, i)};
        mt_table_add(table, &stop, sizeof stop);
    }
    return at;
}

static uint32_t need_look(mt_table *table, mt_recipe *recipe, const mote_look *look) {
    if (recipe->look_place.table != table->number) {
        recipe->look_place = (mt_table_place){table->number, mt_add_look(table, recipe, look)};
    }
    return recipe->look_place.at;
}

typedef struct gathering {
    mt_drawer *drawer;
    mt_view *view;
    const mt_subject *subject;
    sight camera;
    mt_mirror_cursor cursor;
} gathering;

// `place` is the line of its instance's, once that has one.
static mote_status add_entry(gathering *work, const mt_emitter *self, mt_packed_entry *packed,
                             uint32_t slots, uint32_t *place) {
    mt_drawer *drawer = work->drawer;
    mt_table *table = &work->view->table;
    const mote_look *look = work->subject->look ? work->subject->look : &self->recipe->look;
    if (look->size == 0 && !(look->ribbon_width > 0 && self->recipe->settings.trail_points)) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_table_reserve(table, MT_LINES_ALONE));
    if (drawer->entry_count == drawer->entry_capacity) {
        MOTE_TRY(mote_reserve(&drawer->allocator, &drawer->entries, &drawer->entry_capacity,
                              drawer->entry_count + 1, sizeof(mt_entry)));
    }
    const bool local = mt_is_local(self);
    packed->place =
        *place && !local ? *place : add_place(table, &work->camera, self, work->view->shot.upright);
    *place = local ? *place : packed->place;
    packed->look = need_look(table, self->recipe, look);
    packed->fields = self->trail_head;
    packed->trail_since = (float)self->trail_since;
    drawer->entries[drawer->entry_count++] =
        (mt_entry){self, look, mt_table_add(table, packed, sizeof *packed), .slots = slots};
    return MOTE_OK;
}

static mote_status gather_instance(gathering *work, const mt_instance *instance) {
    const mt_emitter *end = NULL, *first = mt_drawn_emitters(work->subject, instance, &end);
    const bool seen = is_seen(&work->camera, instance);
    const size_t before = work->drawer->entry_count;
    uint32_t place = 0;
    for (const mt_emitter *self = first; self < end; self++) {
        mt_packed_entry packed;
        uint32_t slots = 0;
        if (!instance->pools->renderer) {
            slots = mt_mirror_seat(self, &work->cursor, &packed.seat);
        } else if (seen) {
            packed.seat = mt_pack_seat(self);
            slots = packed.seat.known * MT_PAGE;
        }
        MOTE_TRY(seen && slots ? add_entry(work, self, &packed, slots, &place) : MOTE_OK);
    }
    instance->pools->visible += work->drawer->entry_count > before;
    return MOTE_OK;
}

mote_status mt_gather_entries(mt_drawer *drawer, mt_view *view, const mt_subject *subject,
                              const mote_shot *shot) {
    const mote_target_info *target = mote_target_get_info(shot->target);
    const mote_format_info *format = mote_format_describe(target->format);
    view->shot = (mt_packed_shot){.pixels = {target->width, target->height},
                                  .linear_light = shot->linear_light || (format && format->srgb)};
    gathering work = {drawer, view, subject, sight_of(subject->pools, shot, &view->shot)};
    mt_table_begin(&view->table, ++subject->pools->tables);
    MOTE_TRY(mt_table_reserve(&view->table, MT_LINES(sizeof view->shot)));
    mt_table_add(&view->table, &view->shot, sizeof view->shot);
    for (const mt_instance *at = subject->pools->first; at; at = at->later) {
        MOTE_TRY(gather_instance(&work, at));
    }
    return MOTE_OK;
}
