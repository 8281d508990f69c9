// The corners of an emitter's billboards, as quads.wgsl finds them.
#include "corners.h"

// The mean of a dot's brightness over its circle.
static inline float dot_mean(float softness) {
    return 1 - softness + 0.3f * softness * softness;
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

__attribute__((flatten)) uint32_t mt_add_billboards(emitter_work work) {
    take_columns(&work, mt_living(work.self));
    const uint32_t count = mt_living(work.self)->count;
    for (uint32_t first = 0; first < count; first += BATCH) {
        add_billboards(&work, first, count - first < BATCH ? count : first + BATCH);
    }
    return work.list.count;
}
