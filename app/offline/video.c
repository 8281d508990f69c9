#include "video.h"

#include "../commands.h"
#include "soundtrack.h"
#include "terminal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Without these, ffmpeg converts by BT.601 and says nothing, while players assume BT.709. From
// version 7 it takes the tags from the frames, and before that from the options.
static const char BT709_FILTERS[] =
    "scale=out_color_matrix=bt709:out_range=tv,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
#define TO_BT709                                                                                   \
    "-vf", BT709_FILTERS, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc",       \
        "iec61966-2-1"

enum {
    MOST_GIF_FPS = 100
};

typedef struct word {
    char text[64];
} word;

mote_status app_video_check(const app_plan *plan) {
    if (plan->output.format == FORMAT_GIF && plan->fps > MOST_GIF_FPS) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "A GIF times its frames in hundredths of a second, so it cannot hold --fps "
            "%.10g. Use 50, the most that browsers play, or write an .mp4 or a .webm.",
            plan->fps);
    }
    if (plan->output.format != FORMAT_MP4) {
        return MOTE_OK;
    }
    if (plan->width % 2 || plan->height % 2) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "An MP4 needs an even width and height, not %ux%u. Use --size %ux%u, or "
                         "write a .webm.",
                         plan->width, plan->height, plan->width + plan->width % 2,
                         plan->height + plan->height % 2);
    }
    return plan->transparent
               ? mote_fail(MOTE_ERROR_ARGUMENT,
                           "An MP4 cannot be transparent. Write a .mov, a .webm, a .gif or PNGs.")
               : MOTE_OK;
}

static mote_status cannot_write(const app_video *video, const char *why) {
    return mote_fail(MOTE_ERROR_IO, "Cannot write '%s': %s.", video->plan->output.name, why);
}

// A link stays a link, and a read-only file stays as it is.
static mote_status find_path(app_video *video) {
    struct stat old;
    if (stat(video->plan->output.name, &old) != 0) {
        app_output_path(&video->plan->output, 0, video->path);
        return errno == ENOENT ? MOTE_OK : cannot_write(video, strerror(errno));
    }
    if (!S_ISREG(old.st_mode)) {
        return cannot_write(video, "a video needs an ordinary file");
    }
    return realpath(video->plan->output.name, video->path) && access(video->path, W_OK) == 0
               ? MOTE_OK
               : cannot_write(video, strerror(errno));
}

// `name` is set only once the file is there.
static mote_status make_draft(const app_video *video, char name[PATH_MAX]) {
    const char *slash = strrchr(video->path, '/');
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%.*s.mote-XXXXXX", slash ? (int)(slash - video->path) + 1 : 0,
             video->path);
    const int file = mkstemp(draft);
    if (file < 0) {
        return cannot_write(video, strerror(errno));
    }
    const mode_t mask = umask(0);
    umask(mask);
    struct stat old;
    fchmod(file, stat(video->path, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask);
    close(file);
    memcpy(name, draft, sizeof draft);
    return MOTE_OK;
}

// Adds the video's name to a failure of ffmpeg's.
static mote_status blame(const app_video *video, mote_status status) {
    return status == MOTE_OK || app_check_interrupt() != MOTE_OK
               ? status
               : mote_fail(status, "Cannot write '%s': %s", video->plan->output.name, mote_error());
}

static mote_status start_ffmpeg(app_video *video, bool piped, const mote_word *from,
                                const mote_word *sound, const mote_word *how, const char *to) {
    const mote_ffmpeg_file file = mote_ffmpeg_name(to);
    const mote_word *start = MOTE_WORDS("ffmpeg", "-nostdin", "-v", "error", "-xerror", "-y");
    if (mote_ffmpeg_start(&video->encoder,
                          MOTE_FFMPEG(.words = {start, from, sound, how, MOTE_WORDS(file.text)},
                                      .input = piped)) != MOTE_OK) {
        return mote_fail(mote_error_status(),
                         "A video needs ffmpeg. %s Or write PNGs, with -o "
                         "'frame%%04d.png'.",
                         mote_error());
    }
    return MOTE_OK;
}

static mote_status wait_for_ffmpeg(app_video *video) {
    return blame(video, mote_ffmpeg_finish(&video->encoder, app_check_interrupt));
}

// From it, ffmpeg finds a fraction again.
static word number_word(const char *before, double number) {
    word made;
    snprintf(made.text, sizeof made.text, "%s%.17g", before, number);
    return made;
}

// How far the quality is below the usual one.
static double loss_of(const app_plan *plan) {
    return plan->options->quality ? APP_QUALITY - (double)plan->options->quality : 0;
}

static const char *pixel_format_of(const app_plan *plan) {
    return plan->depth == DEPTH_WORDS ? "rgba64" : plan->transparent ? "rgba" : "rgb0";
}

