#include "scene.h"

#include "../example.h"

#include <mote/io.h>

#include <math.h>

// Stands a block on a point, and gives the middle of its top.
static mote_vec3 stack(scene *temple, mote_vec3 foot, float width, float height, float depth) {
    temple->blocks[temple->block_count++] =
        (block){{foot.x, foot.y + height / 2, foot.z}, {width, height, depth}};
    return (mote_vec3){foot.x, foot.y + height, foot.z};
}

static void add_colonnade(scene *temple, float x, const float heights[7]) {
    const float whole = 6;
    for (int i = 0; i < 7; i++) {
        const mote_vec3 base = stack(temple, (mote_vec3){x, 0.6f, 4.0f * i - 12}, 1.5f, 0.4f, 1.5f);
        const mote_vec3 shaft = stack(temple, base, 1, heights[i], 1);
        if (heights[i] == whole) {
            const mote_vec3 top = stack(temple, shaft, 1.5f, 0.35f, 1.5f);
            if (i > 0 && heights[i - 1] == whole) {
                stack(temple, (mote_vec3){x, top.y, top.z - 2}, 1.1f, 0.9f, 3.96f);
            }
        }
    }
}

void scene_build(scene *temple, mote_renderer gpu) {
    const mote_vec3 ground = stack(temple, (mote_vec3){0, -1, 0}, 600, 1, 600);
    stack(temple, stack(temple, ground, 13.5f, 0.3f, 29.5f), 12, 0.3f, 28);
    add_colonnade(temple, -4.5f, (const float[]){6, 6, 6, 6, 3.5f, 6, 6});
    add_colonnade(temple, 4.5f, (const float[]){6, 6, 6, 2.2f, 1, 4.2f, 6});
    for (int i = 0; i < TORCHES; i++) {
        const mote_vec3 foot = {i % 2 ? 8.5f : -8.5f, 0, 6.4f * floorf(i / 2.0f) - 16};
        const mote_vec3 bowl =
            stack(temple, stack(temple, foot, 0.4f, 1.1f, 0.4f), 0.8f, 0.2f, 0.8f);
        temple->lights[i] = (light){bowl, {7, 2.4f, 0.5f}};
    }
    temple->shader = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("intersect/ray_box"),
                                        MOTE_LIBRARY("noise/fbm2"), MOTE_LIBRARY("hash/hash12"),
                                        MOTE_FILE(EXAMPLES "/temple/scene.wgsl"))));
    mote_shader_set(temple->shader, "blocks",
                    mote_floats(&temple->blocks[0].center.x, 6 * (size_t)temple->block_count));
}

bool scene_is_solid(const scene *temple, mote_vec3 point) {
    for (const block *at = temple->blocks; at < temple->blocks + temple->block_count; at++) {
        if (fabsf(point.x - at->center.x) < at->size.x / 2 &&
            fabsf(point.y - at->center.y) < at->size.y / 2 &&
            fabsf(point.z - at->center.z) < at->size.z / 2) {
            return true;
        }
    }
    return false;
}

mote_status scene_draw(const scene *temple, mote_render_pass pass,
                       const mote_camera_matrices *camera) {
    mote_shader_set(temple->shader, "view", mote_floats(camera->view, 16));
    mote_shader_set(temple->shader, "projection", mote_floats(camera->projection, 16));
    mote_shader_set(temple->shader, "lights",
                    mote_floats(&temple->lights[0].position.x, 6 * MOTE_COUNT_OF(temple->lights)));
    return mote_draw(
        pass, temple->shader,
        MOTE_DRAW(.range = MOTE_RANGE(36, temple->block_count), .cull = MOTE_CULL_BACK));
}
