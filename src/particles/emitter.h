// Handles of emitters. Each names one emitter of single pools: its own, or a particle system's.
#ifndef MT_PARTICLES_EMITTER_H
#define MT_PARTICLES_EMITTER_H

#include "particles/model/pools.h"

// Gives pools their simulator.
typedef mote_status mt_pools_opener(mt_pools *pools, mote_id renderer);

// `renderer` is 0 for the CPU. `allocator`, if not NULL, replaces the descriptor's.
mote_emitter mt_emitter_create(const mote_emitter_desc *desc, mt_pools_opener *open,
                               mote_id renderer, const mote_allocator *allocator);

// A handle for an emitter and its children, which lasts as long as `parent`.
mote_emitter mt_emitter_name(mt_emitter *self, mote_id parent);

// These give NULL, with an error, for a bad handle; and for a child; and for one on the GPU.
mt_emitter *mt_emitter_find(mote_emitter emitter);
mt_emitter *mt_emitter_find_root(mote_emitter emitter);
mt_emitter *mt_emitter_on_cpu(mote_emitter emitter);

// Opens an emitter that is about to be read, if it is on the CPU. NULL, with an error, on failure.
mt_emitter *mt_emitter_observe(mt_emitter *self);

// As mote_emitter_counts_wait and mote_emitter_read_wait. `self` may be NULL, after an error.
mote_status mt_count_particles(mt_emitter *self, mote_emitter_counts *counts);
mote_status mt_read_particles(mt_emitter *self, mote_particle *particles, size_t capacity,
                              size_t *count);

// As mote_emitter_bind and mote_emitter_bind_slice. With NULL, they bind no particles.
mote_status mt_bind_for_reading(const mt_emitter *self, mote_shader shader, uint32_t *slots);
mote_status mt_bind_slice(const mt_emitter *self, uint32_t slice, mote_shader shader,
                          uint32_t *slots);

#endif
