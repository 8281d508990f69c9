// The memory of an emitter on the CPU.
#include "cpu.h"

#include <string.h>

#define CACHE_LINE 64

static mote_status allocate(const mt_emitter *self, uint32_t room, mt_columns *made) {
    // An odd number of cache lines apart, so that the columns do not compete for the same sets.
    const size_t lines = ((size_t)room + MT_COLUMN_PADDING + 15) / (CACHE_LINE / 4) | 1;
    const size_t trail = self->setup.settings.trail_points * sizeof(mote_vec3);
    made->room = room;
    made->memory = mote_allocate(&self->allocator, lines * self->words + 1, CACHE_LINE);
    made->marks = mote_allocate(&self->allocator, room / 32 + 1, sizeof(mt_marks));
    made->trails = trail ? mote_allocate(&self->allocator, room, trail) : NULL;
    if (!made->memory || !made->marks || (trail && !made->trails)) {
        return MOTE_ERROR_MEMORY;
    }
    char *aligned = (char *)made->memory + (0 - (uintptr_t)made->memory) % CACHE_LINE;
    for (size_t i = 0; i < self->words; i++) {
        made->columns[i] = (float *)(aligned + i * lines * CACHE_LINE);
    }
    return MOTE_OK;
}

void mt_columns_release(const mt_emitter *self, const mt_columns *columns) {
    mote_release(&self->allocator, columns->trails);
    mote_release(&self->allocator, columns->marks);
    mote_release(&self->allocator, columns->memory);
}

void mt_columns_copy(const mt_emitter *self, const mt_columns *to, size_t to_first,
                     const mt_columns *from, size_t from_first, size_t count) {
    for (size_t i = 0; count && i < self->words && to->columns[i]; i++) {
        memmove(to->columns[i] + to_first, from->columns[i] + from_first, 4 * count);
    }
    const size_t points = self->setup.settings.trail_points;
    if (to->trails && count) {
        memmove(to->trails + to_first * points, from->trails + from_first * points,
                count * points * sizeof(mote_vec3));
    }
}

static void publish(mt_emitter *self) {
    const mt_particle_block all = mt_block_at(self, mt_living(self), 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        self->state.position[axis] = all.position[axis];
        self->state.velocity[axis] = all.velocity[axis];
    }
    self->state.age = all.age;
    self->state.life = all.life;
    self->state.id = (const uint32_t *)all.id;
    self->state.color = (const uint32_t *)all.color;
    self->state.trails = mt_living(self)->trails;
}

mote_status mt_columns_resize(mt_emitter *self, uint32_t room) {
    mt_cpu_store *store = self->storage;
    mt_cpu_store other = {.remain_count = store->remain_count, .drains = store->drains};
    mote_status status = allocate(self, room, &other.living);
    if (status == MOTE_OK && self->setup.settings.trail_points) {
        status = allocate(self, room, &other.remains);
    }
    if (status == MOTE_OK) {
        mt_columns_copy(self, &other.living, 0, &store->living, 0, self->state.counts.alive);
        mt_columns_copy(self, &other.remains, 0, &store->remains, 0, store->remain_count);
        const mt_cpu_store old = *store;
        *store = other;
        other = old;
        publish(self);
    }
    mt_columns_release(self, &other.living);
    mt_columns_release(self, &other.remains);
    return status;
}

mote_status mt_columns_reserve(mt_emitter *self, uint64_t needed) {
    return needed > mt_living(self)->room
               ? mt_columns_resize(self, mt_grown_room((double)needed, self->capacity))
               : MOTE_OK;
}

mt_stored mt_stored_at(const mt_emitter *self, const mt_columns *columns, size_t index) {
    mt_stored stored = {0};
    for (size_t i = 0; i < self->words; i++) {
        memcpy((char *)&stored + 4 * i, columns->columns[i] + index, 4);
    }
    return stored;
}

mt_particle_block mt_block_at(const mt_emitter *self, const mt_columns *columns, size_t first,
                              size_t count) {
    mt_particle_block block = {.count = count, .marks = columns->marks + first / 32};
    for (size_t i = 0; i < self->words; i++) {
        block.columns[i] = columns->columns[i] + first;
    }
    return block;
}
