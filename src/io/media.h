// Sound and video files, which ffmpeg decodes.
#ifndef MT_IO_MEDIA_H
#define MT_IO_MEDIA_H

#include <mote/ffmpeg.h>
#include <mote/files.h>

// The `read_sound` and `open_video` of mote_files.
mote_status mt_sound_read(const char *path, mote_sound_sink sink, void *sink_user, void *user);
mote_status mt_video_open(const char *path, const mote_allocator *allocator,
                          mote_video_source *source, void *user);

// What ffprobe says of a file's first video stream.
typedef struct mt_video_facts {
    uint32_t width, height; // as displayed
    const char *matrix;     // from YUV to RGB, in ffmpeg's words
    const char *decoder;    // where the usual one would drop alpha; otherwise NULL
    bool seeks;             // decoding may start in the middle
    bool in_milliseconds;   // its times were rounded to those
    double duration;        // in seconds, or 0
} mt_video_facts;

// The failures of these two do not name the file.
mote_status mt_video_probe(const char *path, mt_video_facts *facts);

// That it is an ordinary file, which ffmpeg can open again and again.
mote_status mt_media_check(const char *path);

// Puts the file's name before the last error, if `status` is one.
mote_status mt_media_blame(const char *path, mote_status status);

// Waits for that many bytes, and gives fewer only at the end.
size_t mt_pipe_read(int pipe, void *bytes, size_t size);

#endif
