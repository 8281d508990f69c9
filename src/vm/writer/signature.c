// Writes the C types and the head of a function.
#include "writer.h"

#include <ctype.h>

const char *mt_lanes_type(mote_scalar scalar) {
    return scalar == MOTE_SCALAR_F32 ? "floats" : scalar == MOTE_SCALAR_U32 ? "uints" : "ints";
}

typedef struct name {
    char text[MOTE_WGSL_MAX_NAME + 1];
} name;

static name name_of(const mote_wgsl_type *type) {
    name made;
    if (type->kind == MOTE_TYPE_SCALAR) {
        snprintf(made.text, sizeof made.text, "%s", mt_lanes_type(type->scalar));
    } else if (strcmp(type->name, "vec3f") == 0) {
        snprintf(made.text, sizeof made.text, "vectors");
    } else if (type->kind == MOTE_TYPE_VECTOR) {
        snprintf(made.text, sizeof made.text, "%s%u", mt_lanes_type(type->scalar), type->rows);
    } else {
        snprintf(made.text, sizeof made.text, "%s", type->name);
        for (char *at = made.text; *at; at++) {
            *at = isalnum((unsigned char)*at) ? *at : '_';
        }
    }
    return made;
}

static void write_type(const mt_writer *w, const mote_wgsl_type *type) {
    const name own = name_of(type);
    if (type->kind == MOTE_TYPE_SCALAR || strcmp(own.text, "vectors") == 0) {
        return;
    }
    for (uint32_t i = 0; i < (type->members ? type->member_count : 1); i++) {
        write_type(w, mt_part_type(type, i));
    }
    fprintf(w->out, "#ifndef MT_HAS_%s\n#define MT_HAS_%s\ntypedef struct %s {\n", own.text,
            own.text, own.text);
    for (uint32_t i = 0; type->members && i < type->member_count; i++) {
        fprintf(w->out, "    %s %s;\n", name_of(type->members[i]->type).text,
                type->members[i]->name);
    }
    if (type->kind == MOTE_TYPE_VECTOR) {
        fprintf(w->out, "    %s %.*s;\n", name_of(type->element).text, (int)type->rows * 3 - 2,
                "x, y, z, w");
    } else if (type->element) {
        fprintf(w->out, "    %s at[%u];\n", name_of(type->element).text, mt_part_count(type));
    }
    fprintf(w->out, "} %s;\n#endif\n\n", own.text);
}

static void add_columns(mt_writer *w, const mote_wgsl_type *type, const char *path) {
    mt_column own = {.scalar = type->scalar};
    if (type->kind == MOTE_TYPE_SCALAR) {
        snprintf(own.text, sizeof own.text, "%s", path);
        w->columns[w->column_count++] = own;
        return;
    }
    for (uint32_t i = 0; i < mt_part_count(type); i++) {
        if (type->members) {
            snprintf(own.text, sizeof own.text, "%s.%s", path, type->members[i]->name);
        } else if (type->kind == MOTE_TYPE_VECTOR) {
            snprintf(own.text, sizeof own.text, "%s.%c", path, "xyzw"[i]);
        } else {
            snprintf(own.text, sizeof own.text, "%s.at[%u]", path, i);
        }
        add_columns(w, mt_part_type(type, i), own.text);
    }
}

// Members are found by name, and the numbers in each have no gaps between them.
static void add_shared_columns(mt_writer *w, const mote_wgsl_type *type, const char *path) {
    mt_column own = {.scalar = (mote_scalar)mt_scalar_in(type)};
    for (uint32_t i = 0; type->members && i < type->member_count; i++) {
        snprintf(own.text, sizeof own.text, "%s.%s", path, type->members[i]->name);
        add_shared_columns(w, type->members[i]->type, own.text);
    }
    for (uint32_t i = 0; !type->members && i < mt_type_of(type)->numbers; i++) {
        if (own.scalar == MOTE_SCALAR_BOOL && type->kind == MOTE_TYPE_SCALAR) {
            snprintf(own.text, sizeof own.text, "mask_of(%s)", path);
        } else {
            snprintf(own.text, sizeof own.text, "WORD_OF(%s, %u)", path, i);
        }
        w->columns[w->column_count++] = own;
    }
}

