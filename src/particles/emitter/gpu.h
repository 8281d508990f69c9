// The particles of an emitter on the GPU, laid out as slots.wgsl says.
#ifndef MT_EMITTER_GPU_H
#define MT_EMITTER_GPU_H

#include "emitter.h"

#include <mote/emitter_gpu.h>
#include <mote/owner.h>

#define MT_TILE 1024
#define MT_BODY_SIZE 32
#define MT_TAG_SIZE 8
#define MT_MOST_WAITING 64

typedef struct mt_slots {
    mote_buffer bodies, tags, trails, ledger;
} mt_slots;

typedef struct mt_gpu_store {
    mote_owner owner;
    mt_slots slots;
    mote_shader birth, move;
    uint32_t taken; // the most free slots that this step's births can have taken
    double recent;  // births, fading over a lifetime: a guess at how many are alive
    uint32_t waiting_count;
    mt_births waiting[MT_MOST_WAITING]; // from mote_emitter_emit
} mt_gpu_store;

static inline uint32_t mt_tiles(uint32_t slots) {
    return (slots + MT_TILE - 1) / MT_TILE;
}

// Makes a zeroed storage buffer, which the owner takes.
mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer);

// Likewise for the buffers of an emitter's particles, and for a shader.
mote_status mt_make_slots(mote_renderer gpu, mote_owner owner,
                          const mote_emitter_settings *settings, mt_slots *slots);
mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader);

// The shader that moves the particles, with the emitter's fields joined in.
mote_status mt_make_move_shader(const mt_emitter *self, mote_owner owner, mote_shader *shader);

#endif
