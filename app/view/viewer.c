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

static mote_status start(app_viewer *viewer) {
    MOTE_TRY(app_show_start(&viewer->show, viewer->gpu));
    MOTE_TRY(app_panel_start(viewer->panel));
    viewer->times = (app_times){.gpu = -1};
    mote_renderer_set_timing(viewer->gpu, true); // without timestamps, there is no GPU time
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
    mote_window_destroy(viewer->window);
    mote_renderer_destroy(viewer->gpu);
}

static void average(double *mean, double milliseconds, double dt) {
    *mean += (milliseconds - *mean) * (*mean > 0 ? SDL_min(dt / AVERAGE_SECONDS, 1) : 1);
}

// The scene's share: all passes but the viewer's own.
static void time_gpu(app_viewer *viewer, double dt) {
    double all = 0, own = 0;
    if (mote_renderer_pass_time(viewer->gpu, NULL, &all) == MOTE_OK &&
        mote_renderer_pass_time(viewer->gpu, "viewer", &own) == MOTE_OK && all > own) {
        average(&viewer->times.gpu, all - own, dt);
    }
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
    const bool drawn = app_show_draw(show, frame->dt);
    if (drawn && !sought) {
        average(&viewer->times.cpu, (double)(SDL_GetTicksNS() - began) * 1e-6, frame->dt);
    }
    const mote_render_pass pass = mote_render_pass_begin(
        viewer->gpu, MOTE_RENDER_PASS(.name = "viewer", .target = frame->target));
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
    if (!sought) {
        average(&viewer->times.frame, frame->dt * 1000, frame->dt);
        time_gpu(viewer, frame->dt);
    }
    return MOTE_OK;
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