const char *mt_shared_type(const mt_writer *w, uint32_t field) {
    const char *const names[] = {mt_node_text(w->module, field),
                                 w->module->facts[field].type->name};
    for (size_t i = 0; i < w->shared_count * 2; i++) {
        const size_t length = strlen(names[i % 2]);
        if (strncmp(w->shared[i / 2], names[i % 2], length) == 0 &&
            w->shared[i / 2][length] == '=') {
            return w->shared[i / 2] + length + 1;
        }
    }
    return NULL;
}

static const mote_wgsl_type *value_type(const mt_writer *w, uint32_t field) {
    const mote_wgsl_type *type = w->module->facts[field].type;
    return type->kind == MT_TYPE_POINTER ? type->element : type;
}

static void write_parameter(mt_writer *w, uint32_t field) {
    const mote_wgsl_type *type = value_type(w, field);
    const char *shared = mt_shared_type(w, field), *own = mt_node_text(w->module, field);
    const bool points = shared ? type->members != NULL : type != w->module->facts[field].type;
    char path[MOTE_WGSL_MAX_NAME + 8];
    snprintf(path, sizeof path, points ? "(*%s_)" : "%s_", own);
    fprintf(w->out, "UNUSED %s%s %s%s_", shared ? "const " : "",
            shared ? shared : name_of(type).text, points ? "*" : "", own);
    (shared ? add_shared_columns : add_columns)(w, type, path);
}

static bool reads_binding(const mt_graph *g, uint32_t binding) {
    for (size_t i = 0; i < g->op_count; i++) {
        const mt_op *op = &g->ops[i];
        if (op->code >= MT_OP_LOAD && op->code <= MT_OP_TEXEL && op->number == binding) {
            return true;
        }
    }
    return false;
}

void mt_write_signature(mt_writer *w, const mt_graph *g, const mt_declaration *function,
                        const char *linkage) {
    const mt_wgsl *module = w->module;
    const mote_wgsl_type *result = module->facts[function->type_node].type;
    for (uint32_t field = function->fields; field; field = module->nodes[field].next) {
        if (!mt_shared_type(w, field)) {
            write_type(w, value_type(w, field));
        }
    }
    if (result) {
        write_type(w, result);
    }
    fprintf(w->out, "UNUSED %s %s %s(", linkage, result ? name_of(result).text : "void",
            mt_token_text(module, function->name));
    const char *comma = "";
    for (uint32_t i = 0; i < module->reflection.binding_count; i++) {
        if (reads_binding(g, i)) {
            fprintf(w->out, "%sUNUSED const mt_vm_binding *%s", comma,
                    module->reflection.bindings[i]->name);
            comma = ", ";
        }
    }
    for (uint32_t field = function->fields; field; field = module->nodes[field].next) {
        fputs(comma, w->out);
        write_parameter(w, field);
        comma = ", ";
    }
    fprintf(w->out, "%s) {\n", *comma ? "" : "void");
    if (result) {
        fprintf(w->out, "    %s result;\n", name_of(result).text);
        add_columns(w, result, "result");
    }
}

void mt_write_constants(const mt_writer *w) {
    for (const mt_declaration *at = w->module->declarations; at; at = at->next) {
        const mt_constant *value = w->module->facts[at->initializer].value;
        if (at->kind != MT_CONST || !value || at->type->kind != MOTE_TYPE_SCALAR) {
            continue;
        }
        const char *own = mt_token_text(w->module, at->name);
        if (mt_is_real(value->type)) {
            fprintf(w->out, "#define %s (%af)\n", own, (float)value->lanes[0].real);
        } else {
            fprintf(w->out, "#define %s (%lld%s)\n", own, (long long)value->lanes[0].whole,
                    value->type == MT_U32 ? "U" : "");
        }
    }
}
