// What all back ends share: the table of objects, and the count of their memory.
#include "gpu/device.h"

#include <string.h>

uint64_t mt_texture_bytes(const mt_texture_desc *desc, uint32_t level) {
    uint64_t texels = 0;
    for (uint32_t i = 0; i < level; i++) {
        const uint32_t layers =
            desc->shape == MT_SHAPE_3D ? mt_level_size(desc->layers, i) : desc->layers;
        texels += (uint64_t)mt_level_size(desc->width, i) * mt_level_size(desc->height, i) * layers;
    }
    return texels * desc->samples * mote_format_describe(desc->format)->bytes;
}

static uint64_t bytes_of(mt_object_kind kind, const void *desc) {
    if (kind == MT_BUFFER) {
        const mt_buffer_desc *buffer = desc;
        return buffer->lent ? 0 : buffer->size;
    }
    const mt_texture_desc *texture = desc;
    return kind == MT_TEXTURE && !texture->lent ? mt_texture_bytes(texture, texture->levels) : 0;
}

mote_status mt_device_check(const mt_device *device) {
    if (device->lost) {
        return mote_fail(MOTE_ERROR_LOST, "The GPU device was lost. Make a new renderer.");
    }
    if (!device->started) {
        return mote_fail(MOTE_ERROR_STATE, "The renderer is still starting. Call "
                                           "mote_renderer_poll until it gives MOTE_OK.");
    }
    return MOTE_OK;
}

static mote_status take_number(mt_device *device, mt_object *out) {
    if (device->first_free) {
        *out = device->first_free;
        device->first_free = device->entries[*out].next_free;
        return MOTE_OK;
    }
    const size_t number = device->entry_count ? device->entry_count : 1;
    MOTE_TRY(mote_reserve(&device->allocator, &device->entries, &device->entry_capacity, number + 1,
                          sizeof(mt_entry)));
    device->entry_count = number + 1;
    *out = number;
    return MOTE_OK;
}

static void free_number(mt_device *device, mt_object object) {
    device->entries[object] = (mt_entry){.next_free = device->first_free};
    device->first_free = object;
}

mote_status mt_device_create(mt_device *device, mt_object_kind kind, const char *name,
                             const void *desc, mt_object *out) {
    MOTE_TRY(mt_device_check(device));
    const uint64_t bytes = bytes_of(kind, desc);
    if (device->memory_limit && bytes > device->memory_limit - device->memory) {
        return mote_fail(
            MOTE_ERROR_MEMORY,
            "The GPU has no memory for the %s (%llu MB): %llu of its %llu MB are used.", name,
            (unsigned long long)(bytes >> 20), (unsigned long long)(device->memory >> 20),
            (unsigned long long)(device->memory_limit >> 20));
    }
    mt_object object;
    MOTE_TRY(take_number(device, &object));
    device->entries[object] = (mt_entry){.kind = kind, .bytes = bytes};
    const mote_status status = device->backend->create(device, object, name, desc);
    if (status != MOTE_OK) {
        free_number(device, object);
        return status;
    }
    device->memory += bytes;
    *out = object;
    return MOTE_OK;
}

void mt_device_release(mt_device *device, mt_object object) {
    device->backend->release(device, object);
    device->memory -= device->entries[object].bytes;
    free_number(device, object);
}

void mt_device_close(mt_device *device) {
    for (mt_object object = 1; object < device->entry_count; object++) {
        if (device->entries[object].kind) {
            mt_device_release(device, object);
        }
    }
    mote_release(&device->allocator, device->entries);
    device->backend->destroy(device);
}

void mt_copy_out_rows(const void *mapped, const mt_rows *rows, void *out) {
    for (uint64_t row = 0; row < rows->count; row++) {
        memcpy((char *)out + row * rows->length,
               (const char *)mapped + rows->offset + row * rows->pitch, rows->length);
    }
}
