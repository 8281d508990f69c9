#include "wgsl/splice.h"

#define LINE 16 // bytes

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

static bool has_loop(const mt_wgsl *module, const mt_declaration *declaration) {
    bool has = false;
    for (uint32_t token = declaration->start; token < declaration->end; token++) {
        has = has || mt_wgsl_starts_a_loop(module, token);
    }
    return has;
}

bool mt_wgsl_reaches_a_loop(const mt_wgsl *module, uint8_t bits) {
    bool reaches = false;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        reaches = reaches || ((at->reached & bits) && has_loop(module, at));
    }
    return reaches;
}

static const mote_wgsl_binding *binding_of(const mt_wgsl *module, const mt_declaration *at) {
    return at && at->kind == MT_VAR && at->index >= 0 ? module->reflection.bindings[at->index]
                                                      : NULL;
}

static bool is_uniform(const mt_wgsl *module, const mt_declaration *at) {
    return binding_of(module, at) && binding_of(module, at)->kind == MOTE_BINDING_UNIFORM;
}

static bool ends_an_operand(int kind) {
    return kind == MT_NAME || kind == MT_NUMBER || kind == ')' || kind == ']' || kind == MT_TRUE ||
           kind == MT_FALSE;
}

static bool has_tight_array(const mote_wgsl_type *type) {
    bool has =
        type->kind == MOTE_TYPE_ARRAY && (type->stride % LINE || has_tight_array(type->element));
    for (uint32_t i = 0; i < type->member_count; i++) {
        has = has || has_tight_array(type->members[i]->type);
    }
    return has;
}

mote_status mt_wgsl_check_splicing(mt_wgsl *module) {
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (is_uniform(module, at) && has_tight_array(binding_of(module, at)->type)) {
            mt_wgsl_error(module, at->name,
                          "In a uniform, an array's elements are a multiple of 16 bytes apart, and "
                          "those in '%s' are not. Use vec4f or vec3f.",
                          mt_token_text(module, at->name));
        }
    }
    for (size_t i = 0; i < module->use_count; i++) {
        uint32_t before = module->uses[i] - 1;
        while (module->tokens[before].kind == '(') {
            before--;
        }
        if (module->tokens[before].kind == '&' &&
            !ends_an_operand(module->tokens[before - 1].kind) &&
            is_uniform(module, mt_token_declaration(module, module->uses[i]))) {
            mt_wgsl_error(module, before,
                          "A program cannot point to the uniform '%s'. Leave out the '&'.",
                          mt_token_text(module, module->uses[i]));
        }
    }
    return module->status;
}

void mt_wgsl_write_type(mt_writer *out, const mote_wgsl_type *type, const char *prefix) {
    if (type->kind == MOTE_TYPE_ARRAY) {
        mt_print(out, "array<");
        mt_wgsl_write_type(out, type->element, prefix);
        mt_print(out, ", %u>", type->length);
    } else {
        mt_print(out, "%s%s", type->kind == MOTE_TYPE_STRUCT ? prefix : "", type->name);
    }
}

typedef struct splicer {
    const mt_wgsl *module;
    const mt_splice *how;
    mt_writer *out;
    mt_writer loaders; // a function for each place that reads a uniform
    const mt_declaration *declaration;
} splicer;

static void write_numbers(mt_writer *out, mote_scalar scalar, uint32_t count, uint32_t offset) {
    const char letter = scalar == MOTE_SCALAR_I32 ? 'i' : scalar == MOTE_SCALAR_U32 ? 'u' : 'f';
    if (count == 1) {
        mt_print(out, "bitcast<%c32>", letter);
    } else {
        mt_print(out, "bitcast<vec%u%c>", count, letter);
    }
    mt_print(out, "(emitter_table[line + %uu].%.*s)", offset / LINE, (int)count,
             &"xyzw"[offset % LINE / 4]);
}

