// For an application that has a WGPUDevice already: lend it, and Mote draws into your textures.
// The device must come from the wgpu-native that Mote is linked with, and run on Vulkan, Metal
// or Direct3D 12, not OpenGL. See examples/lend_device.c.
#ifndef MOTE_WGPU_H
#define MOTE_WGPU_H

#include <mote/target.h>

// WGPUDevice and WGPUTexture, without including webgpu.h.
struct WGPUDeviceImpl;
struct WGPUTextureImpl;

// Mote holds a reference, and submits to the device's queue. Of `desc`, which may be NULL, only
// the allocator applies. Once the device is lost or destroyed, calls give MOTE_ERROR_LOST.
MOTE_API mote_renderer mote_renderer_borrow(struct WGPUDeviceImpl *device,
                                            const mote_renderer_desc *desc);

// A texture of that device, to sample, or to draw into through MOTE_TARGET(.texture = ...), as its
// usage allows. Mote holds a reference until the handle is destroyed.
MOTE_API mote_texture mote_texture_borrow(mote_renderer gpu, struct WGPUTextureImpl *texture);

#endif
