// The recording back end: its log, its objects, and work that finishes late.
#include "gpu/recording/recording.h"

#include <stdio.h>
#include <string.h>

mote_status mt_recording_log(mt_recorder *recorder, const char *name, mote_event event) {
    MOTE_TRY(mote_reserve(NULL, &recorder->events, &recorder->event_capacity,
                          recorder->event_count + 1, sizeof event));
    if (event.bytes) {
        void *copy = mote_allocate(NULL, 1, event.size);
        if (!copy) {
            return MOTE_ERROR_MEMORY;
        }
        event.bytes = memcpy(copy, event.bytes, event.size);
    }
    snprintf(event.name, sizeof event.name, "%s", name);
    recorder->events[recorder->event_count++] = event;
    return MOTE_OK;
}

void mt_recording_clear(mt_recorder *recorder) {
    for (size_t i = 0; i < recorder->event_count; i++) {
        mote_release(NULL, (void *)recorder->events[i].bytes);
    }
    recorder->event_count = 0;
}

static mote_status poll(mt_device *device) {
    mt_recorder *recorder = (mt_recorder *)device;
    recorder->polls++;
    device->started = recorder->polls >= recorder->delay;
    return recorder->polls >= recorder->compiled_at ? MOTE_OK : MOTE_PENDING;
}

static mote_status wait(mt_device *device) {
    mt_recorder *recorder = (mt_recorder *)device;
    recorder->polls += recorder->delay;
    return poll(device);
}

void mt_recording_name(char name[MT_NAME_SIZE], const char *label, const char *entry) {
    const char *quote = strchr(label, '\'');
    const char *given = quote ? quote + 1 : label;
    const int length = (int)strlen(given) - (quote ? 1 : 0);
    snprintf(name, MT_NAME_SIZE, "%.*s%s%s", length, given, entry ? ":" : "", entry ? entry : "");
}

static void free_object(mt_recorded *object) {
    mote_release(NULL, object->bytes);
    mote_release(NULL, object);
}

static mote_status create(mt_device *device, mt_object object, const char *name, const void *desc) {
    mt_recorder *recorder = (mt_recorder *)device;
    mt_entry *entry = &device->entries[object];
    mt_recorded *made = mote_allocate(NULL, 1, sizeof *made);
    if (!made) {
        return MOTE_ERROR_MEMORY;
    }
    if (entry->kind == MT_PIPELINE) {
        const mt_pipeline_desc *pipeline = desc;
        snprintf(made->entry, sizeof made->entry, "%s",
                 pipeline->entry ? pipeline->entry : pipeline->vertex_entry);
    }
    mt_recording_name(made->name, name, entry->kind == MT_PIPELINE ? made->entry : NULL);
    if (entry->kind == MT_BUFFER) {
        made->usage = ((const mt_buffer_desc *)desc)->usage;
    } else if (entry->kind == MT_TEXTURE) {
        made->texture = *(const mt_texture_desc *)desc;
    } else if (entry->kind == MT_VIEW) {
        made->view = *(const mt_view_desc *)desc;
    } else if (entry->kind == MT_MODULE || (entry->kind == MT_PIPELINE && device->compile_ahead)) {
        made->ready_at = recorder->polls + recorder->delay;
        recorder->compiled_at = made->ready_at;
    }
    const mote_event event = {.kind = MOTE_EVENT_CREATE, .size = entry->bytes};
    if ((entry->bytes && !(made->bytes = mote_allocate(NULL, 1, entry->bytes))) ||
        mt_recording_log(recorder, made->name, event) != MOTE_OK) {
        free_object(made);
        return MOTE_ERROR_MEMORY;
    }
    entry->handle = made;
    return MOTE_OK;
}

static mote_status state(mt_device *device, mt_object object) {
    const mt_recorded *recorded = device->entries[object].handle;
    return ((mt_recorder *)device)->polls >= recorded->ready_at ? MOTE_OK : MOTE_PENDING;
}

static void release(mt_device *device, mt_object object) {
    mt_recorded *recorded = device->entries[object].handle;
    const mote_event event = {.kind = MOTE_EVENT_RELEASE, .size = device->entries[object].bytes};
    mt_recording_log((mt_recorder *)device, recorded->name, event);
    free_object(recorded);
}

static mote_status write_buffer(mt_device *device, const mt_span *span, const void *data) {
    mt_recorder *recorder = (mt_recorder *)device;
    uint8_t *bytes = mt_recorded_span(recorder, span, MT_BUFFER_DESTINATION);
    if (!bytes) {
        return MOTE_ERROR_DEVICE;
    }
    memcpy(bytes, data, span->size);
    const mt_recorded *buffer = device->entries[span->buffer].handle;
    const mote_event event = {
        .kind = MOTE_EVENT_WRITE, .offset = span->offset, .size = span->size, .bytes = data};
    return mt_recording_log(recorder, buffer->name, event);
}

