// Runs ffmpeg or ffprobe behind a pipe, with no shell. It is part of libmote_io, whose sound and
// video come this way, and is there for hosts that encode what they draw.
#ifndef MOTE_FFMPEG_H
#define MOTE_FFMPEG_H

#include <mote/error.h>

// A list of arguments.
typedef const char *mote_word;
#define MOTE_WORDS(...) MOTE_ARRAY(mote_word, __VA_ARGS__, NULL)

// Goes before each "-i" that names a file, so that a playlist cannot reach the network.
#define MOTE_FFMPEG_LOCAL "-protocol_whitelist", "file"

// A path as ffmpeg takes it: never an option, nor a protocol.
typedef struct mote_ffmpeg_file {
    char text[4112];
} mote_ffmpeg_file;

MOTE_API mote_ffmpeg_file mote_ffmpeg_name(const char *path);

typedef struct mote_ffmpeg_filters {
    char text[192];
} mote_ffmpeg_filters;

// For "-af", after "-copyts": they start a file's first sound with its first picture, if it has
// any, and leave out an encoder's padding.
MOTE_API mote_status mote_ffmpeg_align_sound(const char *path, mote_ffmpeg_filters *filters);

typedef struct mote_ffmpeg_desc {
    size_t struct_size;
    // Lists of arguments, which are joined; at most 127 in all. The first is the program, which is
    // looked for on the PATH.
    const mote_word *words[6];
    bool input, output; // give it a pipe for its pipe:0, or for its pipe:1
    bool notes;         // and one that it writes to as pipe:3
    bool quiet;         // keep what it says for mote_ffmpeg_finish, and off standard error
} mote_ffmpeg_desc;
#define MOTE_FFMPEG(...) MOTE_DESC(mote_ffmpeg_desc, __VA_ARGS__)

// All zeros while none runs.
typedef struct mote_ffmpeg {
    int process;
    int input, output, notes, log; // file descriptors, or -1
} mote_ffmpeg;

// Fails with MOTE_ERROR_UNSUPPORTED if the program is missing.
MOTE_API mote_status mote_ffmpeg_start(mote_ffmpeg *ffmpeg, const mote_ffmpeg_desc *desc);

// Closes its pipes, and waits for it to end. Fails with MOTE_ERROR_FORMAT if it failed, or said
// that its input was cut short. `go_on` may be NULL; if it fails meanwhile, the program is stopped.
MOTE_API mote_status mote_ffmpeg_finish(mote_ffmpeg *ffmpeg, mote_status (*go_on)(void));

// Ends it now, if it runs.
MOTE_API void mote_ffmpeg_stop(mote_ffmpeg *ffmpeg);

#endif
