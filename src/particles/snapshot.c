// Hashes, saves and restores emitters on the CPU. The saved bytes are a checksum, and then for each
// emitter of the family a record, and the columns and trails of its living and of its remains.
#include "particles/cpu/cpu.h"

#include "emitter.h"
#include "particles/commons/commons.h"
#include "particles/model/hash.h"

#include <string.h>

// The recipe's fields and colliders follow it, and then their pose.
typedef struct record {
    mote_emitter_settings settings;
    mote_trigger trigger;
    uint32_t field_count, collider_count, child_count;
    mt_emitter emitter;
    mote_vec3 position, velocity;
    double travelled, unplanned;
    mt_lap lap;
    mt_forms first_forms;
    bool had_heights;
    mote_emitter_counts counts;
    uint32_t remain_count, own_words;
    uint64_t program; // its hash
    mt_pointer_path pointer;
} record;

typedef struct array {
    void *items;
    size_t size;
} array;

static size_t array_count(const mt_emitter *self) {
    const mt_columns *living = mt_living(self);
    const size_t columns = living->words + living->own;
    return living->trail_points ? 2 * (columns + 1) : columns;
}

// The columns of the living, and their trails; and then those of the remains.
static array array_at(const mt_emitter *self, size_t index) {
    const size_t columns = mt_living(self)->words + mt_living(self)->own;
    const mt_columns *from = index <= columns ? mt_living(self) : &self->columns->remains;
    const size_t column = index % (columns + 1), count = from->count;
    return column < columns ? (array){mt_column(from, column), 4 * count}
                            : (array){from->trails, count * from->trail_points * sizeof(mote_vec3)};
}

// Empty for all but the emitter that keeps them.
static array deposits_of(const mt_emitter *self) {
    const mt_commons *commons = mt_commons_of(mt_instance_of(self));
    return mt_has_commons(mt_instance_of(self)) && commons->keeper == self
               ? (array){commons->amounts, (size_t)commons->cell_count * MT_CELL_SIZE}
               : (array){(void *)self, 0};
}

#define PART_ARRAYS 6

static array part_at(const mt_emitter *self, size_t index) {
    const mt_own *own = mt_own_of(self);
    const size_t fields = own->recipe.field_count, colliders = own->recipe.collider_count;
    const array parts[PART_ARRAYS] = {{own->recipe.fields, fields * sizeof(mote_field)},
                                      {own->recipe.colliders, colliders * sizeof(mote_collider)},
                                      {own->pose.centers, fields * sizeof(mote_vec3)},
                                      {own->pose.colliders, colliders * sizeof(mote_collider)},
                                      {own->recipe.values, mt_values_size(&own->recipe)},
                                      deposits_of(self)};
    return parts[index];
}

static uint64_t own_size(const mt_emitter *self, uint64_t particles, uint32_t own_words) {
    const mt_columns *living = mt_living(self);
    uint64_t size = sizeof(record);
    for (size_t i = 0; i < PART_ARRAYS; i++) {
        size += part_at(self, i).size;
    }
    return size + particles * 4 * (living->words + own_words + 3 * living->trail_points);
}

uint64_t mote_emitter_hash(mote_emitter emitter) {
    const mt_emitter *first = mt_emitter_observe(mt_emitter_on_cpu(emitter));
    uint64_t hash = first ? MT_FIRST_HASH : 0;
    for (const mt_emitter *self = first; first && self < mt_end_of(first); self++) {
        const mote_emitter_state *state = &mt_own_of(self)->state;
        hash = mt_hash_bytes(hash, &state->time, sizeof state->time);
        hash = mt_hash_bytes(hash, &state->counts, sizeof state->counts);
        hash = mt_hash_bytes(hash, deposits_of(self).items, deposits_of(self).size);
        for (size_t i = 0; i < array_count(self); i++) {
            hash = mt_hash_bytes(hash, array_at(self, i).items, array_at(self, i).size);
        }
    }
    return hash;
}

static mt_emitter *root_on_cpu(mote_emitter emitter) {
    return mt_emitter_find_root(emitter) ? mt_emitter_on_cpu(emitter) : NULL;
}

size_t mote_emitter_save_size(mote_emitter emitter) {
    const mt_emitter *root = mt_emitter_observe(root_on_cpu(emitter));
    size_t size = root ? 2 * sizeof(uint64_t) : 0;
    for (const mt_emitter *self = root; root && self < mt_end_of(root); self++) {
        size += own_size(self, (uint64_t)mt_living(self)->count + self->columns->remains.count,
                         mt_living(self)->own);
    }
    return size;
}

