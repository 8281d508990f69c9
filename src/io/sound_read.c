// Sound comes from ffmpeg as a Sun AU stream: a short header, then floats, highest byte first. It
// keeps its own rate and channels, since a resampler's bits vary between machines.
#include "io/media.h"

#include <string.h>

enum {
    CHUNK = 4096 // floats
};

enum {
    AU_MAGIC,
    AU_HEADER_BYTES,
    AU_DATA_BYTES,
    AU_ENCODING,
    AU_RATE,
    AU_CHANNELS,
    AU_FIELDS
};

static uint32_t to_native(uint32_t word) {
    uint8_t bytes[sizeof word];
    memcpy(bytes, &word, sizeof word);
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Only the sink's failures are returned. ffmpeg tells its own when it ends.
static mote_status pass_on(int pipe, mote_sound_sink sink, void *user, bool *heard) {
    uint32_t words[CHUNK] = {0};
    float values[CHUNK];
    const size_t known = mt_pipe_read(pipe, words, AU_FIELDS * sizeof *words);
    const size_t comment = to_native(words[AU_HEADER_BYTES]) - known;
    mote_samples samples = {values, 0, to_native(words[AU_RATE]), to_native(words[AU_CHANNELS])};
    if (samples.channels == 0 || samples.channels > CHUNK || comment > sizeof words) {
        return MOTE_OK;
    }
    mt_pipe_read(pipe, words, comment);
    const size_t frame_bytes = samples.channels * sizeof *words;
    for (;;) {
        samples.count =
            mt_pipe_read(pipe, words, sizeof words / frame_bytes * frame_bytes) / frame_bytes;
        if (samples.count == 0) {
            return MOTE_OK;
        }
        for (size_t i = 0; i < samples.count * samples.channels; i++) {
            words[i] = to_native(words[i]);
        }
        memcpy(values, words, sizeof values);
        *heard = true;
        MOTE_TRY(sink(&samples, user));
    }
}

static mote_status start(mote_ffmpeg *ffmpeg, const char *path) {
    mote_ffmpeg_filters aligned;
    MOTE_TRY(mote_ffmpeg_align_sound(path, &aligned));
    const mote_ffmpeg_file file = mote_ffmpeg_name(path);
    const mote_word *words = MOTE_WORDS(
        "ffmpeg", "-v", "error", "-copyts", MOTE_FFMPEG_LOCAL, "-i", file.text, "-map", "0:a:0",
        "-af", aligned.text, "-map_metadata", "-1", "-c:a", "pcm_f32be", "-f", "au", "pipe:1");
    return mote_ffmpeg_start(ffmpeg, MOTE_FFMPEG(.words = {words}, .output = true, .quiet = true));
}

mote_status mt_sound_read(const char *path, mote_sound_sink sink, void *sink_user, void *user) {
    (void)user;
    mote_ffmpeg ffmpeg = {0};
    MOTE_TRY(mt_media_blame(path, start(&ffmpeg, path)));
    bool heard = false;
    mote_status status = pass_on(ffmpeg.output, sink, sink_user, &heard);
    if (status != MOTE_OK) {
        mote_ffmpeg_stop(&ffmpeg);
        return status;
    }
    status = mote_ffmpeg_finish(&ffmpeg, NULL);
    if (status == MOTE_OK ? !heard : strstr(mote_error(), "matches no streams") != NULL) {
        status = mote_fail(MOTE_ERROR_FORMAT, "It has no sound.");
    }
    return mt_media_blame(path, status);
}
