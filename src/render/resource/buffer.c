#include "render/resource/buffer.h"

#include "base/object.h"

#include <string.h>

static void destroy_buffer(void *state) {
    mt_buffer *buffer = state;
    mt_retire(buffer->base.renderer, &buffer->object);
}

const mote_kind mt_buffer_kind = {"buffer", destroy_buffer};

mote_status mt_check_buffer_size(const mt_renderer *renderer, const char *name, uint64_t size) {
    const uint64_t limit = renderer->device->info.max_buffer_size & ~(uint64_t)3;
    if (size > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The %s needs %llu bytes, but this device's limit for a buffer is %llu.",
                         name, (unsigned long long)size, (unsigned long long)limit);
    }
    return MOTE_OK;
}

mote_status mt_buffer_resize(mt_buffer *buffer, uint64_t size) {
    mt_renderer *renderer = buffer->base.renderer;
    const char *label = mote_object_label(buffer->base.id);
    MOTE_TRY(mt_check_buffer_size(renderer, label, size));
    size = (size + 3) & ~(uint64_t)3;
    const mt_buffer_desc desc = {size ? size : 4, MT_BUFFER_SOURCE | MT_BUFFER_DESTINATION |
                                                      MT_BUFFER_VERTEX | MT_BUFFER_UNIFORM |
                                                      MT_BUFFER_STORAGE | MT_BUFFER_INDIRECT};
    mt_object object;
    MOTE_TRY(mt_create(renderer, MT_BUFFER, label, &desc, &object));
    mt_retire(renderer, &buffer->object);
    buffer->object = object;
    buffer->size = size;
    return MOTE_OK;
}

mt_buffer *mt_buffer_make(mt_renderer *renderer, mote_id parent, const char *name, uint64_t size,
                          mote_id *id) {
    mt_buffer *buffer =
        mt_child_create(renderer, parent, &mt_buffer_kind, sizeof *buffer, name, id);
    return buffer && mt_buffer_resize(buffer, size) == MOTE_OK ? buffer : NULL;
}

mote_status mt_buffer_check_usage(const mt_buffer *buffer, uint32_t usage) {
    if (buffer->base.renderer->notes[buffer->object].usage & usage) {
        return MOTE_OK;
    }
    // By their bits, from MT_BUFFER_SOURCE.
    static const char *const names[] = {"CopySrc", "CopyDst", "Index",   "Vertex",
                                        "Uniform", "Storage", "Indirect"};
    size_t index = 0;
    while (index + 1 < MOTE_COUNT_OF(names) && usage != (uint32_t)MT_BUFFER_SOURCE << index) {
        index++;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The %s was made without WGPUBufferUsage_%s.",
                     mote_object_label(buffer->base.id), names[index]);
}

mote_status mt_before_write(const mt_child *owner, mt_object *object) {
    mt_renderer *renderer = owner->renderer;
    if (!mt_host_holds(renderer, *object)) {
        return MOTE_OK;
    }
    const mt_buffer_desc desc = {renderer->device->entries[*object].bytes,
                                 renderer->notes[*object].usage};
    mt_copy_buffer whole = {.size = desc.size, .from = *object};
    MOTE_TRY(mt_host_find_copy(renderer, *object, mote_object_label(owner->id), &desc, &whole.to));
    if (whole.to) {
        MOTE_TRY(
            mt_record_copy(renderer, MT_COPY_BUFFER, &whole, sizeof whole, whole.to, whole.from));
        *object = whole.to;
        renderer->epoch++;
    }
    return MOTE_OK;
}

mote_status mt_write(const mt_child *owner, mt_object *object, uint64_t offset, const void *data,
                     uint64_t size) {
    mt_renderer *renderer = owner->renderer;
    MOTE_TRY(mt_device_check(renderer->device));
    if (size == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_before_write(owner, object));
    if (!mt_in_use(renderer, *object)) {
        MOTE_TRY(renderer->device->backend->write_buffer(renderer->device,
                                                         &(mt_span){offset, size, *object}, data));
        return mt_uploaded(renderer, size);
    }
    size_t staged;
    MOTE_TRY(mt_ring_take(renderer, &renderer->staging, "staging buffer", size, &staged));
    mt_ring_put(renderer, &renderer->staging, staged, data, size);
    const mt_copy_buffer copy = {staged, offset, size, renderer->staging.buffer, *object};
    return mt_record_copy(renderer, MT_COPY_BUFFER, &copy, sizeof copy, copy.to, copy.from);
}

static mote_status create(mote_renderer gpu, const mote_buffer_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_buffer_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_buffer_desc"));
    mt_buffer *buffer = mt_buffer_make(renderer, gpu.id, desc.name, desc.size, id);
    if (!buffer || !desc.data) {
        return buffer ? MOTE_OK : mt_failed();
    }
    const uint64_t whole = desc.size & ~(uint64_t)3;
    uint32_t rest = 0;
    memcpy(&rest, (const char *)desc.data + whole, desc.size - whole);
    MOTE_TRY(mt_write(&buffer->base, &buffer->object, 0, desc.data, whole));
    return mt_write(&buffer->base, &buffer->object, whole, &rest, buffer->size - whole);
}

