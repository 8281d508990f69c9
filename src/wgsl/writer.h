// Text that is built piece by piece. After a failure, the rest does nothing.
#ifndef MT_WGSL_WRITER_H
#define MT_WGSL_WRITER_H

#include <mote/memory.h>

typedef struct mt_writer {
    const mote_allocator *allocator;
    char *text; // terminated, once anything is written; the caller's to free
    size_t size, capacity;
    mote_status status;
} mt_writer;

void mt_print(mt_writer *out, const char *format, ...) MOTE_PRINTF(2);
void mt_print_bytes(mt_writer *out, const char *bytes, size_t size);

#endif
