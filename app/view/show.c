#include "show.h"

#include "../offline/output.h"
#include "orbit.h"

#include <mote/io.h>

#include <math.h>
#include <string.h>

// Counting waits for the GPU, so not every frame does it.
static const double COUNT_SECONDS = 0.5;

static void watch_file(const char *path, void *watch) {
    app_watch_add(watch, path);
}

// The terminal gets it too, since editors there can jump to a file and line.
static void report(char message[MOTE_MESSAGE_SIZE]) {
    if (strcmp(message, mote_error()) != 0) {
        snprintf(message, MOTE_MESSAGE_SIZE, "%s", mote_error());
        fprintf(stderr, "mote: %s\n", message);
    }
}

mote_status app_show_open(app_show *show, const app_options *options) {
    *show = (app_show){.options = *options, .speed = 1};
    show->options.on_read = watch_file;
    show->options.on_read_user = &show->watch;
    const mote_status status = app_what_open(&show->what, &show->options);
    if (status == MOTE_ERROR_FORMAT || status == MOTE_ERROR_SHADER) {
        report(show->error);
    } else {
        MOTE_TRY(status);
    }
    const mote_param_table *table = show->what.type ? show->what.type->params : NULL;
    for (size_t i = 0; i < options->setting_count; i++) {
        MOTE_TRY(app_edits_keep(&show->edits, table, options->settings[i]));
    }
    return app_edits_mark_safe(&show->edits);
}

void app_show_close(app_show *show) {
    mote_scene_destroy(show->scene);
    mote_target_destroy(show->picture);
    mote_target_destroy(show->next_picture);
    app_what_close(&show->what);
    app_edits_clear(&show->edits);
    app_watch_clear(&show->watch);
}

static mote_status create_scene(app_show *show, const app_what *what, mote_scene *scene) {
    MOTE_TRY(app_edits_fit(&show->edits, what->type->params));
    show->options.settings = show->edits.fitting;
    show->options.setting_count = show->edits.fitting_count;
    *scene = app_what_create_scene(what, &show->options, show->gpu, false);
    show->options.setting_count = 0;
    return mote_check(scene->id);
}

static double time_of(mote_scene scene) {
    const mote_steps *steps = mote_stepper_get_steps(mote_scene_stepper(scene));
    return steps ? steps->time + steps->ahead : 0;
}

static mote_status seek(mote_scene scene, double time) {
    const mote_steps *steps = mote_stepper_get_steps(mote_scene_stepper(scene));
    return steps ? mote_scene_seek(scene, time, (uint64_t)round(time / steps->step))
                 : mote_error_status();
}

// A shot or a shader goes on from the same moment, so that an edit is easy to judge. A shader with
// no duration may have run for hours, so it skips the steps up to there.
static mote_status try_to_take_over(const app_show *show, const app_what *what, mote_scene scene) {
    const double duration = mote_scene_timeline(scene).duration;
    if (duration > 0) {
        MOTE_TRY(seek(scene, fmin(app_show_time(show), duration)));
    } else if (what->has_passes) {
        MOTE_TRY(mote_stepper_seek(mote_scene_stepper(scene), time_of(show->scene)));
    }
    return mote_scene_render(scene, show->next_picture, show->clock);
}

// The old scene goes only once the new one has drawn.
static void load(app_show *show) {
    app_what what;
    mote_scene scene = {0};
    app_watch_clear(&show->watch);
    show->options.setting_count = 0;
    mote_status status = app_what_open(&what, &show->options);
    if (status == MOTE_OK) {
        status = create_scene(show, &what, &scene);
    }
    if (status == MOTE_OK && show->scene.id) {
        status = try_to_take_over(show, &what, scene);
    }
    if (status != MOTE_OK) {
        report(show->error);
        mote_scene_destroy(scene);
        app_what_close(&what);
        return;
    }
    mote_scene_destroy(show->scene);
    app_what_close(&show->what);
    show->what = what;
    show->scene = scene;
    show->played = time_of(scene);
    show->error[0] = '\0';
    show->stale = true;
    app_find_camera(show);
}

mote_status app_show_start(app_show *show, mote_renderer gpu) {
    // In floats, as a render draws, so that faint particles add up alike.
    const mote_target_desc *desc =
        MOTE_TARGET(.name = "picture", .width = 1, .height = 1, .format = MOTE_FORMAT_RGBA16_FLOAT);
    show->gpu = gpu;
    show->picture = mote_target_create(gpu, desc);
    show->next_picture = mote_target_create(gpu, desc);
    show->stale = true;
    MOTE_TRY(mote_check(show->picture.id));
    MOTE_TRY(mote_check(show->next_picture.id));
    if (show->what.type && create_scene(show, &show->what, &show->scene) != MOTE_OK) {
        report(show->error);
        show->scene.id = 0;
    }
    app_find_camera(show);
    return MOTE_OK;
}

// `picture` keeps its old size until a new one is drawn, since resizing would empty it.
mote_status app_show_follow(app_show *show, const mote_window_frame *frame) {
    const mote_target_info *drawn = mote_target_get_info(show->picture);
    if (!drawn) {
        return mote_error_status();
    }
    const bool resized = drawn->width != frame->width || drawn->height != frame->height ||
                         drawn->pixel_ratio != frame->pixel_ratio;
    show->stale |= resized && !*show->fault;
    MOTE_TRY(mote_target_set_pixel_ratio(show->next_picture, frame->pixel_ratio));
    MOTE_TRY(mote_target_resize(show->next_picture, frame->width, frame->height));
    if (app_watch_changed(&show->watch, frame->time)) {
        load(show);
    }
    if (show->scene.id && !*show->fault && frame->time >= show->counted_at + COUNT_SECONDS) {
        show->counted_at = frame->time;
        return mote_scene_dropped_wait(show->scene, &show->dropped);
    }
    return MOTE_OK;
}

