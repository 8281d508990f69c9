// Tests the flock on the recording device, which needs no GPU.
#include "boids.h"

#include <stdio.h>
#include <string.h>

static int failures;

static void expect(bool holds, const char *what) {
    printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    failures += !holds;
}

static void check_a_steady_frame(mote_renderer gpu) {
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 640, .height = 360));
    const mote_scene scene = mote_scene_create(gpu, boids_scene(), NULL);
    mote_scene_render(scene, target, 0);
    mote_scene_render(scene, target, 0.02);

    mote_recording_clear(gpu);
    expect(mote_scene_render(scene, target, 0.07) == MOTE_OK, "a frame records");
    expect(mote_recording_count(gpu, MOTE_EVENT_SUBMIT) == 1, "it submits once");
    expect(mote_recording_count(gpu, MOTE_EVENT_CREATE) == 0, "it creates nothing");
    expect(mote_recording_count(gpu, MOTE_EVENT_DISPATCH) == 12,
           "three steps take four dispatches each");
    mote_scene_destroy(scene);
}

static void check_a_seek(mote_renderer gpu) {
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 640, .height = 360));
    const mote_scene scene =
        mote_scene_create(gpu, boids_scene(), MOTE_SCENE(.checkpoint_bytes = 1 << 20));
    mote_scene_seek(scene, 5, 300);
    mote_scene_render(scene, target, 0);

    mote_recording_clear(gpu);
    mote_scene_seek(scene, 2.5, 150);
    expect(mote_scene_render(scene, target, 0) == MOTE_OK, "a seek back records");
    expect(mote_recording_count(gpu, MOTE_EVENT_DISPATCH) == 120, "it runs 30 steps, from 2 s");
    mote_scene_destroy(scene);
}

static void check_errors(mote_renderer gpu) {
    const boids_settings crowd = {sizeof crowd, .count = 1000000, .speed = 1, .sight = 0.1f};
    const boids refused = boids_create(gpu, &crowd, 0);
    expect(mote_check(refused.id) != MOTE_OK && strstr(mote_error(), "count"),
           "too many boids are refused by name");

    const boids flock = boids_create(gpu, NULL, 0);
    mote_destroy(flock.id);
    expect(boids_step(flock, (mote_compute_pass){0}, 1) == MOTE_ERROR_HANDLE &&
               strcmp(mote_error(), "The flock was destroyed.") == 0,
           "a destroyed flock says so");
}

int main(void) {
    const mote_renderer gpu = mote_recording_create(NULL);
    check_a_steady_frame(gpu);
    check_a_seek(gpu);
    check_errors(gpu);
    mote_renderer_destroy(gpu);
    return failures ? 1 : 0;
}
