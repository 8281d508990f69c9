#include "render/renderer.h"

#include <string.h>

enum {
    PREFETCH_BYTES = 8 * MT_ALIGNMENT
};

static void unlist(mt_ring *ring) {
    if (ring->previous) {
        *ring->previous = ring->next;
        if (ring->next) {
            ring->next->previous = ring->previous;
        }
        ring->previous = NULL;
    }
}

static mote_status flush(mt_renderer *renderer, mt_ring *ring) {
    if (!ring->previous) {
        return MOTE_OK;
    }
    mt_device *device = renderer->device;
    MOTE_TRY(mt_device_check(device));
    const size_t start = ring->stale_start & ~(size_t)3;
    const mt_span span = {start, (ring->stale_end - start + 3) & ~(size_t)3, ring->buffer};
    MOTE_TRY(device->backend->write_buffer(device, &span, ring->mirror + start));
    renderer->stats.uploaded_bytes += span.size;
    unlist(ring);
    return MOTE_OK;
}

mote_status mt_rings_flush(mt_renderer *renderer) {
    while (renderer->frame.rings) {
        MOTE_TRY(flush(renderer, renderer->frame.rings));
    }
    return MOTE_OK;
}

void mt_ring_free(mt_renderer *renderer, mt_ring *ring) {
    if (ring->previous && renderer->frame.open && !renderer->device->lost) {
        mt_report(renderer, flush(renderer, ring));
    }
    unlist(ring);
    mt_retire(renderer, &ring->buffer);
    mote_release(&renderer->allocator, ring->mirror);
    *ring = (mt_ring){0};
}

static void mark_stale(mt_renderer *renderer, mt_ring *ring, size_t start, size_t end) {
    if (!ring->previous) {
        ring->stale_start = SIZE_MAX;
        ring->stale_end = 0;
        ring->previous = &renderer->frame.rings;
        ring->next = renderer->frame.rings;
        if (ring->next) {
            ring->next->previous = &ring->next;
        }
        renderer->frame.rings = ring;
    }
    ring->stale_start = start < ring->stale_start ? start : ring->stale_start;
    ring->stale_end = end > ring->stale_end ? end : ring->stale_end;
}

// What was recorded keeps the old buffer. The new one has room for that too, for the next frame.
static mote_status grow(mt_renderer *renderer, mt_ring *ring, const char *name, uint64_t needed) {
    const uint64_t largest = renderer->device->info.max_buffer_size;
    const uint64_t limit = largest < 1U << 31 ? largest : 1U << 31;
    if (needed > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "This frame's values for the %s pass the limit of %llu bytes.", name,
                         (unsigned long long)limit);
    }
    const uint64_t doubled = 2 * (uint64_t)ring->capacity < limit ? 2 * ring->capacity : limit;
    const mt_buffer_desc desc = {((needed > doubled ? needed : doubled) + 15) & ~(uint64_t)15,
                                 MT_BUFFER_UNIFORM | MT_BUFFER_SOURCE | MT_BUFFER_DESTINATION};
    mt_ring grown = {.capacity = desc.size, .frame = ring->frame};
    grown.mirror = mote_allocate(&renderer->allocator, 1, desc.size);
    const mote_status status = grown.mirror
                                   ? mt_create(renderer, MT_BUFFER, name, &desc, &grown.buffer)
                                   : MOTE_ERROR_MEMORY;
    if (status != MOTE_OK) {
        mote_release(&renderer->allocator, grown.mirror);
        return status;
    }
    mt_ring_free(renderer, ring);
    *ring = grown;
    // wgpu does not zero the part of a new buffer that only a dynamic offset reaches.
    mark_stale(renderer, ring, 0, ring->capacity);
    return MOTE_OK;
}

mote_status mt_ring_take(mt_renderer *renderer, mt_ring *ring, const char *name, size_t size,
                         size_t *offset) {
    if (ring->frame != renderer->frame.number) {
        ring->frame = renderer->frame.number;
        ring->used = mt_host_holds(renderer, ring->buffer) ? ring->used : 0;
    }
    const uint64_t start =
        ((uint64_t)ring->used + MT_ALIGNMENT - 1) & ~(uint64_t)(MT_ALIGNMENT - 1);
    if (start + size > ring->capacity) {
        MOTE_TRY(grow(renderer, ring, name, start + size));
    }
    ring->used = start + size;
    *offset = start;
#ifdef __GNUC__
    // Values lie too far apart for the processor to see them coming.
    if (start + PREFETCH_BYTES < ring->capacity) {
        __builtin_prefetch(ring->mirror + start + PREFETCH_BYTES, 1);
    }
#endif
    return MOTE_OK;
}

void mt_ring_put(mt_renderer *renderer, mt_ring *ring, size_t offset, const void *data,
                 size_t size) {
    uint8_t *mirror = ring->mirror + offset;
    const uint8_t *bytes = data;
    if (memcmp(mirror, bytes, size) == 0) {
        return;
    }
    // Only the first value is worth trimming: the upload of several spans the gaps between them.
    size_t start = 0;
    while (offset == 0 && mirror[start] == bytes[start]) {
        start++;
    }
    while (offset == 0 && mirror[size - 1] == bytes[size - 1]) {
        size--;
    }
    memcpy(mirror + start, bytes + start, size - start);
    mark_stale(renderer, ring, offset + start, offset + size);
}
