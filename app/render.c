// mote render
#include "commands.h"
#include "digest.h"
#include "offline/background.h"
#include "offline/pictures.h"
#include "offline/studio.h"
#include "offline/terminal.h"
#include "offline/video.h"
#include "what.h"

#include <math.h>
#include <unistd.h>

enum {
    WRITERS_BYTES = 1 << 29 // about how much memory frames that wait to be written may take
};

typedef struct job {
    app_plan plan;
    const app_what *what;
    app_studio studio;
    app_pictures pictures;
    app_video video;
    app_progress progress;
    mote_dropped dropped;
    app_stats stats;
} job;

static bool is_video(const job *work) {
    return work->plan.kind == KIND_VIDEO;
}

static mote_status write_frame(uint32_t frame, uint8_t *pixels, void *user) {
    const job *work = user;
    return is_video(work) ? app_video_write(&work->video, pixels)
                          : app_pictures_write(&work->pictures, frame, pixels);
}

static bool is_wanted(const job *work, uint32_t picture) {
    return work->plan.kind != KIND_SEQUENCE || !app_pictures_have(&work->pictures, picture);
}

// Leaves out what --skip-existing finds at either end, and says whether anything remains.
static bool narrow_to_missing(job *work) {
    app_plan *plan = &work->plan;
    if (is_video(work)) {
        work->video.stamp = app_stamp_of(work->pictures.digest, plan->first, plan->end);
        return !plan->options->skip_existing ||
               !app_stamp_is_on(&work->video.stamp, plan->output.format, plan->output.name);
    }
    if (plan->kind != KIND_SEQUENCE) {
        return !app_pictures_have(&work->pictures, plan->first);
    }
    while (plan->first < plan->end && !is_wanted(work, plan->end - 1)) {
        plan->end--;
    }
    while (plan->first < plan->end && !is_wanted(work, plan->first)) {
        plan->first++;
    }
    return plan->first < plan->end;
}

// Runs the frames before a picture unseen, and moves `frame` past it.
static mote_status run_up_to(job *work, uint32_t picture, uint64_t *frame) {
    const app_plan *plan = &work->plan;
    const double time = app_plan_time(plan, picture);
    for (; (double)*frame / plan->rate < time; ++*frame) {
        MOTE_TRY(app_check_interrupt());
        MOTE_TRY(app_studio_skip(&work->studio, (double)*frame / plan->rate));
        if (picture == plan->first) {
            app_progress_show(&work->progress, "skipping", (uint32_t)*frame + 1,
                              (uint32_t)fmax(ceil(time * plan->rate), (double)*frame + 1));
        }
    }
    *frame += (double)*frame / plan->rate == time;
    return app_check_interrupt();
}

static mote_status run_frames(job *work) {
    const app_plan *plan = &work->plan;
    app_studio *studio = &work->studio;
    const uint32_t first_frame = plan->kind == KIND_SHEET ? (uint32_t)plan->start : plan->first;
    uint64_t frame = 0;
    // A scene with no state needs only the frame before, for the length of the first.
    if (first_frame > 0 && !mote_scene_get_context(studio->scene)->type->update) {
        frame = first_frame - 1;
        MOTE_TRY(mote_scene_seek(studio->scene, (double)frame / plan->rate, frame));
    }
    for (uint32_t picture = plan->first; picture < plan->end; picture++) {
        const double time = app_plan_time(plan, picture);
        MOTE_TRY(run_up_to(work, picture, &frame));
        MOTE_TRY(is_wanted(work, picture) ? app_studio_draw(studio, picture, time)
                                          : app_studio_skip(studio, time));
        app_progress_show(&work->progress, "drawing", picture + 1 - plan->first,
                          plan->end - plan->first);
    }
    MOTE_TRY(app_studio_flush(studio));
    return mote_scene_dropped_wait(studio->scene, &work->dropped);
}

static mote_status draw_and_write(job *work) {
    const app_plan *plan = &work->plan;
    const size_t size = app_plan_pixel_size(plan) * plan->width * plan->height;
    const double useful = fmin((double)sysconf(_SC_NPROCESSORS_ONLN), plan->end - plan->first);
    const double threads =
        plan->kind == KIND_SEQUENCE ? fmax(1, fmin(WRITERS_BYTES / (double)size, useful)) : 1;
    work->studio.writers = app_writers_start((uint32_t)threads, size, write_frame, work);
    if (!work->studio.writers) {
        return mote_error_status();
    }
    const mote_status status = app_writers_finish(work->studio.writers, run_frames(work));
    app_progress_clear(&work->progress);
    if (work->dropped.births > 0) {
        fprintf(stderr, "mote: %s\n", app_describe_dropped(&work->dropped).text);
    }
    return status;
}

