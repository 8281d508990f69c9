// libmote_io's readers, in the form that scenes take.
#include "io/bidi.h"
#include "io/readers.h"

#include <mote/io.h>

static mote_status open_font(const char *path, const mote_allocator *allocator,
                             mote_font_source *source, void *user) {
    (void)user;
    return mote_font_source_open(path, allocator, source);
}

const mote_files *mote_io_files(void) {
    static const mote_files files = {
        .struct_size = sizeof files,
        .read = mt_io_read,
        .read_image = mt_io_read_image,
        .open_font = open_font,
        .order_text = mt_order_text,
        .match_case = mt_io_match_case,
    };
    return &files;
}
