// What the image decoders share.
#ifndef MT_IO_IMAGE_H
#define MT_IO_IMAGE_H

#include <mote/io.h>

typedef struct mt_encoded_image {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const mote_allocator *allocator;
    uint32_t side; // the longer one, for a drawing; 0 for its own size
} mt_encoded_image;

// Checks the size against the limits, and allocates the pixels.
mote_status mt_image_allocate(const mt_encoded_image *file, uint32_t width, uint32_t height,
                              mote_image *image);

// On failure the caller frees image->pixels.
mote_status mt_png_decode(const mt_encoded_image *file, mote_image *image);
mote_status mt_jpeg_decode(const mt_encoded_image *file, mote_image *image);
mote_status mt_webp_decode(const mt_encoded_image *file, mote_image *image);
mote_status mt_svg_decode(const mt_encoded_image *file, mote_image *image);

// As mote_image_read, with the `side` of a drawing.
mote_status mt_image_read_at(const char *path, uint32_t side, const mote_allocator *allocator,
                             mote_image *image, void *user);

typedef struct mt_svg_text {
    const mt_encoded_image *file;
    char *bytes; // the caller frees them
    size_t size, capacity;
} mt_svg_text;

mote_status mt_svg_simplify(mt_svg_text *out);

// What the writers ask of their arguments.
mote_status mt_image_check_writable(const char *path, const void *pixels, uint32_t width,
                                    uint32_t height);

#endif
