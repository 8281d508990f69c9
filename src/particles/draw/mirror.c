// Copies the particles of emitters on the CPU to the GPU, for drawing.
#include "drawer.h"

#include "particles/commons/gpu.h"
#include "particles/cpu/cpu.h"

// Bytes that are gathered for one upload.
#define STAGING_SIZE (1 << 20)

// Words on their way to one buffer, where they lie in a row.
typedef struct mt_staging {
    mote_buffer buffer;
    uint64_t first; // the word of the buffer that `words` starts at
    size_t count;
    float words[STAGING_SIZE / 4];
} mt_staging;

static uint32_t count_of(const mt_emitter *self) {
    return self->columns->living.count + self->columns->remains.count;
}

static uint32_t form_words(const mt_emitter *self) {
    return mt_form_at(self->recipe, mt_living(self), 0) ? MT_FORM_WORDS : 0;
}

uint32_t mt_mirror_seat(const mt_emitter *self, mt_mirror_cursor *cursor, mt_packed_seat *seat) {
    const mt_columns *living = mt_living(self);
    const uint32_t count = count_of(self);
    const bool contacts = living->words > MT_PLAIN_WORDS;
    *seat =
        (mt_packed_seat){(uint32_t)cursor->pages, mt_pages_for(count), count,
                         (contacts ? MT_HAS_CONTACTS : 0) | (form_words(self) ? MT_HAS_FORMS : 0) |
                             mt_own_flags(self->recipe, living->own - form_words(self)) |
                             living->trail_points << MT_TRAIL_SHIFT,
                         .key = self->key};
    // It has no counters, so the words for them are those of whatever lies before its trails.
    seat->planes[MT_PLANE_TRAILS] = (uint32_t)(cursor->words - MT_COUNTER_WORDS);
    cursor->words += 3ULL * living->trail_points * count;
    seat->planes[MT_PLANE_CONTACTS] = (uint32_t)cursor->words;
    cursor->words += contacts ? 2ULL * count : 0;
    seat->planes[MT_PLANE_OWN] = (uint32_t)cursor->words;
    cursor->words += (uint64_t)living->own * seat->pages * MT_PAGE;
    cursor->pages += seat->pages;
    return count;
}

static mote_status flush(mt_staging *out) {
    const size_t count = out->count;
    out->first += count;
    out->count = 0;
    return mote_buffer_write(out->buffer, 4 * (out->first - count), out->words, 4 * count);
}

// Adds `width` columns from `first` on, particle by particle.
static inline mote_status add_columns(mt_staging *out, const mt_columns *from, size_t first,
                                      size_t width) {
    for (size_t done = 0; done < from->count;) {
        MOTE_TRY(out->count + width > MOTE_COUNT_OF(out->words) ? flush(out) : MOTE_OK);
        const size_t room = (MOTE_COUNT_OF(out->words) - out->count) / width;
        const size_t count = from->count - done < room ? from->count - done : room;
        const float *column = mt_column(from, first) + done;
        const size_t stride = from->stride;
        float *to = out->words + out->count;
        for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 8
            for (size_t word = 0; word < width; word++) {
                memcpy(to + i * width + word, column + word * stride + i, 4);
            }
        }
        out->count += count * width;
        done += count;
    }
    return MOTE_OK;
}

// With NULL `words`, whatever the staging holds will do.
static mote_status add_words(mt_staging *out, const float *words, size_t count) {
    while (count > 0) {
        MOTE_TRY(out->count == MOTE_COUNT_OF(out->words) ? flush(out) : MOTE_OK);
        const size_t room = MOTE_COUNT_OF(out->words) - out->count;
        const size_t some = count < room ? count : room;
        if (words) {
            memcpy(out->words + out->count, words, 4 * some);
            words += some;
        }
        out->count += some;
        count -= some;
    }
    return MOTE_OK;
}

static size_t padding_of(const mt_emitter *self) {
    return (size_t)mt_pages_for(count_of(self)) * MT_PAGE - count_of(self);
}

static mote_status add_bodies(mt_staging *out, const mt_emitter *self) {
    MOTE_TRY(add_columns(out, &self->columns->living, 0, MT_BODY_SIZE / 4));
    MOTE_TRY(add_columns(out, &self->columns->remains, 0, MT_BODY_SIZE / 4));
    return add_words(out, NULL, padding_of(self) * MT_BODY_SIZE / 4);
}

static mote_status add_both(mt_staging *out, const mt_emitter *self, size_t first, size_t width) {
    MOTE_TRY(add_columns(out, &self->columns->living, first, width));
    return add_columns(out, &self->columns->remains, first, width);
}

static mote_status add_tags(mt_staging *out, const mt_emitter *self) {
    MOTE_TRY(add_both(out, self, offsetof(mt_stored, id) / 4, MT_TAG_SIZE / 4));
    return add_words(out, NULL, padding_of(self) * MT_TAG_SIZE / 4);
}

