#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ
#include "video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Without these, ffmpeg converts by BT.601 and says nothing, while players assume BT.709.
#define TO_BT709 "scale=out_color_matrix=bt709"
#define SAY_BT709 "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"

static const char *const mp4[] = {"-vf",        TO_BT709,  "-pix_fmt", "yuv420p", SAY_BT709,
                                  "-c:v",       "libx264", "-crf",     "17",      "-movflags",
                                  "+faststart", "-f",      "mp4",      NULL};
static const char *const webm[] = {"-vf", TO_BT709, SAY_BT709, "-c:v",      "libvpx-vp9", "-crf",
                                   "24",  "-b:v",   "0",       "-cpu-used", "4",          "-row-mt",
                                   "1",   "-f",     "webm",    NULL};
// A palette for each frame, since one for all would keep every frame in memory.
static const char *const gif[] = {
    "-vf", "split[a][b];[a]palettegen=stats_mode=single[colors];[b][colors]paletteuse=new=1", "-f",
    "gif", NULL};

mote_status app_video_check(const app_video *video) {
    if (video->output->format != FORMAT_MP4) {
        return MOTE_OK;
    }
    if (video->width % 2 || video->height % 2) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "An MP4 needs an even width and height, not %ux%u. Use --size %ux%u, or "
                         "write a .webm.",
                         video->width, video->height, video->width + video->width % 2,
                         video->height + video->height % 2);
    }
    return video->transparent
               ? mote_fail(MOTE_ERROR_ARGUMENT,
                           "An MP4 cannot be transparent. Write a .webm, a .gif or PNGs.")
               : MOTE_OK;
}

static mote_status cannot_write(const app_video *video, const char *why) {
    return mote_fail(MOTE_ERROR_IO, "Cannot write '%s': %s.", video->output->name, why);
}

// A link stays a link, and a read-only file stays as it is.
static mote_status find_path(app_video *video) {
    struct stat old;
    if (stat(video->output->name, &old) != 0) {
        app_output_path(video->output, 0, video->path);
        return errno == ENOENT ? MOTE_OK : cannot_write(video, strerror(errno));
    }
    if (!S_ISREG(old.st_mode)) {
        return cannot_write(video, "a video needs an ordinary file");
    }
    return realpath(video->output->name, video->path) && access(video->path, W_OK) == 0
               ? MOTE_OK
               : cannot_write(video, strerror(errno));
}

static mote_status make_draft(app_video *video) {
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
    memcpy(video->draft, draft, sizeof draft);
    return MOTE_OK;
}

static const char **append(const char **end, const char *const *words) {
    while (*words) {
        *end++ = *words++;
    }
    return end;
}

// Gives 0, or an errno.
static int spawn_encoder(app_video *video, int input) {
    const app_format format = video->output->format;
    char size[32];
    char fps[32];
    char file[PATH_MAX + 8];
    snprintf(size, sizeof size, "%ux%u", video->width, video->height);
    snprintf(fps, sizeof fps, "%.9g", video->fps);
    snprintf(file, sizeof file, "file:%s", video->draft); // never an option, nor a protocol
    const char *arguments[64] = {0};
    const char **end = append(
        arguments, (const char *[]){"ffmpeg", "-v", "error", "-xerror", "-y", "-f", "rawvideo",
                                    "-pix_fmt", video->transparent ? "rgba" : "rgb0", "-s", size,
                                    "-r", fps, "-i", "pipe:0", NULL});
    end = append(end, format == FORMAT_MP4 ? mp4 : format == FORMAT_WEBM ? webm : gif);
    if (format == FORMAT_WEBM) {
        end = append(
            end, (const char *[]){"-pix_fmt", video->transparent ? "yuva420p" : "yuv420p", NULL});
    }
    *end = file;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) {
        error =
            posix_spawnp(&video->encoder, "ffmpeg", &actions, NULL, (char **)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

mote_status app_video_start(app_video *video) {
    MOTE_TRY(find_path(video));
    MOTE_TRY(make_draft(video));
    int ends[2];
    if (pipe(ends) != 0) {
        return cannot_write(video, strerror(errno));
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
    fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
#endif
    const int error = spawn_encoder(video, ends[0]);
    close(ends[0]);
    video->pipe = ends[1];
    if (error) {
        video->encoder = 0;
        close(ends[1]);
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "A video needs ffmpeg, which cannot be started: %s. Install it and put it "
                         "on the PATH, or write PNGs with -o 'frame%%04d.png'.",
                         strerror(error));
    }
    return MOTE_OK;
}

mote_status app_video_write(const app_video *video, const uint8_t *pixels) {
    const uint8_t *end = pixels + (size_t)video->width * video->height * 4;
    while (pixels < end) {
        const ssize_t written = write(video->pipe, pixels, (size_t)(end - pixels));
        if (written < 0 && errno != EINTR) {
            return cannot_write(video, "ffmpeg stopped early");
        }
        pixels += written > 0 ? written : 0;
    }
    return MOTE_OK;
}

mote_status app_video_finish(app_video *video, mote_status status) {
    if (video->encoder) {
        if (status != MOTE_OK) {
            kill(video->encoder, SIGKILL);
        }
        close(video->pipe);
        int result = -1;
        while (waitpid(video->encoder, &result, 0) < 0 && errno == EINTR) {
        }
        if (status == MOTE_OK && result != 0) {
            status = cannot_write(video, "ffmpeg failed");
        }
    }
    if (status == MOTE_OK && rename(video->draft, video->path) != 0) {
        status = cannot_write(video, strerror(errno));
    }
    if (status != MOTE_OK && video->draft[0]) {
        remove(video->draft);
    }
    return status;
}
