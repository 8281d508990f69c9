// Views, samplers, layouts, bind groups and pipelines, found by their descriptors. Each lasts until
// an object that it was made from is released.
#ifndef MT_RENDER_CACHE_H
#define MT_RENDER_CACHE_H

#include "gpu/objects.h"

typedef struct mt_renderer mt_renderer;
typedef struct mt_cached mt_cached;
typedef struct mt_link mt_link;

typedef struct mt_cache {
    mt_cached **buckets;
    size_t bucket_count, count, trim_at;
} mt_cache;

// Finds or makes the object. The descriptor's padding must be zero.
mote_status mt_cache_get(mt_renderer *renderer, mt_object_kind kind, const char *name,
                         const void *desc, size_t size, mt_object *out);

// Retires what was made from the object, and takes the object itself out of the cache.
void mt_cache_forget(mt_renderer *renderer, mt_object object);

// Once there are very many bind groups, retires those that this frame did not use.
void mt_cache_trim(mt_renderer *renderer);

void mt_cache_free(mt_renderer *renderer);

#endif
