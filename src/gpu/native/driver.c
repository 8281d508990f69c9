// What wgpu-native does not do for Vulkan: finding the software driver that is installed beside
// it, and asking which window systems the drivers know.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#include "gpu/native/native.h"

#ifdef __linux__
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool mt_native_add_software_driver(void) {
    // The variables of a user who chose drivers are left alone.
    Dl_info library;
    if (getenv("VK_ADD_DRIVER_FILES") || getenv("VK_DRIVER_FILES") ||
        !dladdr((void *)wgpuCreateInstance, &library) || !strrchr(library.dli_fname, '/')) {
        return false;
    }
    char folder[4096];
    snprintf(folder, sizeof folder, "%.*s/../share/vulkan/icd.d",
             (int)(strrchr(library.dli_fname, '/') - library.dli_fname), library.dli_fname);
    return access(folder, R_OK) == 0 && setenv("VK_ADD_DRIVER_FILES", folder, 0) == 0;
}

// VkExtensionProperties, and vkEnumerateInstanceExtensionProperties.
typedef struct extension {
    char name[256];
    uint32_t version;
} extension;
typedef int list_extensions(const char *layer, uint32_t *count, extension *found);

mote_status mt_native_check_platform(mote_platform platform) {
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD);
    if (!loader) {
        return MOTE_OK;
    }
    list_extensions *list =
        (list_extensions *)dlsym(loader, "vkEnumerateInstanceExtensionProperties");
    extension found[128];
    uint32_t count = MOTE_COUNT_OF(found);
    if (!list || list(NULL, &count, found) < 0) {
        count = 0;
    }
    dlclose(loader);
    const bool wayland = platform == MOTE_PLATFORM_WAYLAND;
    const char *needed = wayland ? "VK_KHR_wayland_surface" : "VK_KHR_xlib_surface";
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(found[i].name, needed) == 0) {
            return MOTE_OK;
        }
    }
    return mote_fail(MOTE_ERROR_UNSUPPORTED,
                     "The Vulkan driver cannot show pictures on %s: it lacks %s. Install your "
                     "system's Vulkan drivers.",
                     wayland ? "Wayland" : "X11", needed);
}
#else
bool mt_native_add_software_driver(void) {
    return false;
}

mote_status mt_native_check_platform(mote_platform platform) {
    (void)platform;
    return MOTE_OK;
}
#endif
