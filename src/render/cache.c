#include "render/renderer.h"

#include <string.h>

// Ties a cached object to one that it was made from, in that one's list of dependents.
struct mt_link {
    mt_cached *cached;
    mt_link *next, *previous;
    mt_object source;
};

// The descriptor follows the links.
struct mt_cached {
    mt_cached *next;
    uint64_t hash, frame;
    mt_object object;
    uint32_t size, link_count;
    mt_link links[];
};

enum {
    FEW_OBJECTS = 16384
};

static uint64_t hash_of(mt_object_kind kind, const uint8_t *bytes, size_t size) {
    uint64_t hash = kind;
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (size - done >= sizeof word) {
            memcpy(&word, bytes + done, sizeof word);
        } else {
            memcpy(&word, bytes + done, sizeof(uint32_t));
        }
        hash = ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15U;
    }
    return hash ^ hash >> 32;
}

static uint32_t list_sources(mt_object_kind kind, const void *desc, mt_object *sources) {
    uint32_t count = 0;
    if (kind == MT_VIEW) {
        sources[count++] = ((const mt_view_desc *)desc)->texture;
    } else if (kind == MT_LAYOUT) {
        sources[count++] = ((const mt_layout_desc *)desc)->module;
    } else if (kind == MT_PIPELINE) {
        sources[count++] = ((const mt_pipeline_desc *)desc)->module;
    } else if (kind == MT_GROUP) {
        const mt_group_desc *group = desc;
        sources[count++] = group->layout;
        for (uint32_t i = 0; i < group->count; i++) {
            sources[count++] = group->entries[i].object;
        }
    }
    return count;
}

static void put_in_bucket(mt_cache *cache, mt_cached *cached) {
    mt_cached **bucket = &cache->buckets[cached->hash & (cache->bucket_count - 1)];
    cached->next = *bucket;
    *bucket = cached;
}

static mote_status make_room(mt_renderer *renderer) {
    mt_cache *cache = &renderer->cache;
    if (cache->count < cache->bucket_count) {
        return MOTE_OK;
    }
    const mt_cache old = *cache;
    const size_t bucket_count = old.bucket_count ? old.bucket_count * 2 : 256;
    mt_cached **buckets = mote_allocate(&renderer->allocator, bucket_count, sizeof(mt_cached *));
    if (!buckets) {
        return MOTE_ERROR_MEMORY;
    }
    cache->buckets = buckets;
    cache->bucket_count = bucket_count;
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (mt_cached *cached = old.buckets[i], *next; cached; cached = next) {
            next = cached->next;
            put_in_bucket(cache, cached);
        }
    }
    mote_release(&renderer->allocator, old.buckets);
    return MOTE_OK;
}

static mote_status add(mt_renderer *renderer, mt_object_kind kind, const char *name,
                       const void *desc, size_t size, uint64_t hash, mt_object *out) {
    mt_object sources[MT_MAX_BINDINGS + 1];
    const uint32_t link_count = list_sources(kind, desc, sources);
    MOTE_TRY(make_room(renderer));
    mt_cached *cached = mote_allocate(&renderer->allocator, 1,
                                      sizeof *cached + link_count * sizeof(mt_link) + size);
    const mote_status status =
        cached ? mt_create(renderer, kind, name, desc, &cached->object) : MOTE_ERROR_MEMORY;
    if (status != MOTE_OK) {
        mote_release(&renderer->allocator, cached);
        return status;
    }
    cached->hash = hash;
    cached->frame = renderer->frame.number;
    cached->size = size;
    cached->link_count = link_count;
    memcpy(cached->links + link_count, desc, size);
    for (uint32_t i = 0; i < link_count; i++) {
        mt_link **head = &renderer->notes[sources[i]].dependents;
        cached->links[i] = (mt_link){.cached = cached, .next = *head, .source = sources[i]};
        if (*head) {
            (*head)->previous = &cached->links[i];
        }
        *head = &cached->links[i];
    }
    put_in_bucket(&renderer->cache, cached);
    renderer->cache.count++;
    renderer->notes[cached->object].cached = cached;
    *out = cached->object;
    return MOTE_OK;
}

mote_status mt_cache_get(mt_renderer *renderer, mt_object_kind kind, const char *name,
                         const void *desc, size_t size, mt_object *out) {
    const mt_cache *cache = &renderer->cache;
    const uint64_t hash = hash_of(kind, desc, size);
    mt_cached *cached = cache->count ? cache->buckets[hash & (cache->bucket_count - 1)] : NULL;
    for (; cached; cached = cached->next) {
        if (cached->hash == hash && cached->size == size &&
            renderer->device->entries[cached->object].kind == kind &&
            memcmp(cached->links + cached->link_count, desc, size) == 0) {
            cached->frame = renderer->frame.number;
            *out = cached->object;
            return MOTE_OK;
        }
    }
    return add(renderer, kind, name, desc, size, hash, out);
}

static void take_out(mt_renderer *renderer, mt_cached *cached) {
    for (mt_link *link = cached->links; link < cached->links + cached->link_count; link++) {
        *(link->previous ? &link->previous->next : &renderer->notes[link->source].dependents) =
            link->next;
        if (link->next) {
            link->next->previous = link->previous;
        }
    }
    mt_cache *cache = &renderer->cache;
    mt_cached **place = &cache->buckets[cached->hash & (cache->bucket_count - 1)];
    while (*place != cached) {
        place = &(*place)->next;
    }
    *place = cached->next;
    cache->count--;
    renderer->notes[cached->object].cached = NULL;
    mote_release(&renderer->allocator, cached);
}

void mt_cache_forget(mt_renderer *renderer, mt_object object) {
    const mt_note *note = &renderer->notes[object];
    while (note->dependents) {
        mt_object dependent = note->dependents->cached->object;
        mt_retire(renderer, &dependent);
    }
    if (note->cached) {
        take_out(renderer, note->cached);
    }
}

void mt_cache_trim(mt_renderer *renderer) {
    mt_cache *cache = &renderer->cache;
    if (cache->count < FEW_OBJECTS || cache->count < cache->trim_at) {
        return;
    }
    for (mt_object object = 1; object < renderer->device->entry_count; object++) {
        const mt_cached *cached = renderer->notes[object].cached;
        if (renderer->device->entries[object].kind == MT_GROUP && cached &&
            cached->frame != renderer->frame.number) {
            mt_retire(renderer, &(mt_object){object});
        }
    }
    cache->trim_at = cache->count * 2;
}

void mt_cache_free(mt_renderer *renderer) {
    for (size_t object = 0; object < renderer->note_capacity; object++) {
        mote_release(&renderer->allocator, renderer->notes[object].cached);
    }
    mote_release(&renderer->allocator, renderer->cache.buckets);
}
