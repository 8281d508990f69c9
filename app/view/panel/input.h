// Gives Dear ImGui the window's input.
#ifndef APP_PANEL_INPUT_H
#define APP_PANEL_INPUT_H

#include <mote/window.h>

void connect_clipboard();

// True if the event is the panel's alone.
bool forward_event(const SDL_Event &event);
bool events_are_waiting();

void begin_gui_frame(SDL_Window *window, const mote_window_frame &frame);

#endif
