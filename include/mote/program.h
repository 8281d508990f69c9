// Particle programs: an emitter's own behaviour, in WGSL, for the GPU or the CPU. Give one as the
// `wgsl` of a mote_emitter_desc. See docs/programs.md.
#ifndef MOTE_PROGRAM_H
#define MOTE_PROGRAM_H

#include <mote/emitter.h>
#include <mote/files.h>
#include <mote/shader.h>

#define MOTE_PROGRAM_MAX_ATTRIBUTES 64 // numbers in `Attributes`
#define MOTE_PROGRAM_MAX_BINDINGS 128
#define MOTE_PROGRAM_MAX_UNIFORM_BYTES 16384 // in all
#define MOTE_PROGRAM_MAX_TEXTURES 4          // and as many samplers

// The turns that all the loops of one call may take, for one particle. Past that they are cut off.
// The step is still carried out, and it fails with MOTE_ERROR_LIMIT and the loop's place; on the
// GPU, a later step does.
#define MOTE_PROGRAM_MAX_TURNS 16384

#define MOTE_PROGRAM_MAX_SEARCHES 4 // emitters whose particles one program loops over

// The particles that a search looks at. If its cells hold more, it takes an even sample.
#define MOTE_PROGRAM_MAX_CANDIDATES 1024

#define MOTE_PROGRAM_MAX_DEPOSIT_CELLS (1 << 22) // of one instance's field

// What one of a program's bindings is set to.
typedef struct mote_program_param {
    const char *name;        // "pull", "lights[2].color"
    mote_value value;        // for a uniform
    const mote_image *image; // for a texture; copied
    mote_texture texture;    // or one that it borrows, and that only the GPU can read
} mote_program_param;
#define MOTE_PROGRAM_PARAM(...) MOTE_ARRAY(mote_program_param, {__VA_ARGS__})

// mote_emitter_set also reaches its uniforms.
MOTE_API mote_status mote_emitter_set_param(mote_emitter emitter, const mote_program_param *param);

// Join this part to a shader of your own to read the particles of an emitter on the GPU, with or
// without a program. It takes bindings 8 to 11 of group 3, and declares:
//
//     fn particles_slots() -> u32
//     fn particles_at(slot: u32) -> StoredParticle          // see docs/programs.md
//     fn particles_attribute(slot: u32, index: u32) -> f32  // the numbers of its `Attributes`
MOTE_API mote_part mote_particles_part(void);

// Gives such a shader the emitter's particles, and tells how many slots they lie among. They move
// as it grows, so call it after each frame's steps. `slots` may be NULL. It fails with
// MOTE_ERROR_LIMIT if the emitter spans more than one storage binding.
MOTE_API mote_status mote_emitter_bind(mote_emitter emitter, mote_shader shader, uint32_t *slots);

// The same for an emitter of any size, one binding at a time. Bind slices 0, 1 and so on, and
// dispatch or draw for each, until one has no slots. Each numbers its slots from 0.
MOTE_API mote_status mote_emitter_bind_slice(mote_emitter emitter, uint32_t slice,
                                             mote_shader shader, uint32_t *slots);

#endif
