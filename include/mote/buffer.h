// Buffers: GPU memory that can serve as storage, uniforms, vertices or indirect arguments.
//
// Writes, clears and copies take effect in the order called, also inside a frame or a pass: what
// was recorded before sees the old contents. Inside a pass, a clear, a copy, or a write to a buffer
// that the frame has used costs a break in the pass.
#ifndef MOTE_BUFFER_H
#define MOTE_BUFFER_H

#include <mote/renderer.h>

typedef struct mote_buffer {
    mote_id id;
} mote_buffer;

typedef struct mote_buffer_desc {
    size_t struct_size;
    const char *name;
    uint64_t size;    // in bytes; rounded up to a multiple of 4
    const void *data; // `size` bytes, or NULL for zeros
} mote_buffer_desc;
#define MOTE_BUFFER(...) MOTE_DESC(mote_buffer_desc, __VA_ARGS__)

MOTE_API mote_buffer mote_buffer_create(mote_renderer gpu, const mote_buffer_desc *desc);
MOTE_API void mote_buffer_destroy(mote_buffer buffer);

// 0 on failure.
MOTE_API uint64_t mote_buffer_size(mote_buffer buffer);

// In these three, offsets and sizes are multiples of 4.
MOTE_API mote_status mote_buffer_write(mote_buffer buffer, uint64_t offset, const void *data,
                                       size_t size);
MOTE_API mote_status mote_buffer_clear(mote_buffer buffer, uint64_t offset, uint64_t size);
MOTE_API mote_status mote_buffer_copy(mote_buffer to, uint64_t to_offset, mote_buffer from,
                                      uint64_t from_offset, uint64_t size);

// Starts reading any range back. Destroy the readback when done.
MOTE_API mote_readback mote_buffer_read(mote_buffer buffer, uint64_t offset, size_t size);

// Reads a range back, and waits for it. Not inside a frame, nor in a browser.
MOTE_API mote_status mote_buffer_read_wait(mote_buffer buffer, uint64_t offset, void *out,
                                           size_t size);

#endif
