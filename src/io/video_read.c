// ffmpeg sends every frame of a video down one pipe, and before each, its time down another. So the
// next frame's time is known before that frame is read, and one frame in memory is enough.
#include "io/media.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Only a program with a texture calls this, and that has linked it. Any other links no renderer.
#ifdef __ELF__
#pragma weak mote_texture_write
#endif

// Times are the file's own, in microseconds.
enum {
    SECOND = 1000000,
    FIRST_LEAD = SECOND / 4,   // how long before the wanted time a decoder starts, at first
    FARTHEST_RUN = 5 * SECOND, // past this, starting again is quicker than reading on
    MOST_LIVE_FRAMES = 4       // read in a call that does not wait
};

static const int64_t NEVER = INT64_MAX, UNKNOWN = INT64_MIN;
static const double LATEST_SECONDS = 1e9;

typedef struct video {
    mote_allocator allocator;
    char *path;
    mt_video_facts facts;
    int64_t origin; // of the first frame

    mote_ffmpeg decoder;
    int64_t start; // where it was asked to start; UNKNOWN for the beginning
    int64_t lead;  // how long that was before the time wanted
    int64_t held;  // of the frame in `pixels`; UNKNOWN until this decoder has given one
    int64_t next;  // of the frame after; UNKNOWN until it is told, and NEVER after the last
    uint8_t *pixels;

    int64_t shown; // of the frame in `texture`
    mote_texture texture;
} video;

static size_t frame_size(const video *self) {
    return (size_t)self->facts.width * self->facts.height * 4;
}

// A seek lands on a key frame, and `trim` drops what lies between that and the start.
static mote_status start_decoder(video *self, int64_t wanted, int64_t lead) {
    mote_ffmpeg_stop(&self->decoder);
    const bool midway = wanted - lead > self->origin;
    self->start = midway ? wanted - lead : UNKNOWN;
    self->lead = lead;
    self->held = self->next = UNKNOWN;
    char seek[32] = "", trim[48] = "", filters[400];
    if (midway) {
        snprintf(seek, sizeof seek, "%lldus", (long long)(self->start - self->origin));
        snprintf(trim, sizeof trim, "trim=start_pts=%lld,", (long long)self->start);
    }
    snprintf(filters, sizeof filters,
             "settb=AVTB,%sscale=%u:%u:in_color_matrix=%s:"
             "flags=bicubic+accurate_rnd+full_chroma_int+bitexact,format=rgba,"
             "metadata=delete,metadata=add:key=k:value=v,metadata=print:direct=1:file='pipe\\:3'",
             trim, self->facts.width, self->facts.height, self->facts.matrix);
    const mote_ffmpeg_file file = mote_ffmpeg_name(self->path);
    const mote_word *seeking = MOTE_WORDS("-noaccurate_seek", "-ss", seek);
    const mote_word *decoding = MOTE_WORDS("-c:v", self->facts.decoder);
    return mote_ffmpeg_start(
        &self->decoder,
        MOTE_FFMPEG(.words = {MOTE_WORDS("ffmpeg", "-v", "error", "-copyts"),
                              midway && self->facts.seeks ? seeking : NULL,
                              self->facts.decoder ? decoding : NULL,
                              MOTE_WORDS(MOTE_FFMPEG_LOCAL, "-i", file.text, "-map", "0:V:0", "-vf",
                                         filters, "-fps_mode", "passthrough", "-flush_packets", "1",
                                         "-f", "rawvideo", "pipe:1")},
                    .output = true, .notes = true, .quiet = true));
}

// A frame's note is two lines: "frame:7 pts:280000 pts_time:0.28", and "k=v".
static mote_status learn_next_time(video *self) {
    char note[160] = "";
    for (size_t length = 0, lines = 0; lines < 2; lines += note[length++] == '\n') {
        if (length + 1 == sizeof note || !mt_pipe_read(self->decoder.notes, note + length, 1)) {
            MOTE_TRY(mote_ffmpeg_finish(&self->decoder, NULL));
            self->next = NEVER;
            return MOTE_OK;
        }
    }
    const char *field = strstr(note, "pts:");
    char *end = NULL;
    const double time = field ? (double)strtoll(field + 4, &end, 10) : 0;
    if (!field || *end != ' ' || fabs(time) > 4 * LATEST_SECONDS * SECOND) {
        return mote_fail(MOTE_ERROR_FORMAT, "One of its frames has no time.");
    }
    self->next = (int64_t)time;
    return MOTE_OK;
}

