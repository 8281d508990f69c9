// What web/src/gpu implements in TypeScript. Only numbers and pointers to flat data cross.
#ifndef MT_GPU_WEB_IMPORTS_H
#define MT_GPU_WEB_IMPORTS_H

#include "gpu/device.h"

#ifdef __wasm__
#define MT_IMPORT(name) __attribute__((import_module("gpu"), import_name(#name)))
#else
#define MT_IMPORT(name)
#endif

// Filled in beside a status that is an error.
typedef struct mt_web_failure {
    uint32_t line, column;
    char message[MOTE_MESSAGE_SIZE];
} mt_web_failure;

// The page has its device before any wasm is loaded, so this finishes at once. It gives false if
// the device is in use.
MT_IMPORT(open) bool mt_web_open(mote_device_info *info);
MT_IMPORT(nameFormat) void mt_web_name_format(mote_format format, const char *name);
MT_IMPORT(close) void mt_web_close(void);
MT_IMPORT(poll) mote_status mt_web_poll(mt_web_failure *failure);

MT_IMPORT(create)
mote_status mt_web_create(mt_object object, mt_object_kind kind, const char *name, const void *desc,
                          bool ahead, mt_web_failure *failure);
MT_IMPORT(state) mote_status mt_web_state(mt_object object, mt_web_failure *failure);
MT_IMPORT(release) void mt_web_release(mt_object object);

MT_IMPORT(writeBuffer) void mt_web_write_buffer(const mt_span *span, const void *data);
MT_IMPORT(writeTexture)
void mt_web_write_texture(const mt_texels *texels, const void *data, uint32_t pitch);
MT_IMPORT(submit) void mt_web_submit(const mt_command *commands, size_t size);

MT_IMPORT(map) void mt_web_map(mt_object buffer);
MT_IMPORT(read) void mt_web_read(mt_object buffer, const mt_rows *rows, void *out);
MT_IMPORT(unmap) void mt_web_unmap(mt_object buffer);

MT_IMPORT(surfaceFormat) mote_format mt_web_surface_format(void);
MT_IMPORT(acquire) void mt_web_acquire(mt_object surface, uint32_t width, uint32_t height);

#endif
