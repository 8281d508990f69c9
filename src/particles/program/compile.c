// Checks a program, compiles it for the CPU, and finds out what it must have stored.
#include "program.h"

#include "particles/model/hash.h"

#include "wgsl/splice.h"

#include <stdio.h>

// The bit of `reached` for what `Attributes` is made of.
#define IN_ATTRIBUTES MT_STAGE_BIT(MT_PROGRAM_STAGES)

uint32_t mt_port_uses(const mt_program *program, mt_program_stage stage, uint32_t first,
                      uint32_t count) {
    const mt_vm_code *code = program ? program->codes[stage] : NULL;
    uint32_t uses = 0;
    for (uint32_t i = 0; code && i < count; i++) {
        uses |= mt_vm_column_uses(code)[first + i];
    }
    return uses;
}

static mt_declaration *caller_of(const mt_program *program, mt_program_stage stage) {
    char name[16];
    snprintf(name, sizeof name, "emitter_%s", mt_stage_names[stage]);
    return mt_given_name(program, name);
}

static mt_declaration *users_own(const mt_wgsl *module, const char *name) {
    return mt_wgsl_lookup(module, name, strlen(name))->declaration;
}

static void check_stages(const mt_program *program) {
    static const struct {
        const char *name;
        uint8_t stages;
        const char *advice;
    } rules[] = {
        {"kill", MT_STEP_STAGES, "spawn and update. To hide a particle, set its size to 0"},
        {"raise", MT_STAGE_BIT(MT_UPDATE_STAGE), "update"},
        {"deposit", MT_STAGE_BIT(MT_UPDATE_STAGE), "update"},
        {"neighbours", MT_STAGE_BIT(MT_UPDATE_STAGE), "update"},
        {"neighbours_in", MT_STAGE_BIT(MT_UPDATE_STAGE), "update"},
        {"next_neighbour", MT_STAGE_BIT(MT_UPDATE_STAGE), "update"},
        {"parent", MT_STAGE_BIT(MT_SPAWN), "spawn. Copy what you need into `attributes` there"},
        {"sprite", MT_STAGE_BIT(MT_SHADE), "shade"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(rules); i++) {
        const uint32_t token =
            mt_wgsl_first_use(program->module, (MT_STEP_STAGES | MT_DRAW_STAGES) & ~rules[i].stages,
                              mt_given_name(program, rules[i].name));
        if (token) {
            mt_wgsl_error(program->module, token, "'%s' is only for %s.", rules[i].name,
                          rules[i].advice);
        }
    }
}

static void check_binding(mt_program *program, const mt_declaration *at, uint32_t *samplers) {
    mt_wgsl *module = program->module;
    const mote_wgsl_binding *binding = module->reflection.bindings[at->index];
    if (binding->group != 1) {
        mt_wgsl_error(module, at->name,
                      "'%s' is in group %u. A program's bindings are in @group(1).", binding->name,
                      binding->group);
    } else if (binding->kind == MOTE_BINDING_SAMPLER && !binding->depth) {
        ++*samplers;
    } else if (strcmp(binding->type_name, "texture_2d<f32>") == 0) {
        if (program->texture_count < MOTE_PROGRAM_MAX_TEXTURES) {
            program->textures[program->texture_count] =
                (mt_program_texture){binding->name, (uint32_t)at->index, .stages = at->reached};
        }
        program->texture_count++;
    } else if (binding->kind != MOTE_BINDING_UNIFORM) {
        mt_wgsl_error(module, at->name,
                      "A program cannot bind '%s'. Expected a var<uniform>, a texture_2d<f32> or a "
                      "sampler.",
                      binding->name);
    }
    if (*samplers > MOTE_PROGRAM_MAX_TEXTURES ||
        program->texture_count > MOTE_PROGRAM_MAX_TEXTURES) {
        program->texture_count = 0;
        mt_wgsl_past_limit(module, at->name, "The number of a program's textures, or samplers,",
                           MOTE_PROGRAM_MAX_TEXTURES);
    }
    if (at->index > MOTE_PROGRAM_MAX_BINDINGS) {
        mt_wgsl_past_limit(module, at->name, "The number of a program's bindings",
                           MOTE_PROGRAM_MAX_BINDINGS);
    }
}

static mote_status read_bindings(mt_program *program) {
    mt_wgsl *module = program->module;
    uint32_t samplers = 0, last = 0, drawn[2] = {0};
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (at->kind == MT_VAR && at->index >= 0 &&
            strncmp(mt_token_text(module, at->name), "emitter_", 8) != 0) {
            check_binding(program, at, &samplers);
            last = at->name;
            const mote_wgsl_binding *binding = module->reflection.bindings[at->index];
            drawn[binding->kind == MOTE_BINDING_SAMPLER] +=
                !binding->type && (at->reached & MT_DRAW_STAGES);
        }
    }
    // The field is one more texture.
    if ((program->samples & MT_DRAW_STAGES) && ++drawn[0] > MOTE_PROGRAM_MAX_TEXTURES) {
        mt_wgsl_past_limit(
            module, last,
            "The number of textures that it draws with, with the field of its deposits,",
            MOTE_PROGRAM_MAX_TEXTURES);
    }
    MOTE_TRY(module->status);
    program->drawn_bindings = drawn[0] > drawn[1] ? drawn[0] : drawn[1];
    MOTE_TRY(mt_wgsl_uniforms(module, 1, MT_PROGRAM_PATH_SIZE, &program->uniforms));
    program->uniforms.table.noun = "program";
    if (program->uniforms.size > MOTE_PROGRAM_MAX_UNIFORM_BYTES) {
        mt_wgsl_past_limit(module, last, "The size of a program's uniforms, in bytes,",
                           MOTE_PROGRAM_MAX_UNIFORM_BYTES);
    }
    for (uint32_t i = 0; i < program->texture_count; i++) {
        if (!mt_program_find(program, program->textures[i].name, &program->textures[i].row)) {
            mt_wgsl_past_limit(module, users_own(module, program->textures[i].name)->name,
                               "The length of a texture's name", 63);
        }
    }
    return module->status;
}

