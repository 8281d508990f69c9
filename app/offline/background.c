#include "background.h"

#include <string.h>

static const char BACKGROUND[] = "background";

// A shader's uniform of that name counts only if the name alone finds it.
static bool is_background(const mote_param_table *table, const mote_param_place *place) {
    const char *dot = strrchr(place->name, '.');
    mote_param_place found;
    return strcmp(dot ? dot + 1 : place->name, BACKGROUND) == 0 &&
           (place->param->type == MOTE_PARAM_COLOR ||
            (mote_params_find(table, BACKGROUND, &found) == MOTE_OK &&
             found.offset == place->offset));
}

// A sheet is transparent unless it is given a background, to which its cells then fade.
static void plan_sheet(app_plan *plan) {
    const app_options *options = plan->options;
    bool given = false;
    for (size_t i = 0; i < options->setting_count; i++) {
        given |= strcmp(options->settings[i].name, BACKGROUND) == 0 &&
                 mote_parse_color(options->settings[i].value, &plan->surround) == MOTE_OK;
    }
    plan->transparent |= !given || plan->surround.a == 0;
}

mote_status app_plan_background(app_plan *plan, const mote_param_table *table,
                                app_options *options) {
    const app_options *given = plan->options;
    if (plan->kind == KIND_SHEET) {
        plan_sheet(plan);
    }
    size_t count = 0;
    for (mote_param_place place = {0}; plan->transparent && mote_params_next(table, &place);) {
        count += is_background(table, &place);
    }
    // The places, which hold the names, follow the settings.
    const size_t room = count + given->setting_count + 1;
    *options = *given;
    options->settings = mote_allocate(NULL, room, sizeof(mote_setting) + sizeof(mote_param_place));
    if (!options->settings) {
        return MOTE_ERROR_MEMORY;
    }
    mote_param_place *kept = (mote_param_place *)(options->settings + room);
    mote_setting *next = options->settings;
    for (mote_param_place place = {0}; plan->transparent && mote_params_next(table, &place);) {
        if (is_background(table, &place)) {
            *kept = place;
            *next++ = (mote_setting){kept++->name, "transparent"};
        }
    }
    memcpy(next, given->settings, given->setting_count * sizeof *next);
    options->setting_count += count;
    plan->options = options;
    return MOTE_OK;
}

void app_plan_follow_background(app_plan *plan, mote_scene scene) {
    char text[128];
    mote_color color;
    plan->transparent |= plan->output.format == FORMAT_MOV &&
                         mote_scene_get(scene, BACKGROUND, text, sizeof text) == MOTE_OK &&
                         mote_parse_color(text, &color) == MOTE_OK && color.a < 1;
}
