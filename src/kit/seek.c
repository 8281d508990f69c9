// Going to any time: back to a checkpoint or to the start, and then forwards unseen.
#include "kit/scene.h"

#include <math.h>

enum {
    STEPS_PER_SUBMIT = 16
};

static const double longest_frame = 1; // seconds

static double next_second(double time) {
    return floor(time + 1e-6) + 1 - 1e-6;
}

static void forget_run(mt_scene *scene) {
    scene->run.strayed = true;
    mt_history_clear(&scene->history);
}

static void note_setting(mt_scene *scene, const mote_target_info *size) {
    mt_run *run = &scene->run;
    const double step = mote_stepper_get_steps(scene->context.stepper)->step;
    if (run->step != 0 && run->step != step) {
        forget_run(scene);
    }
    if (run->step != 0 && (run->width != size->width || run->height != size->height ||
                           run->pixel_ratio != size->pixel_ratio)) {
        run->disturbed |= MOTE_DEPENDS_ON_SIZE;
    }
    run->step = step;
    run->width = size->width;
    run->height = size->height;
    run->pixel_ratio = size->pixel_ratio;
}

// Asks the scene whether what has disturbed it matters. One that cannot say depends on everything.
static mote_status judge_run(mt_scene *scene, mt_survey *survey) {
    *survey = (mt_survey){.dependencies = ~0U};
    MOTE_TRY(scene->type.keep ? mt_checkpoint_survey(&scene->context, &scene->type, NULL, survey)
                              : MOTE_OK);
    const unsigned causes = scene->run.disturbed & survey->dependencies;
    scene->run.disturbed = 0;
    scene->run.strayed |= causes != 0;
    if (causes & MOTE_DEPENDS_ON_SIZE) {
        forget_run(scene);
    }
    return MOTE_OK;
}

mote_status mt_seek_note_frame(mt_scene *scene, mote_status status) {
    mt_run *run = &scene->run;
    const mote_scene_frame *frame = &scene->frame;
    note_setting(scene, frame->size);
    if (frame->pointer.inside || frame->pointer.down || frame->clicks > 0) {
        run->disturbed |= MOTE_DEPENDS_ON_POINTER;
    }
    run->strayed |= status != MOTE_OK || run->steps + frame->steps->count != frame->steps->total;
    run->steps = frame->steps->total;
    if (!scene->history.most_bytes || !scene->type.update || !scene->type.keep || run->strayed ||
        frame->time < run->next_offer) {
        return status;
    }
    run->next_offer = next_second(frame->time);
    mt_survey survey;
    MOTE_TRY(judge_run(scene, &survey));
    return run->strayed ? MOTE_OK
                        : mt_history_offer(&scene->history, &scene->context, &scene->type,
                                           frame->time, &survey.size);
}

void mt_seek_note_change(mt_scene *scene, const void *value) {
    const bool begun = scene->run.step != 0;
    mt_survey survey;
    if (begun && (scene->history.count == 0 ||
                  mt_checkpoint_survey(&scene->context, &scene->type, value, &survey) != MOTE_OK ||
                  !survey.ignored)) {
        forget_run(scene);
    }
}

static void stand_at(mt_scene *scene, double time) {
    mote_stepper_seek(scene->context.stepper, time);
    scene->frame.time = time;
    scene->run.steps = mote_stepper_get_steps(scene->context.stepper)->total;
}

