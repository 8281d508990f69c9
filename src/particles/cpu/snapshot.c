// Hashes, saves and restores emitters on the CPU. The saved bytes are a checksum, and then for each
// emitter of the family a record, and the columns and trails of its living and of its remains.
#include "cpu.h"

#include <string.h>

typedef struct record {
    mt_setup setup;
    mt_clock clock;
    mt_pose pose;
    mote_emitter_counts counts;
    double time;
    uint32_t trail_head, remain_count;
} record;

#define FIRST_HASH 0xcbf29ce484222325ULL

// `size` is a multiple of four.
static uint64_t hash_words(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + i, 4);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
        hash ^= hash >> 32;
    }
    return hash;
}

typedef struct array {
    void *items;
    size_t size;
} array;

static size_t array_count(const mt_emitter *self) {
    return self->setup.settings.trail_points ? 2 * (self->words + (size_t)1) : self->words;
}

// The columns of the living, and their trails; and then those of the remains.
static array array_at(const mt_emitter *self, size_t index) {
    const mt_cpu_store *store = self->storage;
    const bool living = index <= self->words;
    const mt_columns *from = living ? &store->living : &store->remains;
    const size_t count = living ? self->state.counts.alive : store->remain_count;
    const size_t column = index % (self->words + 1);
    return column < self->words ? (array){from->columns[column], 4 * count}
                                : (array){from->trails, count * self->setup.settings.trail_points *
                                                            sizeof(mote_vec3)};
}

static uint64_t own_size(const mt_emitter *self, uint64_t particles) {
    return sizeof(record) + particles * mt_particle_size(self);
}

static uint64_t hash_family(uint64_t hash, const mt_emitter *self) {
    hash = hash_words(hash, &self->state.time, sizeof self->state.time);
    hash = hash_words(hash, &self->state.counts, sizeof self->state.counts);
    for (size_t i = 0; i < array_count(self); i++) {
        hash = hash_words(hash, array_at(self, i).items, array_at(self, i).size);
    }
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        hash = hash_family(hash, self->children[i]);
    }
    return hash;
}

uint64_t mote_emitter_hash(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_observe(mt_emitter_on_cpu(mt_emitter_find(emitter)));
    return self ? hash_family(FIRST_HASH, self) : 0;
}

static size_t family_size(const mt_emitter *self) {
    const mt_cpu_store *store = self->storage;
    size_t size = own_size(self, self->state.counts.alive + store->remain_count);
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        size += family_size(self->children[i]);
    }
    return size;
}

size_t mote_emitter_save_size(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_observe(mt_emitter_on_cpu(mt_emitter_find_root(emitter)));
    return self ? 2 * sizeof(uint64_t) + family_size(self) : 0;
}

static char *save_family(const mt_emitter *self, char *to) {
    record saved;
    memset(&saved, 0, sizeof saved);
    saved.setup = self->setup;
    saved.clock = self->clock;
    saved.pose = self->pose;
    saved.remain_count = ((const mt_cpu_store *)self->storage)->remain_count;
    saved.counts = self->state.counts;
    saved.time = self->state.time;
    saved.trail_head = self->state.trail_head;
    memcpy(to, &saved, sizeof saved);
    to += sizeof saved;
    for (size_t i = 0; i < array_count(self); i++) {
        const array from = array_at(self, i);
        memcpy(to, from.items, from.size);
        to += from.size;
    }
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        to = save_family(self->children[i], to);
    }
    return to;
}

mote_status mote_emitter_save(mote_emitter emitter, void *bytes, size_t size) {
    const size_t needed = mote_emitter_save_size(emitter);
    if (needed == 0) {
        return mote_error_status();
    }
    if (!bytes || size < needed) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Saving the %s needs %zu bytes, and was given %zu.",
                         mote_object_label(emitter.id), needed, bytes ? size : 0);
    }
    uint64_t header[2] = {needed - sizeof header};
    char *body = (char *)bytes + sizeof header;
    save_family(mt_emitter_find(emitter), body);
    header[1] = hash_words(FIRST_HASH + sizeof(record), body, header[0]);
    memcpy(bytes, header, sizeof header);
    return MOTE_OK;
}

