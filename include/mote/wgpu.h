// For an application that has a WGPUDevice already: lend it, and Mote draws into your textures or
// your passes. The device must come from the wgpu-native that Mote uses, and run on Vulkan, Metal
// or Direct3D 12, not OpenGL. See docs/hosting.md and examples/lend_device.c.
#ifndef MOTE_WGPU_H
#define MOTE_WGPU_H

#include <mote/frame.h>

// WGPUDevice and the rest, without including webgpu.h.
struct WGPUDeviceImpl;
struct WGPUTextureImpl;
struct WGPUBufferImpl;
struct WGPURenderPassEncoderImpl;
struct WGPURenderBundleImpl;

// Mote holds a reference, and submits to the device's queue. Of `desc`, which may be NULL, only
// the allocator applies. Once the device is lost or destroyed, calls give MOTE_ERROR_LOST.
MOTE_API mote_renderer mote_renderer_borrow(struct WGPUDeviceImpl *device,
                                            const mote_renderer_desc *desc);

// A texture of that device, to sample, or to draw into through MOTE_TARGET(.texture = ...), as its
// usage allows. Mote holds a reference until the handle is destroyed.
MOTE_API mote_texture mote_texture_borrow(mote_renderer gpu, struct WGPUTextureImpl *texture);

// The same for a buffer, which must not be one for mapping.
MOTE_API mote_buffer mote_buffer_borrow(mote_renderer gpu, struct WGPUBufferImpl *buffer);

// The WGPUBuffer behind a buffer, which from now on counts as borrowed; NULL on failure. It gives
// you no reference. A shader's own buffer gets a new one when its length changes.
MOTE_API struct WGPUBufferImpl *mote_buffer_share(mote_buffer buffer);

// Drawing in your own frame. Each frame:
//   1. Record Mote's work: compute passes, lent passes and bundles, in any order.
//   2. End Mote's frame, if you began one. All of Mote's own passes are now submitted.
//   3. Submit your command buffers, and call mote_host_submitted.
// A lent draw sees Mote's values, buffers and textures as they were when it was recorded, even if
// they are changed or destroyed before 3. It sees borrowed ones as they are when it runs.

// Makes your open pass one that any draw of Mote's can use, until mote_render_pass_end. That
// leaves your pass open, with Mote's pipeline, bind groups and buffers set. Leave it alone between.
// `desc` says what the pass is: its targets (borrowed, or with .describes_only), `depth`,
// `reverse_depth` and `read_only_depth`. If it has a viewport or a scissor, Mote sets both.
// WebGPU cannot be asked about a pass, so if `desc` is untrue, it is your encoder that fails.
MOTE_API mote_render_pass mote_render_pass_borrow(mote_renderer gpu,
                                                  struct WGPURenderPassEncoderImpl *pass,
                                                  const mote_render_pass_desc *desc);

// The same draws as a WGPURenderBundle, for such a pass, to execute before mote_host_submitted.
// Here the viewport and scissor are those that you will set. Release the bundle; it is NULL on
// failure.
MOTE_API mote_render_pass mote_bundle_begin(mote_renderer gpu, const mote_render_pass_desc *desc);
MOTE_API mote_status mote_bundle_end(mote_render_pass pass, struct WGPURenderBundleImpl **bundle);

// Says that you have submitted, or dropped, all lent passes and bundles so far. Between two calls
// there may be 256 of them, which see up to 32 versions of any one buffer or texture.
MOTE_API mote_status mote_host_submitted(mote_renderer gpu);

#endif
