// The back end with no GPU. Its log and its "GPU memory" come from libc, so that a test's allocator
// sees only what the renderer itself allocates.
#ifndef MT_GPU_RECORDING_H
#define MT_GPU_RECORDING_H

#include "gpu/device.h"

#include <mote/recording.h>

typedef struct mt_recorded {
    char name[MT_NAME_SIZE];
    char entry[MT_NAME_SIZE]; // of a pipeline
    uint8_t *bytes;           // of a buffer or a texture
    uint32_t usage;
    mt_texture_desc texture;
    mt_view_desc view;
    uint64_t ready_at; // the poll at which it has compiled or mapped
    bool held;         // a buffer that is mapped, or a surface that is acquired
} mt_recorded;

typedef struct mt_recorder {
    mt_device base;
    mote_event *events;
    size_t event_count, event_capacity;
    uint32_t delay, outdated_frames;
    uint64_t polls, compiled_at;
} mt_recorder;

extern const mt_backend mt_recording_backend;

mote_status mt_recording_open(const mote_recording_desc *desc, mt_device **out);
void mt_recording_clear(mt_recorder *recorder);

// The name that the user gave, from the renderer's label for it ("buffer 'points'"), and then any
// entry point.
void mt_recording_name(char name[MT_NAME_SIZE], const char *label, const char *entry);

// Adds an event, with a copy of its bytes.
mote_status mt_recording_log(mt_recorder *recorder, const char *name, mote_event event);

// The object, or NULL with an error if it is not a live one of that kind.
mt_recorded *mt_recorded_object(const mt_recorder *recorder, mt_object object, mt_object_kind kind);

// The bytes of a span, or NULL with an error if the buffer cannot be used so.
uint8_t *mt_recorded_span(const mt_recorder *recorder, const mt_span *span, uint32_t usage);

// Copies rows `pitch` bytes apart into a box of texels, or out of it.
mote_status mt_recorded_copy_texels(const mt_recorder *recorder, const mt_texels *texels,
                                    uint8_t *rows, uint64_t pitch, bool to_texture);

mote_status mt_recording_submit(mt_device *device, const mt_command *commands, size_t size);

#endif