// Leaves the scene in the latest state of a full run that is to be had, up to `time`.
static mote_status go_back(mt_scene *scene, const mote_target_info *size, double time) {
    if (scene->run.step == 0) {
        stand_at(scene, 0);
        return MOTE_OK;
    }
    mt_survey survey;
    note_setting(scene, size);
    MOTE_TRY(judge_run(scene, &survey));
    mt_saved *saved = mt_history_find(&scene->history, time);
    const double now = scene->frame.time;
    if (!scene->run.strayed && now <= time && (!saved || saved->time <= now)) {
        stand_at(scene, now);
        return MOTE_OK;
    }
    mt_history *history = &scene->history;
    history->most_bytes = history->most_bytes ? history->most_bytes : MOTE_CHECKPOINT_BYTES;
    if (!saved) {
        return mt_scene_start(scene, scene->context.seed);
    }
    const mote_status status = mt_checkpoint_restore(&scene->context, &scene->type, saved);
    stand_at(scene, saved->time);
    scene->run.next_offer = next_second(saved->time);
    scene->run.strayed = false;
    if (status != MOTE_OK) {
        forget_run(scene);
    }
    return status;
}

static mote_status run_to(mt_scene *scene, mote_scene_frame frame, double time) {
    mt_stepper_run_to(scene->context.stepper, time);
    return mt_scene_record(scene, frame);
}

// A frame for each step, and then one at `time`. Only the first of a run has the index 0.
static mote_status replay(mt_scene *scene, mote_scene_frame frame, double time, uint64_t index) {
    const mote_steps *steps = mote_stepper_get_steps(scene->context.stepper);
    const double slack = steps->step * 1e-6;
    MOTE_TRY(scene->run.step == 0 ? run_to(scene, frame, 0) : MOTE_OK);
    for (uint32_t done = 1; scene->frame.time < time - slack; done++) {
        const double next = fmin((double)(steps->total + 1) * steps->step, time);
        frame.index = (uint64_t)fmax(round((double)index * next / time), 1);
        MOTE_TRY(run_to(scene, frame, next));
        MOTE_TRY(done % STEPS_PER_SUBMIT == 0 ? mt_frame_split(scene->base.renderer) : MOTE_OK);
    }
    return MOTE_OK;
}

static mote_status record_seek(mt_scene *scene, mote_scene_frame frame) {
    const mote_scene_type *type = &scene->type;
    const double step = mote_stepper_get_steps(scene->context.stepper)->step;
    const double time = scene->seek.time;
    frame.index = scene->seek.index;
    scene->seek.record = NULL;
    const double length = frame.index > 0 ? fmin(time / (double)frame.index, longest_frame) : step;
    const double before = fmax(time - length, 0);
    if (!type->update) {
        stand_at(scene, before);
        return run_to(scene, frame, time);
    }
    MOTE_TRY(go_back(scene, frame.size, before + step * 1e-6));
    if (time > 0 || frame.index > 0) {
        const mote_scene_frame unseen = {.target = frame.target, .size = frame.size};
        MOTE_TRY(replay(scene, unseen, before, frame.index > 0 ? frame.index - 1 : 0));
    }
    return run_to(scene, frame, time);
}

mote_status mote_scene_seek(mote_scene handle, double time, uint64_t index) {
    mt_scene *scene = mt_scene_of(handle);
    if (!scene) {
        return mt_failed();
    }
    if (!(time >= 0 && time <= 1e9)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The time is %g; expected 0 to 1e9 seconds.", time);
    }
    const double steps = time / mote_stepper_get_steps(scene->context.stepper)->step;
    if (scene->type.update && steps > MOTE_SEEK_MAX_STEPS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "%g seconds are %.0f steps from the start; a seek runs at most %u.", time,
                         steps, MOTE_SEEK_MAX_STEPS);
    }
    scene->seek.record = record_seek;
    scene->seek.time = time;
    scene->seek.index = index;
    return MOTE_OK;
}

mote_checkpoint_stats mote_scene_checkpoint_stats(mote_scene handle) {
    const mt_scene *scene = mt_scene_of(handle);
    mote_checkpoint_stats stats = {0};
    for (; scene && stats.count < scene->history.count; stats.count++) {
        const double time = scene->history.items[stats.count].time;
        stats.longest_gap = fmax(stats.longest_gap, time - stats.last);
        stats.last = time;
        stats.bytes = scene->history.bytes;
    }
    return stats;
}
