// Lending an application's WGPUDevice, textures, buffers and passes to the native back end.
#ifndef MT_GPU_NATIVE_LEND_H
#define MT_GPU_NATIVE_LEND_H

#include "gpu/device.h"

mote_status mt_native_borrow(void *wgpu_device, const mote_allocator *allocator, mt_device **out);

// The calls below take only a device for which this is true.
bool mt_native_is_borrowed(const mt_device *device);

// These describe a WGPUTexture or a WGPUBuffer, so that creating the result borrows it.
mote_status mt_native_describe_texture(void *wgpu_texture, mt_texture_desc *desc);
mt_buffer_desc mt_native_describe_buffer(void *wgpu_buffer);

typedef struct mt_bundle_desc {
    const char *name;
    const mote_format *colors;
    uint32_t color_count, samples;
    mote_format depth_format;
    bool read_only_depth;
} mt_bundle_desc;

// These give `lent` its encoder.
mote_status mt_native_hold_pass(mt_device *device, void *wgpu_pass, mt_lent_pass *lent);
mote_status mt_native_open_bundle(mt_device *device, const mt_bundle_desc *desc,
                                  mt_lent_pass *lent);

void mt_native_drop_bundle(void *wgpu_bundle);

#endif
