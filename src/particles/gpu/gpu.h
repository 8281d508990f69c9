// The particles of an emitter on the GPU, laid out as slots.wgsl says.
#ifndef MT_EMITTER_GPU_H
#define MT_EMITTER_GPU_H

#include "census.h"

#include <mote/emitter_gpu.h>
#include <mote/owner.h>

#define MT_TILE 1024
#define MT_BODY_SIZE 32
#define MT_TAG_SIZE 8

typedef struct mt_slots {
    uint32_t count;
    mote_buffer bodies, tags, trails, ledger;
} mt_slots;

typedef struct mt_ledger_entry {
    uint32_t died, hit, alive, in_use;
} mt_ledger_entry;

typedef struct mt_gpu_store {
    mote_owner owner;
    mt_slots slots;
    uint32_t most_slots;
    mote_shader birth, move;
    uint32_t taken; // the most free slots that this step's births can have taken
    mt_census census;
} mt_gpu_store;

static inline mt_gpu_store *mt_gpu_store_of(const mt_emitter *self) {
    return self->storage;
}

static inline uint32_t mt_tiles(uint32_t slots) {
    return (slots + MT_TILE - 1) / MT_TILE;
}

// How many pieces of MT_TAG_SIZE follow a particle's body.
static inline uint32_t mt_tag_planes(const mt_emitter *self) {
    return (self->words * 4 - MT_BODY_SIZE + MT_TAG_SIZE - 1) / MT_TAG_SIZE;
}

static inline uint64_t mt_ledger_totals_at(const mt_slots *slots) {
    return (2ULL + mt_tiles(slots->count)) * sizeof(mt_ledger_entry);
}

// Makes a zeroed storage buffer, or a shader, which the owner takes.
mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer);
mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader);

// The most slots that the device holds for such an emitter. Fails if its `capacity` is more.
mote_status mt_most_slots(mote_renderer gpu, const mt_emitter *emitter, uint32_t *most);

// Makes empty slots, which the owner takes. A failure leaves nothing.
mote_status mt_make_slots(mote_renderer gpu, mote_owner owner, const mt_emitter *emitter,
                          uint32_t count, mt_slots *slots);
void mt_destroy_slots(const mt_slots *slots);

// Copies all but the counts before each tile, which must then be summed again.
mote_status mt_copy_slots(const mt_emitter *emitter, const mt_slots *to, const mt_slots *from);

// The shader that moves the particles, with the emitter's fields joined in.
mote_status mt_make_move_shader(const mt_emitter *self, mote_owner owner, mote_shader *shader);

#endif
