// Runs a program's functions on the CPU, in memory that it takes once.
#include "program.h"

#include "wgsl/syntax.h"

#define ALIGNMENT 64
#define COLUMN_SIZE (4 * (size_t)MT_VM_BLOCK)

_Static_assert(MOTE_PROGRAM_MAX_TURNS == MT_VM_MAX_TURNS, "Both processors have one bound.");
_Static_assert(MOTE_PROGRAM_MAX_SEARCHES == MT_VM_NOTES, "Each search notes its radius.");

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t spare_size(const mt_program *program) {
    const size_t parents =
        program->reads_parent ? MT_PARTICLE_PORTS + 1 + MOTE_PROGRAM_MAX_ATTRIBUTES : 0;
    return (MT_PORT_ATTRIBUTES + program->attribute_words + parents) * COLUMN_SIZE;
}

mote_status mt_program_need_memory(mt_program *program, uint32_t job_count) {
    if (!program || program->job_count >= job_count) {
        return MOTE_OK;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(program->codes); i++) {
        const mt_vm_code *code = program->codes[i];
        const size_t shared = code ? aligned(mt_vm_shared_size(code)) : 0;
        const size_t scratch = spare_size(program) + (code ? aligned(mt_vm_scratch_size(code)) : 0);
        program->shared_size = shared > program->shared_size ? shared : program->shared_size;
        program->scratch_size = scratch > program->scratch_size ? scratch : program->scratch_size;
    }
    char *memory =
        mote_allocate(&program->allocator, 1,
                      ALIGNMENT + program->shared_size + job_count * program->scratch_size);
    if (!memory) {
        return MOTE_ERROR_MEMORY;
    }
    mote_release(&program->allocator, program->memory);
    program->memory = memory;
    program->job_count = job_count;
    return MOTE_OK;
}

static char *shared_of(const mt_program *program) {
    return program->memory + (0 - (uintptr_t)program->memory) % ALIGNMENT;
}

static char *scratch_of(const mt_program *program, uint32_t job) {
    return shared_of(program) + program->shared_size + job * program->scratch_size;
}

static void bind_given(mt_runner *runner, const char *name, mt_vm_buffer buffer) {
    const mt_declaration *given = mt_given_name(runner->program, name);
    if (given) {
        runner->bindings[given->index].buffer = buffer;
    }
}

static void prepare(mt_runner *runner, const mt_program *program, mt_program_stage stage,
                    const void *values) {
    const mote_reflection *reflection = mt_wgsl_reflection(program->module);
    runner->program = program;
    runner->stage = stage;
    runner->bindings[0].buffer = (mt_vm_buffer){&runner->inputs, sizeof runner->inputs};
    for (uint32_t i = 1; i < reflection->binding_count; i++) {
        const mote_wgsl_type *type = reflection->bindings[i]->type;
        runner->bindings[i] =
            type ? (mt_vm_binding){.buffer = {(const char *)values + program->uniforms.starts[i],
                                              type->size}}
                 : (mt_vm_binding){.sampler = {0}};
    }
    for (const mt_program_texture *at = program->textures;
         at < program->textures + program->texture_count; at++) {
        runner->bindings[at->binding].texture =
            (mt_vm_texture){at->image.pixels, at->image.width, at->image.height};
    }
    if (mt_uses_commons(program)) {
        bind_given(runner, "emitter_host_cells", runner->cells);
        bind_given(runner, "emitter_host_found", runner->found);
        bind_given(runner, "emitter_host_lists", runner->found);
        runner->bindings[reflection->binding_count].sums = runner->sums;
    }
    if (program->codes[stage]) {
        mt_vm_prepare(program->codes[stage], runner->bindings, shared_of(program));
    }
}

void mt_runner_find_radii(mt_runner *runner, const mt_program *program, const void *values,
                          float radii[MOTE_PROGRAM_MAX_SEARCHES]) {
    runner->cells = runner->found = (mt_vm_buffer){0};
    runner->sums = (mt_vm_sums){0};
    prepare(runner, program, MT_UPDATE_STAGE, values);
    for (uint32_t i = 0; i < program->search_count; i++) {
        radii[i] = mt_vm_noted(program->codes[MT_UPDATE_STAGE], shared_of(program), i);
    }
}

mote_status mt_runner_begin(mt_runner *runner, const mt_program *program, mt_program_stage stage,
                            const void *values, uint32_t lanes) {
    static const uint8_t unused[MT_MOST_PORTS];
    const mt_vm_code *code = program->codes[stage];
    MOTE_TRY(mt_program_check_textures(program, MT_STAGE_BIT(stage), true));
    runner->uses = code ? mt_vm_column_uses(code) : unused;
    runner->lanes = lanes;
    for (uint32_t i = 0; i < program->job_count; i++) {
        runner->cut[i] = 0;
    }
    prepare(runner, program, stage, values);
    return MOTE_OK;
}

float *mt_runner_spare(const mt_runner *runner, uint32_t job, uint32_t port) {
    return (float *)(scratch_of(runner->program, job) + port * COLUMN_SIZE);
}

void mt_runner_run(mt_runner *runner, uint32_t job, void *const *columns, size_t count) {
    const mt_program *program = runner->program;
    const mt_vm_code *code = program->codes[runner->stage];
    const uint32_t cut =
        code ? mt_vm_run(code, shared_of(program), scratch_of(program, job) + spare_size(program),
                         runner->lanes, columns, count)
             : 0;
    if (cut > runner->cut[job]) {
        runner->cut[job] = cut;
    }
}

mote_status mt_runner_end(const mt_runner *runner) {
    uint32_t cut = 0;
    for (uint32_t i = 0; i < runner->program->job_count; i++) {
        cut = runner->cut[i] > cut ? runner->cut[i] : cut;
    }
    return cut ? mt_program_name_loop(runner->program, cut) : MOTE_OK;
}
