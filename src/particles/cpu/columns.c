// The memory of an emitter on the CPU.
#include "cpu.h"

#include <string.h>

#define CACHE_LINE 64

static uint32_t words_for(const mt_emitter *self) {
    if (!mt_collides(self)) {
        return MT_PLAIN_WORDS;
    }
    if (mt_reports(self, MOTE_ON_COLLISION)) {
        return MT_REPORTING_WORDS;
    }
    return self->recipe->child_count ? MT_PARENT_WORDS : MT_COLLIDING_WORDS;
}

static uint32_t own_words_for(const mt_emitter *self) {
    return mt_own_words(self) + (self->formed ? MT_FORM_WORDS : 0);
}

static uint64_t whole_lines(uint64_t size) {
    return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

// Gives their size. With a NULL `memory`, that is all that it does.
static uint64_t lay_out(mt_columns *columns, char *memory) {
    const uint64_t room = columns->room;
    // An odd number of cache lines apart, so that the columns do not compete for the same sets.
    const uint64_t column = whole_lines(4 * (room + MT_MOST_LANES)) | CACHE_LINE;
    const uint64_t marks_at = column * (columns->words + columns->own);
    const uint64_t trails_at = marks_at + (room / 32 + 1) * sizeof(mt_marks);
    if (memory) {
        columns->stride = column / 4;
        columns->first = (float *)memory;
        columns->marks = (mt_marks *)(memory + marks_at);
        columns->trails = columns->trail_points ? (mote_vec3 *)(memory + trails_at) : NULL;
    }
    return whole_lines(trails_at + room * columns->trail_points * sizeof(mote_vec3));
}

void mt_columns_copy(const mt_columns *to, size_t to_first, const mt_columns *from,
                     size_t from_first, size_t count) {
    if (count == 0) {
        return;
    }
    for (size_t i = 0; i < to->words && i < from->words; i++) {
        memmove(mt_column(to, i) + to_first, mt_column(from, i) + from_first, 4 * count);
    }
    for (size_t i = 0; i < to->own && i < from->own; i++) {
        memmove(mt_column(to, to->words + i) + to_first,
                mt_column(from, from->words + i) + from_first, 4 * count);
    }
    const size_t points = to->trail_points;
    if (points) {
        memmove(to->trails + to_first * points, from->trails + from_first * points,
                count * points * sizeof(mote_vec3));
    }
}

void mt_columns_publish(const mt_emitter *self) {
    if (!self->recipe->own) {
        return;
    }
    mote_emitter_state *state = &mt_own_of(self)->state;
    const mt_particle_block all = mt_block_at(mt_living(self), 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        state->position[axis] = all.position[axis];
        state->velocity[axis] = all.velocity[axis];
    }
    state->age = all.age;
    state->life = all.life;
    state->id = (const uint32_t *)all.id;
    state->color = (const uint32_t *)all.color;
    state->trails = mt_living(self)->trails;
    state->trail_head = self->trail_head;
    state->time = self->time;
    state->counts.alive = mt_living(self)->count;
}

static void take_over(mt_columns *to, const mt_columns *from) {
    mt_columns_copy(to, 0, from, 0, from->count);
    to->count = from->count;
    if (from->count && from->words == MT_PLAIN_WORDS && to->words > MT_PLAIN_WORDS) {
        const mt_particle_block all = mt_block_at(to, 0, to->count);
        for (size_t i = 0; i < all.count; i++) {
            all.spun[i] = all.life[i] < 0 ? 1 : fmaxf(all.age[i], 0);
        }
    }
}

mote_status mt_columns_resize(mt_emitter *self, uint32_t room) {
    mt_recycler *memory = &mt_pools_of(self)->memory;
    mt_columns shape = {0, room, words_for(self), own_words_for(self),
                        self->recipe->settings.trail_points};
    const uint64_t each = lay_out(&shape, NULL);
    const uint64_t size = sizeof(mt_cpu_store) + CACHE_LINE + each * (shape.trail_points ? 2 : 1);
    mt_cpu_store *old = self->columns, *store = mt_recycler_take(memory, size);
    if (!store) {
        return MOTE_ERROR_MEMORY;
    }
    char *aligned = (char *)(store + 1) + (0 - (uintptr_t)(store + 1)) % CACHE_LINE;
    *store = (mt_cpu_store){size, shape, shape};
    lay_out(&store->living, aligned);
    lay_out(&store->remains, shape.trail_points ? aligned + each : NULL);
    if (old) {
        take_over(&store->living, &old->living);
        take_over(&store->remains, &old->remains);
        store->drains = old->drains;
        mt_recycler_give(memory, old, old->size);
    }
    self->columns = store;
    mt_columns_publish(self);
    return MOTE_OK;
}

mote_status mt_columns_reserve(mt_emitter *self, uint64_t needed) {
    const mt_columns *living = mt_living(self);
    if (needed > living->room) {
        return mt_columns_resize(self, mt_grown_room((double)needed, self->recipe->capacity));
    }
    const bool fits = living->words == words_for(self) && living->own == own_words_for(self);
    return fits ? MOTE_OK : mt_columns_resize(self, living->room);
}

mt_stored mt_stored_at(const mt_columns *columns, size_t index) {
    mt_stored stored = {0};
    for (size_t i = 0; i < columns->words; i++) {
        memcpy((char *)&stored + 4 * i, mt_column(columns, i) + index, 4);
    }
    stored.spun = columns->words > MT_PLAIN_WORDS ? stored.spun : stored.age;
    return stored;
}

void mt_show_columns(const mt_emitter *self, mt_runner *appear, float offset,
                     const mt_columns *columns, size_t first, size_t count, mote_particle *shown) {
    for (size_t done = 0; done < count; done += MT_SHOWN_AT_ONCE) {
        mt_stored stored[MT_SHOWN_AT_ONCE];
        const size_t some = count - done < MT_SHOWN_AT_ONCE ? count - done : MT_SHOWN_AT_ONCE;
        for (size_t i = 0; i < some; i++) {
            stored[i] = mt_stored_at(columns, first + done + i);
        }
        mt_show(self, appear, offset, stored, mt_words_at(self->recipe, columns, first + done),
                some, shown + done);
    }
}

mt_particle_block mt_block_at(const mt_columns *columns, size_t first, size_t count) {
    mt_particle_block block = {.count = count, .marks = columns->marks + first / 32};
    for (size_t i = 0; i < columns->words; i++) {
        block.columns[i] = mt_column(columns, i) + first;
    }
    return block;
}
