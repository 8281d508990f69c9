// How a scene reads the files that its parameters name. libmote decodes no files itself: a host
// passes mote_io_files() (mote/io.h), or its own functions.
#ifndef MOTE_FILES_H
#define MOTE_FILES_H

#include <mote/font_source.h>
#include <mote/memory.h>
#include <mote/sound.h>
#include <mote/texture.h>

// RGBA8, rows from the top, alpha not premultiplied.
typedef struct mote_image {
    uint32_t width, height;
    uint8_t *pixels;
} mote_image;

// Multiplies its colours by its alpha, in place, as a texture or a video's frame needs them.
MOTE_API void mote_image_premultiply(const mote_image *image);

// One character of a paragraph, at its place on the screen.
typedef struct mote_shown_character {
    uint32_t index; // in the paragraph
    // The character to draw: mirrored, or one of Unicode's joined forms of Arabic. It is U+FEFF if
    // the one to its left is a ligature of both.
    uint32_t form;
    bool right_to_left;
} mote_shown_character;

// An open video. Its time 0 is its first frame.
typedef struct mote_video_source {
    void *user;
    uint32_t width, height; // in pixels, as it is displayed: turned upright, with square pixels
    // Puts the frame that is on screen at `time`, in seconds, into an RGBA8 texture of that size,
    // premultiplied and display-encoded; or does nothing if it put that frame there already. Past
    // the end, that is the last frame. Without `wait` it may leave another until that one is ready.
    mote_status (*show)(double time, bool wait, mote_texture texture, void *user);
    void (*close)(void *user);
    double duration; // in seconds; 0 if it is not known
} mote_video_source;

// Results come from `allocator`, and the caller frees them. Any function may be NULL.
typedef struct mote_files {
    size_t struct_size;
    void *user;
    // The file's bytes, with a terminator after them that `size` does not count.
    mote_status (*read)(const char *path, const mote_allocator *allocator, char **bytes,
                        size_t *size, void *user);
    mote_status (*read_image)(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user);
    // A font file, or with a NULL path the default font. The caller closes it.
    mote_status (*open_font)(const char *path, const mote_allocator *allocator,
                             mote_font_source *source, void *user);
    // For baked fonts: puts a paragraph's code points in `shown`, from left to right, by Unicode's
    // bidirectional algorithm.
    mote_status (*order_text)(const uint32_t *characters, size_t count, mote_shown_character *shown,
                              void *user);
    // For effects: the path as the disk spells it, whatever its letter case and however its accents
    // are encoded, as macOS would find it. With no such file, it is a copy of `path`.
    char *(*find)(const char *path, const mote_allocator *allocator, void *user);
    // For sources: as `read_image`, but a drawing (SVG) gets `side` pixels along its longer side.
    mote_status (*read_image_at)(const char *path, uint32_t side, const mote_allocator *allocator,
                                 mote_image *image, void *user);
    // Decodes all of a file's sound, and hands it to `sink` bit by bit.
    mote_status (*read_sound)(const char *path, mote_sound_sink sink, void *sink_user, void *user);
    // The caller closes it.
    mote_status (*open_video)(const char *path, const mote_allocator *allocator,
                              mote_video_source *source, void *user);
    // For an effect's scene: a texture of the host's that stands for an image or a video, such as
    // one that it keeps up to date; or a zeroed handle. It is 2D and premultiplied, and is borrowed
    // until its parameter changes. What is needed on the CPU still comes from `read_image`.
    mote_texture (*find_texture)(const char *path, void *user);
} mote_files;

// As mote_texture_load (mote/io.h), reading the image through `files`.
MOTE_API mote_texture mote_texture_load_from(mote_renderer gpu, const mote_files *files,
                                             const char *path, const mote_texture_desc *desc);

#endif
