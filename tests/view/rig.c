#include "view/rig.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <unistd.h>

app_viewer viewer;

static app_options options;
static char line[512];
static bool mark_seen;

// F12 means nothing to the viewer, and arrives after the events that were sent before it.
static bool watch_for_mark(void *user, SDL_Event *event) {
    (void)user;
    mark_seen |= event->type == SDL_EVENT_KEY_UP && event->key.key == SDLK_F12;
    return true;
}

void open_viewer(const char *arguments) {
    test_display();
    close_viewer(); // in case a test failed with it open
    assert_int_equal(chdir(scratch_path("")), 0);
    char *words[16];
    int count = 0;
    snprintf(line, sizeof line, "--size 640x400 %s", arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    assert_ok(app_options_read(&options, OPTIONS_SCENE, count, words));
    assert_ok(app_viewer_open(&viewer, &options));
    SDL_AddEventWatch(watch_for_mark, NULL);
    run_frames(1);
    act("search --sync --name ' - Mote' windowmove --sync 0 0 windowfocus --sync mousemove 1270 "
        "790");
}

void close_viewer(void) {
    app_viewer_close(&viewer);
    app_options_free(&options);
    viewer = (app_viewer){0};
    options = (app_options){0};
}

void run_frames(int count) {
    for (int i = 0; i < count && !viewer.closed; i++) {
        assert_ok(app_viewer_run_frame(&viewer));
    }
}

void act(const char *commands) {
    char command[512];
    snprintf(command, sizeof command, "xdotool %s && xdotool key F12", commands);
    mark_seen = false;
    assert_runs(command);
    RUN_UNTIL(mark_seen || viewer.closed);
    run_frames(2);
}

void drag(const char *button, const char *from, const char *to) {
    char commands[128];
    snprintf(commands, sizeof commands, "mousemove %s mousedown %s mousemove %s mouseup %s", from,
             button, to, button);
    act(commands);
}

void type_value(const char *name, const char *value) {
    char command[256];
    act("key ctrl+f");
    snprintf(command, sizeof command, "type --delay 0 '%s'", name);
    act(command);
    act("key Tab");
    snprintf(command, sizeof command, "type --delay 0 -- '%s'", value);
    act(command);
    act("key Return");
}

const char *value_of(const char *name) {
    static char text[256];
    assert_ok(mote_scene_get(viewer.show.scene, name, text, sizeof text));
    return text;
}

double number_of(const char *name) {
    return strtod(value_of(name), NULL);
}

const mote_steps *steps(void) {
    return mote_stepper_get_steps(mote_scene_stepper(viewer.show.scene));
}

void look(void) {
    run_frames(4);
    assert_ok(mote_renderer_wait(viewer.gpu));
    test_screenshot("screen.png");
}

void write_shader(const char *name, const char *color) {
    char text[512];
    snprintf(text, sizeof text,
             "struct Inputs { level: f32, time: f32 }\n"
             "@group(0) @binding(0) var<uniform> u: Inputs;\n"
             "@fragment fn paint() -> @location(0) vec4f {\n"
             "    return vec4f(%s, 1.0);\n"
             "}\n",
             color);
    scratch_write(name, text);
}
