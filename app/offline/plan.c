#include "plan.h"

#include "../commands.h"

#include <math.h>

enum {
    FPS = 60,
    MOST_SHEET_SIDE = 16384
};

// A length this near to a whole number of frames is one.
static const double FRAME_SLACK = 0.002;

static mote_status check_sheet(const app_plan *plan) {
    const app_options *options = plan->options;
    const uint64_t width = (uint64_t)options->columns * plan->width;
    const uint64_t height = (uint64_t)options->rows * plan->height;
    if (app_format_is_video(plan->output.format) || options->has_time) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "--sheet writes one .png or .exr, and takes --frames but no --time.");
    }
    if (width > MOST_SHEET_SIDE || height > MOST_SHEET_SIDE) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The sheet would be %llux%llu; the limit is %d pixels a side. --size is "
                         "that of one cell, such as 256x256.",
                         (unsigned long long)width, (unsigned long long)height, MOST_SHEET_SIDE);
    }
    return MOTE_OK;
}

static mote_status check_format(const app_plan *plan) {
    const app_options *options = plan->options;
    if (options->depth && plan->output.format != FORMAT_PNG) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "--depth is for a .png. A .mov always has 10 bits, and an .exr 16.");
    }
    if (options->quality && !app_format_is_video(plan->output.format)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "--quality is for a video. Pictures lose nothing.");
    }
    return MOTE_OK;
}

static mote_status read_range(app_plan *plan) {
    const app_options *options = plan->options;
    plan->first = options->first_frame;
    plan->end = options->end_frame;
    if (options->time > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "Give --time or --frames, not both. That time is frame %.0f.",
                         options->time * plan->fps);
    }
    if (plan->kind == KIND_SEQUENCE && !plan->output.number && plan->end - plan->first > 1) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'%s' has no place for the frame's number, as in 'frame%%04d%s'.",
                         options->output, plan->output.format == FORMAT_EXR ? ".exr" : ".png");
    }
    return MOTE_OK;
}

// It has the number of the first frame that is not before it.
static void make_still(app_plan *plan) {
    const double time = plan->options->time;
    plan->kind = KIND_STILL;
    plan->output.number = NULL;
    plan->first = (uint32_t)fmax(time * plan->fps - 1, 0);
    while (plan->first / plan->fps < time) {
        plan->first++;
    }
    plan->end = plan->first + 1;
}

static mote_status refuse_endless_video(const app_plan *plan) {
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "A video needs its frames, such as --frames 0:%.0f, or else an effect with a "
                     "\"duration\"%s.",
                     ceil(5 * plan->fps), plan->options->has_time ? ", and no --time" : "");
}

mote_status app_plan_read(app_plan *plan, const app_options *options) {
    if (!options->output) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Name the file to write: -o FILE.");
    }
    *plan = (app_plan){.options = options,
                       .width = options->width ? options->width : APP_WIDTH,
                       .height = options->height ? options->height : APP_HEIGHT,
                       .transparent = options->transparent};
    MOTE_TRY(app_output_read(&plan->output, options->output, options->columns == 0));
    MOTE_TRY(check_format(plan));
    const app_format format = plan->output.format;
    plan->fps = options->fps > 0 ? options->fps : format == FORMAT_GIF ? APP_GIF_FPS : FPS;
    plan->depth = format == FORMAT_EXR                           ? DEPTH_HALVES
                  : format == FORMAT_MOV || options->depth == 16 ? DEPTH_WORDS
                                                                 : DEPTH_BYTES;
    if (options->columns > 0) {
        plan->kind = KIND_SHEET;
        plan->end = options->columns * options->rows;
        return check_sheet(plan);
    }
    plan->kind = app_format_is_video(format) ? KIND_VIDEO : KIND_SEQUENCE;
    if (options->has_frames) {
        return read_range(plan);
    }
    if (plan->kind == KIND_VIDEO) {
        return options->has_time ? refuse_endless_video(plan) : MOTE_OK;
    }
    if (options->has_time || !plan->output.number) {
        make_still(plan);
    }
    return MOTE_OK;
}

// The last frame leads into the first only if a whole number of them fills the loop.
static void fit_loop(app_plan *plan) {
    const double whole = fmax(round(plan->length), 1);
    fprintf(stderr,
            "mote: the loop is %.7g frames long at --fps %.7g. It is fitted to %.0f, and so lasts "
            "%.5g s, not %.5g.\n",
            plan->length, plan->fps, whole, whole / plan->fps, plan->timeline.duration);
    plan->length = whole;
    plan->rate = whole / plan->timeline.duration;
}

mote_status app_plan_take_timeline(app_plan *plan, mote_timeline timeline) {
    const app_options *options = plan->options;
    plan->timeline = timeline;
    plan->rate = plan->fps;
    plan->length = timeline.duration * plan->fps;
    const bool by_frames =
        plan->kind == KIND_SHEET ? options->has_frames : plan->kind != KIND_STILL;
    if (plan->length > 0.5 && fabs(plan->length - round(plan->length)) < FRAME_SLACK) {
        plan->length = round(plan->length);
    } else if (timeline.loops && plan->length > 0 && by_frames) {
        fit_loop(plan);
    }
    plan->start = options->first_frame;
    plan->span = options->has_frames ? options->end_frame - options->first_frame
                 : plan->length > 0  ? plan->length
                                     : plan->end;
    if (plan->end > 0) {
        return MOTE_OK;
    }
    plan->end = (uint32_t)fmin(ceil(plan->length), UINT32_MAX);
    if (plan->end == 0) {
        MOTE_TRY(plan->kind == KIND_VIDEO ? refuse_endless_video(plan) : MOTE_OK);
        make_still(plan);
    }
    return MOTE_OK;
}

double app_plan_time(const app_plan *plan, uint32_t picture) {
    switch (plan->kind) {
    case KIND_STILL:
        return plan->options->time;
    case KIND_SHEET:
        return (plan->start + picture * plan->span / plan->end) / plan->rate;
    default:
        return picture / plan->rate;
    }
}

size_t app_plan_pixel_size(const app_plan *plan) {
    return plan->depth == DEPTH_BYTES ? 4 : 8;
}
