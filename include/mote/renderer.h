// The renderer: one GPU device, and everything made on it. One thread uses it at a time.
#ifndef MOTE_RENDERER_H
#define MOTE_RENDERER_H

#include <mote/gpu.h>
#include <mote/object.h>

typedef struct mote_renderer {
    mote_id id;
} mote_renderer;

typedef struct mote_renderer_desc {
    size_t struct_size;
    mote_allocator allocator; // for the renderer and everything made on it
    bool low_power;           // prefer an integrated GPU
    bool software;            // use the software driver even if there is a GPU
    bool default_limits;      // keep to WebGPU's default limits, not the adapter's best
} mote_renderer_desc;
#define MOTE_RENDERER(...) MOTE_DESC(mote_renderer_desc, __VA_ARGS__)

// Opens a real GPU if there is one, and otherwise the software driver. `desc` may be NULL.
// Natively the renderer is ready on return. In a browser, poll it until it is.
MOTE_API mote_renderer mote_renderer_create(const mote_renderer_desc *desc);

// Also destroys everything made on it, newest first.
MOTE_API void mote_renderer_destroy(mote_renderer gpu);

// Collects finished work, without waiting. MOTE_PENDING while the device is starting or shaders
// and pipelines are compiling, then MOTE_OK; or why the device failed or was lost. It also reports,
// once, an error that a browser found after the call that caused it had returned.
MOTE_API mote_status mote_renderer_poll(mote_renderer gpu);

// Waits until nothing is pending, and the GPU has run all that was submitted. Not in a browser.
MOTE_API mote_status mote_renderer_wait(mote_renderer gpu);

// Loses the device on purpose, for testing how a program recovers.
MOTE_API mote_status mote_renderer_lose(mote_renderer gpu);

// The next three return memory that the renderer owns, or NULL on failure.

MOTE_API const mote_device_info *mote_renderer_get_info(mote_renderer gpu);

MOTE_API const mote_allocator *mote_renderer_allocator(mote_renderer gpu);

// Kept up to date.
typedef struct mote_renderer_stats {
    uint64_t objects;       // GPU objects alive
    uint64_t buffer_bytes;  // GPU memory in buffers
    uint64_t texture_bytes; // and in textures, other than surfaces and lent ones
    // Since the start:
    uint64_t objects_created, uploaded_bytes, submits, draws, dispatches;
    // Of the last frame: each texture's size once for each pass that reads it, and once for each
    // that writes it.
    uint64_t texture_traffic_bytes;
} mote_renderer_stats;

MOTE_API const mote_renderer_stats *mote_renderer_get_stats(mote_renderer gpu);

// Starts or stops timing passes on the GPU. Fails if the device has no timestamps.
MOTE_API mote_status mote_renderer_set_timing(mote_renderer gpu, bool enabled);

// The GPU time of the passes and stages with that name (NULL: of all), in the newest frame whose
// times have arrived; MOTE_PENDING until one has.
MOTE_API mote_status mote_renderer_pass_time(mote_renderer gpu, const char *name,
                                             double *milliseconds);

// All of a frame's work under the same two names.
typedef struct mote_stage_time {
    char pass[64];  // empty for passes with no name
    char stage[64]; // from mote_compute_pass_stage; empty for the rest of the pass
    double milliseconds;
} mote_stage_time;

// Lists the stages of that frame, in the order that they first ran; MOTE_PENDING until there is
// one. They last until the renderer's next call. After mote_renderer_wait, it is the last frame
// with a pass, unless four earlier ones were still running when that began.
MOTE_API mote_status mote_renderer_stage_times(mote_renderer gpu, const mote_stage_time **stages,
                                               size_t *count);

// Data on its way back from the GPU; see mote_buffer_read and mote_texture_read. One that is
// started inside a frame sees what was recorded before it, and cannot finish until the frame ends.
typedef struct mote_readback {
    mote_id id;
} mote_readback;

// MOTE_PENDING; or copies the data to `out`, which holds `size` bytes, and gives MOTE_OK. It never
// waits, and may be called inside a frame or a pass.
MOTE_API mote_status mote_readback_poll(mote_readback readback, void *out, size_t size);

// Waits, then does the same. Not in a browser.
MOTE_API mote_status mote_readback_wait(mote_readback readback, void *out, size_t size);

// Its memory serves the next of about that size, so reading back each frame makes nothing new.
MOTE_API void mote_readback_destroy(mote_readback readback);

#endif
