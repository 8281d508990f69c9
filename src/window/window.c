// A window's life, and its frames.
#include "window/window.h"

#include <mote/io.h>

#include <math.h>
#include <stdio.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MINIMISED_MILLISECONDS = 100,
    PICTURE_FRAMES_A_SECOND = 60
};

// Keeps the first failure, which ends the loop.
static bool went_well(mt_window *window, mote_status status) {
    if (status != MOTE_OK && window->status == MOTE_OK) {
        window->status = status;
        snprintf(window->message, sizeof window->message, "%s", mote_error());
    }
    return window->status == MOTE_OK;
}

static void end_frame(mt_window *window) {
    if (window->frame_open) {
        window->frame_open = false;
        went_well(window, mote_frame_end(window->gpu));
    }
}

static void destroy_window(void *state) {
    mt_window *window = state;
    end_frame(window);
    mote_target_destroy(window->frame.target);
    mt_screen_close(&window->screen);
    mote_release(NULL, window->picture);
}

static const mote_kind window_kind = {"window", destroy_window};

mt_window *mt_window_of(mote_window window) {
    return mote_object_state(window.id, &window_kind);
}

static mote_status follow_size(mt_window *window) {
    mote_window_frame *frame = &window->frame;
    SDL_Window *sdl = window->screen.window;
    int width = (int)window->desc.width;
    int height = (int)window->desc.height;
    if (sdl && (!SDL_GetWindowSizeInPixels(sdl, &width, &height) ||
                (SDL_GetWindowFlags(sdl) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)))) {
        width = height = 0;
    }
    const float scale = sdl ? SDL_GetWindowDisplayScale(sdl) : 1;
    frame->width = width;
    frame->height = height;
    frame->pixel_ratio = scale > 0 ? scale : 1;
    MOTE_TRY(mote_target_set_pixel_ratio(frame->target, frame->pixel_ratio));
    return mote_target_resize(frame->target, frame->width, frame->height);
}

static mote_status make_target(mt_window *window) {
    const mote_target_desc *desc =
        MOTE_TARGET(.name = "window", .depth = window->desc.depth, .samples = window->desc.samples);
    window->frame.target =
        window->picture ? mote_target_create(window->gpu, desc)
                        : mote_target_create_surface(window->gpu, &window->screen.surface, desc);
    return follow_size(window);
}

static mote_status read_desc(mote_window_desc *desc, const mote_window_desc *given,
                             const mote_device_info *device) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_window_desc"));
    desc->width = desc->width ? desc->width : DEFAULT_WIDTH;
    desc->height = desc->height ? desc->height : DEFAULT_HEIGHT;
    desc->picture_frames = desc->picture_frames ? desc->picture_frames : 1;
    if (desc->width > device->max_texture_size || desc->height > device->max_texture_size) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The window is %u x %u; this device's limit is %u a side.", desc->width,
                         desc->height, device->max_texture_size);
    }
    if (!(desc->picture_time >= 0 && isfinite(desc->picture_time))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The window's 'picture_time' is %g; expected a finite time from 0.",
                         desc->picture_time);
    }
    return MOTE_OK;
}

static mote_status open_screen(mt_window *window) {
    MOTE_TRY(mt_screen_connect(&window->screen));
    MOTE_TRY(mt_screen_open(&window->screen, &window->desc));
    const mote_status status = make_target(window);
    // Some drivers, the bundled software one among them, know only X11.
    if (status != MOTE_ERROR_UNSUPPORTED || !mt_screen_leave_wayland(&window->screen)) {
        return status;
    }
    MOTE_TRY(mt_screen_open(&window->screen, &window->desc));
    return make_target(window);
}

static mote_status open_window(mt_window *window, mote_renderer gpu,
                               const mote_window_desc *given) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    if (!device) {
        return mote_error_status();
    }
    window->gpu = gpu;
    MOTE_TRY(read_desc(&window->desc, given, device));
    const char *picture = window->desc.picture;
    if (!picture) {
        const mote_status status = open_screen(window);
        picture = window->desc.fallback_picture;
        if (status != MOTE_ERROR_UNSUPPORTED || !picture) {
            return status;
        }
        mt_screen_close(&window->screen);
    }
    window->picture = mote_copy_text(NULL, picture);
    return window->picture ? make_target(window) : MOTE_ERROR_MEMORY;
}

