// The corners of an emitter's billboards and ribbons, as appearance.wgsl and quads.wgsl find them.
#include "dot_image.h"
#include "mesher.h"

#include "particles/cpu/cpu.h"
#include "particles/model/ramps.h"

#include <float.h>
#include <string.h>

// In pixels. Anything thinner is drawn this wide and fainter, so that it does not flicker.
#define LEAST_RADIUS 1.25f

#define BATCH 64    // billboards
#define SWATCH 7.5f // texels

// What all the particles of an emitter have in common.
typedef struct emitter_work {
    mt_lens lens;
    const mt_emitter *self;
    const mote_emitter_settings *settings;
    const mt_forms *forms; // its first
    mote_look look;
    mt_packed_place place;
    mote_transform to_world;
    mt_quad_list list;
    uint32_t source;
    mt_lap_order laps; // zeros unless it loops
    bool has_image, turns;
    float opacity, pace;                // the second is as mt_ribbon_pace
    float tallness, covering;           // 0 for added light
    mote_vec2 frame_size, frame_margin; // in uv
    mote_vec2 frame_trim;               // the part of its quad that is drawn
    // Of the columns in hand:
    mt_particle_block block;
    const mt_columns *columns;
    mt_words words; // of the first
    bool collides;
    // Where a program or a stored form has a say in their look, these are some of them from
    // `first_shown` on.
    mt_runner *appear;
    mote_particle *shown;
    size_t first_shown;
} emitter_work;

typedef struct particle {
    mote_vec3 position, velocity; // as stored
    mote_vec2 size;
    mote_color color; // as a vertex has it
    float age, part;  // at the time offset: in seconds, and of its life
    uint32_t key;
    mote_vec3 shift; // how far `appear` moved it
} particle;

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float saturate(float value) {
    return least(most(value, 0), 1);
}