static void write_value(splicer *self, const mote_wgsl_type *type, uint32_t offset) {
    mt_writer *out = &self->loaders;
    if (type->kind < MOTE_TYPE_MATRIX) {
        write_numbers(out, type->scalar, type->rows, offset);
        return;
    }
    const uint32_t count = type->kind == MOTE_TYPE_MATRIX  ? type->columns
                           : type->kind == MOTE_TYPE_ARRAY ? type->length
                                                           : type->member_count;
    mt_wgsl_write_type(out, type, self->how->prefix);
    mt_print(out, "(");
    for (uint32_t i = 0; i < count; i++) {
        if (type->kind == MOTE_TYPE_MATRIX) {
            write_numbers(out, type->scalar, type->rows, offset + i * type->stride);
        } else if (type->kind == MOTE_TYPE_ARRAY) {
            write_value(self, type->element, offset + i * type->stride);
        } else {
            write_value(self, type->members[i]->type, offset + type->members[i]->offset);
        }
        mt_print(out, ", ");
    }
    mt_print(out, ")");
}

static uint32_t closer_of(const mt_wgsl *module, uint32_t opener) {
    uint32_t token = opener;
    for (int depth = 1; depth > 0;) {
        token++;
        depth += (module->tokens[token].kind == '[') - (module->tokens[token].kind == ']');
    }
    return token;
}

static const mote_wgsl_member *member_named(const mote_wgsl_type *type, const char *name) {
    uint32_t i = 0;
    while (i + 1 < type->member_count && strcmp(type->members[i]->name, name) != 0) {
        i++;
    }
    return type->members[i];
}

static void write_tokens(splicer *self, uint32_t token, uint32_t end);

// Follows its members and elements as far as the text does, and gives the last token of that.
static uint32_t write_uniform(splicer *self, uint32_t first, const mt_declaration *variable) {
    const mt_wgsl *module = self->module;
    const mote_wgsl_binding *binding = binding_of(module, variable);
    const mote_wgsl_type *type = binding->type;
    uint32_t last = first, offset = self->how->starts[variable->index];
    mt_print(self->out, "%semitter_load%u(%s", self->how->prefix, first,
             self->how->lines[binding->group]);
    for (;;) {
        const int next = module->tokens[last + 1].kind;
        if (type->kind == MOTE_TYPE_STRUCT && next == '.') {
            last += 2;
            const mote_wgsl_member *member = member_named(type, mt_token_text(module, last));
            offset += member->offset;
            type = member->type;
        } else if (type->kind == MOTE_TYPE_ARRAY && next == '[') {
            const uint32_t closer = closer_of(module, last + 1);
            mt_print(self->out, " + %uu * emitter_within(%u, i32(", type->stride / LINE,
                     type->length);
            write_tokens(self, last + 2, closer);
            mt_print(self->out, "))");
            last = closer;
            type = type->element;
        } else {
            break;
        }
    }
    mt_print(self->out, ")");
    mt_print(&self->loaders, "fn %semitter_load%u(line: u32) -> ", self->how->prefix, first);
    mt_wgsl_write_type(&self->loaders, type, self->how->prefix);
    mt_print(&self->loaders, " { return ");
    write_value(self, type, offset);
    mt_print(&self->loaders, "; }\n");
    return last;
}

// What a token of the declaration in hand names at module scope, if no local hides that.
static const mt_declaration *named_by(const splicer *self, uint32_t token) {
    const mt_wgsl *module = self->module;
    uint32_t low = self->declaration->uses, high = self->declaration->uses_end;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (module->uses[middle] == token) {
            return mt_token_declaration(module, token);
        }
        *(module->uses[middle] < token ? &low : &high) = middle + (module->uses[middle] < token);
    }
    return token == self->declaration->name ? self->declaration : NULL;
}

static bool is_guest(const splicer *self, const mt_declaration *declaration) {
    const mt_wgsl *module = self->module;
    return module->tokens[declaration->start].offset >= module->parts[self->how->host_parts].start;
}

