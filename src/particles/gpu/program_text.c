// Writes the WGSL that joins programs to the kernels and the drawing shaders.
#include "gpu.h"

#include "particles/commons/gpu.h"
#include "wgsl/splice.h"

#include <stdio.h>

// random/counter and particle.wgsl.
#define HOST_PARTS 2

// Custom fields and images tend to use the groups before it, and the splatter uses the last.
#define TEXTURE_GROUP 2

void mt_program_prefix(const mt_program *program, uint32_t stages, char prefix[MT_PREFIX_SIZE]) {
    snprintf(prefix, MT_PREFIX_SIZE, "emitter_%u_", stages & MT_DRAW_STAGES ? program->member : 0);
}

static void splice(mt_writer *out, const mt_program *program, uint32_t stages, const char *prefix) {
    const uint32_t member = stages & MT_DRAW_STAGES ? program->member : 0;
    mt_wgsl_splice(program->module,
                   &(mt_splice){prefix,
                                (uint8_t)stages,
                                HOST_PARTS,
                                {"emitter_inputs_line", "emitter_values_line"},
                                program->uniforms.starts,
                                TEXTURE_GROUP,
                                member * 2 * MOTE_PROGRAM_MAX_TEXTURES,
                                mt_loop_code(program)},
                   out);
}

// `stage` says which; with MT_SHADE it is all of them.
static void copy_attributes(mt_writer *out, const mt_program *program, const char *prefix,
                            const char *seat, mt_program_stage stage, bool stores) {
    char word[64];
    snprintf(word, sizeof word, "emitter_extras[emitter_own_at(%s, slot, ", seat);
    mt_copier self = {out, prefix, word, ")]", stores, .first_word = program->own.attributes};
    if (stage == MT_UPDATE_STAGE) {
        self.uses = mt_vm_column_uses(program->codes[stage]) + MT_PORT_ATTRIBUTES;
    }
    if (program->attributes) {
        mt_copy_value(&self, program->attributes, &(mt_path){.name = "attributes"});
    }
}

static void write_parent(mt_writer *out, const mt_program *program, const mt_recipe *parent,
                         const char *prefix) {
    static const char *const members[] = {"position", "velocity", "color", "size", "rotation",
                                          "age",      "life",     "id",    "hit"};
    const mt_own_layout own = mt_layout_of(parent);
    mt_copier self = {out, prefix, "emitter_parent_word(parent_slot, ", ")",
                      .first_word = own.event};
    const mt_path variable = {.name = "parent"};
    mt_print(out, "if run.cause < NO_EVENT {\nlet parent = emitter_parent(parent_slot);\n");
    for (size_t i = 0; i < MOTE_COUNT_OF(members); i++) {
        mt_print(out, "%sparent.%s = parent.%s;\n", prefix, members[i], members[i]);
    }
    if (own.event) {
        mt_copy_scalar(&self, MOTE_SCALAR_U32, &(mt_path){&variable, "event"});
    }
    if (program->parent_attributes) {
        self.first_word = own.attributes - self.count;
        mt_copy_value(&self, program->parent_attributes, &(mt_path){&variable, "attributes"});
    }
    mt_print(out, "}\n");
}

void mt_write_step(mt_writer *out, const mt_recipe *recipe, const mt_recipe *parent,
                   mt_program_stage stage) {
    const mt_program *program = recipe->program;
    const mt_own_layout own = program->own;
    const uint32_t bit = MT_STAGE_BIT(stage);
    const bool spawns = stage == MT_SPAWN, loops = program->loops & bit;
    char prefix[MT_PREFIX_SIZE];
    mt_program_prefix(program, bit, prefix);
    splice(out, program, bit, prefix);
    mt_write_commons(out, program->samples & bit, !spawns && program->deposits,
                     !spawns && program->search_count > 0);
    mt_print(out, "fn emitter_call_program(slot: u32, parent_slot: u32) {\n%semitter_reset();\n",
             prefix);
    if (!spawns) {
        copy_attributes(out, program, prefix, "emitter_seat", stage, false);
    } else if (program->reads_parent) {
        write_parent(out, program, parent, prefix);
    }
    if (mt_has_stage(program, stage)) {
        mt_print(out, "%s%semitter_%s();\n%s", loops ? "emitter_spare_loops();\n" : "", prefix,
                 mt_stage_names[stage], loops ? "emitter_report_loop();\n" : "");
    }
    copy_attributes(out, program, prefix, "emitter_seat", stage, true);
    if (own.event) {
        mt_print(out,
                 "if %s {\nemitter_extras[emitter_own_at(emitter_seat, slot, %uu)] = "
                 "emitter_outcome.event;\n}\n",
                 spawns ? "true" : "emitter_outcome.raised", own.event);
    }
    mt_print(out,
             "}\nconst EMITTER_OWN_WORDS = %uu;\n"
             "const EMITTER_STORES_SIZE = %d == 1;\n"
             "const EMITTER_STORES_COLOR = %d == 1;\n"
             "const EMITTER_STORES_ROTATION = %d == 1;\n"
             "const EMITTER_ENDS_LIVES = %d == 1;\n",
             own.words, spawns ? program->sizes : mt_writes(program, stage, MT_PORT_SIZE, 1),
             spawns ? own.color > 0 : mt_writes(program, stage, MT_PORT_COLOR, 4),
             spawns ? own.rotation > 0 : mt_writes(program, stage, MT_PORT_ROTATION, 1),
             program->ends_lives);
}

void mt_write_group(mt_writer *out, mt_program *const members[MT_GROUP_SIZE], uint32_t group,
                    uint32_t stages) {
    char prefixes[MT_GROUP_SIZE][MT_PREFIX_SIZE];
    bool loops = false, samples = false;
    // Which program a pixel runs is the same for its whole triangle.
    mt_print(out, "diagnostic(off, derivative_uniformity);\n");
    for (uint32_t i = 0; i < MT_GROUP_SIZE; i++) {
        if (members[i]) {
            mt_program_prefix(members[i], stages, prefixes[i]);
            splice(out, members[i], stages, prefixes[i]);
            loops = loops || (members[i]->loops & stages);
            samples = samples || (members[i]->samples & stages);
        }
    }
    mt_write_commons(out, samples, false, false);
    mt_print(out, "fn call_appear(member: u32, slot: u32) {\n");
    for (uint32_t i = 0; i < MT_GROUP_SIZE; i++) {
        if (members[i]) {
            mt_print(out, "if member == %uu {\n%semitter_reset();\n", i, prefixes[i]);
            copy_attributes(out, members[i], prefixes[i], "entry.seat", MT_SHADE, false);
            mt_print(out, mt_has_stage(members[i], MT_APPEAR) ? "%semitter_appear();\n}\n" : "}\n",
                     prefixes[i]);
        }
    }
    mt_print(out, "}\nfn call_shade(member: u32, uv: vec2f, sprite: vec4f) -> vec4f {\n");
    for (uint32_t i = 0; i < MT_GROUP_SIZE; i++) {
        if (mt_has_stage(members[i], MT_SHADE) && (stages & MT_STAGE_BIT(MT_SHADE))) {
            mt_print(out, "if member == %uu {\nreturn %semitter_shade(uv, sprite);\n}\n", i,
                     prefixes[i]);
        }
    }
    mt_print(out,
             "return vec4f();\n}\nconst GROUP = %uu;\n"
             "fn spare_loops() { %s }\nfn report_loop() { %s }\n",
             group, loops ? "emitter_spare_loops();" : "", loops ? "emitter_report_loop();" : "");
}