static mote_status read_frame(video *self) {
    const size_t size = frame_size(self);
    if (mt_pipe_read(self->decoder.output, self->pixels, size) != size) {
        MOTE_TRY(mote_ffmpeg_finish(&self->decoder, NULL));
        return mote_fail(MOTE_ERROR_FORMAT, "ffmpeg stopped in the middle of a frame.");
    }
    mote_image_premultiply(&(mote_image){self->facts.width, self->facts.height, self->pixels});
    self->held = self->next;
    self->next = UNKNOWN;
    return MOTE_OK;
}

// A decoder that is still starting is left to get there.
static bool needs_new_decoder(const video *self, int64_t wanted) {
    if (!self->decoder.process && self->next != NEVER) {
        return true;
    }
    const int64_t reached = self->next != UNKNOWN ? self->next : self->held;
    return wanted < (self->held != UNKNOWN ? self->held : self->start) ||
           (self->facts.seeks && reached != UNKNOWN &&
            wanted - FARTHEST_RUN - self->lead > reached);
}

static bool has_spoken(const video *self) {
    return poll(&(struct pollfd){self->decoder.notes, POLLIN}, 1, 0) > 0;
}

static mote_status go_to(video *self, int64_t wanted, bool wait) {
    MOTE_TRY(needs_new_decoder(self, wanted) ? start_decoder(self, wanted, FIRST_LEAD) : MOTE_OK);
    for (uint64_t count = 0; wait || count < MOST_LIVE_FRAMES; count++) {
        if (self->next == UNKNOWN && !wait && !has_spoken(self)) {
            break;
        }
        MOTE_TRY(self->next == UNKNOWN ? learn_next_time(self) : MOTE_OK);
        if (self->next <= wanted) {
            MOTE_TRY(read_frame(self));
        } else if (self->held != UNKNOWN) {
            break;
        } else if (self->start != UNKNOWN) {
            // The frame on screen is older than the start: a long one, or the last.
            MOTE_TRY(start_decoder(self, wanted, 8 * self->lead));
        } else {
            return mote_fail(MOTE_ERROR_FORMAT, "It has changed since it was opened.");
        }
    }
    return MOTE_OK;
}

static mote_status show(double time, bool wait, mote_texture texture, void *user) {
    video *self = user;
    // A frame whose time was rounded up must not come late.
    const int64_t slack = self->facts.in_milliseconds ? 501 : 2;
    const int64_t wanted =
        self->origin + llround(fmin(fmax(time, 0), LATEST_SECONDS) * SECOND) + slack;
    const mote_status status = go_to(self, wanted, wait);
    if (status != MOTE_OK) {
        mote_ffmpeg_stop(&self->decoder);
        self->next = UNKNOWN;
        return mt_media_blame(self->path, status);
    }
    if (self->held == UNKNOWN || (self->held == self->shown && texture.id == self->texture.id)) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_texture_write(texture, NULL, self->pixels, frame_size(self)));
    self->shown = self->held;
    self->texture = texture;
    return MOTE_OK;
}

static void close_video(void *user) {
    video *self = user;
    const mote_allocator allocator = self->allocator;
    mote_ffmpeg_stop(&self->decoder);
    mote_release(&allocator, self->pixels);
    mote_release(&allocator, self->path);
    mote_release(&allocator, self);
}

static mote_status read_first_frame(video *self, const char *path) {
    MOTE_TRY(mt_video_probe(path, &self->facts));
    self->path = mote_copy_text(&self->allocator, path);
    self->pixels = mote_allocate(&self->allocator, frame_size(self), 1);
    MOTE_TRY(self->path && self->pixels ? MOTE_OK : MOTE_ERROR_MEMORY);
    MOTE_TRY(start_decoder(self, 0, 0));
    MOTE_TRY(learn_next_time(self));
    self->origin = self->next;
    return self->next == NEVER
               ? mote_fail(MOTE_ERROR_FORMAT, "It has no frame that can be decoded.")
               : read_frame(self);
}

mote_status mt_video_open(const char *path, const mote_allocator *allocator,
                          mote_video_source *source, void *user) {
    (void)user;
    *source = (mote_video_source){0};
    video *self = mote_allocate(allocator, 1, sizeof *self);
    if (!self) {
        return MOTE_ERROR_MEMORY;
    }
    self->allocator = allocator ? *allocator : (mote_allocator){0};
    const mote_status status = read_first_frame(self, path);
    if (status != MOTE_OK) {
        close_video(self);
        return mt_media_blame(path, status);
    }
    *source = (mote_video_source){self, self->facts.width, self->facts.height,
                                  show, close_video,       self->facts.duration};
    return MOTE_OK;
}
