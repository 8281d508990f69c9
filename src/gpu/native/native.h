// The back end on wgpu-native, which aborts the process if it is given an invalid command buffer,
// a lost device to submit to or poll, or a surface it cannot use. So every create and every
// encoding runs inside error scopes, and nothing goes further unless they come back clean.
#ifndef MT_GPU_NATIVE_H
#define MT_GPU_NATIVE_H

#include "gpu/device.h"

#include <wgpu.h>

#include <on_demand/wgpu.h>

typedef struct mt_native {
    mt_device base;
    WGPUInstance instance; // these two are NULL for a lent device
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUBuffer probe; // tells whether the device still works
    bool broken;      // lost for real: even releasing the device would abort
    WGPUErrorType error_type;
    char error[4 * MOTE_MESSAGE_SIZE];
} mt_native;

extern const mt_backend mt_native_backend;

static inline void *mt_handle(const mt_native *native, mt_object object) {
    return native->base.entries[object].handle;
}

static inline WGPUStringView mt_view_of(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

void mt_copy_view(char *out, size_t size, WGPUStringView text);

WGPUTextureFormat mt_native_format(mote_format format);
mote_format mt_format_of_native(WGPUTextureFormat native);
// The name of a format that has no mote_format.
const char *mt_foreign_format_name(WGPUTextureFormat native);
WGPUTextureViewDimension mt_native_shape(mt_shape shape);

// Errors between these two become the result. `what` names the work in the message.
void mt_native_begin_scope(mt_native *native);
mote_status mt_native_end_scope(mt_native *native, const char *what);

// Notes that wgpu-native has lost the device.
void mt_native_lose(mt_native *native);

// Reduces the compiler's report, in `native->error`, to a message and a place.
mote_status mt_native_shader_error(mt_native *native);

// Asks the device whether it is lost, and fails if so. wgpu-native never says so unasked.
mote_status mt_native_check(mt_native *native);

// Adds the software driver installed beside wgpu-native to those that new instances find.
bool mt_native_add_software_driver(void);

void mt_native_reword(char message[MOTE_MESSAGE_SIZE]);

// Fails if no Vulkan driver knows the window system: wgpu-native would abort.
mote_status mt_native_check_platform(mote_platform platform);

mote_status mt_native_create(mt_device *device, mt_object object, const char *name,
                             const void *desc);
void mt_native_release(mt_device *device, mt_object object);
void *mt_native_make_pipeline(mt_native *native, const char *name, const mt_pipeline_desc *desc);

WGPUTexelCopyTextureInfo mt_native_texels(const mt_native *native, const mt_texels *texels);
mote_status mt_native_submit(mt_device *device, const mt_command *commands, size_t size);
void mt_native_play_in_pass(const mt_native *native, WGPURenderPassEncoder pass,
                            const mt_command *command);

mote_status mt_native_play_lent(mt_device *device, const mt_lent_pass *lent,
                                const mt_command *commands, size_t size);
mote_status mt_native_end_lent(mt_device *device, mt_lent_pass *lent);

mote_status mt_native_make_surface(mt_native *native, const mt_surface_desc *desc, void **out);
void mt_native_release_surface(mt_native *native, void *handle);
WGPUTextureView mt_native_surface_view(const void *handle);
mote_format mt_native_surface_format(mt_device *device, mt_object object);
mote_status mt_native_acquire(mt_device *device, mt_object object, uint32_t width, uint32_t height);
void mt_native_present(mt_device *device, mt_object object, bool show);

#endif