static mote_status start_encoder(app_video *video) {
    const app_plan *plan = video->plan;
    const app_format format = plan->output.format;
    const bool alpha = plan->transparent;
    const double loss = loss_of(plan);
    char size[32], comment[sizeof "comment=" + sizeof video->stamp];
    snprintf(size, sizeof size, "%ux%u", plan->width, plan->height);
    snprintf(comment, sizeof comment, "comment=%s", video->stamp.text);
    const word fps = number_word("", plan->fps);
    const word coarseness = number_word("", round(format == FORMAT_MP4    ? 17 + 0.35 * loss
                                                  : format == FORMAT_WEBM ? 24 + 0.48 * loss
                                                                          : 3 * exp2(loss / 20)));
    const mote_word *from = MOTE_WORDS("-f", "rawvideo", "-pix_fmt", pixel_format_of(plan), "-s",
                                       size, "-r", fps.text, "-i", "pipe:0");
    const mote_ffmpeg_file track = mote_ffmpeg_name(video->sound);
    const char *codec = format == FORMAT_MP4    ? "aac"
                        : format == FORMAT_WEBM ? "libopus"
                                                : "pcm_s24le";
    const mote_word *with_sound =
        MOTE_WORDS("-f", "flac", "-i", track.text, "-c:a", codec, "-b:a", "256k");
    const mote_word *sound = *video->sound ? with_sound : NULL;
    switch (format) {
    case FORMAT_MP4:
        return start_ffmpeg(video, true, from, sound,
                            MOTE_WORDS(TO_BT709, "-pix_fmt", "yuv420p", "-c:v", "libx264", "-crf",
                                       coarseness.text, "-movflags", "+faststart", "-f", "mp4"),
                            video->draft);
    case FORMAT_MOV:
        return start_ffmpeg(video, true, from, sound,
                            MOTE_WORDS(TO_BT709, "-pix_fmt", alpha ? "yuva444p10" : "yuv444p10",
                                       "-c:v", "prores_ks", "-profile:v", "4444", "-vendor", "apl0",
                                       "-q:v", coarseness.text, "-f", "mov"),
                            video->draft);
    case FORMAT_WEBM:
        return start_ffmpeg(video, true, from, sound,
                            MOTE_WORDS(TO_BT709, "-pix_fmt", alpha ? "yuva420p" : "yuv420p", "-c:v",
                                       "libvpx-vp9", "-crf", coarseness.text, "-b:v", "0",
                                       "-cpu-used", "4", "-row-mt", "1", "-metadata", comment, "-f",
                                       "webm"),
                            video->draft);
    default:
        MOTE_TRY(make_draft(video, video->frames));
        return start_ffmpeg(video, true, from, NULL,
                            MOTE_WORDS("-pix_fmt", alpha ? "rgba" : "rgb24", "-c:v", "png", "-pred",
                                       "up", "-compression_level", "1", "-f", "nut"),
                            video->frames);
    }
}

// Still pixels stay still only with one palette for all frames, and a dither that is fixed to the
// screen. The frames wait for that palette on disk, as memory could not hold them.
static mote_status make_gif(app_video *video) {
    struct stat kept;
    if (stat(video->frames, &kept) != 0 || kept.st_size == 0) {
        return cannot_write(video, "ffmpeg wrote nothing");
    }
    MOTE_TRY(make_draft(video, video->palette));
    const mote_ffmpeg_file frames = mote_ffmpeg_name(video->frames);
    const mote_ffmpeg_file palette = mote_ffmpeg_name(video->palette);
    const word fps = number_word("", video->plan->fps);
    const word choose = number_word("palettegen=max_colors=",
                                    round(256 / exp2(fmax(loss_of(video->plan), 0) / 16)));
    MOTE_TRY(start_ffmpeg(video, false, MOTE_WORDS("-f", "nut", "-i", frames.text), NULL,
                          MOTE_WORDS("-vf", choose.text, "-c:v", "png", "-f", "image2pipe"),
                          video->palette));
    MOTE_TRY(wait_for_ffmpeg(video));
    MOTE_TRY(start_ffmpeg(
        video, false,
        MOTE_WORDS("-r", fps.text, "-f", "nut", "-i", frames.text, "-f", "png_pipe", "-i",
                   palette.text),
        NULL, MOTE_WORDS("-lavfi", "paletteuse=dither=bayer:bayer_scale=4", "-f", "gif"),
        video->draft));
    return wait_for_ffmpeg(video);
}

mote_status app_video_start(app_video *video) {
    const app_plan *plan = video->plan;
    const bool gif = plan->output.format == FORMAT_GIF;
    if (gif && plan->fps > APP_GIF_FPS) {
        fprintf(stderr, "mote: browsers play a GIF slowly above --fps %d.\n", APP_GIF_FPS);
    }
    MOTE_TRY(find_path(video));
    MOTE_TRY(make_draft(video, video->draft));
    // The sound is cut apart from the encoder, which would stop at a flaw that players pass over.
    if (plan->timeline.audio && !gif) {
        MOTE_TRY(make_draft(video, video->sound));
        MOTE_TRY(blame(video, app_soundtrack_write(plan, video->sound)));
    }
    return start_encoder(video);
}

mote_status app_video_write(const app_video *video, const uint8_t *pixels) {
    const uint8_t *end =
        pixels + app_plan_pixel_size(video->plan) * video->plan->width * video->plan->height;
    while (pixels < end) {
        const ssize_t written = write(video->encoder.input, pixels, (size_t)(end - pixels));
        if (written < 0 && errno != EINTR) {
            return cannot_write(video, "ffmpeg stopped early");
        }
        pixels += written > 0 ? written : 0;
    }
    return MOTE_OK;
}

static mote_status complete(app_video *video) {
    MOTE_TRY(video->plan->output.format == FORMAT_GIF ? make_gif(video) : MOTE_OK);
    const char *wrong = app_stamp_video(&video->stamp, video->plan->output.format, video->draft);
    if (wrong || rename(video->draft, video->path) != 0) {
        return cannot_write(video, wrong ? wrong : strerror(errno));
    }
    video->draft[0] = '\0';
    return MOTE_OK;
}

mote_status app_video_finish(app_video *video, mote_status status) {
    status = status == MOTE_OK ? wait_for_ffmpeg(video) : status;
    mote_ffmpeg_stop(&video->encoder);
    status = status == MOTE_OK ? complete(video) : status;
    const char *const drafts[] = {video->draft, video->sound, video->frames, video->palette};
    for (size_t i = 0; i < MOTE_COUNT_OF(drafts); i++) {
        if (*drafts[i]) {
            remove(drafts[i]);
        }
    }
    return status;
}
