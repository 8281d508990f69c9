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

// Fails unless the buffer has that usage, which only a borrowed one can lack.
mote_status mt_buffer_check_usage(const mt_buffer *buffer, uint32_t usage);

// Call it before taking an owner's buffer object to write to: if a lent draw holds that one,
// `*object` becomes a copy.
mote_status mt_before_write(const mt_child *owner, mt_object *object);

// Writes to any buffer object, in order with what has been recorded. It calls mt_before_write.
mote_status mt_write(const mt_child *owner, mt_object *object, uint64_t offset, const void *data,
                     uint64_t size);

#endif
