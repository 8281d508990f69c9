// Writes a guest's expressions, one operation a statement. See splicer.h.
#include "wgsl/splicer.h"

#include <math.h>
#include <stdarg.h>

#define LINE 16 // bytes

static const mt_declaration *global_of(const mt_splicer *self, uint32_t node) {
    return self->facts[node].number < self->global_count ? mt_node_declaration(self->module, node)
                                                         : NULL;
}

static mt_number_type concrete_scalar(const mote_wgsl_type *type) {
    return mt_concrete(mt_scalar_in(type));
}

void mt_wgsl_write_type(mt_writer *out, const mote_wgsl_type *type, const char *prefix) {
    if (type->kind == MOTE_TYPE_ARRAY) {
        mt_print(out, "array<");
        mt_wgsl_write_type(out, type->element, prefix);
        mt_print(out, ", %u>", type->length);
    } else if (type->kind == MT_TYPE_POINTER) { // see pass_pointer
        mt_print(out, "ptr<function, ");
        mt_wgsl_write_type(out, type->element, prefix);
        mt_print(out, ">");
    } else if (type->kind <= MOTE_TYPE_MATRIX) {
        static const char *const scalars[] = {"f32", "f16", "i32", "u32", "bool"};
        const char *scalar = scalars[concrete_scalar(type)];
        if (type->kind == MOTE_TYPE_MATRIX) {
            mt_print(out, "mat%ux%uf", type->columns, type->rows);
        } else if (type->kind == MOTE_TYPE_VECTOR) {
            mt_print(out, "vec%u<%s>", type->rows, scalar);
        } else {
            mt_print(out, "%s", scalar);
        }
    } else {
        mt_print(out, "%s%s", type->kind == MOTE_TYPE_STRUCT ? prefix : "", type->name);
    }
}

// In hexadecimal, which is exact, and the same in every locale.
static void write_real(mt_writer *out, float number) {
    int exponent = 0;
    const float digits = ldexpf(frexpf(fabsf(number), &exponent), 24);
    mt_print(out, "%s0x%x.0p%df", signbit(number) ? "-" : "", (unsigned)digits, exponent - 24);
}

static void write_constant(mt_splicer *self, const mote_wgsl_type *type, mt_constant value) {
    const mt_number_type scalar = concrete_scalar(type);
    mt_constant_convert(&value, scalar);
    mt_spell(self, "$T(", type);
    for (uint32_t i = 0; i < value.count; i++) {
        if (value.items) {
            write_constant(self, mt_part_type(type, i), value.items[i]);
        } else if (scalar == MT_F32) {
            write_real(self->out, (float)value.lanes[i].real);
        } else if (scalar == MT_BOOL) {
            mt_print(self->out, value.lanes[i].whole ? "true" : "false");
        } else {
            mt_print(self->out, "%lld", (long long)value.lanes[i].whole);
        }
        mt_print(self->out, i + 1 < value.count ? ", " : ")");
    }
}

static void write_name(mt_splicer *self, uint32_t node) {
    if (global_of(self, node)) {
        mt_spell(self, "$n", global_of(self, node));
    } else {
        mt_spell(self, "v$d", self->facts[node].number);
    }
}

static void write_value(mt_splicer *self, uint32_t node) {
    const mt_fact *fact = &self->facts[node];
    if (fact->value) {
        write_constant(self, fact->used_as, *fact->value);
    } else if (fact->type->kind == MT_TYPE_HANDLE) {
        write_name(self, node);
    } else {
        mt_spell(self, "e$d", node);
    }
}

static bool is_variable(const mt_splicer *self, uint32_t node) {
    return self->facts[node].space == MT_SPACE_FUNCTION ||
           self->facts[node].space == MT_SPACE_PRIVATE;
}

// The type of what is indexed, or has a member taken.
static const mote_wgsl_type *whole_of(const mt_splicer *self, uint32_t node) {
    const mote_wgsl_type *type = self->facts[self->nodes[node].child].type;
    return type->kind == MT_TYPE_POINTER ? type->element : type;
}

// One outside the whole is moved to its nearer end.
static void write_index(mt_splicer *self, uint32_t node) {
    const uint32_t index = self->nodes[self->nodes[node].child].next;
    if (self->facts[index].value) {
        mt_spell(self, "u32($v)", index);
    } else {
        mt_spell(self, "emitter_within($d, i32($v))", mt_part_count(whole_of(self, node)), index);
    }
}

// A name, or what is reached from one or from a value.
static void write_place(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    if (at->kind == MT_NODE_NAME) {
        write_name(self, node);
        return;
    }
    mt_spell(self,
             self->facts[at->child].type->kind == MT_TYPE_POINTER ? "(*$v)"
             : is_variable(self, at->child)                       ? "$p"
                                                                  : "$v",
             at->child);
    if (at->kind == MT_NODE_MEMBER) {
        mt_spell(self, ".$o", node);
    } else if (at->kind == MT_NODE_INDEX) {
        mt_spell(self, "[");
        write_index(self, node);
        mt_spell(self, "]");
    }
}

