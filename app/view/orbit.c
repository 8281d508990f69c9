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

// The others are looked for beside `yaw`: camera.yaw leads to camera.pitch.
static bool find_place(const app_show *show, const char *word, mote_param_place *place) {
    if (!show->scene.id || mote_params_find(show->what.type->params, "yaw", place) != MOTE_OK) {
        return false;
    }
    char name[2 * sizeof place->name];
    snprintf(name, sizeof name, "%.*s%s", (int)(strlen(place->name) - strlen("yaw")), place->name,
             word);
    return mote_params_find(show->what.type->params, name, place) == MOTE_OK && place->param->live;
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
static void turn_dial(app_show *show, const dial *turned, double value) {
    if (turned->found && value != turned->at[0]) {
        const mote_param *param = turned->place.param;
        value = param->min < param->max ? fmin(fmax(value, param->min), param->max) : value;
        app_show_set(show, turned->place.name, MOTE_DOUBLES(value));
    }
}

static bool is_flat(const app_show *show) {
    mote_param_place place;
    char text[16];
    return find_place(show, "projection", &place) &&
           mote_scene_get(show->scene, place.name, text, sizeof text) == MOTE_OK &&
           strcmp(text, "flat") == 0;
}

// How much of the world lies between the bottom and the top of the window.
static double visible_height(const app_show *show, const app_gesture *gesture) {
    if (is_flat(show)) {
        const double height = find_dial(show, "view_height", 1).at[0];
        return height > 0 ? height : gesture->height;
    }
    const dial angle = find_dial(show, "field_of_view", 1);
    return find_dial(show, "distance", 1).at[0] * (angle.found ? 2 * tan(angle.at[0] / 2) : 1);
}

static void pan(app_show *show, const app_gesture *gesture, mote_vec2 drag) {
    const dial center = find_dial(show, "look_at", 3);
    if (!center.found) {
        return;
    }
    const double yaw = find_dial(show, "yaw", 1).at[0], pitch = find_dial(show, "pitch", 1).at[0];
    const double scale = visible_height(show, gesture) / gesture->height;
    const double right[3] = {cos(yaw), 0, -sin(yaw)};
    const double up[3] = {-sin(pitch) * sin(yaw), cos(pitch), -sin(pitch) * cos(yaw)};
    double moved[3];
    for (size_t i = 0; i < 3; i++) {
        moved[i] = center.at[i] + scale * (up[i] * drag.y - right[i] * drag.x);
    }
    app_show_set(show, center.place.name, mote_doubles(moved, 3));
}

static void turn(app_show *show, mote_vec2 drag) {
    const dial yaw = find_dial(show, "yaw", 1), pitch = find_dial(show, "pitch", 1);
    turn_dial(show, &yaw, remainder(yaw.at[0] - drag.x * RADIANS_A_PIXEL, 2 * MOTE_PI));
    turn_dial(show, &pitch,
              fmin(fmax(pitch.at[0] + drag.y * RADIANS_A_PIXEL, -STEEPEST), STEEPEST));
}

bool app_can_orbit(const app_show *show) {
    return find_dial(show, "yaw", 1).found && find_dial(show, "pitch", 1).found;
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
        const dial reach = find_dial(show, flat ? "view_height" : "distance", 1);
        const double from = flat ? visible_height(show, gesture) : reach.at[0];
        turn_dial(show, &reach, from * pow(ZOOM_A_NOTCH, gesture->zoom));
    }
}