static char *save_own(const mt_emitter *self, char *to) {
    const mt_own *own = mt_own_of(self);
    record saved;
    memset(&saved, 0, sizeof saved);
    saved.settings = own->recipe.settings;
    saved.trigger = own->recipe.trigger;
    saved.field_count = own->recipe.field_count;
    saved.collider_count = own->recipe.collider_count;
    saved.child_count = own->recipe.child_count;
    saved.emitter = *self;
    saved.emitter.recipe = NULL;
    saved.emitter.columns = NULL;
    saved.emitter.sized = self->sized && mt_living(self)->own;
    saved.emitter.formed = mt_form_at(self->recipe, mt_living(self), 0);
    saved.own_words = mt_living(self)->own;
    saved.program = own->recipe.program ? own->recipe.program->hash : 0;
    saved.pointer = mt_pools_of(self)->pointer;
    saved.position = own->position;
    saved.velocity = own->velocity;
    saved.travelled = own->travelled;
    saved.unplanned = own->unplanned;
    saved.lap = own->lap;
    saved.first_forms = own->recipe.first_forms;
    saved.had_heights = own->recipe.had_heights;
    saved.counts = own->state.counts;
    saved.remain_count = self->columns->remains.count;
    memcpy(to, &saved, sizeof saved);
    to += sizeof saved;
    for (size_t i = 0; i < PART_ARRAYS + array_count(self); i++) {
        const array from = i < PART_ARRAYS ? part_at(self, i) : array_at(self, i - PART_ARRAYS);
        memcpy(to, from.items, from.size);
        to += from.size;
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
    const mt_emitter *root = mt_emitter_find(emitter);
    char *to = body;
    for (const mt_emitter *self = root; self < mt_end_of(root); self++) {
        to = save_own(self, to);
    }
    header[1] = mt_hash_bytes(MT_FIRST_HASH + sizeof(record), body, header[0]);
    memcpy(bytes, header, sizeof header);
    return MOTE_OK;
}

static mote_field saved_field(const char *fields, size_t index) {
    mote_field field;
    memcpy(&field, fields + index * sizeof field, sizeof field);
    return field;
}

// Checks a record and what follows it, and makes room. It gives their size.
static mote_status check_own(mt_emitter *self, const char *from, size_t left, size_t *size) {
    const mt_recipe *own = self->recipe;
    record saved = {0};
    memcpy(&saved, from, left < sizeof saved ? 0 : sizeof saved);
    const uint64_t alive = saved.counts.alive;
    const uint64_t most = alive > saved.remain_count ? alive : saved.remain_count;
    const uint64_t needed = own_size(self, alive + saved.remain_count, saved.own_words);
    bool same = own->settings.capacity == saved.settings.capacity &&
                own->settings.trail_points == saved.settings.trail_points &&
                own->settings.deposit_resolution == saved.settings.deposit_resolution &&
                vec3_equals(own->settings.deposit_extent, saved.settings.deposit_extent) &&
                own->field_count == saved.field_count &&
                own->collider_count == saved.collider_count &&
                own->child_count == saved.child_count && most <= own->capacity && needed <= left;
    same = same && (own->program ? own->program->hash : 0) == saved.program &&
           (saved.settings.shape < MOTE_EMIT_IMAGE ||
            (own->source && saved.settings.shape - MOTE_EMIT_IMAGE == own->source->source->kind));
    for (uint32_t i = 0; same && i < own->field_count; i++) {
        same = own->fields[i].type == saved_field(from + sizeof saved, i).type;
    }
    if (!same) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The saved emitter differs from the %s in its capacity, trail points, "
                         "kind of source, fields, colliders, program, deposits or children.",
                         mote_object_label(mt_pools_of(self)->id));
    }
    *size = needed;
    self->sized |= saved.emitter.sized;
    self->formed |= saved.emitter.formed;
    return mt_columns_reserve(self, most);
}

static const char *restore_own(mt_emitter *self, const char *from) {
    mt_own *own = mt_own_of(self);
    record saved;
    memcpy(&saved, from, sizeof saved);
    from += sizeof saved;
    // Sources, functions and their data are never taken from the bytes.
    for (uint32_t i = 0; i < saved.field_count; i++) {
        const mote_field old = own->recipe.fields[i];
        mote_field *field = &own->recipe.fields[i];
        *field = saved_field(from, i);
        field->sample = old.sample;
        field->sample_all = old.sample_all;
        field->user = old.user;
        field->source = old.source;
    }
    from += part_at(self, 0).size;
    saved.emitter.recipe = self->recipe;
    saved.emitter.columns = self->columns;
    saved.emitter.stage = MT_RUNNING;
    mt_pools_of(self)->pointer = saved.pointer;
    *self = saved.emitter;
    saved.settings.source = own->recipe.settings.source;
    own->recipe.settings = saved.settings;
    own->recipe.trigger = saved.trigger;
    own->position = saved.position;
    own->velocity = saved.velocity;
    own->travelled = saved.travelled;
    own->unplanned = saved.unplanned;
    own->lap = saved.lap;
    own->recipe.first_forms = saved.first_forms;
    own->recipe.had_heights = saved.had_heights;
    own->unsettled = true;
    own->waiting.count = own->waiting.done = own->waiting.listed_count = 0;
    own->state.counts = saved.counts;
    self->columns->living.count = (uint32_t)saved.counts.alive;
    self->columns->remains.count = saved.remain_count;
    self->columns->living.own = self->columns->remains.own = saved.own_words;
    for (size_t i = 1; i < PART_ARRAYS + array_count(self); i++) {
        const array to = i < PART_ARRAYS ? part_at(self, i) : array_at(self, i - PART_ARRAYS);
        memcpy(to.items, from, to.size);
        from += to.size;
    }
    if (deposits_of(self).size > 0) {
        mt_commons_of(mt_instance_of(self))->blank = false;
    }
    mt_recipe_update(&own->recipe, MT_CHANGED_ALL);
    mt_columns_publish(self);
    return from;
}

mote_status mote_emitter_restore(mote_emitter emitter, const void *bytes, size_t size) {
    mt_emitter *root = root_on_cpu(emitter);
    if (!root) {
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
        header[1] != mt_hash_bytes(MT_FIRST_HASH + sizeof(record), body, header[0])) {
        return mote_fail(MOTE_ERROR_FORMAT,
                         "The %zu bytes are cut short, damaged, or not from mote_emitter_save.",
                         size);
    }
    size_t checked = 0;
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        size_t own = 0;
        MOTE_TRY(check_own(self, body + checked, header[0] - checked, &own));
        checked += own;
    }
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        body = restore_own(self, body);
    }
    mt_pools_of(root)->version++;
    return MOTE_OK;
}
