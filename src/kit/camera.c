#include <mote/camera.h>

#include <math.h>

#define CAMERA(member) #member, MOTE_PARAM_FLOAT, offsetof(mote_orbit_camera, member)

static const mote_param camera_params[] = {
    {"projection", MOTE_PARAM_CHOICE, offsetof(mote_orbit_camera, projection), "perspective",
     .help = "Whether far things look smaller", .live = true, .choices = "perspective|flat"},
    {CAMERA(look_at), .help = "The point in the middle of the picture", .live = true, .width = 3},
    {CAMERA(yaw), "0", -1e6, 1e6, "radians", "How far round that point the camera is", true},
    {CAMERA(pitch), "0", -1.5708, 1.5708, "radians", "How far above it", true},
    {CAMERA(distance), "10", 0.001, 1e6, "units", "How far from it", true},
    {CAMERA(field_of_view), "0.8", 0.01, 3, "radians", "From bottom to top, in perspective", true},
    {CAMERA(view_height), "0", 0, 1e9, "units",
     "From bottom to top, when flat; 0 makes a unit a pixel", true},
    {CAMERA(view_width), "0", 0, 1e9, "units",
     "When flat, it zooms out to show at least this width", true},
    {CAMERA(near_plane), "0.1", 1e-6, 1e9, "units", "Nothing nearer is drawn", true},
    {CAMERA(far_plane), "1000", 1e-6, 1e9, "units", "Nothing farther is drawn", true},
    {CAMERA(aperture), "0", 0, 1e6, "units", "The width of its lens; 0 keeps all in focus", true},
    {CAMERA(focus), "0", 0, 1e9, "units", "How far off particles are sharp; 0 is at look_at", true},
};

const mote_param_table *mote_orbit_camera_table(void) {
    static const mote_param_table table = {"camera", sizeof(mote_orbit_camera), camera_params,
                                           MOTE_COUNT_OF(camera_params)};
    return &table;
}

static void fill_view(const mote_orbit_camera *camera, float view[16]) {
    const double sy = mote_sin(camera->yaw), cy = mote_cos(camera->yaw);
    const double sp = mote_sin(camera->pitch), cp = mote_cos(camera->pitch);
    const double axes[3][3] = {{cy, 0, -sy}, {-sp * sy, cp, -sp * cy}, {cp * sy, sp, cp * cy}};
    const double center[3] = {camera->look_at.x, camera->look_at.y, camera->look_at.z};
    for (int row = 0; row < 3; row++) {
        double shift = row == 2 ? -camera->distance : 0;
        for (int column = 0; column < 3; column++) {
            view[4 * column + row] = (float)axes[row][column];
            shift -= axes[row][column] * center[column];
        }
        view[12 + row] = (float)shift;
    }
    view[15] = 1;
}

static void fill_projection(const mote_orbit_camera *camera, float width, float height,
                            float out[16]) {
    const float depth = camera->near_plane - camera->far_plane;
    if (camera->projection == MOTE_PROJECTION_FLAT) {
        const float tall = camera->view_height > 0 ? camera->view_height : height;
        out[5] = 2 / fmaxf(tall, camera->view_width * height / width);
        out[10] = 1 / depth;
        out[14] = camera->near_plane / depth;
        out[15] = 1;
    } else {
        out[5] = (float)(mote_cos(camera->field_of_view / 2) / mote_sin(camera->field_of_view / 2));
        out[10] = camera->far_plane / depth;
        out[11] = -1;
        out[14] = camera->near_plane * out[10];
    }
    out[0] = out[5] * height / width;
}

mote_status mote_orbit_camera_get_matrices(const mote_orbit_camera *given, float width,
                                           float height, mote_camera_matrices *matrices) {
    mote_orbit_camera camera;
    MOTE_TRY(mote_params_read(mote_orbit_camera_table(), &camera, given));
    if (camera.near_plane >= camera.far_plane) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The camera's 'near_plane' is %g; expected less than 'far_plane', %g.",
                         camera.near_plane, camera.far_plane);
    }
    if (!matrices || !(width > 0 && height > 0 && isfinite(width + height))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A camera needs `matrices` and a size above 0, and was given %g x %g.",
                         width, height);
    }
    *matrices = (mote_camera_matrices){0};
    fill_view(&camera, matrices->view);
    fill_projection(&camera, width, height, matrices->projection);
    return MOTE_OK;
}

mote_status mote_orbit_camera_unproject(const mote_orbit_camera *given, float width, float height,
                                        mote_vec2 pixel, mote_vec3 *point) {
    mote_orbit_camera camera;
    mote_camera_matrices matrices = {0};
    MOTE_TRY(mote_params_read(mote_orbit_camera_table(), &camera, given));
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, width, height, &matrices));
    if (!point || !isfinite(pixel.x + pixel.y)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Unprojecting needs a finite pixel, and `point`.");
    }
    const float depth = camera.projection == MOTE_PROJECTION_FLAT ? 1 : camera.distance;
    const float unit = 2 * depth / (matrices.projection[5] * height);
    const float right = (pixel.x - width / 2) * unit, up = (height / 2 - pixel.y) * unit;
    const float *view = matrices.view;
    *point = (mote_vec3){camera.look_at.x + view[0] * right + view[1] * up,
                         camera.look_at.y + view[4] * right + view[5] * up,
                         camera.look_at.z + view[8] * right + view[9] * up};
    return MOTE_OK;
}
