// Alone in its file, so that a program that only records needs no GPU library.
#include "render/renderer.h"

mote_renderer mote_renderer_create(const mote_renderer_desc *desc) {
    mote_renderer_desc read = {0};
    mt_device *device = NULL;
    mote_status status = mote_desc_read(&read, sizeof read, desc, "mote_renderer_desc");
    if (status == MOTE_OK) {
        const mt_device_options options = {read.allocator, read.low_power, read.software,
                                           read.default_limits};
        status = mt_device_open(&options, &device);
    }
    return mt_renderer_on(device, status);
}
