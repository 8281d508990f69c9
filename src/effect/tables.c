// The tables that an effect of emitters adds to those of the modules.
#include "effect/document.h"

static const mote_param camera_params[] = {
    {"", MOTE_PARAM_GROUP, offsetof(mt_stage_camera, orbit), .group = mote_orbit_camera_table},
    {"turn_speed", MOTE_PARAM_FLOAT, offsetof(mt_stage_camera, turn_speed), "0", -100, 100,
     "radians/s", "How fast it circles", true},
};

const mote_param_table *mt_stage_camera_table(void) {
    static const mote_param_table table = {"camera", sizeof(mt_stage_camera), camera_params,
                                           MOTE_COUNT_OF(camera_params)};
    return &table;
}

// As with an emitter's settings (document.c), no word is ever added.
#define SHORT_CAMERA                                                                               \
    "projection|look_at|yaw|pitch|distance|field_of_view|view_height|near_plane|far_plane|turn_"   \
    "speed"

static const mote_param stage_params[] = {
    {"simulation", MOTE_PARAM_CHOICE, offsetof(mt_stage, simulation), "gpu",
     .help = "Where the particles live", .choices = MOTE_SIMULATIONS},
    {"background", MOTE_PARAM_COLOR, offsetof(mt_stage, background), "black",
     .help = "The colour behind the particles", .live = true},
    {"camera.", MOTE_PARAM_GROUP, offsetof(mt_stage, camera), .choices = SHORT_CAMERA,
     .group = mt_stage_camera_table},
    {"post_", MOTE_PARAM_GROUP, offsetof(mt_stage, post), .group = mote_post_table},
};

const mote_param_table *mt_stage_table(void) {
    static const mote_param_table table = {"stage", sizeof(mt_stage), stage_params,
                                           MOTE_COUNT_OF(stage_params)};
    return &table;
}

const mote_param_table *mt_stage_own_table(void) {
    static const mote_param_table table = {"stage", sizeof(mt_stage), stage_params, 2};
    return &table;
}

static const mote_param look_params[] = {
    {"", MOTE_PARAM_GROUP, offsetof(mt_file_look, look), .group = mote_look_table},
    {"image", MOTE_PARAM_FILE, offsetof(mt_file_look, image),
     .help = "A picture to draw in place of a dot", .live = true,
     .capacity = sizeof(((mt_file_look *)0)->image)},
};

const mote_param_table *mt_file_look_table(void) {
    static const mote_param_table table = {"look", sizeof(mt_file_look), look_params,
                                           MOTE_COUNT_OF(look_params)};
    return &table;
}