static void swap_pictures(app_show *show) {
    const mote_target drawn = show->next_picture;
    show->next_picture = show->picture;
    show->picture = drawn;
}

bool app_show_draw(app_show *show, double dt) {
    const bool still = show->paused || show->scrubbing;
    if (!show->scene.id || (!show->stale && (still || *show->fault))) {
        return false;
    }
    const mote_timeline timeline = mote_scene_timeline(show->scene);
    if (!still && !show->seeking && !timeline.loops && timeline.duration > 0 &&
        time_of(show->scene) + dt * show->speed > timeline.duration) {
        seek(show->scene, 0);
    }
    const mote_stepper stepper = mote_scene_stepper(show->scene);
    mote_stepper_set_paused(stepper, still);
    mote_stepper_set_time_scale(stepper, show->speed);
    show->clock += dt;
    show->stale = show->seeking = false;
    if (mote_scene_render(show->scene, show->next_picture, show->clock) != MOTE_OK) {
        report(show->fault);
        return false;
    }
    show->fault[0] = '\0';
    show->played = fmax(show->played, time_of(show->scene));
    swap_pictures(show);
    return true;
}

void app_show_take_back(app_show *show) {
    report(show->fault);
    swap_pictures(show);
}

mote_status app_show_set(app_show *show, const char *name, mote_value value) {
    char text[APP_VALUE_SIZE];
    if (mote_scene_set(show->scene, name, value) != MOTE_OK) {
        return mote_object_recall(show->scene.id); // or the next frame would fail for it too
    }
    show->stale = true;
    MOTE_TRY(mote_scene_get(show->scene, name, text, sizeof text));
    return app_edits_keep(&show->edits, show->what.type->params, (mote_setting){name, text});
}

mote_status app_show_restart(app_show *show, uint32_t seed) {
    const mote_scene_context *context = mote_scene_get_context(show->scene);
    const bool new_seed = context && context->seed != seed;
    MOTE_TRY(mote_scene_reseed(show->scene, seed));
    show->options.has_seed |= new_seed;
    show->reseeded |= new_seed;
    show->options.seed = seed;
    show->played = 0;
    show->seeking = false;
    show->stale = true;
    return MOTE_OK;
}

mote_status app_show_seek(app_show *show, double time) {
    const mote_steps *steps = mote_stepper_get_steps(mote_scene_stepper(show->scene));
    if (!steps) {
        return mote_error_status();
    }
    // The end of a loop is its start, where the slider would jump to.
    const bool loops = mote_scene_timeline(show->scene).loops;
    const double last = fmax(app_show_span(show) - (loops ? steps->step : 0), 0);
    show->sought = fmin(round(time / steps->step) * steps->step, last);
    MOTE_TRY(seek(show->scene, show->sought));
    show->stale = show->seeking = true;
    return MOTE_OK;
}

double app_show_span(const app_show *show) {
    const double duration = mote_scene_timeline(show->scene).duration;
    return duration > 0 ? duration : show->played;
}

double app_show_time(const app_show *show) {
    const mote_timeline timeline = mote_scene_timeline(show->scene);
    const double time = time_of(show->scene);
    return timeline.loops ? fmod(time, timeline.duration) : fmin(time, app_show_span(show));
}

bool app_show_seeks_quickly(const app_show *show) {
    return !show->what.type->update || show->what.type->keep;
}

bool app_show_is_animated(const app_show *show, const char *name) {
    return mote_effect_has_track(show->what.effect, name);
}

mote_status app_show_save(app_show *show, const char *path) {
    MOTE_TRY(app_make_folder_of(path));
    MOTE_TRY(mote_scene_save(show->scene, path));
    show->reseeded = false;
    return app_edits_mark_safe(&show->edits);
}

bool app_show_is_unsaved(const app_show *show) {
    return show->reseeded || !app_edits_are_safe(&show->edits);
}

static mote_status seek_by_steps(app_show *show, int count) {
    const double step = mote_stepper_get_steps(mote_scene_stepper(show->scene))->step;
    const double time = (show->seeking ? show->sought : app_show_time(show)) + count * step;
    show->played = fmax(show->played, time);
    return app_show_seek(show, fmax(time, 0));
}

// A seek that is waiting would undo a step of the stepper's.
mote_status app_show_step(app_show *show) {
    const mote_timeline timeline = mote_scene_timeline(show->scene);
    const bool ended =
        !timeline.loops && timeline.duration > 0 && time_of(show->scene) > timeline.duration - 1e-6;
    show->paused = show->stale = true;
    return show->seeking || ended ? seek_by_steps(show, 1)
                                  : mote_stepper_step_once(mote_scene_stepper(show->scene));
}

mote_status app_show_step_back(app_show *show) {
    show->paused = true;
    return seek_by_steps(show, -1);
}

void app_show_revert(app_show *show) {
    app_edits_clear(&show->edits);
    show->options.has_seed = show->reseeded = false;
    load(show);
}
