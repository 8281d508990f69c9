// Opens a device, or borrows one.
#include "gpu/native/lend.h"
#include "gpu/native/native.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#ifdef __unix__
#include <sys/resource.h>
#include <unistd.h>
#endif

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused) {
    (void)message;
    (void)unused;
    ((mt_native *)user)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused) {
    (void)unused;
    mt_native *native = user;
    native->device = status == WGPURequestDeviceStatus_Success ? device : NULL;
    mt_copy_view(native->error, sizeof native->error, message);
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *user, void *unused) {
    (void)device;
    (void)reason;
    (void)message;
    (void)unused;
    mt_native_lose(user);
}

// Without a callback, an error outside a scope would abort. Those that matter are all inside one.
static void on_stray_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                           void *user, void *unused) {
    (void)device;
    (void)type;
    (void)message;
    (void)user;
    (void)unused;
}

// Releasing the last instance unloads the driver, and NVIDIA's fails to load after some two dozen
// rounds of that. So the first one lasts as long as the process.
static void keep_driver_loaded(WGPUInstance instance) {
    static _Atomic(WGPUInstance) kept;
    WGPUInstance none = NULL;
    if (atomic_compare_exchange_strong(&kept, &none, instance)) {
        wgpuInstanceAddRef(instance);
    }
}

static bool find_adapter(mt_native *native, const mt_device_options *options) {
    // Not OpenGL: it lacks much of WebGPU, and looking for it slows the start.
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    if (native->instance) {
        wgpuInstanceRelease(native->instance);
    }
    native->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    const WGPURequestAdapterOptions request = {
        .featureLevel = WGPUFeatureLevel_Core,
        .powerPreference =
            options->low_power ? WGPUPowerPreference_LowPower : WGPUPowerPreference_HighPerformance,
        .forceFallbackAdapter = options->software};
    wgpuInstanceRequestAdapter(native->instance, &request,
                               (WGPURequestAdapterCallbackInfo){
                                   .mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_adapter,
                                   .userdata1 = native,
                               });
    if (native->adapter) {
        keep_driver_loaded(native->instance);
    }
    return native->adapter != NULL;
}

static mote_status request_device(mt_native *native, const mt_device_options *options) {
    static const WGPUFeatureName wanted[] = {
        WGPUFeatureName_ShaderF16, WGPUFeatureName_TimestampQuery,
        WGPUFeatureName_IndirectFirstInstance, WGPUFeatureName_Depth32FloatStencil8,
        WGPUFeatureName_RG11B10UfloatRenderable};
    WGPUFeatureName features[MOTE_COUNT_OF(wanted)];
    size_t feature_count = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(wanted); i++) {
        if (wgpuAdapterHasFeature(native->adapter, wanted[i])) {
            features[feature_count++] = wanted[i];
        }
    }
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(native->adapter, &limits);
    const WGPUDeviceDescriptor desc = {
        .requiredFeatureCount = feature_count,
        .requiredFeatures = features,
        .requiredLimits = options->default_limits ? NULL : &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = native},
        .uncapturedErrorCallbackInfo.callback = on_stray_error};
    wgpuAdapterRequestDevice(native->adapter, &desc,
                             (WGPURequestDeviceCallbackInfo){
                                 .mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_device,
                                 .userdata1 = native,
                             });
    return native->device
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_DEVICE, "The GPU would not open: %s", native->error);
}

static void describe_adapter(mt_native *native) {
    mote_device_info *info = &native->base.info;
    WGPUAdapterInfo adapter = {0};
    wgpuAdapterGetInfo(native->adapter, &adapter);
    mt_copy_view(info->name, sizeof info->name, adapter.device);
    mt_copy_view(info->driver, sizeof info->driver, adapter.description);
    snprintf(info->api, sizeof info->api, "%s",
             adapter.backendType == WGPUBackendType_Metal   ? "Metal"
             : adapter.backendType == WGPUBackendType_D3D12 ? "D3D12"
                                                            : "Vulkan");
    info->software = adapter.adapterType == WGPUAdapterType_CPU;
    wgpuAdapterInfoFreeMembers(adapter);
#ifdef __unix__
    // A software driver hands out memory that is not there, and the system then kills the process.
    if (info->software) {
        const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
        struct rlimit allowed = {RLIM_INFINITY, RLIM_INFINITY};
        getrlimit(RLIMIT_AS, &allowed);
        native->base.memory_limit =
            (allowed.rlim_cur < installed ? allowed.rlim_cur : installed) / 2;
    }
#endif
}

