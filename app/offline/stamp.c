// A PNG ends with its stamp as a comment, and so does a GIF; an MP4 or a MOV ends with it in a
// `free` box. A WebM has it among the tags before its frames, and an EXR in its header.
#include "stamp.h"

#include "../digest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LENGTH = sizeof(app_stamp) - 1,
    BOX_HEADER = 8,
    HEAD = 4096
};

typedef struct opened {
    int file;
    uint64_t size; // 0 unless it is an ordinary file
} opened;

app_stamp app_stamp_of(uint64_t render, uint32_t first, uint32_t end) {
    app_stamp stamp;
    app_digest_number(&render, first);
    app_digest_number(&render, end);
    snprintf(stamp.text, sizeof stamp.text, "mote render %016" PRIx64, render);
    return stamp;
}

static opened open_file(const char *path, int access) {
    struct stat about;
    const bool ordinary = stat(path, &about) == 0 && S_ISREG(about.st_mode);
    const int file = ordinary ? open(path, access) : -1;
    return (opened){file, file < 0 ? 0 : (uint64_t)about.st_size};
}

static bool holds(const opened *in, uint64_t at, const char *text) {
    char found[LENGTH];
    const size_t length = strlen(text);
    return at < in->size && pread(in->file, found, length, (off_t)at) == (ssize_t)length &&
           memcmp(found, text, length) == 0;
}

// Highest byte first; 0 past the end.
static uint64_t number_at(const opened *in, uint64_t at, size_t length) {
    uint8_t bytes[8];
    uint64_t number = 0;
    const bool whole = pread(in->file, bytes, length, (off_t)at) == (ssize_t)length;
    for (size_t i = 0; whole && i < length; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

// Its boxes fill it exactly, and include the index and the frames.
static bool is_whole_mp4(const opened *in) {
    bool indexed = false, filled = false;
    uint64_t size = 0;
    for (uint64_t at = 0; at < in->size; at += size) {
        size = number_at(in, at, 4);
        size = size == 1 ? number_at(in, at + BOX_HEADER, 8) : size;
        if (size < BOX_HEADER || size > in->size - at) {
            return false;
        }
        indexed |= holds(in, at + 4, "moov");
        filled |= holds(in, at + 4, "mdat") && size > BOX_HEADER;
    }
    return indexed && filled;
}

// Where the element with this 4-byte name ends, or 0. Its size's leading zeros count its bytes.
static uint64_t end_of_element(const opened *in, uint64_t at, const char *name) {
    const uint64_t first = holds(in, at, name) ? number_at(in, at + 4, 1) : 0;
    for (unsigned length = 1; length <= 8; length++) {
        if (first >> (8 - length)) {
            return at + 4 + length + number_at(in, at + 4, length) - (UINT64_C(1) << (7 * length));
        }
    }
    return 0;
}

// A header, then one segment that reaches the end.
static bool is_whole_webm(const opened *in) {
    const uint64_t segment = end_of_element(in, 0, "\x1a\x45\xdf\xa3");
    return segment > 0 && end_of_element(in, segment, "\x18\x53\x80\x67") == in->size;
}

static uint64_t lowest_first_at(const opened *in, uint64_t at, size_t length) {
    uint64_t number = 0;
    for (size_t i = length; i > 0; i--) {
        number = number << 8 | number_at(in, at + i - 1, 1);
    }
    return number;
}

static uint64_t end_of_text(const opened *in, uint64_t at) {
    while (at < HEAD && number_at(in, at, 1) != 0) {
        at++;
    }
    return at + 1;
}

// After 8 bytes come attributes (a name, a type, a size and a value), a zero, and the places of the
// blocks, which end where the first block starts. The last block (a row, a size and pixels) must
// reach the end.
static bool is_whole_exr(const opened *in) {
    uint64_t at = 8;
    while (at < HEAD && number_at(in, at, 1) != 0) {
        at = end_of_text(in, end_of_text(in, at));
        at += 4 + lowest_first_at(in, at, 4);
    }
    const uint64_t last = lowest_first_at(in, lowest_first_at(in, at + 1, 8) - 8, 8);
    return last > at && last + 8 + lowest_first_at(in, last + 4, 4) == in->size;
}

static bool is_in_head(const opened *in, const char *text) {
    char head[HEAD];
    const ssize_t size = pread(in->file, head, sizeof head, 0);
    for (ssize_t at = 0; at + LENGTH <= size; at++) {
        if (memcmp(head + at, text, LENGTH) == 0) {
            return true;
        }
    }
    return false;
}

bool app_stamp_is_on(const app_stamp *stamp, app_format format, const char *path) {
    // A checksum and the IEND chunk; the ends of the comment and of the file.
    const uint64_t bytes_after = format == FORMAT_PNG ? 16 : format == FORMAT_GIF ? 2 : 0;
    const opened in = open_file(path, O_RDONLY);
    if (in.file < 0) {
        return false;
    }
    const bool found = format == FORMAT_WEBM ? is_whole_webm(&in) && is_in_head(&in, stamp->text)
                       : format == FORMAT_EXR
                           ? is_in_head(&in, stamp->text) && is_whole_exr(&in)
                           : holds(&in, in.size - bytes_after - LENGTH, stamp->text);
    close(in.file);
    return found;
}

static const char *add_stamp(const app_stamp *stamp, app_format format, const opened *video) {
    const bool gif = format == FORMAT_GIF;
    const bool whole = gif ? holds(video, 0, "GIF89a") && holds(video, video->size - 1, ";")
                       : format == FORMAT_WEBM ? is_whole_webm(video)
                                               : is_whole_mp4(video);
    if (!whole) {
        return video->size > 0 ? "ffmpeg left the file incomplete" : "ffmpeg wrote nothing";
    }
    if (format == FORMAT_WEBM) {
        return NULL;
    }
    char tail[BOX_HEADER + sizeof stamp->text];
    const int size = gif ? snprintf(tail, sizeof tail, "\x21\xfe%c%s%c;", LENGTH, stamp->text, 0)
                         : snprintf(tail, sizeof tail, "%c%c%c%cfree%s", 0, 0, 0,
                                    BOX_HEADER + LENGTH, stamp->text);
    errno = ENOSPC; // which a short write does not set
    return pwrite(video->file, tail, size, (off_t)(video->size - gif)) == size ? NULL
                                                                               : strerror(errno);
}

const char *app_stamp_video(const app_stamp *stamp, app_format format, const char *path) {
    const opened video = open_file(path, O_RDWR);
    const char *wrong = add_stamp(stamp, format, &video);
    return video.file >= 0 && close(video.file) != 0 && !wrong ? strerror(errno) : wrong;
}
