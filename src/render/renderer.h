// The renderer's state, and the calls that its parts share.
#ifndef MT_RENDER_RENDERER_H
#define MT_RENDER_RENDERER_H

#include "gpu/device.h"
#include "render/cache.h"
#include "render/pass/host.h"
#include "render/pass/open_pass.h"
#include "render/pass/timing.h"
#include "render/resource/ring.h"

#include <mote/frame.h>

#include <string.h>

// What the renderer knows of one GPU object.
typedef struct mt_note {
    mt_link *dependents; // cached objects that go when this one does
    mt_cached *cached;   // its own place in the cache, if it has one
    mt_object next_retired;
    bool written;        // in `scope`
    uint64_t scope;      // the stretch of a render pass that last used it
    uint64_t frame;      // the last that used it
    uint64_t counted[2]; // the passes that last counted it as traffic: read, written
    uint32_t usage;      // of a buffer
    // For host.h:
    mt_object version;   // the next in a circle of copies that take turns; 0 if it has none
    uint64_t held_until; // the count of the host's submits
    bool host_writes;    // while it is held
    bool hosts_own;      // the host knows it by its handle, so no copy can take its place
} mt_note;

typedef struct mt_callback {
    void (*call)(void *user);
    void *user;
    uint64_t frame;
} mt_callback;

typedef struct mt_frame {
    bool open;
    uint64_t number; // from 1
    uint8_t *commands;
    size_t size, capacity;
    mt_ring *rings; // with data to upload
    mt_object retired;
    struct mt_readback *readbacks; // to map once it is submitted
    mt_callback *callbacks;
    size_t callback_count, callback_capacity, callbacks_run;
    struct {
        mt_object surface;
        bool ready, drawn;
    } surfaces[16];
    uint32_t surface_count;
    const mt_parked_pass *parked; // the last to be set aside
    uint64_t traffic;
    mt_first_error error;
} mt_frame;

struct mt_renderer {
    mote_id id;
    mt_device *device;
    mote_allocator allocator;
    mote_renderer_stats stats;
    mt_note *notes; // by object
    size_t note_capacity;
    mt_cache cache;
    mt_frame frame;
    mt_open_pass pass;
    mt_host host;
    uint64_t epoch;  // goes up whenever the last draw's bindings might no longer hold
    uint64_t serial; // numbers passes, scopes, shader code and walks of the pass graph
    mt_ring staging; // for writes that must wait their turn in the frame
    uint64_t unsubmitted_bytes;
    void *scratch; // for a pipeline's descriptor
    size_t scratch_capacity;
    struct mt_source *sources;
    struct mt_readback *spare_readbacks; // the last to be destroyed comes first
    mt_timing *timing;                   // NULL while it is off
    mt_object cover_module;
    mote_shader mipmap_shader;
};

extern const mote_kind mt_renderer_kind;

// Takes the device if `status` is MOTE_OK, and otherwise gives a handle that carries the error.
mote_renderer mt_renderer_on(mt_device *device, mote_status status);

// A renderer whose device has started and is not lost; otherwise NULL with an error.
mt_renderer *mt_renderer_of(mote_renderer gpu);

// What every object made on a renderer starts with.
typedef struct mt_child {
    mt_renderer *renderer;
    mote_id id;
} mt_child;

// Makes such an object. `parent` is the renderer's id, or that of another of its objects.
void *mt_child_create(mt_renderer *renderer, mote_id parent, const mote_kind *kind, size_t size,
                      const char *name, mote_id *id);

// The state of a live object of that renderer; otherwise NULL with an error.
void *mt_child_of(const mt_renderer *renderer, mote_id id, const mote_kind *kind);

// Gives the last error's status; for a pointer that came back NULL.
mote_status mt_failed(void);

mote_status mt_create(mt_renderer *renderer, mt_object_kind kind, const char *name,
                      const void *desc, mt_object *out);

// Releases an object, its other versions, and what was cached from them: now, or when the open
// frame has been submitted. Sets it to 0.
void mt_retire(mt_renderer *renderer, mt_object *object);
void mt_release_retired(mt_renderer *renderer);

// The frame.

// Opens a frame if none is, and says whether it did. Pass that to mt_leave, with the work's status.
bool mt_enter(mt_renderer *renderer);
mote_status mt_leave(mt_renderer *renderer, bool entered, mote_status status);

// Submits what the open frame has recorded so far, so that long work takes little memory. No pass
// may be open. The frame stays open, with its surfaces, its callbacks and its first error.
mote_status mt_frame_split(mt_renderer *renderer);

// Keeps an error for the end of the open pass and frame, and returns `status`.
mote_status mt_report(mt_renderer *renderer, mote_status status);

// The same where only the target may be alive to say whose frame it is.
mote_status mt_report_to_target(mote_target target, mote_status status);

// Makes room for all the commands of one draw or copy, so that mt_emit cannot fail.
static inline mote_status mt_reserve_commands(mt_renderer *renderer) {
    mt_frame *frame = &renderer->frame;
    const size_t needed = frame->size + 2048;
    return needed <= frame->capacity
               ? MOTE_OK
               : mote_reserve(&renderer->allocator, &frame->commands, &frame->capacity, needed, 1);
}

static inline void mt_emit(mt_renderer *renderer, mt_operation operation, const void *body,
                           size_t size) {
    mt_frame *frame = &renderer->frame;
    mt_command *command = (mt_command *)(frame->commands + frame->size);
    const uint32_t padded = (sizeof *command + size + 7) & ~7U;
    command->operation = operation;
    command->size = padded;
    frame->size += padded;
    memcpy(command + 1, body, size);
}

// Records a command that belongs outside passes, and marks its objects as used in this frame.
mote_status mt_record_copy(mt_renderer *renderer, mt_operation operation, const void *body,
                           size_t size, mt_object to, mt_object from);

// Whether the open frame has used the object, so that a write must take its turn.
bool mt_in_use(const mt_renderer *renderer, mt_object object);

// Counts an upload, and submits if many bytes are waiting with no frame to carry them.
mote_status mt_uploaded(mt_renderer *renderer, uint64_t size);

// Gets a surface's image for this frame. MOTE_PENDING if it has none.
mote_status mt_acquire(mt_renderer *renderer, mt_object surface, uint32_t width, uint32_t height);

// Readbacks.

// Makes a readback of those rows in a new or spare buffer of at least `size` bytes, for a copy to
// fill. A frame must be open.
mote_status mt_readback_create(mt_renderer *renderer, const mt_rows *rows, uint64_t size,
                               mote_id *id, mt_object *buffer);
void mt_readbacks_submitted(mt_renderer *renderer, bool submitted);
void mt_readbacks_free(mt_renderer *renderer);

// Waits for a readback that was just started, and destroys it.
mote_status mt_readback_finish(mote_readback readback, void *out, size_t size);

#endif