// Once the scene is known to be sound, and before any time is spent on drawing.
static mote_status deliver(job *work) {
    char path[PATH_MAX];
    app_output_path(&work->plan.output, work->plan.first, path);
    MOTE_TRY(app_make_folder_of(path));
    mote_status status =
        is_video(work) ? app_video_start(&work->video) : app_pictures_start(&work->pictures);
    status = status == MOTE_OK ? draw_and_write(work) : status;
    return is_video(work) ? app_video_finish(&work->video, status)
                          : app_pictures_finish(&work->pictures, status);
}

static mote_status find_digest(const job *work, uint64_t *digest) {
    const app_plan *plan = &work->plan;
    const app_options *options = plan->options;
    const double numbers[] = {plan->width,
                              plan->height,
                              plan->fps,
                              plan->transparent,
                              plan->depth,
                              options->time,
                              options->columns,
                              options->rows,
                              options->quality ? options->quality : APP_QUALITY,
                              fmax(options->supersample, 1),
                              options->pixel_ratio > 0 ? options->pixel_ratio : 1};
    *digest = APP_DIGEST_START;
    app_digest_text(digest, mote_version());
    app_digest_bytes(digest, numbers, sizeof numbers);
    return app_what_digest(work->what, options, digest);
}

static mote_status render(job *work) {
    app_plan *plan = &work->plan;
    app_studio *studio = &work->studio;
    MOTE_TRY(find_digest(work, &work->pictures.digest));
    // Where the options say all, a render that is done already needs no GPU.
    const bool all_known = plan->end > 0 && !work->what->has_audio;
    if (all_known && !narrow_to_missing(work)) {
        return MOTE_OK;
    }
    studio->gpu = app_open_gpu();
    studio->scene = app_what_create_scene(work->what, plan->options, studio->gpu, true);
    MOTE_TRY(mote_check(studio->scene.id));
    const mote_timeline timeline = mote_scene_timeline(studio->scene);
    MOTE_TRY(app_wrong_call(app_plan_take_timeline(plan, timeline)));
    app_plan_follow_background(plan, studio->scene);
    MOTE_TRY(timeline.audio ? app_digest_file(&work->pictures.digest, timeline.audio) : MOTE_OK);
    if (!all_known && !narrow_to_missing(work)) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_scene_check_loop_wait(studio->scene));
    MOTE_TRY(app_studio_open(studio));
    app_catch_interrupts();
    return deliver(work);
}

static void print_stats(const job *work) {
    const app_studio *studio = &work->studio;
    if (studio->drawn == 0) {
        fputs("mote: No frame had to be drawn, so there are no stats.\n", stderr);
        return;
    }
    const mote_device_info *device = mote_renderer_get_info(studio->gpu);
    const mote_target_info *size = mote_target_get_info(studio->canvas);
    fprintf(stderr, "%zu frame%s of %ux%u, on %s\n", studio->drawn, studio->drawn == 1 ? "" : "s",
            size->width, size->height, device->name);
    if (studio->skipped > 0) {
        fprintf(stderr, "Not counted: %zu frame%s that ran unseen, to catch up\n", studio->skipped,
                studio->skipped == 1 ? "" : "s");
    }
    app_stats_print(&work->stats, device->has_timestamps, stderr);
}

mote_status app_render(const app_options *given) {
    app_what what;
    job work = {.what = &what};
    work.studio.plan = work.pictures.plan = work.video.plan = &work.plan;
    work.studio.stats = given->stats ? &work.stats : NULL;
    MOTE_TRY(app_wrong_call(app_plan_read(&work.plan, given)));
    MOTE_TRY(app_wrong_call(app_video_check(&work.plan)));
    app_options options = {0};
    mote_status status = app_what_open(&what, given);
    if (status == MOTE_OK) {
        status = app_plan_background(&work.plan, what.type->params, &options);
    }
    status = status == MOTE_OK ? render(&work) : status;
    if (status == MOTE_OK && given->stats) {
        print_stats(&work);
    }
    // Destroying a renderer with its frame still open may leave an error of its own.
    const mote_id result = status == MOTE_OK ? 0 : mote_object_finish(0, status);
    mote_renderer_destroy(work.studio.gpu);
    mote_release(NULL, options.settings);
    app_stats_free(&work.stats);
    app_what_close(&what);
    app_pass_on_interrupt();
    return result ? mote_check(result) : MOTE_OK;
}
