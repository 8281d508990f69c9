// What a camera sees, and where it sees an instance.
#include "sight.h"

#include <string.h>

// Whether the camera looks along +z. With no perspective, depth grows away from the camera unless
// it is reversed, which shows as both its ends lying on the other side.
static bool is_left_handed(const float projection[16]) {
    if (projection[11] != 0) {
        return projection[11] > 0;
    }
    const float first = -projection[14] / projection[10], last = first + 1 / projection[10];
    return projection[10] > 0 ? last > 0 : last >= 0;
}

static float xy_area(const mote_transform *transform) {
    return transform->x.x * transform->y.y - transform->x.y * transform->y.x;
}

mt_sight mt_sight_of(const mt_pools *pools, const mote_camera_matrices *camera,
                     const float pixels[2], float time_offset) {
    mt_sight out = {mote_transform_from_matrix(camera->view), .time_offset = time_offset};
    mote_transform *view = &out.to_view;
    float *projection = memcpy(out.projection, camera->projection, sizeof out.projection);
    if (is_left_handed(projection)) {
        view->x.z *= -1, view->y.z *= -1, view->z.z *= -1, view->position.z *= -1;
        for (int row = 0; row < 4; row++) {
            projection[8 + row] *= -1;
        }
    }
    out.is_2d =
        projection[11] == 0 && view->z.x == 0 && view->z.y == 0 && view->x.z == 0 && view->y.z == 0;
    const mote_transform unmoved = transform_join(view, &pools->basis);
    out.upright = out.is_2d && xy_area(&unmoved) < 0 ? -1 : 1;
    // A host whose y points down may say so in its projection, as glOrtho(0, w, h, 0) does.
    if (out.upright < 0 && projection[5] < 0) {
        view->x.y *= -1, view->y.y *= -1, view->position.y *= -1;
        for (int row = 0; row < 4; row++) {
            projection[4 + row] *= -1;
        }
        out.upright = 1;
    }
    // Depth is taken to run from -1, as OpenGL's does, which culls less but never wrongly.
    for (int i = 0; i < 6; i++) {
        const float sign = i % 2 ? -1 : 1, *row = projection + i / 2, *w = projection + 3;
        // A dot that is too thin to see is drawn a little over a pixel wide.
        const float margin = i < 4 ? 1 + 4 / pixels[i / 2] : 1.001f;
        out.sides[i].normal =
            (mote_vec3){w[0] * margin + sign * row[0], w[4] * margin + sign * row[4],
                        w[8] * margin + sign * row[8]};
        out.sides[i].offset = w[12] * margin + sign * row[12];
        out.sides[i].stretch = (float)vec3_length(out.sides[i].normal) * mt_transform_stretch(view);
    }
    return out;
}

bool mt_is_seen(const mt_sight *camera, const mt_instance *instance) {
    const mote_bounds bounds = mt_bounds_of(instance);
    const mote_vec3 center = transform_point(&camera->to_view, bounds.center);
    // Blur spreads particles across the picture, and most at the depth that is least in focus.
    const float blur = camera->blur > 0
                           ? camera->blur * (fabsf(center.z + camera->focus) +
                                             bounds.radius * mt_transform_stretch(&camera->to_view))
                           : 0;
    bool seen = true;
    for (int i = 0; i < 6; i++) {
        const mote_vec3 normal = camera->sides[i].normal;
        const float spread = blur > 0 ? blur * (fabsf(normal.x) + fabsf(normal.y)) : 0;
        seen = seen && !(vec3_dot(normal, center) + camera->sides[i].offset <
                         -bounds.radius * camera->sides[i].stretch - spread);
    }
    return seen;
}

static mote_vec2 unit_of(mote_vec3 v, mote_vec2 otherwise) {
    const float length = sqrtf(v.x * v.x + v.y * v.y);
    return length > 1e-3f * fabsf(v.z) ? (mote_vec2){v.x / length, v.y / length} : otherwise;
}

// In 2D, billboards turn with the world and their instance, as sprites do.
mt_packed_place mt_place_of(const mt_sight *camera, const mt_emitter *self) {
    const float upright = camera->upright;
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
    return place;
}