static bool same_build(const mt_setup *own, const mt_setup *saved) {
    bool same = own->settings.capacity == saved->settings.capacity &&
                own->settings.trail_points == saved->settings.trail_points &&
                own->field_count == saved->field_count &&
                own->collider_count == saved->collider_count &&
                own->child_count == saved->child_count;
    for (uint32_t i = 0; same && i < own->field_count; i++) {
        same = own->fields[i].type == saved->fields[i].type;
    }
    return same;
}

static void restore_own(mt_emitter *self, record *saved, const char *from) {
    // Functions and their data are never taken from the bytes.
    for (uint32_t i = 0; i < self->setup.field_count; i++) {
        saved->setup.fields[i].sample = self->setup.fields[i].sample;
        saved->setup.fields[i].sample_all = self->setup.fields[i].sample_all;
        saved->setup.fields[i].user = self->setup.fields[i].user;
    }
    self->setup = saved->setup;
    self->clock = saved->clock;
    self->pose = saved->pose;
    self->stage = MT_RUNNING;
    self->waiting.count = self->waiting.done = 0;
    ((mt_cpu_store *)self->storage)->remain_count = saved->remain_count;
    self->state.counts = saved->counts;
    self->state.time = saved->time;
    self->state.trail_head = saved->trail_head;
    self->version++;
    for (size_t i = 0; i < array_count(self); i++) {
        const array to = array_at(self, i);
        memcpy(to.items, from, to.size);
        from += to.size;
    }
}

static mote_status refuse_other(const mt_emitter *self) {
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "The saved emitter differs from the %s in its capacity, trail points, "
                     "fields, colliders or children.",
                     mote_object_label(self->id));
}

// Without `apply`, it only checks the bytes and makes room. It moves `from` past the family's.
static mote_status restore_family(mt_emitter *self, const char **from, const char *end,
                                  bool apply) {
    record saved;
    if ((size_t)(end - *from) < sizeof saved) {
        return refuse_other(self);
    }
    memcpy(&saved, *from, sizeof saved);
    const uint64_t most =
        saved.counts.alive > saved.remain_count ? saved.counts.alive : saved.remain_count;
    const uint64_t size = own_size(self, saved.counts.alive + saved.remain_count);
    if (!same_build(&self->setup, &saved.setup) || most > self->capacity ||
        size > (size_t)(end - *from)) {
        return refuse_other(self);
    }
    MOTE_TRY(mt_columns_reserve(self, most));
    if (apply) {
        restore_own(self, &saved, *from + sizeof saved);
    }
    *from += size;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(restore_family(self->children[i], from, end, apply));
    }
    return MOTE_OK;
}

mote_status mote_emitter_restore(mote_emitter emitter, const void *bytes, size_t size) {
    mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find_root(emitter));
    if (!self) {
        return mote_error_status();
    }
    uint64_t header[2] = {0};
    if (!bytes || size < sizeof header) {
        return mote_fail(MOTE_ERROR_FORMAT, "%zu bytes are too few for a saved emitter.",
                         bytes ? size : 0);
    }
    memcpy(header, bytes, sizeof header);
    const char *body = (const char *)bytes + sizeof header;
    if (header[0] > size - sizeof header || header[0] % 4 != 0 ||
        header[1] != hash_words(FIRST_HASH + sizeof(record), body, header[0])) {
        return mote_fail(MOTE_ERROR_FORMAT,
                         "The %zu bytes are cut short, damaged, or not from mote_emitter_save.",
                         size);
    }
    const char *checked = body, *end = body + header[0];
    MOTE_TRY(restore_family(self, &checked, end, false));
    return restore_family(self, &body, end, true);
}