static inline float length_of(mote_vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline mote_color color_scale(mote_color color, float factor) {
    return color_multiply(color, (mote_color){factor, factor, factor, factor});
}

static inline uint32_t word_at(const float *column, size_t index) {
    uint32_t word;
    memcpy(&word, column + index, sizeof word);
    return word;
}

static inline float light_of(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline void read_particle(const emitter_work *work, size_t i, particle *it) {
    const mt_particle_block *block = &work->block;
    const float life = block->life[i];
    it->position = (mote_vec3){block->position[0][i], block->position[1][i], block->position[2][i]};
    it->velocity = (mote_vec3){block->velocity[0][i], block->velocity[1][i], block->velocity[2][i]};
    it->color = color_multiply(color_unpack(word_at(block->color, i)), work->place.tint);
    it->age = block->age[i] + work->place.time_offset;
    it->part = life >= 0 ? saturate(it->age / life) : work->collides ? block->spun[i] : 1;
    it->key = mote_random_keyed(work->self->key, word_at(block->id, i));
    it->shift = (mote_vec3){0};
}

// Never further back than its last impact, which would be in the solid.
static inline mote_vec3 position_at_offset(const emitter_work *work, size_t i, const particle *it) {
    const float bounced = work->collides ? work->block.bounced[i] : 0;
    const float offset = most(work->place.time_offset, bounced - work->block.age[i]);
    return vec3_add(it->position, vec3_scale(it->velocity, offset));
}

static void show_batch(emitter_work *work, size_t first, size_t count) {
    if (work->shown) {
        work->first_shown = first;
        mt_show_columns(work->self, work->appear, work->place.time_offset, work->columns, first,
                        count, work->shown);
    }
}

// Gives it its size and its colour. False if it shows nothing.
static inline bool dress_particle(const emitter_work *work, size_t i, particle *it) {
    mote_color color;
    mote_vec2 size;
    if (work->shown) {
        const mote_particle *shown = &work->shown[i - work->first_shown];
        const mote_color own = shown->color;
        color = color_multiply((mote_color){most(own.r, 0), most(own.g, 0), most(own.b, 0), own.a},
                               work->place.tint);
        size = (mote_vec2){shown->size, shown->size_y};
        it->shift = vec3_subtract(shown->position, position_at_offset(work, i, it));
    } else {
        color = color_multiply(it->color, mt_color_at(&work->settings->color_ramp, it->part));
        size = mt_size_of(work->settings, mt_draw_form(work->forms, it->key),
                          work->words.own ? work->words.own[i] : 0, it->part);
        if (mt_shows_speed(work->settings)) {
            mt_show_speed(work->settings, (float)vec3_length(it->velocity), &color, &size);
        }
    }
    if (work->lens.linear_light) {
        color = (mote_color){light_of(color.r), light_of(color.g), light_of(color.b), color.a};
    }
    const float alpha = least(color.a, 1) * work->opacity, light = alpha * work->look.brightness;
    it->color =
        (mote_color){color.r * light, color.g * light, color.b * light, alpha * work->covering};
    it->size = (mote_vec2){size.x * work->place.scale, size.y * work->place.scale};
    return it->age >= 0 && alpha > 0 && size.x > 0;
}

// The length of a pixel at a point in view space; below 0 behind the camera.
static inline float pixel_at(const mt_lens *lens, mote_vec3 at) {
    const float *p = lens->sight.projection;
    return (p[3] * at.x + p[7] * at.y + p[11] * at.z + p[15]) * lens->pixel;
}

// A vector at a point in view space, as the camera sees it.
static inline mote_vec2 seen_from_camera(const mt_lens *lens, mote_vec3 at, mote_vec3 vector) {
    const float recedes = lens->sight.projection[11] == 0 || at.z == 0 ? 0 : vector.z / at.z;
    return (mote_vec2){vector.x - at.x * recedes, vector.y - at.y * recedes};
}

static inline mote_vec3 in_world(const mt_lens *lens, mote_vec2 v) {
    return vec3_add(vec3_scale(lens->right, v.x), vec3_scale(lens->up, v.y));
}

// A root's ids count up to its next, and wrap. A child's are hashes.
static inline uint32_t seniority_of(const emitter_work *work, size_t i) {
    const uint32_t id = word_at(work->block.id, i);
    const bool is_child = work->self->recipe->generation;
    if (work->laps.pace > 0) {
        return mt_lap_seniority(work->laps, is_child, id, work->block.age[i]);
    }
    return is_child ? id : id - work->self->next_id;
}

// `depth` is its z in view space.
static inline mote_vertex *add_quad(emitter_work *work, size_t i, float depth) {
    mt_quad_list *list = &work->list;
    if (list->order) {
        const uint32_t bits = depth == 0 ? 0 : word_at(&depth, 0);
        list->order[list->count] = mt_key(bits >> 31 ? ~bits : bits | 1U << 31, list->count);
        list->origins[list->count] = (mt_quad_origin){work->source, seniority_of(work, i)};
    }
    return list->quads[list->count++].corners;
}

static inline mote_rect dot_cell(uint32_t dot) {
    const float texel = 1.0f / MOTE_DOT_IMAGE_SIZE, side = 2 * MT_DOT_RADIUS * texel;
    const uint32_t left = dot % MT_DOT_COLUMNS * MT_DOT_CELL,
                   top = dot / MT_DOT_COLUMNS * MT_DOT_CELL;
    return (mote_rect){((float)left + 0.5f) * texel, ((float)top + 0.5f) * texel, side, side};
}

// The mean of a dot's brightness over its circle.
static inline float dot_mean(float softness) {
    return 1 - softness + 0.3f * softness * softness;
}

// Its place in the flipbook, in frames. One that blends is at the last only when it dies.
static inline float frame_of(const emitter_work *work, const particle *it) {
    const mote_look *look = &work->look;
    const float count = (float)(look->frames[0] * look->frames[1]);
    const float played = least(it->age * look->frame_rate, 0x1p31f);
    if (look->random_frame) {
        return played + (float)(uint32_t)(mt_draw(it->key, MT_DRAW_FRAME) * count);
    }
    return look->frame_rate == 0 ? least(it->part * (count - (float)look->blend_frames), count - 1)
                                 : played;
}

static inline mote_rect frame_cell(const emitter_work *work, uint32_t frame) {
    const mote_look *look = &work->look;
    const uint32_t index = frame % (look->frames[0] * look->frames[1]);
    const uint32_t column = index % look->frames[0], row = index / look->frames[0];
    const mote_vec2 size = work->frame_size, margin = work->frame_margin;
    return (mote_rect){look->uv.x + size.x * (float)column + margin.x,
                       look->uv.y + size.y * (float)row + margin.y, size.x - 2 * margin.x,
                       size.y - 2 * margin.y};
}

// A host samples one place, so the next frame takes over from the last quad as another on top of
// it.
static inline void blend_last_quad(emitter_work *work, size_t i, float depth, float frame) {
    const float part = frame - (float)(uint32_t)frame;
    if (!work->look.blend_frames || part == 0) {
        return;
    }
    const mote_rect cell = frame_cell(work, (uint32_t)frame),
                    next = frame_cell(work, (uint32_t)frame + 1);
    mote_vertex *first = work->list.quads[work->list.count - 1].corners;
    mote_vertex *second = add_quad(work, i, depth);
    for (int k = 0; k < 4; k++) {
        second[k] =
            (mote_vertex){first[k].position,
                          {first[k].uv.x - cell.x + next.x, first[k].uv.y - cell.y + next.y},
                          color_scale(first[k].color, part)};
        first[k].color = color_scale(first[k].color, 1 - part);
    }
}

// The cosine and the sine of its angle.
static inline mote_vec2 turn_of(const emitter_work *work, size_t i, const particle *it) {
    if (work->shown) {
        const float angle = work->shown[i - work->first_shown].rotation;
        return (mote_vec2){cosf(angle), sinf(angle)};
    }
    if (!work->turns) {
        return (mote_vec2){1, 0};
    }
    float spun = it->age;
    if (work->collides) {
        const float speed = sqrtf(vec3_dot(it->velocity, it->velocity));
        spun = work->block.spun[i] +
               work->place.time_offset * saturate(speed / work->self->recipe->around.roll_speed);
    }
    const mt_form form = mt_draw_form(work->forms, it->key);
    const float angle = form.rotation + form.spin * spun;
    return (mote_vec2){cosf(angle), sinf(angle)};
}

typedef struct billboard {
    particle own;
    uint32_t index;
    bool shows;
    mote_vec3 center;        // in view space
    float pixel;             // its length there
    float straight;          // seconds since its birth or its last impact
    mote_vec2 along, across; // its axes, in view space
    float extra;             // half the length of its streak
    mote_vec2 middle, half;  // of its quad, on those axes
    mote_rect cell;
    float frame; // of its image
} billboard;

// Takes it on to the time offset. False if it is behind the camera.
static inline bool place_billboard(const emitter_work *work, billboard *it) {
    const float bounced = work->collides ? work->block.bounced[it->index] : 0;
    it->own.position = position_at_offset(work, it->index, &it->own);
    if (work->shown) {
        it->own.position = work->shown[it->index - work->first_shown].position;
        it->own.velocity = work->shown[it->index - work->first_shown].velocity;
    }
    it->center = transform_point(&work->place.to_view, it->own.position);
    it->pixel = pixel_at(&work->lens, it->center);
    it->straight = it->own.age - bounced;
    return it->pixel > 0 && it->pixel <= FLT_MAX && it->own.size.y > 0;
}

static inline void turn_billboard(const emitter_work *work, billboard *it) {
    const mt_packed_place *place = &work->place;
    if (work->look.stretch > 0) {
        const mote_vec2 motion = seen_from_camera(
            &work->lens, it->center, transform_vector(&place->to_view, it->own.velocity));
        const float speed = length_of(motion);
        it->extra = 0.5f * speed * least(work->look.stretch, it->straight);
        if (it->extra > 1e-12f) {
            it->along = (mote_vec2){motion.x / speed, motion.y / speed};
            it->across = (mote_vec2){-it->along.y, it->along.x};
            return;
        }
    }
    const mote_vec2 turn = turn_of(work, it->index, &it->own), x = place->across, y = place->up;
    const float upright = work->lens.sight.upright;
    it->extra = 0;
    it->along = (mote_vec2){x.x * turn.x + y.x * turn.y, x.y * turn.x + y.y * turn.y};
    it->across = (mote_vec2){(y.x * turn.x - x.x * turn.y) * upright,
                             (y.y * turn.x - x.y * turn.y) * upright};
}

static inline mote_vec2 radius_of(const emitter_work *work, const billboard *it) {
    const float factor = 0.5f * work->look.size;
    return (mote_vec2){it->own.size.x * factor, it->own.size.y * factor};
}

static inline void shape_image(const emitter_work *work, billboard *it) {
    const mote_rect kept = work->look.kept;
    const float height = work->words.form ? work->words.form[it->index + work->words.stride] : 0;
    const bool has_height = height != 0 ? height > 0 : work->forms->size_y.max > 0;
    const mote_vec2 own = radius_of(work, it);
    const mote_vec2 whole = {own.x + it->extra, own.y * (has_height ? 1 : work->tallness)};
    it->middle = (mote_vec2){(2 * kept.x + kept.width - 1) * whole.x - it->extra,
                             (1 - 2 * kept.y - kept.height) * whole.y};
    it->half = (mote_vec2){kept.width * whole.x * work->frame_trim.x,
                           kept.height * whole.y * work->frame_trim.y};
    it->frame = frame_of(work, &it->own);
    it->cell = frame_cell(work, (uint32_t)it->frame);
}

static inline void shape_dot(const emitter_work *work, billboard *it) {
    const mote_vec2 own = radius_of(work, it);
    const mote_vec2 radius = {most(own.x, LEAST_RADIUS * it->pixel),
                              most(own.y, LEAST_RADIUS * it->pixel)};
    const float softness = most(work->look.softness, it->pixel / least(radius.x, radius.y));
    const float light = own.y * (own.x + it->extra) * dot_mean(work->look.softness) /
                        (radius.y * (radius.x + it->extra) * dot_mean(softness));
    const uint32_t dot = mt_nearest_dot(softness);
    const float fit = mt_dot_fit(dot, softness);
    it->own.color = color_scale(it->own.color, least(light, 1));
    it->middle = (mote_vec2){-it->extra, 0};
    it->half = (mote_vec2){(radius.x + it->extra) * fit, radius.y * fit};
    it->cell = dot_cell(dot);
}

static inline void set_billboard(mote_vertex corners[4], const emitter_work *work,
                                 const billboard *it) {
    const mote_vec3 along = in_world(&work->lens, it->along),
                    across = in_world(&work->lens, it->across);
    const mote_vec3 at = transform_point(&work->to_world, it->own.position);
    const mote_vec3 back = vec3_add(at, vec3_scale(along, it->middle.x - it->half.x));
    const mote_vec3 front = vec3_add(at, vec3_scale(along, it->middle.x + it->half.x));
    const mote_vec3 down = vec3_scale(across, it->middle.y - it->half.y),
                    up = vec3_scale(across, it->middle.y + it->half.y);
    const mote_rect cell = it->cell;
    const mote_color color = it->own.color;
    const float right = cell.x + cell.width, bottom = cell.y + cell.height;
    corners[0] = (mote_vertex){vec3_add(back, down), {cell.x, bottom}, color};
    corners[1] = (mote_vertex){vec3_add(front, down), {right, bottom}, color};
    corners[2] = (mote_vertex){vec3_add(front, up), {right, cell.y}, color};
    corners[3] = (mote_vertex){vec3_add(back, up), {cell.x, cell.y}, color};
}

// Each stage is a short loop over a batch, so that the processor works on several at a time.
static inline void add_billboards(emitter_work *work, uint32_t first, uint32_t end) {
    billboard batch[BATCH], *last = batch + (end - first);
    show_batch(work, first, end - first);
    for (billboard *it = batch; it < last; it++) {
        it->index = first + (uint32_t)(it - batch);
        read_particle(work, it->index, &it->own);
    }
    for (billboard *it = batch; it < last; it++) {
        it->shows = dress_particle(work, it->index, &it->own);
    }
    for (billboard *it = batch; it < last; it++) {
        it->shows = it->shows && place_billboard(work, it);
    }
    for (billboard *it = batch; it < last; it++) {
        if (it->shows) {
            turn_billboard(work, it);
        }
    }
    for (billboard *it = batch; it < last; it++) {
        if (it->shows) {
            work->has_image ? shape_image(work, it) : shape_dot(work, it);
        }
    }
    for (const billboard *it = batch; it < last; it++) {
        if (it->shows) {
            set_billboard(add_quad(work, it->index, it->center.z), work, it);
            blend_last_quad(work, it->index, it->center.z, work->has_image ? it->frame : 0);
        }
    }
}

// After a death, a ribbon goes on as if its head were being drawn into that point.
typedef struct ribbon {
    particle head;
    const mote_vec3 *trail;
    float age, dead_for; // at its last step; the second is below 0 while it lives
    float span;          // seconds
    float gone;          // the part of that which has drained
    float segment;       // the part between two of its points
} ribbon;

static inline mote_vec3 trail_point(const emitter_work *work, const ribbon *it, uint32_t back) {
    const uint32_t points = work->settings->trail_points;
    const uint32_t at = work->self->trail_head + (back < points ? back : points - 1);
    return it->trail[at < points ? at : at - points];
}

// That many segments from its head, in the particles' space.
static inline mote_vec3 ribbon_point(const emitter_work *work, const ribbon *it, float along) {
    const float part = least(it->gone + most(along, 0) * it->segment, 1);
    const float ago = part * it->span - work->place.time_offset;
    if (ago < 0) {
        return vec3_subtract(it->head.position, vec3_scale(it->head.velocity, ago));
    }
    const float since = (float)work->self->trail_since, gap = work->self->recipe->around.trail_gap;
    mote_vec3 newer = it->head.position, older = trail_point(work, it, 0);
    float newer_ago = 0, older_ago = since;
    if (ago > since) {
        const uint32_t back = (uint32_t)least((ago - since) / gap, MOTE_EMITTER_MAX_TRAIL_POINTS);
        newer = trail_point(work, it, back);
        older = trail_point(work, it, back + 1);
        newer_ago = since + (float)back * gap;
        older_ago = newer_ago + gap;
    }
    // Points from before its birth stand for the birth, and those from after its death for that.
    const float near = most(newer_ago, it->dead_for);
    const float between = saturate((ago - near) / most(least(older_ago, it->age) - near, 1e-9f));
    return vec3_add(newer, vec3_scale(vec3_subtract(older, newer), between));
}

// Where two of a ribbon's segments meet.
typedef struct joint {
    mote_vec3 at, side; // in the world: its middle, and from there to an edge
    mote_color color;
    float softness;
} joint;

// `tangent` is in view space.
static inline joint joint_of(const emitter_work *work, const ribbon *it, uint32_t point,
                             mote_vec3 position, mote_vec3 tangent) {
    const mote_vec3 center = transform_point(&work->place.to_view, position);
    const mote_vec2 along = seen_from_camera(&work->lens, center, tangent);
    const float part = it->gone + (float)point * it->segment;
    const float pixel = least(fabsf(pixel_at(&work->lens, center)), 1e12f);
    const float own = it->head.size.x * work->look.ribbon_width * 0.5f * (1 - 0.5f * part);
    const float radius = most(most(own, LEAST_RADIUS * pixel), FLT_MIN);
    const float reach = radius / most(length_of(along), 1e-12f);
    return (joint){transform_point(&work->to_world, position),
                   in_world(&work->lens, (mote_vec2){-along.y * reach, along.x * reach}),
                   color_scale(it->head.color, own / radius * most(1 - part, 0)),
                   most(work->look.softness, pixel / radius)};
}

// A ribbon takes the column of texels through the middle of a dot.
static inline void set_segment(mote_vertex corners[4], const joint *from, const joint *to) {
    const uint32_t dot = mt_nearest_dot(0.5f * (from->softness + to->softness));
    const mote_rect cell = dot_cell(dot);
    const mote_vec2 top = {cell.x + 0.5f * cell.width, cell.y},
                    bottom = {top.x, top.y + cell.height};
    const mote_vec3 from_side = vec3_scale(from->side, mt_dot_fit(dot, from->softness));
    const mote_vec3 to_side = vec3_scale(to->side, mt_dot_fit(dot, to->softness));
    corners[0] = (mote_vertex){vec3_subtract(from->at, from_side), bottom, from->color};
    corners[1] = (mote_vertex){vec3_subtract(to->at, to_side), bottom, to->color};
    corners[2] = (mote_vertex){vec3_add(to->at, to_side), top, to->color};
    corners[3] = (mote_vertex){vec3_add(from->at, from_side), top, from->color};
}

static inline joint joint_between(const joint *from, const joint *to, float part) {
    return (joint){vec3_toward(from->at, to->at, part), vec3_toward(from->side, to->side, part),
                   color_lerp(from->color, to->color, part)};
}

// How far across the image a point of a ribbon is. It goes down, and if the image repeats, below 0.
static inline float across_image(const emitter_work *work, const ribbon *it, uint32_t point) {
    const float part = it->gone + (float)point * it->segment,
                copies = least(it->head.age * work->pace, 0x1p24f);
    return work->pace > 0 ? copies - floorf(copies) - part * it->span * work->pace
                          : most(1 - part, 0);
}

// A host clamps the image, so a segment is cut where one copy of it ends.
static inline void add_textured_segment(emitter_work *work, size_t i, const ribbon *it,
                                        const joint ends[2], uint32_t point, float depth) {
    const float frame = frame_of(work, &it->head);
    const mote_rect cell = frame_cell(work, (uint32_t)frame);
    const float first = across_image(work, it, point - 1), last = across_image(work, it, point);
    joint from = ends[0];
    for (int copy = (int)ceilf(first) - 1; (float)(copy + 1) > last; copy--) {
        const float start = least(first - (float)copy, 1), end = most(last - (float)copy, 0);
        const joint to = (float)copy > last
                             ? joint_between(ends, ends + 1, (first - (float)copy) / (first - last))
                             : ends[1];
        const float right = cell.x + start * cell.width, left = cell.x + end * cell.width;
        const float bottom = cell.y + cell.height;
        mote_vertex *corners = add_quad(work, i, depth);
        corners[0] = (mote_vertex){vec3_subtract(from.at, from.side), {right, bottom}, from.color};
        corners[1] = (mote_vertex){vec3_subtract(to.at, to.side), {left, bottom}, to.color};
        corners[2] = (mote_vertex){vec3_add(to.at, to.side), {left, cell.y}, to.color};
        corners[3] = (mote_vertex){vec3_add(from.at, from.side), {right, cell.y}, from.color};
        blend_last_quad(work, i, depth, frame);
        from = to;
    }
}

static inline void add_ribbon(emitter_work *work, size_t i, const mote_vec3 *trails) {
    const uint32_t points = work->settings->trail_points;
    const float life = work->block.life[i];
    ribbon it;
    read_particle(work, i, &it.head);
    if (!dress_particle(work, i, &it.head)) {
        return;
    }
    const float drained = life < 0 ? most(it.head.age + life, 0) : 0;
    it.span = least(work->settings->trail_time, least(it.head.age, fabsf(life)));
    if (!(it.span > drained)) {
        return;
    }
    it.trail = trails + i * points;
    it.age = work->block.age[i];
    it.dead_for = it.age - fabsf(life);
    it.gone = drained / it.span;
    it.segment = (1 - it.gone) / (float)(points - 1);
    // Its points, and in view space the middles of the segments on either side of each.
    mote_vec3 places[MOTE_EMITTER_MAX_TRAIL_POINTS], middles[MOTE_EMITTER_MAX_TRAIL_POINTS + 1];
    joint joints[MOTE_EMITTER_MAX_TRAIL_POINTS];
    for (uint32_t point = 0; point < points; point++) {
        places[point] = vec3_add(ribbon_point(work, &it, (float)point), it.head.shift);
    }
    for (uint32_t point = 0; point <= points; point++) {
        middles[point] =
            transform_point(&work->place.to_view,
                            vec3_add(ribbon_point(work, &it, (float)point - 0.5f), it.head.shift));
    }
    for (uint32_t point = 0; point < points; point++) {
        joints[point] = joint_of(work, &it, point, places[point],
                                 vec3_subtract(middles[point], middles[point + 1]));
    }
    for (uint32_t point = 1; point < points; point++) {
        if (work->has_image) {
            add_textured_segment(work, i, &it, &joints[point - 1], point, middles[point].z);
        } else {
            set_segment(add_quad(work, i, middles[point].z), &joints[point - 1], &joints[point]);
        }
    }
}

static void take_columns(emitter_work *work, const mt_columns *columns) {
    work->block = mt_block_at(columns, 0, columns->count);
    work->columns = columns;
    work->words = mt_words_at(work->self->recipe, columns, 0);
    work->collides = columns->words > MT_PLAIN_WORDS;
}

// Half a texel, so that a frame's neighbours do not bleed in. The host clamps a whole image itself.
static float margin_of(float frame_size, uint32_t texels) {
    return frame_size < 1 && texels ? 0.5f * least(1 / (float)texels, frame_size) : 0;
}

// The quad loses that margin too, so that the rest keeps its scale. A swatch of a few texels would
// lose too much, and is stretched instead.
static float trim_of(float frame_size, uint32_t texels) {
    const float across = frame_size * (float)texels;
    return frame_size < 1 && across > SWATCH ? 1 - 1 / across : 1;
}

static void take_image(emitter_work *work, const mt_image_file *image) {
    const mote_look *look = &work->look;
    const mote_vec2 size = {look->uv.width / (float)look->frames[0],
                            look->uv.height / (float)look->frames[1]};
    work->frame_size = size;
    work->frame_margin =
        (mote_vec2){margin_of(size.x, image->size[0]), margin_of(size.y, image->size[1])};
    work->frame_trim =
        (mote_vec2){trim_of(size.x, image->size[0]), trim_of(size.y, image->size[1])};
    work->tallness = image->size[0] ? mt_frame_tallness(look, image->size[0], image->size[1]) : 1;
    work->pace = mt_ribbon_pace(work->settings, look);
}

uint64_t mt_most_quads(const mt_emitter *self, bool ribbons) {
    const mote_emitter_settings *settings = &self->recipe->settings;
    const mote_look *look = &self->recipe->look;
    const bool has_image = mt_shows_image(self->recipe, ribbons);
    const uint64_t living = self->columns->living.count,
                   frames = 1 + (has_image && look->blend_frames);
    if (!ribbons) {
        return look->size > 0 ? living * frames : 0;
    }
    const float pace = has_image ? mt_ribbon_pace(settings, look) : 0;
    const uint64_t cuts = pace > 0 ? (uint64_t)(settings->trail_time * pace) + 2 : 0;
    return look->ribbon_width > 0 && settings->trail_points
               ? (living + self->columns->remains.count) * (settings->trail_points - 1 + cuts) *
                     frames
               : 0;
}

// As one function, a particle stays in registers.
__attribute__((flatten)) void mt_add_quads(mt_quad_list *list, const mt_lens *lens,
                                           const mt_seen_emitter *seen, mt_runner *appear,
                                           uint32_t source) {
    const mt_emitter *self = seen->emitter;
    const mt_recipe *recipe = self->recipe;
    const mt_own_layout own = mt_layout_of(recipe);
    mote_particle shown[BATCH];
    const mt_forms *forms = &recipe->first_forms;
    emitter_work work = {*lens,
                         self,
                         &recipe->settings,
                         forms,
                         recipe->look,
                         mt_place_of(&lens->sight, self),
                         mt_shown_space(self),
                         *list,
                         .source = source,
                         .laps = recipe->period > 0 ? mt_lap_order_of(self) : (mt_lap_order){0},
                         .has_image = mt_shows_image(recipe, seen->ribbons),
                         .turns = forms->rotation.min != 0 || forms->rotation.max != 0 ||
                                  forms->spin.min != 0 || forms->spin.max != 0,
                         .opacity = mt_opacity_of(recipe, &recipe->look),
                         .covering = recipe->look.blend == MOTE_LOOK_ALPHA,
                         .appear = appear,
                         .shown =
                             appear || own.color || own.rotation || self->formed ? shown : NULL};
    if (work.has_image) {
        take_image(&work, &recipe->image);
    }
    const mt_columns *both[] = {&self->columns->living, &self->columns->remains};
    for (size_t k = 0; k < MOTE_COUNT_OF(both) && seen->ribbons; k++) {
        take_columns(&work, both[k]);
        for (size_t i = 0; i < work.block.count; i++) {
            if (i % BATCH == 0) {
                show_batch(&work, i, work.block.count - i < BATCH ? work.block.count - i : BATCH);
            }
            add_ribbon(&work, i, both[k]->trails);
        }
    }
    take_columns(&work, mt_living(self));
    const uint32_t count = seen->ribbons ? 0 : mt_living(self)->count;
    for (uint32_t first = 0; first < count; first += BATCH) {
        add_billboards(&work, first, count - first < BATCH ? count : first + BATCH);
    }
    list->count = work.list.count;
}
