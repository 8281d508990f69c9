// The corners of an emitter's ribbons, as quads.wgsl finds them.
#include "corners.h"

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

__attribute__((flatten)) uint32_t mt_add_ribbons(emitter_work work) {
    const mt_columns *both[] = {&work.self->columns->living, &work.self->columns->remains};
    for (size_t k = 0; k < MOTE_COUNT_OF(both); k++) {
        take_columns(&work, both[k]);
        for (size_t i = 0; i < work.block.count; i++) {
            if (i % BATCH == 0) {
                show_batch(&work, i, work.block.count - i < BATCH ? work.block.count - i : BATCH);
            }
            add_ribbon(&work, i, both[k]->trails);
        }
    }
    return work.list.count;
}
