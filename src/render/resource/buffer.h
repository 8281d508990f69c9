#ifndef MT_RENDER_BUFFER_H
#define MT_RENDER_BUFFER_H

#include "render/renderer.h"

typedef struct mt_buffer {
    mt_child base;
    mt_object object;
    uint64_t size;
    bool of_shader;
} mt_buffer;

extern const mote_kind mt_buffer_kind;

// Makes a buffer of zeros; NULL on failure, when `id` may still need destroying.
mt_buffer *mt_buffer_make(mt_renderer *renderer, mote_id parent, const char *name, uint64_t size,
                          mote_id *id);

// Gives it new memory, all zeros. On failure the old stays.
mote_status mt_buffer_resize(mt_buffer *buffer, uint64_t size);

// Fails unless the range lies inside the buffer, and both numbers are multiples of `multiple`.
mote_status mt_buffer_check_range(const mt_buffer *buffer, uint64_t offset, uint64_t size,
                                  uint32_t multiple);

// Fails, naming the limit, if the device has no buffer so large.
mote_status mt_check_buffer_size(const mt_renderer *renderer, const char *name, uint64_t size);

// Writes to any buffer object, in order with what has been recorded.
mote_status mt_write(mt_renderer *renderer, const mt_span *span, const void *data);

#endif
