// Programs on the GPU, for the kernels that step particles and for the shaders that draw them.
#ifndef MT_PARTICLES_GPU_PROGRAMS_H
#define MT_PARTICLES_GPU_PROGRAMS_H

#include "particles/model/pools.h"
#include "table.h"
#include "wgsl/writer.h"

// program_text.c

// The rest of a kernel that has joined spawn.wgsl or update.wgsl.
void mt_write_step(mt_writer *out, const mt_recipe *recipe, const mt_recipe *parent,
                   mt_program_stage stage);

// The rest of a shader that has joined draw/programs.wgsl, with those of the members' stages.
void mt_write_group(mt_writer *out, mt_program *const members[MT_GROUP_SIZE], uint32_t group,
                    uint32_t stages);

// What a program's names start with there.
#define MT_PREFIX_SIZE 16
void mt_program_prefix(const mt_program *program, uint32_t stages, char prefix[MT_PREFIX_SIZE]);

// programs.c

// The most lines that mt_add_inputs takes.
#define MT_MOST_PROGRAM_LINES MT_LINES(sizeof(mt_program_inputs) + MOTE_PROGRAM_MAX_UNIFORM_BYTES)

// Those that it takes for a table of one emitter alone. `program` may be NULL.
static inline size_t mt_program_lines(const mt_program *program) {
    return program ? MT_LINES(program->input_size + program->uniforms.size) : 0;
}

// Likewise in a step, which has none for a program that only draws.
static inline size_t mt_lines_to_step(const mt_program *program) {
    return mt_dresses_births(program) || mt_has_stage(program, MT_UPDATE_STAGE)
               ? mt_program_lines(program)
               : 0;
}

// Adds an emitter's mt_program_inputs. Its uniforms follow, unless they may be shared, and are in
// the table already.
void mt_add_inputs(mt_table *table, const mt_emitter *self, float offset, float dt, bool shared);

// Learns of loops that were cut off, without waiting.
typedef struct mt_loop_watch {
    mote_renderer gpu;
    mote_owner owner;
    mote_buffer buffer; // made when a program first has a loop
    mote_readback readback;
    uint32_t rest; // polls until it asks again
    bool used;     // since it last asked
} mt_loop_watch;

// Gives a shader the textures of those stages, and what their loops report to.
mote_status mt_bind_program(mt_loop_watch *watch, mote_shader shader, mt_program *program,
                            uint32_t stages);

// Makes the textures that binding needs, which cannot be done in a render pass.
mote_status mt_need_program_textures(mote_renderer gpu, mt_program *program, uint32_t stages);

// These fail with the place of a loop that was cut off, once.
mote_status mt_poll_loops(mt_loop_watch *watch, const mt_pools *pools);
mote_status mt_wait_for_loops(mt_loop_watch *watch, const mt_pools *pools);

#endif