void mt_spell(mt_splicer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at && self->out->status == MOTE_OK; at += 2) {
        const size_t length = strcspn(at, "$");
        mt_print(self->out, "%.*s", (int)length, at);
        at += length;
        if (!*at) {
            break;
        }
        if (at[1] == 'T') {
            mt_wgsl_write_type(self->out, va_arg(arguments, const mote_wgsl_type *),
                               self->how->prefix);
            continue;
        }
        if (at[1] == 'n') {
            const mt_declaration *named = va_arg(arguments, const mt_declaration *);
            const mt_name *name = self->module->tokens[named->name].name;
            const bool is_guest = mt_is_guest(self, named);
            mt_print(self->out, "%s%s%s", is_guest ? self->how->prefix : "",
                     is_guest && name->is_twin && named->kind != MT_STRUCT ? "emitter_" : "",
                     name->text);
            continue;
        }
        const uint32_t node = va_arg(arguments, uint32_t);
        if (at[1] == 'v') {
            write_value(self, node);
        } else if (at[1] == 'p') {
            write_place(self, node);
        } else if (at[1] == 't') {
            mt_spell(self, "$T", self->facts[node].type);
        } else if (at[1] == 'o') {
            const mt_token *token = &self->module->tokens[self->nodes[node].token];
            mt_print(self->out, "%.*s", token->length, self->module->source + token->offset);
        } else {
            mt_print(self->out, "%u", node);
        }
    }
    va_end(arguments);
}

// Whether it is read from the table by itself. A part of a vector or a matrix is not.
static bool is_in_table(const mt_splicer *self, uint32_t node) {
    return self->facts[node].space == MT_SPACE_UNIFORM &&
           (self->nodes[node].kind == MT_NODE_NAME ||
            whole_of(self, node)->kind >= MOTE_TYPE_ARRAY);
}

void mt_splice_indices(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    if (at->kind == MT_NODE_NAME) {
        return;
    }
    if (is_variable(self, at->child) || is_in_table(self, node)) {
        mt_splice_indices(self, at->child);
    } else {
        mt_splice_value(self, at->child);
    }
    if (at->kind == MT_NODE_INDEX) {
        mt_splice_value(self, self->nodes[at->child].next);
    }
}

// Writes the line of the table that a part of a uniform is counted from, and gives its byte.
static uint32_t write_line(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    if (at->kind == MT_NODE_NAME) {
        const int32_t index = global_of(self, node)->index;
        mt_spell(self, self->how->lines[self->module->reflection.bindings[index]->group]);
        return self->how->starts[index];
    }
    const uint32_t offset = write_line(self, at->child);
    if (at->kind == MT_NODE_MEMBER) {
        return offset + whole_of(self, node)->members[self->facts[node].number]->offset;
    }
    mt_spell(self, " + $du * ", whole_of(self, node)->stride / LINE);
    write_index(self, node);
    return offset;
}

static void write_from_table(mt_splicer *self, uint32_t node, const mote_wgsl_type *type,
                             uint32_t offset) {
    if (type->kind < MOTE_TYPE_MATRIX) {
        mt_spell(self, "bitcast<$T>(emitter_table[line$d + $du].", type, node, offset / LINE);
        mt_print(self->out, "%.*s)", (int)type->rows, &"xyzw"[offset % LINE / 4]);
        return;
    }
    mt_spell(self, "$T(", type);
    for (uint32_t i = 0; i < mt_part_count(type); i++) {
        write_from_table(self, node, mt_part_type(type, i),
                         offset + (type->members ? type->members[i]->offset : i * type->stride));
        mt_spell(self, ", ");
    }
    mt_spell(self, ")");
}

static void read_uniform(mt_splicer *self, uint32_t node) {
    mt_splice_indices(self, node);
    mt_spell(self, "let line$d = ", node);
    const uint32_t offset = write_line(self, node);
    mt_spell(self, ";\nlet e$d = ", node);
    write_from_table(self, node, self->facts[node].type, offset);
    mt_spell(self, ";\n");
}

// Whether it points to the whole of a variable in a function.
static bool is_plain_pointer(const mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    for (uint32_t field = self->function->fields; at->kind == MT_NODE_NAME && field;
         field = self->nodes[field].next) {
        if (self->facts[field].number == self->facts[node].number) {
            return true;
        }
    }
    return at->kind == MT_NODE_UNARY && self->nodes[at->child].kind == MT_NODE_NAME &&
           self->facts[at->child].space == MT_SPACE_FUNCTION;
}

// wgpu-native aborts on a function that is given any other pointer, so that gets a copy. WGSL
// forbids a function to reach the same memory another way, so it cannot tell.
static void pass_pointer(mt_splicer *self, uint32_t node, const char *as_copy, const char *plain) {
    const bool is_copied =
        self->facts[node].type->kind == MT_TYPE_POINTER && !is_plain_pointer(self, node);
    mt_spell(self, is_copied ? as_copy : plain, node, node);
}

