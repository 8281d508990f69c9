// The renderer's life, and the objects that it counts.
#include "render/renderer.h"

#include "base/object.h"
#include "render/shader/source.h"

static void destroy_renderer(void *state) {
    mt_renderer *renderer = state;
    const mote_allocator *allocator = &renderer->allocator;
    const mote_id open_pass = renderer->pass.id;
    renderer->pass.id = 0;
    mote_destroy(open_pass);
    for (const mt_parked_pass *parked = renderer->frame.parked; parked; parked = parked->outer) {
        mote_destroy(parked->id);
    }
    if (renderer->pass.lent.encoder) {
        renderer->device->backend->end_lent(renderer->device, &renderer->pass.lent);
    }
    mt_readbacks_free(renderer);
    mt_sources_free(renderer);
    mt_cache_free(renderer);
    mote_release(allocator, renderer->staging.mirror);
    if (renderer->timing) {
        renderer->timing->calls.release(renderer);
    }
    mote_release(allocator, renderer->scratch);
    mote_release(allocator, renderer->notes);
    mote_release(allocator, renderer->frame.commands);
    mote_release(allocator, renderer->frame.callbacks);
    mt_device_close(renderer->device);
}

const mote_kind mt_renderer_kind = {"renderer", destroy_renderer};

mote_renderer mt_renderer_on(mt_device *device, mote_status status) {
    if (status != MOTE_OK) {
        return (mote_renderer){mote_object_finish(0, status)};
    }
    mote_id id;
    mt_renderer *renderer =
        mote_object_create(MOTE_OBJECT(.kind = &mt_renderer_kind, .state_size = sizeof *renderer,
                                       .allocator = &device->allocator),
                           &id);
    if (!renderer) {
        mt_device_close(device);
        return (mote_renderer){id};
    }
    renderer->id = id;
    renderer->device = device;
    renderer->allocator = device->allocator;
    return (mote_renderer){id};
}

void mote_renderer_destroy(mote_renderer gpu) {
    mote_object_destroy(gpu.id, &mt_renderer_kind);
}

mt_renderer *mt_renderer_of(mote_renderer gpu) {
    mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    return renderer && mt_device_check(renderer->device) == MOTE_OK ? renderer : NULL;
}

mote_status mt_failed(void) {
    const mote_status status = mote_error_status();
    return status > MOTE_PENDING ? status : MOTE_ERROR_STATE;
}

void *mt_child_create(mt_renderer *renderer, mote_id parent, const mote_kind *kind, size_t size,
                      const char *name, mote_id *id) {
    mt_child *child =
        mote_object_create(MOTE_OBJECT(.kind = kind, .state_size = size, .name = name,
                                       .parent = parent, .allocator = &renderer->allocator),
                           id);
    if (child) {
        *child = (mt_child){renderer, *id};
    }
    return child;
}

void *mt_child_of(const mt_renderer *renderer, mote_id id, const mote_kind *kind) {
    mt_child *child = mote_object_state(id, kind);
    if (child && child->renderer != renderer) {
        mote_fail(MOTE_ERROR_HANDLE, "The %s belongs to another renderer.", mote_object_label(id));
        return NULL;
    }
    return child;
}

static uint64_t *memory_count(mt_renderer *renderer, const mt_entry *entry) {
    return entry->kind == MT_BUFFER ? &renderer->stats.buffer_bytes
                                    : &renderer->stats.texture_bytes;
}

mote_status mt_create(mt_renderer *renderer, mt_object_kind kind, const char *name,
                      const void *desc, mt_object *out) {
    mt_device *device = renderer->device;
    MOTE_TRY(mote_reserve(&renderer->allocator, &renderer->notes, &renderer->note_capacity,
                          device->entry_count + 2, sizeof(mt_note)));
    MOTE_TRY(mt_device_create(device, kind, name, desc, out));
    renderer->notes[*out] =
        (mt_note){.usage = kind == MT_BUFFER ? ((const mt_buffer_desc *)desc)->usage : 0};
    renderer->stats.objects++;
    renderer->stats.objects_created++;
    *memory_count(renderer, &device->entries[*out]) += device->entries[*out].bytes;
    return MOTE_OK;
}

static void release(mt_renderer *renderer, mt_object object) {
    const mt_entry *entry = &renderer->device->entries[object];
    renderer->stats.objects--;
    *memory_count(renderer, entry) -= entry->bytes;
    mt_device_release(renderer->device, object);
}

void mt_retire(mt_renderer *renderer, mt_object *object) {
    const mt_object first = *object;
    *object = 0;
    for (mt_object retired = first, next; retired; retired = next == first ? 0 : next) {
        next = renderer->notes[retired].version;
        renderer->epoch++;
        mt_cache_forget(renderer, retired);
        if (renderer->frame.open) {
            renderer->notes[retired].next_retired = renderer->frame.retired;
            renderer->frame.retired = retired;
        } else {
            release(renderer, retired);
        }
    }
}

void mt_release_retired(mt_renderer *renderer) {
    while (renderer->frame.retired) {
        const mt_object object = renderer->frame.retired;
        renderer->frame.retired = renderer->notes[object].next_retired;
        release(renderer, object);
    }
}

// A renderer that may still be starting.
static mt_renderer *unlost_renderer(mote_renderer gpu) {
    mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    return renderer && renderer->device->lost ? mt_renderer_of(gpu) : renderer;
}

mote_status mote_renderer_poll(mote_renderer gpu) {
    mt_renderer *renderer = unlost_renderer(gpu);
    return renderer ? renderer->device->backend->poll(renderer->device) : mt_failed();
}

mote_status mote_renderer_wait(mote_renderer gpu) {
    mt_renderer *renderer = unlost_renderer(gpu);
    if (!renderer) {
        return mt_failed();
    }
    if (!renderer->device->backend->wait) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED, "A browser cannot wait. Poll instead.");
    }
    if (renderer->unsubmitted_bytes) {
        MOTE_TRY(mt_leave(renderer, mt_enter(renderer), MOTE_OK));
    }
    return renderer->device->backend->wait(renderer->device);
}

mote_status mote_renderer_lose(mote_renderer gpu) {
    mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    if (!renderer) {
        return mt_failed();
    }
    renderer->device->lost = true;
    renderer->epoch++;
    return MOTE_OK;
}

const mote_device_info *mote_renderer_get_info(mote_renderer gpu) {
    const mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    if (renderer && !renderer->device->started) {
        mt_device_check(renderer->device);
        return NULL;
    }
    return renderer ? &renderer->device->info : NULL;
}

const mote_allocator *mote_renderer_allocator(mote_renderer gpu) {
    const mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    return renderer ? &renderer->allocator : NULL;
}

const mote_renderer_stats *mote_renderer_get_stats(mote_renderer gpu) {
    const mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    return renderer ? &renderer->stats : NULL;
}
