// Threads that encode frames while later ones are drawn. A fixed ring of buffers bounds the memory.
#ifndef APP_WRITERS_H
#define APP_WRITERS_H

#include <mote/error.h>

typedef struct app_writers app_writers;

// With one thread, frames are written in order. It may change the pixels.
typedef mote_status app_write_frame(uint32_t frame, uint8_t *pixels, void *user);

// NULL on failure.
app_writers *app_writers_start(uint32_t threads, size_t frame_size, app_write_frame *write,
                               void *user);

// Waits for a free buffer. It fails once a write has.
mote_status app_writers_take(app_writers *writers, uint8_t **pixels);

// Queues the buffer last taken.
void app_writers_give(app_writers *writers, uint32_t frame);

// Frees them. If `status` is MOTE_OK, all that is queued is written first, and any failure
// returned; otherwise only the writes under way are finished, and `status` is returned.
mote_status app_writers_finish(app_writers *writers, mote_status status);

#endif
