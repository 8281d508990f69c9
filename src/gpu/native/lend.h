// Lending an application's WGPUDevice and textures to the native back end.
#ifndef MT_GPU_NATIVE_LEND_H
#define MT_GPU_NATIVE_LEND_H

#include "gpu/device.h"

mote_status mt_native_borrow(void *wgpu_device, const mote_allocator *allocator, mt_device **out);

// Describes a WGPUTexture, so that creating the result borrows it.
mote_status mt_native_describe(const mt_device *device, void *wgpu_texture, mt_texture_desc *desc);

#endif