static mote_status start(mt_native *native) {
    WGPULimits limits = {0};
    wgpuDeviceGetLimits(native->device, &limits);
    mote_device_info *info = &native->base.info;
    info->max_buffer_size = limits.maxBufferSize;
    info->max_storage_binding_size = limits.maxStorageBufferBindingSize;
    info->max_uniform_binding_size = limits.maxUniformBufferBindingSize;
    info->max_texture_size = limits.maxTextureDimension2D;
    info->max_texture_size_3d = limits.maxTextureDimension3D;
    info->max_texture_layers = limits.maxTextureArrayLayers;
    info->max_storage_buffers = limits.maxStorageBuffersPerShaderStage;
    info->max_workgroup_invocations = limits.maxComputeInvocationsPerWorkgroup;
    info->max_workgroup_memory = limits.maxComputeWorkgroupStorageSize;
    info->has_f16 = wgpuDeviceHasFeature(native->device, WGPUFeatureName_ShaderF16);
    info->has_timestamps = wgpuDeviceHasFeature(native->device, WGPUFeatureName_TimestampQuery);
    info->has_depth32_stencil8 =
        wgpuDeviceHasFeature(native->device, WGPUFeatureName_Depth32FloatStencil8);
    info->has_rg11b10_targets =
        wgpuDeviceHasFeature(native->device, WGPUFeatureName_RG11B10UfloatRenderable);
    native->queue = wgpuDeviceGetQueue(native->device);
    native->base.tick_nanoseconds = wgpuQueueGetTimestampPeriod(native->queue);
    native->base.started = true;
    mt_native_begin_scope(native);
    native->probe = wgpuDeviceCreateBuffer(
        native->device, &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_MapRead, .size = 4});
    return mt_native_end_scope(native, "device");
}

static mote_status finish(mt_native *native, mote_status status, mt_device **out) {
    if (status == MOTE_OK) {
        *out = &native->base;
    } else {
        mt_device_close(&native->base);
    }
    return status;
}

static mt_native *allocate_native(const mote_allocator *allocator) {
    mt_native *native = mote_allocate(allocator, 1, sizeof *native);
    if (native) {
        native->base.backend = &mt_native_backend;
        native->base.allocator = *allocator;
    }
    return native;
}

mote_status mt_device_open(const mt_device_options *options, mt_device **out) {
    MOTE_TRY(mt_load_wgpu());
    mt_native *native = allocate_native(&options->allocator);
    if (!native) {
        return MOTE_ERROR_MEMORY;
    }
    const bool found = find_adapter(native, options) ||
                       (mt_native_add_software_driver() && find_adapter(native, options));
    const mote_status status =
        found ? request_device(native, options)
              : mote_fail(MOTE_ERROR_DEVICE, "There is no %s. Install %s.",
                          options->software ? "software driver" : "GPU and no software driver",
                          options->software ? "Mesa's lavapipe"
                                            : "your GPU's Vulkan driver, or Mesa's lavapipe");
    if (status != MOTE_OK) {
        return finish(native, status, out);
    }
    describe_adapter(native);
    return finish(native, start(native), out);
}

mote_status mt_native_borrow(void *wgpu_device, const mote_allocator *allocator, mt_device **out) {
    MOTE_TRY(mt_load_wgpu());
    mt_native *native = allocate_native(allocator);
    if (!native) {
        return MOTE_ERROR_MEMORY;
    }
    native->device = wgpu_device;
    wgpuDeviceAddRef(native->device);
    strcpy(native->base.info.name, "a lent device"); // NOLINT(clang-analyzer-security.*)
    strcpy(native->base.info.api, "WebGPU");         // NOLINT(clang-analyzer-security.*)
    return finish(native, start(native), out);
}

bool mt_native_is_borrowed(const mt_device *device) {
    return device->backend == &mt_native_backend && !((const mt_native *)device)->instance;
}

mt_buffer_desc mt_native_describe_buffer(void *wgpu_buffer) {
    return (mt_buffer_desc){wgpuBufferGetSize(wgpu_buffer), wgpuBufferGetUsage(wgpu_buffer),
                            wgpu_buffer};
}

mote_status mt_native_describe_texture(void *wgpu_texture, mt_texture_desc *desc) {
    const WGPUTextureDimension dimension = wgpuTextureGetDimension(wgpu_texture);
    const uint32_t layers = wgpuTextureGetDepthOrArrayLayers(wgpu_texture);
    const mt_shape flat = layers > 1 ? MT_SHAPE_2D_ARRAY : MT_SHAPE_2D;
    *desc = (mt_texture_desc){.width = wgpuTextureGetWidth(wgpu_texture),
                              .height = wgpuTextureGetHeight(wgpu_texture),
                              .layers = layers,
                              .levels = wgpuTextureGetMipLevelCount(wgpu_texture),
                              .samples = wgpuTextureGetSampleCount(wgpu_texture),
                              .shape = dimension == WGPUTextureDimension_3D   ? MT_SHAPE_3D
                                       : dimension == WGPUTextureDimension_1D ? MT_SHAPE_1D
                                                                              : flat,
                              .format = mt_format_of_native(wgpuTextureGetFormat(wgpu_texture)),
                              .usage = wgpuTextureGetUsage(wgpu_texture),
                              .lent = wgpu_texture};
    if (desc->format == MOTE_FORMAT_NONE) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "The lent texture is %s, which Mote does not support. Lend one in a "
                         "format of mote/gpu.h, such as rgba8unorm, rgba16float or depth32float.",
                         mt_foreign_format_name(wgpuTextureGetFormat(wgpu_texture)));
    }
    return MOTE_OK;
}
