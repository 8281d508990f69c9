#include "faults.h"

#include "render/renderer.h"

static struct {
    mote_renderer gpu;
    const mt_backend *real;
    mt_backend wrapped;
    fault *strike;
    size_t calls, number;
} trap;

static mote_status before_call(const mt_device *device) {
    assert_false(device->lost);
    return ++trap.calls == trap.number ? trap.strike(trap.gpu) : MOTE_OK;
}

static mote_status poll(mt_device *device) {
    MOTE_TRY(before_call(device));
    return trap.real->poll(device);
}

static mote_status wait(mt_device *device) {
    MOTE_TRY(before_call(device));
    return trap.real->wait(device);
}

static mote_status create(mt_device *device, mt_object object, const char *name, const void *desc) {
    MOTE_TRY(before_call(device));
    return trap.real->create(device, object, name, desc);
}

static mote_status write_buffer(mt_device *device, const mt_span *span, const void *data) {
    MOTE_TRY(before_call(device));
    return trap.real->write_buffer(device, span, data);
}

static mote_status write_texture(mt_device *device, const mt_texels *texels, const void *data,
                                 uint32_t pitch) {
    MOTE_TRY(before_call(device));
    return trap.real->write_texture(device, texels, data, pitch);
}

static mote_status submit(mt_device *device, const mt_command *commands, size_t size) {
    MOTE_TRY(before_call(device));
    return trap.real->submit(device, commands, size);
}

void fault_at_call(mote_renderer gpu, size_t number, fault *strike) {
    mt_device *device = mt_renderer_of(gpu)->device;
    trap.gpu = gpu;
    trap.strike = strike;
    trap.calls = 0;
    trap.number = number;
    trap.real = device->backend;
    trap.wrapped = *device->backend;
    trap.wrapped.poll = poll;
    trap.wrapped.wait = wait;
    trap.wrapped.create = create;
    trap.wrapped.write_buffer = write_buffer;
    trap.wrapped.write_texture = write_texture;
    trap.wrapped.submit = submit;
    device->backend = &trap.wrapped;
}

bool fault_has_struck(void) {
    return trap.calls >= trap.number;
}
