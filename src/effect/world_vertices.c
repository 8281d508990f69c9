// A world's particles for another renderer.
#include "effect/world.h"

static bool is_finite(const mote_camera_matrices *camera) {
    bool finite = true;
    for (int i = 0; i < 16; i++) {
        finite = finite && isfinite(camera->view[i]) && isfinite(camera->projection[i]);
    }
    return finite;
}

static mote_status check_camera(const mote_camera_matrices *camera) {
    if (!is_finite(camera)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The 'camera' is not finite.");
    }
    const mote_transform view = mote_transform_from_matrix(camera->view);
    if (mt_transform_check(&view) != MOTE_OK) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "The camera's 'view' is singular, or too large. In 2D, give z a scale too.");
    }
    if (camera->projection[5] == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The camera's 'projection' gives y no scale. If it "
                                              "turns the picture, put that turn in 'view'.");
    }
    return MOTE_OK;
}

static mote_status read_desc(mote_vertices_desc *desc, const mote_vertices_desc *given) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_vertices_desc"));
    if (!desc->camera) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Vertices need a 'camera' to face; it is NULL.");
    }
    if (!(desc->width >= 0 && desc->height >= 0 && isfinite(desc->width + desc->height))) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "The viewport's 'width' and 'height' are %g and %g; expected pixels, from 0.",
            desc->width, desc->height);
    }
    if (!isfinite(desc->time_offset)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The 'time_offset' (%g) is not finite.",
                         desc->time_offset);
    }
    // The camera of a minimised window often has an aspect of 0 / 0.
    return desc->width > 0 && desc->height > 0 ? check_camera(desc->camera) : MOTE_OK;
}

mote_status mote_world_vertices(mote_world handle, const mote_vertices_desc *given,
                                mote_vertices *vertices) {
    if (!vertices) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "There is nowhere to put the vertices: 'vertices' is NULL.");
    }
    *vertices = (mote_vertices){0};
    mt_world *world = mt_world_find(handle);
    if (!world) {
        return mote_error_status();
    }
    if (world->pools.renderer) {
        return mote_fail(
            MOTE_ERROR_STATE,
            "The %s keeps its particles on the GPU, so it has no vertices to give. Create it with "
            "'simulation' set to cpu, or with no renderer.",
            mote_object_label(handle.id));
    }
    mote_vertices_desc desc = {0};
    MOTE_TRY(read_desc(&desc, given));
    return mt_mesher_run(&world->mesher, &world->pools, &desc, vertices);
}
