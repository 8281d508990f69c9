// mote view
#include "viewer.h"

#include "../commands.h"
#include "../offline/terminal.h"

#include <SDL3/SDL.h>

extern const mote_part mt_wgsl_view_picture;

enum {
    MOST_LOSSES = 3,
    IDLE_MILLISECONDS = 15 // between frames, while only the panel moves
};

static const double AVERAGE_SECONDS = 0.25;
static const double STATS_SECONDS = 0.5; // long enough to read a figure
static const char OWN_PASS[] = "viewer";

// Drops the times that are on their way. Without timestamps, there are none.
static void restart_timing(const app_viewer *viewer) {
    mote_renderer_set_timing(viewer->gpu, false);
    mote_renderer_set_timing(viewer->gpu, true);
}

static mote_status start(app_viewer *viewer) {
    MOTE_TRY(app_show_start(&viewer->show, viewer->gpu));
    MOTE_TRY(app_panel_start(viewer->panel));
    viewer->times = (app_times){.gpu = -1, .stats = viewer->times.stats};
    restart_timing(viewer);
    viewer->copier =
        mote_shader_create_from(viewer->gpu, MOTE_SHADER(.parts = {&mt_wgsl_view_picture, 1}));
    return mote_check(viewer->copier.id);
}

mote_status app_viewer_open(app_viewer *viewer, const app_options *options) {
    *viewer = (app_viewer){0};
    MOTE_TRY(app_show_open(&viewer->show, options));
    viewer->panel = app_panel_create(&viewer->show);
    viewer->gpu = app_open_gpu();
    char title[256];
    snprintf(title, sizeof title, "%s - Mote", options->words[options->word_count - 1]);
    // Dear ImGui's library may bring SDL2's stand-in with it, whose hints turn high DPI off.
    SDL_ResetHints();
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0"); // or each request would come twice
    viewer->window = mote_window_create(
        viewer->gpu, MOTE_WINDOW(.title = title, .width = options->width, .height = options->height,
                                 .on_event = app_panel_take_event, .user = viewer->panel));
    MOTE_TRY(mote_check(viewer->window.id));
    return start(viewer);
}

void app_viewer_close(app_viewer *viewer) {
    app_panel_destroy(viewer->panel);
    app_show_close(&viewer->show);
    app_stats_free(&viewer->gathered);
    app_stats_free(&viewer->times.stats);
    mote_window_destroy(viewer->window);
    mote_renderer_destroy(viewer->gpu);
}

static void average(double *mean, double milliseconds, double dt) {
    *mean += (milliseconds - *mean) * (*mean > 0 ? SDL_min(dt / AVERAGE_SECONDS, 1) : 1);
}

// The scene's share: all passes but the viewer's own.
static mote_status time_gpu(app_viewer *viewer, double dt) {
    const mote_stage_time *stages = NULL;
    size_t count = 0;
    if (mote_renderer_stage_times(viewer->gpu, &stages, &count) != MOTE_OK) {
        return MOTE_OK;
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += SDL_strcmp(stages[i].pass, OWN_PASS) == 0 ? 0 : stages[i].milliseconds;
    }
    if (sum > 0) {
        average(&viewer->times.gpu, sum, dt);
    }
    return app_stats_add_times(&viewer->gathered, stages, count, OWN_PASS);
}

// Counting waits for the GPU, so it is done only for a table that is shown.
static mote_status renew_stats(app_viewer *viewer, double now) {
    const app_show *show = &viewer->show;
    if (now < viewer->renewed_at + STATS_SECONDS) {
        return MOTE_OK;
    }
    viewer->renewed_at = now;
    if (show->options.stats && show->scene.id && !*show->fault) {
        MOTE_TRY(app_stats_add_counts(&viewer->gathered, show->scene));
    }
    app_stats_hand_over(&viewer->gathered, &viewer->times.stats);
    return MOTE_OK;
}