static mote_status write_texture(mt_device *device, const mt_texels *texels, const void *data,
                                 uint32_t pitch) {
    mt_recorder *recorder = (mt_recorder *)device;
    MOTE_TRY(mt_recorded_copy_texels(recorder, texels, (uint8_t *)data, pitch, true));
    const mt_recorded *texture = device->entries[texels->texture].handle;
    const mote_event event = {.kind = MOTE_EVENT_WRITE,
                              .size = (uint64_t)pitch * texels->height * texels->layers,
                              .bytes = data};
    return mt_recording_log(recorder, texture->name, event);
}

static void map(mt_device *device, mt_object object) {
    const mt_recorder *recorder = (mt_recorder *)device;
    mt_recorded *buffer = device->entries[object].handle;
    buffer->held = true;
    buffer->ready_at = recorder->polls + recorder->delay;
}

static void read_rows(mt_device *device, mt_object object, const mt_rows *rows, void *out) {
    const mt_recorded *buffer = device->entries[object].handle;
    mt_copy_out_rows(buffer->bytes, rows, out);
}

static void unmap(mt_device *device, mt_object object) {
    mt_recorded *buffer = device->entries[object].handle;
    buffer->held = false;
}

static mote_format surface_format(mt_device *device, mt_object object) {
    (void)device;
    (void)object;
    return MOTE_FORMAT_BGRA8;
}

static mote_status acquire(mt_device *device, mt_object object, uint32_t width, uint32_t height) {
    mt_recorder *recorder = (mt_recorder *)device;
    mt_recorded *surface = device->entries[object].handle;
    if (surface->held || width == 0 || height == 0) {
        return mote_fail(MOTE_ERROR_DEVICE, "The surface is held already, or is empty.");
    }
    if (recorder->outdated_frames > 0) {
        recorder->outdated_frames--;
        return MOTE_PENDING;
    }
    surface->held = true;
    return MOTE_OK;
}

static void present(mt_device *device, mt_object object, bool show) {
    mt_recorded *surface = device->entries[object].handle;
    surface->held = false;
    if (show) {
        mt_recording_log((mt_recorder *)device, surface->name,
                         (mote_event){.kind = MOTE_EVENT_PRESENT});
    }
}

static void destroy(mt_device *device) {
    mt_recorder *recorder = (mt_recorder *)device;
    mt_recording_clear(recorder);
    mote_release(NULL, recorder->events);
    mote_release(NULL, recorder);
}

const mt_backend mt_recording_backend = {
    .logs_names = true,
    .poll = poll,
    .wait = wait,
    .create = create,
    .state = state,
    .release = release,
    .write_buffer = write_buffer,
    .write_texture = write_texture,
    .submit = mt_recording_submit,
    .map = map,
    .read = read_rows,
    .unmap = unmap,
    .surface_format = surface_format,
    .acquire = acquire,
    .present = present,
    .destroy = destroy,
};

mote_status mt_recording_open(const mote_recording_desc *desc, mt_device **out) {
    mt_recorder *recorder = mote_allocate(NULL, 1, sizeof *recorder);
    if (!recorder) {
        return MOTE_ERROR_MEMORY;
    }
    const uint64_t binding =
        desc->max_storage_binding_size ? desc->max_storage_binding_size : 128 << 20;
    recorder->base =
        (mt_device){.backend = &mt_recording_backend,
                    .allocator = desc->allocator,
                    .info = {.name = "the recording device",
                             .api = "recording",
                             .max_buffer_size = binding > 256 << 20 ? binding : 256 << 20,
                             .max_storage_binding_size = binding,
                             .max_uniform_binding_size = 65536,
                             .max_texture_size = 8192,
                             .max_texture_size_3d = 2048,
                             .max_texture_layers = 256,
                             .max_storage_buffers = 8,
                             .max_workgroup_invocations = 256,
                             .max_workgroup_memory = 16384,
                             .has_f16 = true,
                             .has_depth32_stencil8 = true,
                             .has_rg11b10_targets = true},
                    .started = desc->delay == 0,
                    .memory_limit = desc->memory_limit ? desc->memory_limit : (uint64_t)4 << 30};
    recorder->delay = desc->delay;
    recorder->compiled_at = desc->delay;
    *out = &recorder->base;
    return MOTE_OK;
}
