// The native back end's table of calls, with its polling, writing and mapping.
#include "gpu/native/native.h"

static void on_probed(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *unused) {
    (void)status;
    (void)message;
    (void)unused;
    *(bool *)user = true;
}

void mt_native_lose(mt_native *native) {
    native->base.lost = true;
    native->broken = native->instance != NULL;
}

mote_status mt_native_check(mt_native *native) {
    if (!native->base.lost) {
        // Mapping takes a poll, so an answer at once is a refusal, which only a lost device gives.
        bool answered = false;
        mt_native_begin_scope(native);
        wgpuBufferMapAsync(native->probe, WGPUMapMode_Read, 0, 4,
                           (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                       .callback = on_probed,
                                                       .userdata1 = &answered});
        if (answered) {
            mt_native_lose(native);
        } else {
            wgpuBufferUnmap(native->probe);
        }
        mt_native_end_scope(native, "device");
    }
    return mt_device_check(&native->base);
}

static mote_status poll_device(mt_device *device, bool wait) {
    mt_native *native = (mt_native *)device;
    MOTE_TRY(mt_native_check(native));
    wgpuDevicePoll(native->device, wait, NULL);
    return mt_device_check(device);
}

static mote_status poll(mt_device *device) {
    return poll_device(device, false);
}

static mote_status wait(mt_device *device) {
    return poll_device(device, true);
}

static mote_status state(mt_device *device, mt_object object) {
    const mote_status status = device->entries[object].state;
    if (status != MOTE_PENDING && device->entries[object].kind == MT_BUFFER) {
        // A lost device destroys its buffers, and reading one of those would abort.
        MOTE_TRY(mt_native_check((mt_native *)device));
    }
    return status > MOTE_PENDING ? mote_fail(status, "The GPU could not read the data back.")
                                 : status;
}

static mote_status write_buffer(mt_device *device, const mt_span *span, const void *data) {
    mt_native *native = (mt_native *)device;
    mt_native_begin_scope(native);
    wgpuQueueWriteBuffer(native->queue, mt_handle(native, span->buffer), span->offset, data,
                         span->size);
    return mt_native_end_scope(native, "upload");
}

static mote_status write_texture(mt_device *device, const mt_texels *texels, const void *data,
                                 uint32_t pitch) {
    mt_native *native = (mt_native *)device;
    const WGPUTexelCopyTextureInfo to = mt_native_texels(native, texels);
    mt_native_begin_scope(native);
    wgpuQueueWriteTexture(native->queue, &to, data, (size_t)pitch * texels->height * texels->layers,
                          &(WGPUTexelCopyBufferLayout){0, pitch, texels->height},
                          &(WGPUExtent3D){texels->width, texels->height, texels->layers});
    return mt_native_end_scope(native, "upload");
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *buffer) {
    (void)message;
    mt_device *device = user;
    device->entries[(uintptr_t)buffer].state =
        status == WGPUMapAsyncStatus_Success ? MOTE_OK : MOTE_ERROR_DEVICE;
}

static void map(mt_device *device, mt_object buffer) {
    mt_native *native = (mt_native *)device;
    device->entries[buffer].state = MOTE_PENDING;
    mt_native_begin_scope(native);
    wgpuBufferMapAsync(mt_handle(native, buffer), WGPUMapMode_Read, 0,
                       device->entries[buffer].bytes,
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                   .callback = on_mapped,
                                                   .userdata1 = device,
                                                   .userdata2 = (void *)(uintptr_t)buffer});
    mt_native_end_scope(native, "readback");
}

static void read_rows(mt_device *device, mt_object buffer, const mt_rows *rows, void *out) {
    const mt_entry *entry = &device->entries[buffer];
    mt_copy_out_rows(wgpuBufferGetConstMappedRange(entry->handle, 0, entry->bytes), rows, out);
}

// This also ends a map that is still pending, and calls its callback before it returns.
static void unmap(mt_device *device, mt_object buffer) {
    mt_native *native = (mt_native *)device;
    if (device->entries[buffer].state <= MOTE_PENDING) {
        mt_native_begin_scope(native);
        wgpuBufferUnmap(mt_handle(native, buffer));
        mt_native_end_scope(native, "readback");
    }
    device->entries[buffer].state = MOTE_OK;
}

static void release_device(const mt_native *native) {
    if (native->probe) {
        wgpuBufferRelease(native->probe);
    }
    if (native->queue) {
        wgpuQueueRelease(native->queue);
    }
    if (native->device) {
        wgpuDeviceRelease(native->device);
    }
    if (native->adapter) {
        wgpuAdapterRelease(native->adapter);
    }
    if (native->instance) {
        wgpuInstanceRelease(native->instance);
    }
}

static void destroy(mt_device *device) {
    mt_native *native = (mt_native *)device;
    if (!native->broken) {
        release_device(native);
    }
    const mote_allocator allocator = device->allocator;
    mote_release(&allocator, native);
}

const mt_backend mt_native_backend = {
    .skips_zeroing = true,
    .poll = poll,
    .wait = wait,
    .create = mt_native_create,
    .state = state,
    .release = mt_native_release,
    .write_buffer = write_buffer,
    .write_texture = write_texture,
    .submit = mt_native_submit,
    .map = map,
    .read = read_rows,
    .unmap = unmap,
    .surface_format = mt_native_surface_format,
    .acquire = mt_native_acquire,
    .present = mt_native_present,
    .play_lent = mt_native_play_lent,
    .end_lent = mt_native_end_lent,
    .destroy = destroy,
};