static mote_status read_attributes(mt_program *program) {
    mt_wgsl *module = program->module;
    if (!mt_given_name(program, "attributes")) {
        return MOTE_OK;
    }
    mt_declaration *attributes = users_own(module, "Attributes");
    mt_wgsl_mark_reached(module, attributes, IN_ATTRIBUTES);
    mt_wgsl_mark_reached(module, mt_given_name(program, "attributes"),
                         MT_STEP_STAGES | MT_DRAW_STAGES);
    program->attributes =
        mt_wgsl_require_type(module, mt_given_name(program, "attributes")->type_node);
    MOTE_TRY(module->status);
    program->attribute_words = mt_type_of(program->attributes)->numbers;
    if (program->attribute_words > MOTE_PROGRAM_MAX_ATTRIBUTES) {
        mt_wgsl_past_limit(module, attributes->name, "The count of numbers in 'Attributes'",
                           MOTE_PROGRAM_MAX_ATTRIBUTES);
    }
    return module->status;
}

static mote_status compile_stage(mt_program *program, mt_program_stage stage) {
    mt_wgsl *module = program->module;
    const char *ports[4] = {"particle", "emitter_outcome"};
    mt_vm_desc desc = {mt_token_text(module, caller_of(program, stage)->name), ports, 2};
    desc.adder = program->deposits ? "emitter_host_add" : NULL;
    desc.noter = program->search_count ? "emitter_host_note" : NULL;
    desc.varying_note = "The radius must be the same for all particles: make it of constants and "
                        "uniforms. To use less of it for some, test the neighbour's `distance`.";
    if (program->attributes) {
        ports[desc.port_count++] = "attributes";
    }
    if (program->reads_parent && stage == MT_SPAWN) {
        ports[desc.port_count++] = "parent";
    }
    MOTE_TRY(mt_vm_compile(module, &desc, &program->allocator, &program->codes[stage]));
    if (mt_writes(program, stage, MT_PORT_ID, 2)) {
        mt_wgsl_error(module, users_own(module, mt_stage_names[stage])->name,
                      "'%s' changes particle.id or particle.hit, which can only be read.",
                      mt_stage_names[stage]);
    }
    return module->status;
}

static bool steps_write(const mt_program *program, uint32_t first, uint32_t count) {
    return mt_writes(program, MT_SPAWN, first, count) ||
           mt_writes(program, MT_UPDATE_STAGE, first, count);
}

static uint32_t take_words(mt_own_layout *own, bool needed, uint32_t count) {
    own->words += needed ? count : 0;
    return needed ? own->words - count : 0;
}

