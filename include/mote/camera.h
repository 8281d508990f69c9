// A camera that orbits a point, in perspective or flat. It needs no GPU.
#ifndef MOTE_CAMERA_H
#define MOTE_CAMERA_H

#include <mote/params.h>

typedef enum mote_projection {
    MOTE_PROJECTION_PERSPECTIVE,
    MOTE_PROJECTION_FLAT // orthographic: with no yaw or pitch, 2D with x right and y up
} mote_projection;

// With no yaw or pitch it looks along -z. Yaw carries it toward +x, and pitch upward.
typedef struct mote_orbit_camera {
    size_t struct_size;
    mote_projection projection;
    mote_vec3 look_at;
    float yaw, pitch, distance;
    float field_of_view; // from the bottom to the top, in perspective
    float view_height;   // the same in units, when flat; 0 makes a unit one logical pixel
    float near_plane, far_plane;
    // Depth of field, for particles: the width of the lens in units, where 0 keeps all sharp; and
    // the distance that is in focus, where 0 is that of `look_at`.
    float aperture, focus;
    float view_width; // when flat, the least that shows from left to right; 0 for no limit
} mote_orbit_camera;

MOTE_API const mote_param_table *mote_orbit_camera_table(void);

MOTE_INLINE mote_orbit_camera mote_orbit_camera_defaults(void) {
    mote_orbit_camera camera;
    mote_params_init(mote_orbit_camera_table(), &camera, sizeof camera);
    return camera;
}

// By column, as WGSL's mat4x4f. View space looks along -z, and depth runs from 0 to 1.
// A host with a camera of its own fills these itself.
typedef struct mote_camera_matrices {
    float view[16], projection[16];
} mote_camera_matrices;

// For a picture of that size in logical pixels. `camera` may be NULL for the defaults.
MOTE_API mote_status mote_orbit_camera_get_matrices(const mote_orbit_camera *camera, float width,
                                                    float height, mote_camera_matrices *matrices);

// The point that shows at `pixel`, from the top left of such a picture, on the plane through
// `look_at` that faces the camera.
MOTE_API mote_status mote_orbit_camera_unproject(const mote_orbit_camera *camera, float width,
                                                 float height, mote_vec2 pixel, mote_vec3 *point);

#endif
