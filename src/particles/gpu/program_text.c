// Writes the WGSL that joins programs to the kernels and the drawing shaders.
#include "gpu.h"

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

// The way from a variable to one of its scalars.
typedef struct path {
    const struct path *outer;
    const char *name; // NULL for an index
    uint32_t index;
} path;

// Copies the scalars of some attributes to or from their own words.
typedef struct copier {
    mt_writer *out;
    const char *prefix;
    const char *word; // the start of a call that a word's number and `end` complete
    const char *end;
    bool stores;
    const uint8_t *uses; // NULL for all of them
    uint32_t first_word, count;
} copier;

static void write_path(const copier *self, const path *at) {
    if (at->outer) {
        write_path(self, at->outer);
    }
    if (at->name) {
        mt_print(self->out, "%s%s", at->outer ? "." : self->prefix, at->name);
    } else {
        mt_print(self->out, "[%u]", at->index);
    }
}

static void copy_scalar(copier *self, mote_scalar scalar, const path *at) {
    const uint32_t index = self->count++, word = self->first_word + index;
    if (self->uses && !(self->uses[index] & (self->stores ? MT_VM_WRITES : MT_VM_READS))) {
        return;
    }
    if (self->stores) {
        mt_print(self->out, "%s%uu%s = %s(", self->word, word, self->end,
                 scalar == MOTE_SCALAR_BOOL ? "u32" : "bitcast<u32>");
        write_path(self, at);
        mt_print(self->out, ");\n");
        return;
    }
    static const char *const casts[] = {[MOTE_SCALAR_F32] = "bitcast<f32>",
                                        [MOTE_SCALAR_I32] = "bitcast<i32>",
                                        [MOTE_SCALAR_U32] = "",
                                        [MOTE_SCALAR_BOOL] = "bool"};
    write_path(self, at);
    mt_print(self->out, " = %s(%s%uu%s);\n", casts[scalar], self->word, word, self->end);
}

static void copy_value(copier *self, const mote_wgsl_type *type, const path *at) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        copy_value(self, type->members[i]->type, &(path){at, type->members[i]->name});
    }
    for (uint32_t i = 0; type->kind == MOTE_TYPE_ARRAY && i < type->length; i++) {
        copy_value(self, type->element, &(path){at, .index = i});
    }
    for (uint32_t i = 0; type->kind < MOTE_TYPE_ARRAY && i < type->rows * type->columns; i++) {
        const path column = {at, .index = i / type->rows};
        const path row = {type->kind == MOTE_TYPE_MATRIX ? &column : at, .index = i % type->rows};
        copy_scalar(self, type->scalar, type->kind == MOTE_TYPE_SCALAR ? at : &row);
    }
}

// `stage` says which; with MT_SHADE it is all of them.
static void copy_attributes(mt_writer *out, const mt_program *program, const char *prefix,
                            const char *seat, mt_program_stage stage, bool stores) {
    char word[64];
    snprintf(word, sizeof word, "emitter_extras[emitter_own_at(%s, slot, ", seat);
    copier self = {out, prefix, word, ")]", stores, .first_word = program->own.attributes};
    if (stage == MT_UPDATE_STAGE) {
        self.uses = mt_vm_column_uses(program->codes[stage]) + MT_PORT_ATTRIBUTES;
    }
    if (program->attributes) {
        copy_value(&self, program->attributes, &(path){.name = "attributes"});
    }
}

static void write_parent(mt_writer *out, const mt_program *program, const mt_recipe *parent,
                         const char *prefix) {
    static const char *const members[] = {"position", "velocity", "color", "size", "rotation",
                                          "age",      "life",     "id",    "hit"};
    const mt_own_layout own = mt_layout_of(parent);
    copier self = {out, prefix, "emitter_parent_word(parent_slot, ", ")", .first_word = own.event};
    const path variable = {.name = "parent"};
    mt_print(out, "if run.cause < NO_EVENT {\nlet parent = emitter_parent(parent_slot);\n");
    for (size_t i = 0; i < MOTE_COUNT_OF(members); i++) {
        mt_print(out, "%sparent.%s = parent.%s;\n", prefix, members[i], members[i]);
    }
    if (own.event) {
        copy_scalar(&self, MOTE_SCALAR_U32, &(path){&variable, "event"});
    }
    if (program->parent_attributes) {
        self.first_word = own.attributes - self.count;
        copy_value(&self, program->parent_attributes, &(path){&variable, "attributes"});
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
    bool loops = false;
    // Which program a pixel runs is the same for its whole triangle.
    mt_print(out, "diagnostic(off, derivative_uniformity);\n");
    for (uint32_t i = 0; i < MT_GROUP_SIZE; i++) {
        if (members[i]) {
            mt_program_prefix(members[i], stages, prefixes[i]);
            splice(out, members[i], stages, prefixes[i]);
            loops = loops || (members[i]->loops & stages);
        }
    }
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
