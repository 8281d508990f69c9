// Encodes a video by piping frames to ffmpeg.
#ifndef APP_VIDEO_H
#define APP_VIDEO_H

#include "plan.h"
#include "stamp.h"

#include <mote/ffmpeg.h>

typedef struct app_video {
    // Set these, and zero the rest.
    const app_plan *plan;
    app_stamp stamp;

    mote_ffmpeg encoder;
    char path[PATH_MAX], draft[PATH_MAX];
    char sound[PATH_MAX], frames[PATH_MAX], palette[PATH_MAX]; // more drafts; two are for a GIF
} app_video;

// Whether the format can hold such frames.
mote_status app_video_check(const app_plan *plan);

// Finish it even if this fails.
mote_status app_video_start(app_video *video);

// One frame of RGBA, of the plan's depth.
mote_status app_video_write(const app_video *video, const uint8_t *pixels);

// If `status` is MOTE_OK, completes the file and gives it its name. Otherwise leaves no file, and
// returns `status`.
mote_status app_video_finish(app_video *video, mote_status status);

#endif
