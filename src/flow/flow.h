// The flow field's state.
#ifndef MT_FLOW_H
#define MT_FLOW_H

#include <mote/flow.h>
#include <mote/owner.h>
#include <mote/splat.h>

enum {
    MT_FLOW_PARTICLE_BYTES = 8,
    MT_FLOW_MAX_CHUNKS = 256
};

// The particles, in as many buffers as the device's limit on one binding asks for.
typedef struct mt_flow_store {
    uint32_t count, chunk_count, chunk_length;
    mote_buffer chunks[MT_FLOW_MAX_CHUNKS];
    mote_buffer ranges; // a FlowChunk for each
} mt_flow_store;

mote_status mt_flow_store_make(mt_flow_store *store, mote_renderer gpu, mote_owner owner,
                               uint32_t count);

// Binds one chunk to the variable `name` and to `chunk`, and gives its number of particles.
mote_status mt_flow_store_bind(const mt_flow_store *store, uint32_t index, mote_shader shader,
                               const char *name, uint32_t *count);

// Consecutive particles of one chunk.
typedef struct mt_flow_piece {
    mote_buffer buffer;
    uint32_t first, count;
} mt_flow_piece;

// As many of `count` particles from `first` as lie in one chunk.
mt_flow_piece mt_flow_store_piece(const mt_flow_store *store, uint32_t first, uint32_t count);

mote_status mt_flow_store_read(const mt_flow_store *store, uint32_t first, uint32_t count,
                               mote_flow_particle *particles);

#endif