static void lay_out(mt_program *program) {
    mt_own_layout *own = &program->own;
    own->words = 1;
    own->color = take_words(own, steps_write(program, MT_PORT_COLOR, 4), 4);
    own->rotation = take_words(own, steps_write(program, MT_PORT_ROTATION, 1), 1);
    own->event = take_words(own, steps_write(program, MT_PORT_RAISED, 1), 1);
    own->attributes = take_words(own, program->attributes, program->attribute_words);
    program->sizes = steps_write(program, MT_PORT_SIZE, 1);
    own->words = own->words > 1 ? own->words : program->sizes;
    program->sets_lives = steps_write(program, MT_PORT_AGE, 2);
    program->ends_lives = mt_writes(program, MT_UPDATE_STAGE, MT_PORT_AGE, 2) ||
                          mt_writes(program, MT_UPDATE_STAGE, MT_PORT_KILLED, 1);
    program->roams = program->sets_lives;
    for (mt_program_stage stage = 0; stage < MT_SHADE; stage++) {
        program->roams |= mt_writes(program, stage, MT_PORT_POSITION, 6) ||
                          mt_writes(program, stage, MT_PORT_SIZE, 1);
    }
}

static uint32_t stages_that_use(const mt_program *program, const char *name) {
    const mt_declaration *given = mt_given_name(program, name);
    return given ? given->reached : 0;
}

static mote_status compile(mt_program *program) {
    mt_wgsl *module = program->module;
    MOTE_TRY(mt_wgsl_check_bodies(module));
    for (mt_program_stage stage = 0; stage < MT_PROGRAM_STAGES; stage++) {
        const uint8_t bit = caller_of(program, stage) ? MT_STAGE_BIT(stage) : 0;
        mt_wgsl_mark_reached(module, caller_of(program, stage), bit);
        program->stages |= bit;
        program->loops |= mt_wgsl_reaches_a_loop(module, bit) ? bit : 0;
    }
    program->deposits = stages_that_use(program, "emitter_host_add");
    program->samples = stages_that_use(program, "emitter_host_cell");
    mt_note_neighbour_lines(program);
    check_stages(program);
    mt_check_read_only(program);
    MOTE_TRY(read_bindings(program));
    MOTE_TRY(mt_wgsl_check_splicing(module));
    MOTE_TRY(read_attributes(program));
    for (mt_program_stage stage = 0; stage < MT_SHADE; stage++) {
        MOTE_TRY(mt_has_stage(program, stage) ? compile_stage(program, stage) : MOTE_OK);
    }
    lay_out(program);
    program->hash = mt_hash_bytes(MT_FIRST_HASH, module->source, module->source_size);
    return MOTE_OK;
}

static mt_program *begin(const mote_allocator *allocator) {
    mt_program *program = mote_allocate(allocator, 1, sizeof *program);
    if (program && allocator) {
        program->allocator = *allocator;
    }
    return program;
}

static mote_status finish(mt_program *program, mote_status status, mt_program **out) {
    *out = status == MOTE_OK ? program : NULL;
    if (status != MOTE_OK) {
        mt_program_destroy(program);
    }
    return status;
}

mote_status mt_program_create(mote_parts parts, bool is_child, const mt_program *parent,
                              const mote_allocator *allocator, mt_program **out) {
    mt_program *program = begin(allocator);
    const mote_status status =
        program ? mt_program_parse(program, parts, is_child, parent) : MOTE_ERROR_MEMORY;
    return finish(program, status == MOTE_OK ? compile(program) : status, out);
}

mote_status mt_field_program_create(const mote_field *field, const mote_allocator *allocator,
                                    mt_program **out) {
    mt_program *program = begin(allocator);
    return finish(program, program ? mt_compile_field(program, field) : MOTE_ERROR_MEMORY, out);
}

void mt_program_destroy(mt_program *program) {
    if (!program) {
        return;
    }
    const mote_allocator allocator = program->allocator;
    for (uint32_t i = 0; i < program->texture_count; i++) {
        mote_release(&allocator, program->textures[i].image.pixels);
        mote_destroy(program->textures[i].made.id);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(program->codes); i++) {
        mt_vm_free(program->codes[i]);
    }
    mt_wgsl_free(program->module);
    mote_release(&allocator, program->memory);
    mote_release(&allocator, program);
}
