#include "host.h"

#include <string.h>

// Enough for the longest list that a parameter can hold.
static char text[32768];

web_host web;

mote_status web_choose(const mote_scene_type *type, const mote_files *files) {
    if (!type) {
        return mote_error_status();
    }
    web.type = type;
    web.files = files;
    if (!type->params) {
        return MOTE_OK;
    }
    web.defaults = mote_allocate(NULL, 1, type->params->values_size);
    return web.defaults ? mote_params_init(type->params, web.defaults, type->params->values_size)
                        : MOTE_ERROR_MEMORY;
}

static mote_param_place place;

WEB_EXPORT(paramAt) const mote_param_place *web_param_at(size_t index) {
    return web.type->params && mote_params_at(web.type->params, index, &place) ? &place : NULL;
}

WEB_EXPORT(paramNamed) const mote_param_place *web_param_named(const char *name) {
    static const mote_param_table none = {"scene", sizeof(size_t)};
    const mote_param_table *table = web.type->params ? web.type->params : &none;
    return mote_params_find(table, name, &place) == MOTE_OK ? &place : NULL;
}

WEB_EXPORT(initial) const char *web_initial(const char *name) {
    const mote_status status =
        mote_params_format(web.type->params, web.defaults, name, text, sizeof text);
    return status == MOTE_OK ? text : NULL;
}

// Whether a parameter would take a value, before there is a scene to give it to.
WEB_EXPORT(checkValue) mote_status web_check_value(const char *name, const char *value) {
    const mote_param_table *table = web.type->params;
    void *values = mote_allocate(NULL, 1, table->values_size);
    if (!values) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(values, web.defaults, table->values_size);
    const mote_status status = mote_params_set(table, values, name, mote_string(value));
    mote_release(NULL, values);
    return status;
}

// After a failure it can be called again, as it is once the files that were missing have come.
WEB_EXPORT(start)
mote_status web_start(uint32_t seed, const mote_setting *settings, size_t setting_count) {
    if (!web.gpu.id) {
        web.gpu = mote_renderer_create(NULL);
        web.canvas = mote_target_create_surface(
            web.gpu, MOTE_SURFACE(.platform = MOTE_PLATFORM_CANVAS, .transparent = true),
            MOTE_TARGET(.name = "canvas", .width = 1, .height = 1));
    }
    MOTE_TRY(mote_check(web.canvas.id));
    web.scene = mote_scene_create(web.gpu, web.type,
                                  MOTE_SCENE(.seed = seed, .settings = settings,
                                             .setting_count = setting_count, .files = web.files));
    return mote_check(web.scene.id);
}

WEB_EXPORT(resize) mote_status web_resize(uint32_t width, uint32_t height, float pixel_ratio) {
    MOTE_TRY(mote_target_set_pixel_ratio(web.canvas, pixel_ratio));
    return mote_target_resize(web.canvas, width, height);
}

WEB_EXPORT(compile) mote_status web_compile(void) {
    return mote_scene_compile(web.scene, web.canvas);
}

WEB_EXPORT(poll) mote_status web_poll(void) {
    return mote_renderer_poll(web.gpu);
}

WEB_EXPORT(advance) mote_status web_advance(double time) {
    MOTE_TRY(mote_stepper_set_paused(mote_scene_stepper(web.scene), false));
    return mote_scene_advance(web.scene, web.canvas, time);
}

WEB_EXPORT(render) mote_status web_render(double time, bool paused) {
    MOTE_TRY(mote_stepper_set_paused(mote_scene_stepper(web.scene), paused));
    return mote_scene_render(web.scene, web.canvas, time);
}

WEB_EXPORT(time) double web_time(void) {
    const mote_steps *steps = mote_stepper_get_steps(mote_scene_stepper(web.scene));
    return steps ? steps->time + steps->ahead : 0;
}

WEB_EXPORT(point) mote_status web_point(float x, float y, bool inside, bool down) {
    return mote_scene_set_pointer(web.scene, (mote_pointer){x, y, inside, down});
}

WEB_EXPORT(set) mote_status web_set(const char *name, const char *value) {
    const mote_status status = mote_scene_set(web.scene, name, mote_string(value));
    mote_object_recall(web.scene.id); // the page is told now, so the next frame need not fail
    return status;
}

WEB_EXPORT(get) const char *web_get(const char *name) {
    return mote_scene_get(web.scene, name, text, sizeof text) == MOTE_OK ? text : NULL;
}

WEB_EXPORT(reseed) mote_status web_reseed(uint32_t seed) {
    return mote_scene_reseed(web.scene, seed);
}