static mote_status draw_over(const app_viewer *viewer, mote_render_pass pass) {
    MOTE_TRY(mote_shader_set_texture(viewer->copier, "picture",
                                     mote_target_texture(viewer->show.picture)));
    MOTE_TRY(mote_draw(pass, viewer->copier, NULL));
    return app_panel_draw(viewer->panel, pass);
}

static mote_status draw(app_viewer *viewer, const mote_window_frame *frame) {
    app_show *show = &viewer->show;
    MOTE_TRY(mote_frame_begin(viewer->gpu));
    const Uint64 began = SDL_GetTicksNS();
    const bool sought = show->seeking; // its steps would pass for the cost of a frame
    const mote_renderer_stats *used = mote_renderer_get_stats(viewer->gpu);
    const mote_renderer_stats before = *used;
    const bool drawn = app_show_draw(show, frame->dt);
    const mote_renderer_stats after = *used;
    if (drawn && !sought) {
        average(&viewer->times.cpu, (double)(SDL_GetTicksNS() - began) * 1e-6, frame->dt);
    }
    const mote_render_pass pass = mote_render_pass_begin(
        viewer->gpu, MOTE_RENDER_PASS(.name = OWN_PASS, .target = frame->target));
    const mote_status own = mote_render_pass_finish(pass, draw_over(viewer, pass));
    const mote_status status = mote_frame_end(viewer->gpu);
    if (own != MOTE_OK || status == MOTE_ERROR_LOST) {
        return status != MOTE_OK ? status : own;
    }
    if (!drawn) {
        SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
        return *show->fault ? MOTE_OK : status;
    }
    if (status != MOTE_OK) {
        app_show_take_back(show);
    }
    if (sought) {
        restart_timing(viewer);
        return MOTE_OK;
    }
    average(&viewer->times.frame, frame->dt * 1000, frame->dt);
    MOTE_TRY(app_stats_add_calls(&viewer->gathered, &before, &after));
    return time_gpu(viewer, frame->dt);
}

static mote_status run_frame(app_viewer *viewer) {
    const mote_window_frame *frame = mote_window_poll(viewer->window);
    if (!frame) {
        const mote_status status = mote_renderer_poll(viewer->gpu);
        viewer->closed = status != MOTE_ERROR_LOST;
        return viewer->closed ? mote_window_close(viewer->window) : status;
    }
    if (frame->width == 0 || frame->height == 0) {
        viewer->closed = !app_panel_wait(viewer->panel, viewer->window);
        return MOTE_OK;
    }
    MOTE_TRY(app_show_follow(&viewer->show, frame));
    MOTE_TRY(renew_stats(viewer, frame->time));
    viewer->closed = !app_panel_update(viewer->panel, viewer->window, frame, &viewer->times);
    if (viewer->show.scene.id) {
        MOTE_TRY(mote_window_point(viewer->window, viewer->show.scene));
    }
    return draw(viewer, frame);
}

mote_status app_viewer_run_frame(app_viewer *viewer) {
    const mote_status status = run_frame(viewer);
    viewer->losses = status == MOTE_ERROR_LOST ? viewer->losses + 1 : 0;
    if (viewer->losses == 0 || viewer->losses > MOST_LOSSES) {
        return status;
    }
    fputs("mote: the GPU was lost, so the scene starts again.\n", stderr);
    mote_renderer_destroy(viewer->gpu);
    viewer->gpu = mote_renderer_create(NULL);
    MOTE_TRY(mote_window_set_renderer(viewer->window, viewer->gpu));
    return start(viewer);
}

mote_status app_view(const app_options *options) {
    app_viewer viewer;
    // SDL would turn a signal into a request to close, which may ask a question and wait.
    app_catch_interrupts();
    mote_status status = app_viewer_open(&viewer, options);
    while (status == MOTE_OK && !viewer.closed && app_check_interrupt() == MOTE_OK) {
        status = app_viewer_run_frame(&viewer);
    }
    const mote_id failure = mote_object_finish(0, status);
    app_viewer_close(&viewer);
    return failure ? mote_check(failure) : MOTE_OK;
}
