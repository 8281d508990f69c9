// The browser's back end: it passes each call on to TypeScript, and raises the errors.
// It never sees a lost device: the page then drops the whole module, and starts another.
#include "gpu/web/imports.h"

static mote_status check(mt_device *device, mote_status status, const mt_web_failure *failure) {
    if (status <= MOTE_PENDING) {
        return status;
    }
    device->error_line = failure->line;
    device->error_column = failure->column;
    return mote_fail(status, "%s", failure->message);
}

static mote_status poll(mt_device *device) {
    mt_web_failure failure;
    return check(device, mt_web_poll(&failure), &failure);
}

static mote_status create(mt_device *device, mt_object object, const char *name, const void *desc) {
    mt_web_failure failure;
    const mote_status status = mt_web_create(object, device->entries[object].kind, name, desc,
                                             device->compile_ahead, &failure);
    return check(device, status, &failure);
}

static mote_status state(mt_device *device, mt_object object) {
    mt_web_failure failure;
    return check(device, mt_web_state(object, &failure), &failure);
}

static void release(mt_device *device, mt_object object) {
    (void)device;
    mt_web_release(object);
}

static mote_status write_buffer(mt_device *device, const mt_span *span, const void *data) {
    (void)device;
    mt_web_write_buffer(span, data);
    return MOTE_OK;
}

static mote_status write_texture(mt_device *device, const mt_texels *texels, const void *data,
                                 uint32_t pitch) {
    (void)device;
    mt_web_write_texture(texels, data, pitch);
    return MOTE_OK;
}

static mote_status submit(mt_device *device, const mt_command *commands, size_t size) {
    (void)device;
    mt_web_submit(commands, size);
    return MOTE_OK;
}

static void map(mt_device *device, mt_object buffer) {
    (void)device;
    mt_web_map(buffer);
}

static void read_rows(mt_device *device, mt_object buffer, const mt_rows *rows, void *out) {
    (void)device;
    mt_web_read(buffer, rows, out);
}

static void unmap(mt_device *device, mt_object buffer) {
    (void)device;
    mt_web_unmap(buffer);
}

static mote_format surface_format(mt_device *device, mt_object surface) {
    (void)device;
    (void)surface;
    return mt_web_surface_format();
}

static mote_status acquire(mt_device *device, mt_object surface, uint32_t width, uint32_t height) {
    (void)device;
    mt_web_acquire(surface, width, height);
    return MOTE_OK;
}

// A browser shows the canvas by itself, when the script returns.
static void present(mt_device *device, mt_object surface, bool show) {
    (void)device;
    (void)surface;
    (void)show;
}

static void destroy(mt_device *device) {
    const mote_allocator allocator = device->allocator;
    mt_web_close();
    mote_release(&allocator, device);
}

static const mt_backend backend = {
    .poll = poll,
    .create = create,
    .state = state,
    .release = release,
    .write_buffer = write_buffer,
    .write_texture = write_texture,
    .submit = submit,
    .map = map,
    .read = read_rows,
    .unmap = unmap,
    .surface_format = surface_format,
    .acquire = acquire,
    .present = present,
    .destroy = destroy,
};

mote_status mt_device_open(const mt_device_options *options, mt_device **out) {
    mt_device *device = mote_allocate(&options->allocator, 1, sizeof *device);
    if (!device) {
        return MOTE_ERROR_MEMORY;
    }
    if (!mt_web_open(&device->info)) {
        mote_release(&options->allocator, device);
        return mote_fail(MOTE_ERROR_STATE,
                         "In a browser, a module has one renderer at a time. Use the scene's.");
    }
    for (mote_format format = 1; mote_format_describe(format); format++) {
        mt_web_name_format(format, mote_format_describe(format)->name);
    }
    device->backend = &backend;
    device->allocator = options->allocator;
    device->tick_nanoseconds = 1;
    device->started = true;
    *out = device;
    return MOTE_OK;
}
