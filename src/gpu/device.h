// The one interface between the renderer and a back end. Nothing in it waits but `wait`, which a
// browser lacks. The renderer checks every call's arguments before it gets here.
#ifndef MT_GPU_DEVICE_H
#define MT_GPU_DEVICE_H

#include "gpu/commands.h"

#include <mote/memory.h>

typedef struct mt_device mt_device;

// Rows to copy out of a mapped buffer, closing the gaps between them.
typedef struct mt_rows {
    uint64_t offset, length, pitch, count;
} mt_rows;

// Where draws go that a host will submit.
typedef struct mt_lent_pass {
    enum {
        MT_NOT_LENT,
        MT_LENT_PASS,
        MT_LENT_BUNDLE
    } kind;
    void *encoder;
    void **bundle; // gets the finished bundle; NULL to drop it
} mt_lent_pass;

// A failure sets the thread's last error. Once `lost` is set, only `release`, `unmap`, `present`,
// `end_lent` and `destroy` are called.
typedef struct mt_backend {
    // Collects finished work. MOTE_PENDING while starting or compiling.
    mote_status (*poll)(mt_device *device);
    mote_status (*wait)(mt_device *device);
    // A module, and a pipeline made while `compile_ahead` is set, may finish later: see `state`.
    // Either can be used at once all the same.
    mote_status (*create)(mt_device *device, mt_object object, const char *name, const void *desc);
    // MOTE_PENDING while it compiles or maps; then MOTE_OK, or why that failed.
    mote_status (*state)(mt_device *device, mt_object object);
    void (*release)(mt_device *device, mt_object object);
    // Writes take effect before the next submit's commands.
    mote_status (*write_buffer)(mt_device *device, const mt_span *span, const void *data);
    mote_status (*write_texture)(mt_device *device, const mt_texels *texels, const void *data,
                                 uint32_t pitch);
    // Submits all of the commands, or none.
    mote_status (*submit)(mt_device *device, const mt_command *commands, size_t size);
    void (*map)(mt_device *device, mt_object buffer);
    void (*read)(mt_device *device, mt_object buffer, const mt_rows *rows, void *out);
    void (*unmap)(mt_device *device, mt_object buffer);
    mote_format (*surface_format)(mt_device *device, mt_object surface);
    // Gets the surface's next image, at that size. MOTE_PENDING if the system has none now.
    mote_status (*acquire)(mt_device *device, mt_object surface, uint32_t width, uint32_t height);
    // Gives the image back, showing it or not.
    void (*present)(mt_device *device, mt_object surface, bool show);
    // Only a back end that can be lent a pass has these two. The commands are those inside one.
    mote_status (*play_lent)(mt_device *device, const mt_lent_pass *lent,
                             const mt_command *commands, size_t size);
    mote_status (*end_lent)(mt_device *device, mt_lent_pass *lent);
    // Frees the device itself, after all its objects.
    void (*destroy)(mt_device *device);
    // Workgroup memory starts with whatever was there. Such a back end makes modules at once.
    bool skips_zeroing;
    bool logs_names;
} mt_backend;

typedef struct mt_entry {
    mt_object_kind kind; // 0 if free
    mt_object next_free;
    uint64_t bytes;
    bool shared; // a host may still use it, so releasing must not destroy it
    // The back end's own:
    void *handle;
    bool compute;
    mote_status state;
} mt_entry;

// A back end's struct starts with this one.
struct mt_device {
    const mt_backend *backend;
    mote_allocator allocator;
    mote_device_info info;
    bool started; // until then `info` is empty, and only `poll` may be called
    bool lost;
    bool compile_ahead;
    double tick_nanoseconds;
    uint32_t error_line, error_column; // of the last failure of a module; 0 if it has no place
    uint64_t memory_limit;             // for devices that would not refuse by themselves; or 0
    uint64_t memory;
    mt_entry *entries; // by object
    size_t entry_count, entry_capacity;
    mt_object first_free;
};

typedef struct mt_device_options {
    mote_allocator allocator;
    bool low_power, software, default_limits;
} mt_device_options;

// Opens the platform's back end: native, or the browser's.
mote_status mt_device_open(const mt_device_options *options, mt_device **out);

// Releases what is left, and then the device.
void mt_device_close(mt_device *device);

// MOTE_OK if the device has started and is not lost.
mote_status mt_device_check(const mt_device *device);

mote_status mt_device_create(mt_device *device, mt_object_kind kind, const char *name,
                             const void *desc, mt_object *out);
void mt_device_release(mt_device *device, mt_object object);

// For back ends: what `read` does, given the mapped bytes.
void mt_copy_out_rows(const void *mapped, const mt_rows *rows, void *out);

#endif
