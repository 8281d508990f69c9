// Turns SDL's events into a frame's pointer and keys.
#include "window/window.h"

#include <string.h>

static void move_pointer(mt_window *window, float x, float y) {
    SDL_Window *sdl = window->screen.window;
    const float scale = SDL_GetWindowDisplayScale(sdl);
    const float to_logical = scale > 0 ? SDL_GetWindowPixelDensity(sdl) / scale : 1;
    window->frame.pointer.x = x * to_logical;
    window->frame.pointer.y = y * to_logical;
    window->frame.pointer.inside = true;
}

// A release counts even if the program took it, or the key or button would stay down for ever.
static void take_event(mt_window *window, const SDL_Event *event, bool taken) {
    mote_window_frame *frame = &window->frame;
    switch (event->type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        window->closed |= !taken;
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        frame->pointer.inside = false;
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_pointer(window, event->motion.x, event->motion.y);
        frame->pointer.inside = !taken;
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            move_pointer(window, event->button.x, event->button.y);
            frame->pointer.inside = !taken;
            frame->pointer.down = event->button.down && !taken;
            frame->clicks += frame->pointer.down;
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        frame->scroll.x += taken ? 0 : event->wheel.x;
        frame->scroll.y += taken ? 0 : event->wheel.y;
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (event->key.scancode < SDL_SCANCODE_COUNT && !event->key.repeat) {
            window->keys.down[event->key.scancode] = event->key.down && !taken;
            window->keys.pressed[event->key.scancode] |= event->key.down && !taken;
        }
        break;
    default:
        break;
    }
}

// SDL has one queue, so each window hands the others their events. They find them at their next
// frame, which is why what a frame has reported is cleared only as the next one begins.
static mt_window *owner_of(const SDL_Event *event, mt_window *fallback) {
    SDL_Window *sdl = SDL_GetWindowFromEvent(event);
    return sdl ? SDL_GetPointerProperty(SDL_GetWindowProperties(sdl), "mote.window", NULL)
               : fallback;
}

static void forget_reported(mt_window *window) {
    if (window->reported) {
        window->frame.clicks = 0;
        window->frame.scroll = (mote_vec2){0};
        memset(window->keys.pressed, 0, sizeof window->keys.pressed);
        window->reported = false;
    }
}

void mt_window_take_events(mt_window *window) {
    SDL_SetPointerProperty(SDL_GetWindowProperties(window->screen.window), "mote.window", window);
    forget_reported(window);
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        mt_window *owner = owner_of(&event, window);
        const mote_window_desc *desc = owner ? &owner->desc : &window->desc;
        const bool taken = desc->on_event && desc->on_event(&event, desc->user);
        if (owner) {
            forget_reported(owner);
            take_event(owner, &event, taken);
        }
    }
    window->reported = true;
}

static SDL_Scancode scancode_of(const char *key) {
    return key ? SDL_GetScancodeFromName(key) : SDL_SCANCODE_UNKNOWN;
}

bool mote_window_key_down(mote_window handle, const char *key) {
    const mt_window *window = mt_window_of(handle);
    return window && scancode_of(key) && window->keys.down[scancode_of(key)];
}

bool mote_window_key_pressed(mote_window handle, const char *key) {
    const mt_window *window = mt_window_of(handle);
    return window && scancode_of(key) && window->keys.pressed[scancode_of(key)];
}

mote_status mote_window_point(mote_window handle, mote_scene scene) {
    const mt_window *window = mt_window_of(handle);
    if (!window) {
        return mote_error_status();
    }
    // A quick click is over before the frame, so each is played again.
    mote_pointer pointer = window->frame.pointer;
    for (uint32_t i = 0; i < 2 * window->frame.clicks; i++) {
        pointer.down = i % 2 == 1;
        MOTE_TRY(mote_scene_set_pointer(scene, pointer));
    }
    return mote_scene_set_pointer(scene, window->frame.pointer);
}