static void write_tokens(splicer *self, uint32_t token, uint32_t end) {
    const mt_wgsl *module = self->module;
    for (uint32_t loop = 0; token < end; token++) {
        const mt_token *at = &module->tokens[token];
        const mt_declaration *named = at->kind == MT_NAME ? named_by(self, token) : NULL;
        if (is_uniform(module, named)) {
            token = write_uniform(self, token, named);
            continue;
        }
        if (mt_wgsl_starts_a_loop(module, token)) {
            loop = token;
            mt_print(self->out, "var emitter_turns%u = 0u; ", loop);
        }
        mt_print(self->out, "%s", named && is_guest(self, named) ? self->how->prefix : "");
        mt_print_bytes(self->out, module->source + at->offset, at->length);
        mt_print(self->out, at->kind == ';' || at->kind == '{' ? "\n" : " ");
        if (loop && at->kind == '{') {
            mt_print(self->out, "if emitter_is_cut(&emitter_turns%u, %uu) { break; }\n", loop,
                     self->how->loop_code + loop);
            loop = 0;
        }
    }
}

static uint32_t find_token(const mt_wgsl *module, const mt_declaration *within, int kind) {
    uint32_t token = within->start;
    while (token < within->end && module->tokens[token].kind != kind) {
        token++;
    }
    return token;
}

// A loop that is cut off may lead to the end of a function that had no way there.
static void write_function(splicer *self, const mt_declaration *function) {
    const mt_wgsl *module = self->module;
    write_tokens(self, find_token(module, function, MT_FN), function->end - 1);
    if (function->type_node && has_loop(module, function)) {
        mt_print(self->out,
                 "return %semitter_zero%u();\n}\nalias %semitter_zero%u = ", self->how->prefix,
                 function->name, self->how->prefix, function->name);
        write_tokens(self, find_token(module, function, MT_ARROW) + 1,
                     find_token(module, function, '{'));
        mt_print(self->out, ";\n");
    } else {
        mt_print(self->out, "}\n");
    }
}

static void write_reset(splicer *self, const mt_declaration *variable) {
    const mt_wgsl *module = self->module;
    const uint32_t equals = find_token(module, variable, '=');
    const bool has_value = equals < variable->end;
    write_tokens(self, variable->name, variable->name + 1);
    mt_print(self->out, "= ");
    write_tokens(self, has_value ? equals + 1 : variable->name + 2, variable->end - 1);
    mt_print(self->out, has_value ? ";\n" : "();\n");
}

static bool is_kept(const splicer *self, const mt_declaration *declaration) {
    return (declaration->reached & self->how->reached) && is_guest(self, declaration) &&
           !is_uniform(self->module, declaration);
}

void mt_wgsl_splice(const mt_wgsl *module, const mt_splice *how, mt_writer *out) {
    splicer self = {module, how, out, {out->allocator}};
    uint32_t binding = how->first_binding;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        self.declaration = at;
        if (!is_kept(&self, at)) {
            continue;
        }
        if (at->kind == MT_FN) {
            write_function(&self, at);
        } else if (binding_of(module, at)) {
            mt_print(out, "@group(%u) @binding(%u) ", how->group, binding++);
            write_tokens(&self, find_token(module, at, MT_VAR), at->end);
        } else {
            write_tokens(&self, at->start, at->end);
        }
    }
    mt_print(out, "fn %semitter_reset() {\n", how->prefix);
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        self.declaration = at;
        if (is_kept(&self, at) && at->kind == MT_VAR && !binding_of(module, at)) {
            write_reset(&self, at);
        }
    }
    mt_print(out, "}\n");
    mt_print_bytes(out, self.loaders.text, self.loaders.size);
    out->status = out->status == MOTE_OK ? self.loaders.status : out->status;
    mote_release(out->allocator, self.loaders.text);
}
