#include "orbit.h"

#include <math.h>
#include <string.h>

static const double RADIANS_A_PIXEL = 0.005;
static const double ZOOM_A_NOTCH = 0.9;
static const double STEEPEST = 1.57;

// One of the camera's parameters. `found` is false if the scene lacks it.
typedef struct dial {
    bool found;
    mote_param_place place;
    double at[3];
} dial;

static const char *ending(const char *name, const char *word) {
    const size_t length = strlen(name), own = strlen(word);
    const char *end = length >= own ? name + length - own : NULL;
    return end && strcmp(end, word) == 0 && (end == name || strchr("._", end[-1])) ? end : NULL;
}

static bool is_aimed(const app_show *show) {
    return ending(show->camera, "position");
}

// The others are looked for beside the one that was found: camera.yaw leads to camera.pitch.
static bool find_place(const app_show *show, const char *word, mote_param_place *place) {
    const char *end = ending(show->camera, is_aimed(show) ? "position" : "yaw");
    if (!end) {
        return false;
    }
    char name[2 * sizeof place->name];
    snprintf(name, sizeof name, "%.*s%s", (int)(end - show->camera), show->camera, word);
    return mote_params_find(show->what.type->params, name, place) == MOTE_OK && place->param->live;
}

static bool is_free_camera(const app_show *show) {
    static const char *const moved[] = {"yaw",    "pitch",   "distance",   "position",
                                        "target", "look_at", "view_height"};
    mote_param_place place;
    for (size_t i = 0; i < MOTE_COUNT_OF(moved); i++) {
        if (find_place(show, moved[i], &place) && app_show_is_animated(show, place.name)) {
            return false;
        }
    }
    return find_place(show, is_aimed(show) ? "field_of_view" : "pitch", &place);
}

void app_find_camera(app_show *show) {
    mote_param_place found = {0};
    for (mote_param_place place = {0};
         show->scene.id && mote_params_next(show->what.type->params, &place);) {
        if (place.param->live &&
            (ending(place.name, "yaw") || ending(place.name, "camera.position"))) {
            memcpy(show->camera, place.name, sizeof show->camera);
            found = is_free_camera(show) ? place : found;
        }
    }
    memcpy(show->camera, found.name, sizeof show->camera);
}

static dial find_dial(const app_show *show, const char *word, size_t width) {
    dial result = {0};
    char text[128];
    size_t count = 0;
    result.found = find_place(show, word, &result.place) &&
                   mote_scene_get(show->scene, result.place.name, text, sizeof text) == MOTE_OK &&
                   mote_parse_numbers(text, result.at, width, &count) == MOTE_OK && count == width;
    return result;
}

// A value that the scene refuses leaves the camera where it is.
static void turn_dial(app_show *show, const char *word, double value) {
    const dial turned = find_dial(show, word, 1);
    if (turned.found && value != turned.at[0]) {
        const mote_param *param = turned.place.param;
        value = param->min < param->max ? fmin(fmax(value, param->min), param->max) : value;
        app_show_set(show, turned.place.name, MOTE_DOUBLES(value));
    }
}

static bool is_flat(const app_show *show) {
    mote_param_place place;
    char text[16];
    return find_place(show, "projection", &place) &&
           mote_scene_get(show->scene, place.name, text, sizeof text) == MOTE_OK &&
           strcmp(text, "flat") == 0;
}

static dial find_center(const app_show *show) {
    const dial center = find_dial(show, "look_at", 3);
    return center.found ? center : find_dial(show, "target", 3);
}

// Where the camera stands, about what it looks at.
typedef struct stance {
    double yaw, pitch, distance;
} stance;

static stance find_stance(const app_show *show) {
    if (!is_aimed(show)) {
        return (stance){find_dial(show, "yaw", 1).at[0], find_dial(show, "pitch", 1).at[0],
                        find_dial(show, "distance", 1).at[0]};
    }
    const dial eye = find_dial(show, "position", 3), center = find_center(show);
    const double x = eye.at[0] - center.at[0], y = eye.at[1] - center.at[1];
    const double z = eye.at[2] - center.at[2];
    return (stance){atan2(x, z), atan2(y, hypot(x, z)), hypot(y, hypot(x, z))};
}

static void take_stance(app_show *show, stance wanted) {
    if (is_aimed(show)) {
        const dial center = find_center(show);
        const double level = wanted.distance * cos(wanted.pitch);
        app_show_set(show, show->camera,
                     MOTE_DOUBLES(center.at[0] + level * sin(wanted.yaw),
                                  center.at[1] + wanted.distance * sin(wanted.pitch),
                                  center.at[2] + level * cos(wanted.yaw)));
        return;
    }
    turn_dial(show, "yaw", wanted.yaw);
    turn_dial(show, "pitch", wanted.pitch);
    turn_dial(show, "distance", wanted.distance);
}

// How much of the world lies between the bottom and the top of the window.
static double visible_height(const app_show *show, const app_gesture *gesture) {
    if (is_flat(show)) {
        const double height = find_dial(show, "view_height", 1).at[0];
        return height > 0 ? height : gesture->height;
    }
    const dial angle = find_dial(show, "field_of_view", 1);
    return find_stance(show).distance * (angle.found ? 2 * tan(angle.at[0] / 2) : 1);
}

static void pan(app_show *show, const app_gesture *gesture, mote_vec2 drag) {
    const dial center = find_center(show);
    if (!center.found) {
        return;
    }
    const stance from = find_stance(show);
    const double yaw = from.yaw, pitch = from.pitch;
    const double scale = visible_height(show, gesture) / gesture->height;
    const double right[3] = {cos(yaw), 0, -sin(yaw)};
    const double up[3] = {-sin(pitch) * sin(yaw), cos(pitch), -sin(pitch) * cos(yaw)};
    double moved[3];
    for (size_t i = 0; i < 3; i++) {
        moved[i] = center.at[i] + scale * (up[i] * drag.y - right[i] * drag.x);
    }
    app_show_set(show, center.place.name, mote_doubles(moved, 3));
    take_stance(show, from);
}

static void turn(app_show *show, mote_vec2 drag) {
    const stance from = find_stance(show);
    take_stance(show,
                (stance){remainder(from.yaw - drag.x * RADIANS_A_PIXEL, 2 * MOTE_PI),
                         fmin(fmax(from.pitch + drag.y * RADIANS_A_PIXEL, -STEEPEST), STEEPEST),
                         from.distance});
}

static void zoom(app_show *show, const app_gesture *gesture) {
    const double factor = pow(ZOOM_A_NOTCH, gesture->zoom);
    const stance from = find_stance(show);
    if (is_flat(show)) {
        turn_dial(show, "view_height", visible_height(show, gesture) * factor);
    } else {
        take_stance(show, (stance){from.yaw, from.pitch, from.distance * factor});
    }
}

bool app_can_orbit(const app_show *show) {
    return *show->camera;
}

void app_orbit(app_show *show, const app_gesture *gesture) {
    const bool turns = gesture->turn.x != 0 || gesture->turn.y != 0;
    const bool pans = gesture->pan.x != 0 || gesture->pan.y != 0;
    if (!(turns || pans || gesture->zoom != 0) || !app_can_orbit(show)) {
        return;
    }
    const bool flat = is_flat(show);
    if (pans || (turns && flat)) {
        pan(show, gesture, pans ? gesture->pan : gesture->turn);
    } else if (turns) {
        turn(show, gesture->turn);
    }
    if (gesture->zoom != 0) {
        zoom(show, gesture);
    }
}
