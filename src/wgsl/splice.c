#include "wgsl/splicer.h"

void mt_wgsl_mark_reached(const mt_wgsl *module, mt_declaration *declaration, uint8_t bits) {
    if (declaration && (declaration->reached & bits) != bits) {
        declaration->reached |= bits;
        for (uint32_t i = declaration->uses; i < declaration->uses_end; i++) {
            mt_wgsl_mark_reached(module, mt_token_declaration(module, module->uses[i]), bits);
        }
    }
}

uint32_t mt_wgsl_first_use(const mt_wgsl *module, uint8_t bits, const mt_declaration *used) {
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        for (uint32_t i = at->uses; used && (at->reached & bits) && i < at->uses_end; i++) {
            if (mt_token_declaration(module, module->uses[i]) == used) {
                return module->uses[i];
            }
        }
    }
    return 0;
}

bool mt_wgsl_starts_a_loop(const mt_wgsl *module, uint32_t token) {
    const int kind = token < module->token_count ? module->tokens[token].kind : MT_END;
    return kind == MT_FOR || kind == MT_WHILE || kind == MT_LOOP;
}

bool mt_has_loop(const mt_wgsl *module, const mt_declaration *declaration) {
    bool has = false;
    for (uint32_t token = declaration->start; token < declaration->end; token++) {
        has = has || mt_wgsl_starts_a_loop(module, token);
    }
    return has;
}

bool mt_wgsl_reaches_a_loop(const mt_wgsl *module, uint8_t bits) {
    bool reaches = false;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        reaches = reaches || ((at->reached & bits) && mt_has_loop(module, at));
    }
    return reaches;
}

mote_status mt_wgsl_check_splicing(mt_wgsl *module) {
    for (uint32_t node = 0; node < module->node_count; node++) {
        const mote_wgsl_type *type = module->facts[node].type;
        const mt_node *at = &module->nodes[node];
        if (at->kind == MT_NODE_UNARY && type && type->kind == MT_TYPE_POINTER &&
            type->length == MT_SPACE_UNIFORM) {
            mt_wgsl_error(module, at->token,
                          "A program cannot point to a uniform. Leave out the '&'.");
        }
    }
    return module->status;
}

bool mt_is_guest(const mt_splicer *self, const mt_declaration *declaration) {
    const mt_wgsl *module = self->module;
    return module->tokens[declaration->start].offset >=
               module->parts[self->how->host_parts].start &&
           strncmp(mt_token_text(module, declaration->name), MT_HOSTS, strlen(MT_HOSTS)) != 0;
}

// A constant that the checker could not work out is a variable here.
static bool is_private(const mt_splicer *self, const mt_declaration *declaration) {
    return declaration->kind == MT_VAR
               ? declaration->index < 0
               : declaration->kind == MT_CONST && !self->facts[declaration->initializer].value;
}

static bool is_kept(const mt_splicer *self, const mt_declaration *declaration) {
    return (declaration->reached & self->how->reached) && mt_is_guest(self, declaration);
}

static void write_struct(mt_splicer *self, const mote_wgsl_type *type) {
    mt_spell(self, "struct $T {\n", type);
    for (uint32_t i = 0; i < type->member_count; i++) {
        mt_print(self->out, "%s: ", type->members[i]->name);
        mt_spell(self, "$T,\n", type->members[i]->type);
    }
    mt_spell(self, "}\n");
}

static void write_declarations(mt_splicer *self) {
    uint32_t binding = self->how->first_binding;
    for (const mt_declaration *at = self->module->declarations; at; at = at->next) {
        if (at->kind == MT_STRUCT && !mt_is_guest(self, at)) {
            mt_spell(self, "alias $T = $n;\n", at->type, at);
        } else if (!is_kept(self, at)) {
            continue;
        } else if (at->kind == MT_STRUCT) {
            write_struct(self, at->type);
        } else if (at->kind == MT_FN) {
            mt_splice_function(self, at);
        } else if (is_private(self, at)) {
            mt_spell(self, "var<private> $n: $T;\n", at, at->type);
        } else if (at->kind == MT_VAR && at->type->kind == MT_TYPE_HANDLE) {
            mt_spell(self, "@group($d) @binding($d) var $n: $T;\n", self->how->group, binding++, at,
                     at->type);
        }
    }
}

static void write_reset(mt_splicer *self) {
    mt_print(self->out, "fn %semitter_reset() {\n", self->how->prefix);
    for (const mt_declaration *at = self->module->ordered; at; at = at->next_ordered) {
        if (!is_kept(self, at) || !is_private(self, at)) {
            continue;
        }
        if (at->initializer) {
            mt_splice_value(self, at->initializer);
            mt_spell(self, "$n = $v;\n", at, at->initializer);
        } else {
            mt_spell(self, "$n = $T();\n", at, at->type);
        }
    }
    mt_spell(self, "}\n");
}

void mt_wgsl_splice(const mt_wgsl *module, const mt_splice *how, mt_writer *out) {
    mt_splicer self = {module, module->nodes, module->facts, how, out};
    for (const mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        self.global_count++;
    }
    write_declarations(&self);
    write_reset(&self);
}