mote_buffer mote_buffer_create(mote_renderer gpu, const mote_buffer_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, desc, &id);
    return (mote_buffer){mote_object_finish(id, status)};
}

void mote_buffer_destroy(mote_buffer buffer) {
    const mt_buffer *found = mt_object_find(buffer.id, &mt_buffer_kind);
    if (found && !found->of_shader) {
        mote_destroy(buffer.id);
    }
}

uint64_t mote_buffer_size(mote_buffer buffer) {
    const mt_buffer *found = mote_object_state(buffer.id, &mt_buffer_kind);
    return found ? found->size : 0;
}

mote_status mt_buffer_check_range(const mt_buffer *buffer, uint64_t offset, uint64_t size,
                                  uint32_t multiple) {
    const char *label = mote_object_label(buffer->base.id);
    if (offset > buffer->size || size > buffer->size - offset) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "%llu bytes at offset %llu do not fit in the %s, which has %llu.",
                         (unsigned long long)size, (unsigned long long)offset, label,
                         (unsigned long long)buffer->size);
    }
    if (offset % multiple || size % multiple) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "In the %s, the offset (%llu) and size (%llu) must be multiples of %u.",
                         label, (unsigned long long)offset, (unsigned long long)size, multiple);
    }
    return MOTE_OK;
}

// The buffer, if the range suits it and it has that usage.
static mt_buffer *buffer_with(mote_buffer buffer, uint64_t offset, uint64_t size, uint32_t multiple,
                              uint32_t usage) {
    mt_buffer *found = mote_object_state(buffer.id, &mt_buffer_kind);
    return found && mt_buffer_check_range(found, offset, size, multiple) == MOTE_OK &&
                   mt_buffer_check_usage(found, usage) == MOTE_OK
               ? found
               : NULL;
}

mote_status mote_buffer_write(mote_buffer buffer, uint64_t offset, const void *data, size_t size) {
    mt_buffer *found = buffer_with(buffer, offset, size, 4, MT_BUFFER_DESTINATION);
    if (!found) {
        return mt_failed();
    }
    if (!data && size) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The data for the %s is NULL.",
                         mote_object_label(buffer.id));
    }
    return mt_write(&found->base, &found->object, offset, data, size);
}

mote_status mote_buffer_clear(mote_buffer buffer, uint64_t offset, uint64_t size) {
    mt_buffer *found = buffer_with(buffer, offset, size, 4, MT_BUFFER_DESTINATION);
    if (!found || size == 0) {
        return found ? MOTE_OK : mt_failed();
    }
    MOTE_TRY(mt_before_write(&found->base, &found->object));
    const mt_span span = {offset, size, found->object};
    return mt_record_copy(found->base.renderer, MT_CLEAR_BUFFER, &span, sizeof span, span.buffer,
                          span.buffer);
}

mote_status mote_buffer_copy(mote_buffer to, uint64_t to_offset, mote_buffer from,
                             uint64_t from_offset, uint64_t size) {
    mt_buffer *destination = buffer_with(to, to_offset, size, 4, MT_BUFFER_DESTINATION);
    const mt_buffer *source =
        destination ? mt_child_of(destination->base.renderer, from.id, &mt_buffer_kind) : NULL;
    if (!source) {
        return mt_failed();
    }
    MOTE_TRY(mt_buffer_check_range(source, from_offset, size, 4));
    MOTE_TRY(mt_buffer_check_usage(source, MT_BUFFER_SOURCE));
    if (source == destination) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s cannot be copied to itself.",
                         mote_object_label(to.id));
    }
    MOTE_TRY(mt_before_write(&destination->base, &destination->object));
    const mt_copy_buffer copy = {from_offset, to_offset, size, source->object, destination->object};
    return size ? mt_record_copy(source->base.renderer, MT_COPY_BUFFER, &copy, sizeof copy, copy.to,
                                 copy.from)
                : MOTE_OK;
}

static mote_status record_read(const mt_buffer *buffer, uint64_t offset, size_t size, mote_id *id) {
    mt_renderer *renderer = buffer->base.renderer;
    const uint64_t start = offset & ~(uint64_t)3;
    mt_copy_buffer copy = {.from_offset = start,
                           .size = (offset + size - start + 3) & ~(uint64_t)3,
                           .from = buffer->object};
    const mt_rows rows = {.offset = offset - start, .length = size, .count = size > 0};
    MOTE_TRY(mt_readback_create(renderer, &rows, copy.size, id, &copy.to));
    return mt_record_copy(renderer, MT_COPY_BUFFER, &copy, sizeof copy, copy.to, copy.from);
}

mote_readback mote_buffer_read(mote_buffer buffer, uint64_t offset, size_t size) {
    const mt_buffer *found = buffer_with(buffer, offset, size, 1, MT_BUFFER_SOURCE);
    if (!found) {
        return (mote_readback){mote_object_finish(0, mt_failed())};
    }
    mote_id id = 0;
    const bool entered = mt_enter(found->base.renderer);
    const mote_status status =
        mt_leave(found->base.renderer, entered, record_read(found, offset, size, &id));
    return (mote_readback){mote_object_finish(id, status)};
}

mote_status mote_buffer_read_wait(mote_buffer buffer, uint64_t offset, void *out, size_t size) {
    return mt_readback_finish(mote_buffer_read(buffer, offset, size), out, size);
}