mote_window mote_window_create(mote_renderer gpu, const mote_window_desc *desc) {
    mote_id id = 0;
    mt_window *window =
        mote_object_create(MOTE_OBJECT(.kind = &window_kind, .state_size = sizeof *window), &id);
    return (mote_window){window ? mote_object_finish(id, open_window(window, gpu, desc)) : id};
}

void mote_window_destroy(mote_window window) {
    mote_object_destroy(window.id, &window_kind);
}

mote_status mote_window_close(mote_window handle) {
    mt_window *window = mt_window_of(handle);
    if (!window) {
        return mote_error_status();
    }
    end_frame(window);
    if (window->status == MOTE_OK) {
        mote_window_destroy(handle);
        return MOTE_OK;
    }
    return mote_check(
        mote_object_finish(handle.id, mote_fail(window->status, "%s", window->message)));
}

// These two give the frame's time.

static double wait_for_screen(mt_window *window) {
    if (window->frame.width == 0 || window->frame.height == 0) {
        SDL_WaitEventTimeout(NULL, MINIMISED_MILLISECONDS);
    }
    mt_window_take_events(window);
    if (window->frame_count == 0) {
        window->start_nanoseconds = SDL_GetTicksNS();
    }
    return (double)(SDL_GetTicksNS() - window->start_nanoseconds) * 1e-9;
}

static double approach_picture(mt_window *window) {
    const mote_window_desc *desc = &window->desc;
    if (window->frame_count == desc->picture_frames) {
        window->closed = true;
        went_well(window, mote_target_save_png(window->frame.target, window->picture));
    } else {
        went_well(window, mote_renderer_wait(window->gpu));
    }
    const double lead = (desc->picture_frames - 1.0) / PICTURE_FRAMES_A_SECOND;
    return fmax(desc->picture_time - lead, 0) +
           (double)window->frame_count / PICTURE_FRAMES_A_SECOND;
}

const mote_window_frame *mote_window_poll(mote_window handle) {
    mt_window *window = mt_window_of(handle);
    if (!window) {
        return NULL;
    }
    end_frame(window);
    if (window->closed || window->status != MOTE_OK) {
        return NULL;
    }
    mote_window_frame *frame = &window->frame;
    const double time = window->picture ? approach_picture(window) : wait_for_screen(window);
    if (window->closed || !went_well(window, follow_size(window))) {
        return NULL;
    }
    frame->dt = window->frame_count > 0 ? time - frame->time : 0;
    frame->time = time;
    frame->index = window->frame_count++;
    return frame;
}

const mote_window_frame *mote_window_next(mote_window handle) {
    const mote_window_frame *frame = mote_window_poll(handle);
    if (!frame) {
        return NULL;
    }
    mt_window *window = mt_window_of(handle);
    window->frame_open = went_well(window, mote_frame_begin(window->gpu));
    return window->frame_open ? frame : NULL;
}

mote_target mote_window_target(mote_window handle) {
    const mt_window *window = mt_window_of(handle);
    return window ? window->frame.target
                  : (mote_target){mote_object_finish(0, mote_error_status())};
}

mote_status mote_window_set_renderer(mote_window handle, mote_renderer gpu) {
    mt_window *window = mt_window_of(handle);
    if (!window || !mote_renderer_get_info(gpu)) {
        return mote_error_status();
    }
    end_frame(window);
    mote_target_destroy(window->frame.target);
    window->gpu = gpu;
    window->status = MOTE_OK;
    went_well(window, make_target(window));
    return window->status;
}

struct SDL_Window *mote_window_sdl(mote_window handle) {
    const mt_window *window = mt_window_of(handle);
    return window ? window->screen.window : NULL;
}
