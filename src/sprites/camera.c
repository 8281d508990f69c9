#include "sprites/batch.h"

mt_affine mt_camera_map(const mote_camera_2d *camera, mote_vec2 view) {
    if (!camera) {
        return MT_IDENTITY;
    }
    mt_affine map = mt_affine_of((mote_vec2){view.x / 2, view.y / 2}, -camera->rotation,
                                 (mote_vec2){camera->zoom, camera->zoom});
    map.origin = mt_affine_point(map, (mote_vec2){-camera->position.x, -camera->position.y});
    return map;
}

mote_vec2 mote_camera_2d_to_screen(const mote_camera_2d *camera, mote_vec2 view, mote_vec2 world) {
    return mt_affine_point(mt_camera_map(camera, view), world);
}

mote_vec2 mote_camera_2d_to_world(const mote_camera_2d *camera, mote_vec2 view, mote_vec2 screen) {
    return mt_affine_undo(mt_camera_map(camera, view), screen);
}

// The view only turns and moves, since a particle's size is scaled by the projection alone.
mote_camera_matrices mote_camera_2d_matrices(const mote_camera_2d *camera, mote_vec2 view) {
    const mote_camera_2d upright = {{view.x / 2, view.y / 2}, 1};
    mote_camera_2d unzoomed = camera ? *camera : upright;
    const float zoom = unzoomed.zoom;
    unzoomed.zoom = 1;
    const mt_affine map = mt_camera_map(&unzoomed, (mote_vec2){0});
    const float reach = 1000 / zoom;
    return (mote_camera_matrices){.view = {[0] = map.across.x,
                                           [1] = -map.across.y,
                                           [4] = map.down.x,
                                           [5] = -map.down.y,
                                           [10] = -1,
                                           [12] = map.origin.x,
                                           [13] = -map.origin.y,
                                           [14] = -reach,
                                           [15] = 1},
                                  .projection = {[0] = 2 * zoom / fmaxf(view.x, 1),
                                                 [5] = 2 * zoom / fmaxf(view.y, 1),
                                                 [10] = -0.5f / reach,
                                                 [15] = 1}};
}
