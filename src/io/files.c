// libmote_io's readers, in the form that effects and scenes take.
#include "io/bidi.h"
#include "io/find_file.h"
#include "io/image.h"
#include "io/media.h"

#include <mote/io.h>

static mote_status read_file(const char *path, const mote_allocator *allocator, char **bytes,
                             size_t *size, void *user) {
    (void)user;
    return mote_file_read(path, allocator, bytes, size);
}

static mote_status read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user) {
    (void)user;
    return mote_image_read(path, allocator, image);
}

static mote_status open_font(const char *path, const mote_allocator *allocator,
                             mote_font_source *source, void *user) {
    (void)user;
    return mote_font_source_open(path, allocator, source);
}

const mote_files *mote_io_files(void) {
    static const mote_files files = {
        .struct_size = sizeof files,
        .read = read_file,
        .read_image = read_image,
        .open_font = open_font,
        .order_text = mt_order_text,
        .find = mt_find_file,
        .read_image_at = mt_image_read_at,
        .read_sound = mt_sound_read,
        .open_video = mt_video_open,
    };
    return &files;
}
