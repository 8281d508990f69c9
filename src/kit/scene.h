// A running scene: what scene.c and seek.c share.
#ifndef MT_KIT_SCENE_H
#define MT_KIT_SCENE_H

#include "kit/clock.h"
#include "kit/history.h"
#include "render/renderer.h"

// How the present state stands to a full run: from the start, with today's values, at today's size
// and step, and with the pointer away. Only such a state is saved, or run on from.
typedef struct mt_run {
    bool strayed;
    unsigned disturbed; // the mote_dependency of each thing that would make it stray, if it matters
    uint32_t width, height;
    float pixel_ratio;
    double step;
    uint64_t steps;
    double next_offer; // the time from which another checkpoint is due
} mt_run;

typedef struct mt_scene {
    mt_child base;
    mote_scene_context context;
    mote_scene_type type;
    mote_files files;
    void *values, *old_values;
    mt_clock clock;
    mote_scene_frame frame; // the last
    uint64_t frame_count;
    mote_pointer pointer;
    uint32_t clicks;
    mt_history history;
    mt_run run;
    struct {
        // While one is pending, this carries it out, and records its frame. A program that never
        // seeks does not link it.
        mote_status (*record)(struct mt_scene *scene, mote_scene_frame frame);
        double time;
        uint64_t index;
    } seek;
} mt_scene;

// scene.c

// NULL on failure.
mt_scene *mt_scene_of(mote_scene handle);

// Makes the contents anew. The old ones go only once the new are whole.
mote_status mt_scene_start(mt_scene *scene, uint32_t seed);

// Records a frame of the steps that the stepper has just counted. `frame` lacks those and its
// times.
mote_status mt_scene_record(mt_scene *scene, mote_scene_frame frame);

// seek.c

// After each frame, with its status: takes a checkpoint if one is due.
mote_status mt_seek_note_frame(mt_scene *scene, mote_status status);

// After a live parameter has changed, at that place in the values.
void mt_seek_note_change(mt_scene *scene, const void *value);

#endif
