#include "wgsl/writer.h"

#include <mote/wgsl.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MOST_BYTES (4 * (size_t)MOTE_WGSL_MAX_SIZE)

static bool make_room(mt_writer *out, size_t size) {
    if (out->status == MOTE_OK && out->size + size > MOST_BYTES) {
        out->status = mote_fail(
            MOTE_ERROR_LIMIT, "The WGSL that Mote writes for this is past the limit of %zu bytes.",
            MOST_BYTES);
    }
    if (out->status == MOTE_OK) {
        out->status =
            mote_reserve(out->allocator, &out->text, &out->capacity, out->size + size + 1, 1);
    }
    return out->status == MOTE_OK;
}

void mt_print(mt_writer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (make_room(out, size)) {
        va_start(arguments, format);
        vsnprintf(out->text + out->size, size + 1, format, arguments);
        va_end(arguments);
        out->size += size;
    }
}

void mt_print_bytes(mt_writer *out, const char *bytes, size_t size) {
    if (size > 0 && make_room(out, size)) {
        memcpy(out->text + out->size, bytes, size);
        out->size += size;
    }
}