// What WGSL leaves open, these settle as the CPU does.
static bool write_settled_call(mt_splicer *self, uint32_t node, uint32_t first) {
    const uint32_t second = self->nodes[first].next, third = self->nodes[second].next;
    switch ((int)self->facts[node].number - MT_CALLS_BUILT_IN) {
    case MT_FN_pow:
        mt_spell(self, "pow(abs($v), $v)", first, second);
        return true;
    case MT_FN_atan2:
        mt_spell(self, "select(atan2($v, $v), $t(), abs($v) + abs($v) == $t())", first, second,
                 node, first, second, node);
        return true;
    case MT_FN_textureLoad:
        mt_spell(self,
                 "textureLoad($v, clamp(vec2i($v), vec2i(), "
                 "vec2i(textureDimensions($v, $v)) - 1), $v)",
                 first, second, first, third, third);
        return true;
    default:
        return false;
    }
}

static void write_call(mt_splicer *self, uint32_t node) {
    const uint32_t callee = self->nodes[node].child, first = self->nodes[callee].next;
    const mt_fact *fact = &self->facts[node];
    if (write_settled_call(self, node, first)) {
        return;
    }
    if (fact->number == MT_CALLS_DECLARED) {
        mt_spell(self, "$n(", mt_node_declaration(self->module, callee));
    } else {
        mt_spell(self,
                 fact->number == MT_CALLS_CONSTRUCTOR ? "$t("
                 : fact->number == MT_CALLS_BITCAST   ? "bitcast<$t>("
                                                      : "$o(",
                 node);
    }
    for (uint32_t argument = first; argument; argument = self->nodes[argument].next) {
        pass_pointer(self, argument, "&copy$d", "$v");
        mt_spell(self, self->nodes[argument].next ? ", " : "");
    }
    mt_spell(self, ")");
}

static void write_operation(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    const int operation = self->module->tokens[at->token].kind;
    if (at->kind == MT_NODE_CALL) {
        write_call(self, node);
    } else if (at->kind == MT_NODE_BINARY) {
        mt_spell(self, "$v $o $v", at->child, node, self->nodes[at->child].next);
    } else if (at->kind == MT_NODE_UNARY) {
        mt_spell(self, operation == '&' ? "$o$p" : "$o$v", node, at->child);
    } else {
        write_place(self, node);
    }
}

// wgpu-native would work out both sides.
static void short_circuit(mt_splicer *self, uint32_t node, int operation) {
    const uint32_t left = self->nodes[node].child, right = self->nodes[left].next;
    mt_splice_value(self, left);
    mt_spell(self, "var e$d = $v;\n", node, left);
    mt_spell(self, operation == MT_AND_AND ? "if e$d {\n" : "if !e$d {\n", node);
    mt_splice_value(self, right);
    mt_spell(self, "e$d = $v;\n}\n", node, right);
}

static void write_operands(mt_splicer *self, uint32_t node, uint32_t first) {
    const mt_node *at = &self->nodes[node];
    if (at->kind == MT_NODE_UNARY && self->module->tokens[at->token].kind == '&') {
        mt_splice_indices(self, first);
    } else if (at->kind == MT_NODE_INDEX || at->kind == MT_NODE_MEMBER) {
        mt_splice_indices(self, node);
    } else {
        for (uint32_t operand = first; operand; operand = self->nodes[operand].next) {
            mt_splice_value(self, operand);
        }
    }
}

void mt_splice_value(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    const mt_fact *fact = &self->facts[node];
    const int operation = self->module->tokens[at->token].kind;
    if (fact->value || (fact->type && fact->type->kind == MT_TYPE_HANDLE)) {
        return;
    }
    if (is_in_table(self, node)) {
        read_uniform(self, node);
        return;
    }
    if (at->kind == MT_NODE_BINARY && (operation == MT_AND_AND || operation == MT_OR_OR)) {
        short_circuit(self, node, operation);
        return;
    }
    const uint32_t arguments = at->kind == MT_NODE_CALL ? self->nodes[at->child].next : 0;
    write_operands(self, node, at->kind == MT_NODE_CALL ? arguments : at->child);
    for (uint32_t argument = arguments; argument; argument = self->nodes[argument].next) {
        pass_pointer(self, argument, "var copy$d = *$v;\n", "");
    }
    // A call that stands as a statement has no type.
    const bool converts = fact->type && fact->type->kind < MOTE_TYPE_MATRIX &&
                          concrete_scalar(fact->type) != concrete_scalar(fact->used_as);
    mt_spell(self,
             converts     ? "let e$d = $T("
             : fact->type ? "let e$d = "
                          : "",
             node, fact->used_as);
    write_operation(self, node);
    mt_spell(self, converts ? ");\n" : ";\n");
    for (uint32_t argument = arguments; argument; argument = self->nodes[argument].next) {
        pass_pointer(self, argument, "*$v = copy$d;\n", "");
    }
}
