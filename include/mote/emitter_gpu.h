// Emitters that live on the GPU. The description and the setters are those of mote/emitter.h.
// Births, fields, collisions, deaths, children and trails stay there; a step sends only settings.
#ifndef MOTE_EMITTER_GPU_H
#define MOTE_EMITTER_GPU_H

#include <mote/emitter.h>
#include <mote/frame.h>

// Its particles span as many storage bindings as they need, up to 256, with the same results as in
// one. A custom field with no WGSL is refused by name. Destroying the renderer destroys it too.
MOTE_API mote_emitter mote_emitter_create_gpu(mote_renderer gpu, const mote_emitter_desc *desc);

// These two also take an emitter on the CPU, so that one loop serves both.

// Compiles its pipelines ahead, and its children's.
MOTE_API mote_status mote_emitter_compile(mote_emitter emitter);

// As mote_emitter_step.
MOTE_API mote_status mote_emitter_record_step(mote_emitter emitter, mote_compute_pass pass,
                                              double dt);

// The shader that holds the fields, for setting what a custom one declares. The emitter owns it.
MOTE_API mote_shader mote_emitter_shader(mote_emitter emitter);

// For tests and tools: these wait for the GPU, so not inside a frame, nor in a browser.
// They also take an emitter on the CPU.
MOTE_API mote_status mote_emitter_counts_wait(mote_emitter emitter, mote_emitter_counts *counts);
MOTE_API mote_status mote_emitter_read_wait(mote_emitter emitter, mote_particle *particles,
                                            size_t capacity, size_t *count);

#endif