// Those columns page by page, and in each word by word.
static mote_status add_pages(mt_staging *out, const mt_emitter *self, size_t from, size_t to) {
    const mt_columns *living = &self->columns->living, *remains = &self->columns->remains;
    for (size_t first = 0; first < count_of(self); first += MT_PAGE) {
        const size_t end = first + MT_PAGE < count_of(self) ? first + MT_PAGE : count_of(self);
        const size_t split = living->count < first ? first
                             : living->count < end ? living->count
                                                   : end;
        for (size_t word = from; word < to; word++) {
            MOTE_TRY(split > first ? add_words(out, mt_column(living, word) + first, split - first)
                                   : MOTE_OK);
            MOTE_TRY(end > split
                         ? add_words(out, mt_column(remains, word) + (split - living->count),
                                     end - split)
                         : MOTE_OK);
            MOTE_TRY(add_words(out, NULL, first + MT_PAGE - end));
        }
    }
    return MOTE_OK;
}

static mote_status add_extras(mt_staging *out, const mt_emitter *self) {
    const mt_columns *living = &self->columns->living, *remains = &self->columns->remains;
    const size_t trail = 3 * (size_t)living->trail_points;
    MOTE_TRY(add_words(out, (const float *)living->trails, living->count * trail));
    MOTE_TRY(add_words(out, (const float *)remains->trails, remains->count * trail));
    MOTE_TRY(living->words > MT_PLAIN_WORDS ? add_both(out, self, MT_PLAIN_WORDS, 2) : MOTE_OK);
    const size_t end = living->words + living->own, forms = end - form_words(self);
    MOTE_TRY(living->own ? add_pages(out, self, living->words, forms) : MOTE_OK);
    return forms < end ? add_pages(out, self, forms, end) : MOTE_OK;
}

typedef mote_status visitor(mt_staging *out, const mt_emitter *self);

static mote_status upload(mt_staging *out, const mt_subject *subject, mote_buffer buffer,
                          visitor *add) {
    out->buffer = buffer;
    out->first = out->count = 0;
    for (const mt_instance *at = subject->pools->first; at; at = at->later) {
        const mt_emitter *end = NULL;
        for (const mt_emitter *self = mt_drawn_emitters(subject, at, &end); self < end; self++) {
            MOTE_TRY(add(out, self));
        }
    }
    return flush(out);
}

// There is room for as many as the emitters have room for, so that it seldom has to grow.
static mote_status make_room(mt_drawer *drawer, const mt_subject *subject) {
    mt_mirror_cursor used = {0};
    uint64_t room = 0;
    mt_store *store = &drawer->mirror.store;
    store->emitters = 0;
    for (const mt_instance *at = subject->pools->first; at; at = at->later) {
        const mt_emitter *end = NULL;
        for (const mt_emitter *self = mt_drawn_emitters(subject, at, &end); self < end; self++) {
            mt_packed_seat seat;
            mt_mirror_seat(self, &used, &seat);
            room += mt_pages_for(mt_living(self)->room);
            store->emitters++;
        }
    }
    const uint64_t most = mt_binding_limit(drawer->gpu) / MT_BODY_SIZE / MT_PAGE;
    const uint64_t pages = used.pages <= store->pages          ? store->pages
                           : room > used.pages && room <= most ? room
                                                               : used.pages;
    const mote_renderer gpu = drawer->gpu;
    MOTE_TRY(mt_need_buffer(gpu, drawer->owner, "particles", pages * MT_PAGE * MT_BODY_SIZE,
                            &store->bodies));
    const uint64_t slots = mote_buffer_size(store->bodies) / MT_BODY_SIZE;
    MOTE_TRY(
        mt_need_buffer(gpu, drawer->owner, "particle tags", slots * MT_TAG_SIZE, &store->tags));
    store->pages = (uint32_t)(slots / MT_PAGE);
    return mt_need_buffer(gpu, drawer->owner, "particle extras", 4 * used.words + 4,
                          &store->extras);
}

mote_status mt_mirror_update(mt_drawer *drawer, const mt_subject *subject) {
    mt_mirror *mirror = &drawer->mirror;
    // A program that was loaded since the last step is in its group's shader already.
    if (mirror->version == subject->pools->version &&
        (mirror->fields.id || !subject->pools->commons)) {
        return MOTE_OK;
    }
    if (!mirror->staging) {
        mirror->staging = mote_allocate(&drawer->allocator, 1, sizeof(mt_staging));
    }
    MOTE_TRY(mirror->staging ? make_room(drawer, subject) : MOTE_ERROR_MEMORY);
    MOTE_TRY(upload(mirror->staging, subject, mirror->store.bodies, add_bodies));
    MOTE_TRY(upload(mirror->staging, subject, mirror->store.tags, add_tags));
    MOTE_TRY(upload(mirror->staging, subject, mirror->store.extras, add_extras));
    MOTE_TRY(subject->pools->commons
                 ? mt_mirror_fields(subject->pools, drawer->gpu, drawer->owner, &mirror->fields)
                 : MOTE_OK);
    mirror->version = subject->pools->version;
    return MOTE_OK;
}
