// Hashes, saves and restores emitters on the CPU. The saved bytes are a checksum, and then for each
// emitter of the family a record, its columns and its trails.
#include "cpu.h"

#include <string.h>

typedef struct record {
    mt_setup setup;
    mt_clock clock;
    mote_emitter_counts counts;
    double time;
    uint32_t trail_head;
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

// The columns, and last the trails.
#define ARRAYS (MT_COLUMNS + 1)

static void *array_at(const mt_emitter *self, size_t index) {
    const mt_columns *store = self->storage;
    return index < MT_COLUMNS ? store->columns[index] : store->trails;
}

static size_t array_size(const mt_emitter *self, size_t index, uint64_t alive) {
    return alive * (index < MT_COLUMNS ? 4 : self->setup.settings.trail_points * sizeof(mote_vec3));
}

static size_t own_size(const mt_emitter *self, uint64_t alive) {
    return sizeof(record) + MT_COLUMNS * array_size(self, 0, alive) +
           array_size(self, MT_COLUMNS, alive);
}

static uint64_t hash_family(uint64_t hash, const mt_emitter *self) {
    hash = hash_words(hash, &self->state.time, sizeof self->state.time);
    hash = hash_words(hash, &self->state.counts, sizeof self->state.counts);
    for (size_t i = 0; i < ARRAYS; i++) {
        hash = hash_words(hash, array_at(self, i), array_size(self, i, self->state.counts.alive));
    }
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        hash = hash_family(hash, self->children[i]);
    }
    return hash;
}

uint64_t mote_emitter_hash(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find(emitter));
    return self ? hash_family(FIRST_HASH, self) : 0;
}

static size_t family_size(const mt_emitter *self) {
    size_t size = own_size(self, self->state.counts.alive);
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        size += family_size(self->children[i]);
    }
    return size;
}

size_t mote_emitter_save_size(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_on_cpu(mt_emitter_find_root(emitter));
    return self ? 2 * sizeof(uint64_t) + family_size(self) : 0;
}

static char *save_family(const mt_emitter *self, char *to) {
    record saved;
    memset(&saved, 0, sizeof saved);
    saved.setup = self->setup;
    saved.clock = self->clock;
    saved.counts = self->state.counts;
    saved.time = self->state.time;
    saved.trail_head = self->state.trail_head;
    memcpy(to, &saved, sizeof saved);
    to += sizeof saved;
    for (size_t i = 0; i < ARRAYS && array_at(self, i); i++) {
        memcpy(to, array_at(self, i), array_size(self, i, saved.counts.alive));
        to += array_size(self, i, saved.counts.alive);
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
    self->state.counts = saved->counts;
    self->state.time = saved->time;
    self->state.trail_head = saved->trail_head;
    self->version++;
    for (size_t i = 0; i < ARRAYS && array_at(self, i); i++) {
        memcpy(array_at(self, i), from, array_size(self, i, saved->counts.alive));
        from += array_size(self, i, saved->counts.alive);
    }
}

// Returns where the family's bytes end, or NULL if they do not fit it.
static const char *restore_family(mt_emitter *self, const char *from, const char *end, bool apply) {
    record saved;
    if ((size_t)(end - from) < sizeof saved) {
        return NULL;
    }
    memcpy(&saved, from, sizeof saved);
    if (!same_build(&self->setup, &saved.setup) ||
        saved.counts.alive > self->setup.settings.capacity ||
        own_size(self, saved.counts.alive) > (size_t)(end - from)) {
        return NULL;
    }
    if (apply) {
        restore_own(self, &saved, from + sizeof saved);
    }
    from += own_size(self, saved.counts.alive);
    for (uint32_t i = 0; from && i < self->setup.child_count; i++) {
        from = restore_family(self->children[i], from, end, apply);
    }
    return from;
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
    if (!restore_family(self, body, body + header[0], false)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The saved emitter differs from the %s in its capacity, trail points, "
                         "fields, colliders or children.",
                         mote_object_label(self->id));
    }
    restore_family(self, body, body + header[0], true);
    return MOTE_OK;
}
