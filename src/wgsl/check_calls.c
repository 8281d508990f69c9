// Checks calls: of constructors, of declared functions, and of the built-in ones.
#include "wgsl/checker.h"

#include <stdio.h>

static const struct {
    const char *name, *signature;
} functions[] = {
#define ROW(name, signature) {#name, signature},
    MT_FUNCTIONS(ROW)};

const char *mt_function_name(mt_function function) {
    return functions[function].name;
}

// A call whose arguments have been checked.
typedef struct call {
    uint32_t node, first, count;
    const char *name;
    mt_number_type scalar; // that all its arguments could have
} call;

static bool takes(mt_checker *c, const call *at, uint32_t least, uint32_t most) {
    if (at->count < least || at->count > most) {
        const uint32_t expected = at->count < least ? least : most;
        MT_REFUSE(c, at->node, "'%s' takes %u argument%s, but is given %u.", at->name, expected,
                  expected == 1 ? "" : "s", at->count);
    }
    return mt_checking(c);
}

static void pass(mt_checker *c, const call *at, uint32_t node, const mote_wgsl_type *type) {
    mt_coerce(c, node, type, "This argument of", at->name);
}

static const mote_wgsl_type *call_declared(mt_checker *c, const call *at,
                                           const mt_declaration *function) {
    uint32_t count = 0;
    for (uint32_t field = function->fields; field; field = c->nodes[field].next) {
        count++;
    }
    static const char *const stages[] = {"vertex", "fragment", "compute"};
    for (size_t i = 0; i < MOTE_COUNT_OF(stages); i++) {
        if (mt_wgsl_attribute(c->module, function->attributes, stages[i])) {
            MT_REFUSE(c, at->node, "'%s' is an entry point, so it cannot be called.", at->name);
        }
    }
    takes(c, at, count, count);
    for (uint32_t field = function->fields, node = at->first; field && node;
         field = c->nodes[field].next, node = c->nodes[node].next) {
        pass(c, at, node, c->facts[field].type);
    }
    c->facts[at->node] = (mt_fact){.number = MT_CALLS_DECLARED, .phase = MT_PHASE_RUN};
    return function->type_node ? c->facts[function->type_node].type : NULL;
}

// One argument of the same shape is converted, whatever its kind of number.
static bool is_conversion(mt_checker *c, const call *at, const mote_wgsl_type *type) {
    const mote_wgsl_type *given = c->facts[at->first].type;
    if (at->count != 1 || given->kind != type->kind || given->rows != type->rows ||
        given->columns != type->columns) {
        return false;
    }
    if (mt_converts(given, type)) {
        pass(c, at, at->first, type);
    }
    return true;
}

static void fill_basic(mt_checker *c, const call *at, const mote_wgsl_type *type) {
    const mt_number_type scalar = mt_scalar_in(type);
    const bool by_columns = c->facts[at->first].type->kind == MOTE_TYPE_VECTOR;
    uint32_t count = 0;
    for (uint32_t node = at->first; node; node = c->nodes[node].next) {
        const mote_wgsl_type *given = c->facts[node].type;
        const uint32_t rows = type->kind == MOTE_TYPE_MATRIX ? (by_columns ? type->rows : 1)
                              : mt_has_lanes(given) && type->rows > 1 ? given->rows
                                                                      : 1;
        pass(c, at, node, mt_basic(c, scalar, rows, 1));
        count += rows;
    }
    const uint32_t expected = type->rows * type->columns;
    if (count != expected && (count != 1 || type->columns > 1)) {
        MT_REFUSE(c, at->node, "%s needs %u number%s, but is given %u.", type->name, expected,
                  expected == 1 ? "" : "s", count);
    }
}

static const mote_wgsl_type *construct(mt_checker *c, const call *at, const mote_wgsl_type *type) {
    if (!mt_is_storable(type)) {
        MT_REFUSE(c, at->node, "A value of %s cannot be made.", type->name);
    } else if (at->count > 0 && type->kind >= MOTE_TYPE_ARRAY) {
        const uint32_t count = mt_part_count(type);
        takes(c, at, count, count);
        for (uint32_t i = 0, node = at->first; node && i < count; i++, node = c->nodes[node].next) {
            pass(c, at, node, mt_part_type(type, i));
        }
    } else if (at->count > 0 && !is_conversion(c, at, type)) {
        fill_basic(c, at, type);
    }
    return type;
}

static const mote_wgsl_type *infer_array(mt_checker *c, const call *at) {
    const mote_wgsl_type *array = NULL;
    if (takes(c, at, 1, UINT32_MAX) && mt_is_storable(c->facts[at->first].type)) {
        array =
            mt_wgsl_array_type(c->module, at->node,
                               mt_with_scalar(c, c->facts[at->first].type, at->scalar), at->count);
    }
    if (!array) {
        MT_REFUSE(c, at->node, "An array cannot hold these.");
    }
    return array ? construct(c, at, array) : NULL;
}

static const mote_wgsl_type *check_bitcast(mt_checker *c, const call *at, uint32_t type_node) {
    if (!type_node) {
        MT_REFUSE(c, at->node, "Expected a type in <> after 'bitcast'.");
    }
    if (!takes(c, at, 1, 1)) {
        return NULL;
    }
    const mote_wgsl_type *type = mt_check_type(c, type_node);
    const mt_fact *given = &c->facts[at->first];
    if (mt_scalar_in(given->type) == MT_ABSTRACT_INT && given->value && !given->value->items &&
        given->value->lanes[0].whole > INT32_MAX) {
        pass(c, at, at->first, mt_with_scalar(c, given->type, MT_U32));
    }
    const mote_wgsl_type *from = mt_concretize(c, at->first);
    if (!mt_has_lanes(type) || !mt_has_lanes(from) || type->rows != from->rows ||
        type->scalar == MOTE_SCALAR_BOOL || from->scalar == MOTE_SCALAR_BOOL) {
        MT_REFUSE(c, at->node, "The bits of %s cannot be taken as %s.", from->name, type->name);
    }
    c->facts[at->node].number = MT_CALLS_BITCAST;
    return type;
}

// The result of frexp or modf.
static const mote_wgsl_type *split_type(mt_checker *c, const mote_wgsl_type *type, bool is_frexp) {
    struct {
        mt_type type;
        mote_wgsl_member members[2];
        const mote_wgsl_member *list[2];
        char name[32];
    } *made = mt_wgsl_take(c->module, 1, sizeof *made);
    if (!made) {
        return type;
    }
    snprintf(made->name, sizeof made->name, "__%s_result_%s", is_frexp ? "frexp" : "modf",
             type->name);
    made->members[0] = (mote_wgsl_member){"fract", type};
    made->members[1] = is_frexp ? (mote_wgsl_member){"exp", mt_with_scalar(c, type, MT_I32)}
                                : (mote_wgsl_member){"whole", type};
    made->list[0] = &made->members[0];
    made->list[1] = &made->members[1];
    made->type = (mt_type){{made->name, MOTE_TYPE_STRUCT, .size = 2 * type->align,
                            .align = type->align, .members = made->list, .member_count = 2},
                           .numbers = 2 * type->rows};
    return &made->type.base;
}

// The type that a letter of a signature stands for. Some depend on the type that is `given`.
static const mote_wgsl_type *lettered(mt_checker *c, char letter, const mote_wgsl_type *generic,
                                      const mote_wgsl_type *given) {
    static const char letters[] = "bfiu24dIUo";
    static const uint8_t scalars[] = {MT_BOOL, MT_F32, MT_I32, MT_U32, MT_F32,
                                      MT_F32,  MT_U32, MT_I32, MT_U32, MT_I32};
    static const uint8_t rows[] = {1, 1, 1, 1, 2, 4, 2, 4, 4, 2};
    const mt_number_type scalar = mt_scalar_in(generic);
    const uint32_t own_rows = given->kind == MOTE_TYPE_SCALAR ? 1 : generic->rows;
    switch (letter) {
    case 'T':
        return generic;
    case 'S':
        return mt_basic(c, scalar, 1, 1);
    case 'M':
    case 'B':
        return mt_basic(c, letter == 'B' ? MT_BOOL : scalar, own_rows, 1);
    case 'E':
        return mt_basic(c, MT_I32, generic->rows, 1);
    case 'X':
        return mt_basic(c, scalar, generic->columns, generic->rows);
    case 'F':
    case 'D':
        return split_type(c, generic, letter == 'F');
    case 'l':
    case 'k':
    case 'c':
        return mt_basic(c, mt_scalar_in(given) == MT_U32 ? MT_U32 : MT_I32, 1 + (letter == 'c'), 1);
    case 't':
        return &mt_texture_type;
    case 's':
        return &mt_sampler_type;
    case 'p':
        return given;
    default: {
        const size_t i = (size_t)(strchr(letters, letter) - letters);
        return mt_basic(c, scalars[i], rows[i], 1);
    }
    }
}

// What a class expects, if `type` is not that.
static const char *outside_class(char class, const mote_wgsl_type *type) {
    const mt_number_type scalar = mt_scalar_in(type);
    const bool has_lanes = mt_has_lanes(type), is_vector = type->kind == MOTE_TYPE_VECTOR;
    switch (class) {
    case 'f':
        return has_lanes && mt_is_real(scalar) ? NULL : "f32, or a vector of them";
    case 'i':
        return has_lanes && mt_is_whole(scalar) ? NULL : "an integer, or a vector of them";
    case 'n':
        return has_lanes && scalar != MT_BOOL ? NULL : "a number or a vector";
    case 'b':
        return has_lanes && scalar == MT_BOOL ? NULL : "bool, or a vector of them";
    case 'v':
        return is_vector && mt_is_real(scalar) ? NULL : "a vector of f32";
    case 'w':
        return is_vector && scalar != MT_BOOL ? NULL : "a vector of numbers";
    case 'x':
        return is_vector && mt_is_real(scalar) && type->rows == 3 ? NULL : "vec3f";
    case 'm':
        return type->kind == MOTE_TYPE_MATRIX ? NULL : "a matrix";
    default:
        return has_lanes ? NULL : "a scalar or a vector";
    }
}

// The T of a signature. The first argument gives its shape.
static const mote_wgsl_type *infer_generic(mt_checker *c, const call *at, const char *signature) {
    const mote_wgsl_type *type = c->facts[at->first].type;
    mt_number_type scalar = mt_scalar_in(type);
    const char *letter = signature + 2;
    for (uint32_t node = at->first; node; node = c->nodes[node].next, letter++) {
        if (strchr("TSM", *letter)) {
            scalar = mt_common_scalar(scalar, mt_scalar_in(c->facts[node].type));
        }
    }
    if (scalar == MT_ABSTRACT_INT && strchr("fvx", signature[0])) {
        scalar = MT_ABSTRACT_FLOAT;
    }
    if (c->facts[at->node].phase != MT_PHASE_CONST || signature[0] == 'i' ||
        strchr("FD", signature[1])) {
        scalar = mt_concrete(scalar);
    }
    type = mt_with_scalar(c, type, scalar);
    const char *expected = outside_class(signature[0], type);
    if (expected) {
        MT_REFUSE(c, at->first, "This argument of '%s' is %s; expected %s.", at->name, type->name,
                  expected);
    }
    return type;
}

static void check_special_argument(mt_checker *c, const call *at, uint32_t node, char letter) {
    const mt_fact *given = &c->facts[node];
    if (letter == 'p' &&
        (given->type->kind != MT_TYPE_POINTER || given->type->element->kind != MOTE_TYPE_ARRAY ||
         given->type->element->length != 0)) {
        MT_REFUSE(c, node, "'%s' takes a pointer to an array of no fixed size, as in &items.",
                  at->name);
    } else if (letter == 'k' || letter == 'o') {
        const int low = letter == 'k' ? 0 : -8, high = letter == 'k' ? 3 : 7;
        bool fits = given->value != NULL;
        for (uint32_t i = 0; fits && i < given->value->count; i++) {
            fits = given->value->lanes[i].whole >= low && given->value->lanes[i].whole <= high;
        }
        if (!fits) {
            MT_REFUSE(c, node, "This argument of '%s' must be a constant from %d to %d.", at->name,
                      low, high);
        }
    }
}

// Constant limits must be in order, even for a value that is not constant.
static void check_limits(mt_checker *c, const call *at, uint32_t low_node, int wrong,
                         const char *message) {
    const mt_constant *low = c->facts[low_node].value;
    const mt_constant *high = c->facts[c->nodes[low_node].next].value;
    if (low && high) {
        mt_constant compared = *low, other = *high;
        mt_constant_binary(wrong, &compared, &other);
        mt_constant_call("any", &compared, 1);
        if (mt_constant_number(&compared) == 1) {
            MT_REFUSE(c, at->node, "%s", message);
        }
    }
}

static const mote_wgsl_type *call_built_in(mt_checker *c, const call *at, mt_function function) {
    const char *signature = functions[function].signature, *letter = signature + 2;
    const uint32_t least = (uint32_t)strcspn(letter, "?");
    c->facts[at->node].number = MT_CALLS_BUILT_IN + function;
    if (function >= MT_FN_arrayLength) {
        c->facts[at->node].phase = MT_PHASE_RUN;
    }
    if (!takes(c, at, least, least + (letter[least] == '?'))) {
        return NULL;
    }
    const mote_wgsl_type *generic =
        signature[0] == '-' ? mt_basic(c, MT_F32, 1, 1) : infer_generic(c, at, signature);
    for (uint32_t node = at->first; node && mt_checking(c); node = c->nodes[node].next, letter++) {
        letter += *letter == '?';
        pass(c, at, node, lettered(c, *letter, generic, c->facts[node].type));
        if (mt_checking(c)) {
            check_special_argument(c, at, node, *letter);
        }
    }
    if (!mt_checking(c)) {
        return NULL;
    }
    if (function == MT_FN_determinant && generic->rows != generic->columns) {
        MT_REFUSE(c, at->first, "%s has no determinant; expected a square matrix.", generic->name);
    } else if (function == MT_FN_clamp) {
        check_limits(c, at, c->nodes[at->first].next, '>', MT_CLAMP_REVERSED);
    } else if (function == MT_FN_smoothstep) {
        check_limits(c, at, at->first, MT_EQUAL, MT_EDGES_EQUAL);
    }
    return lettered(c, signature[1], generic, generic);
}

static void refuse_function(mt_checker *c, const call *at) {
    static const char *const shared[] = {"atomic",         "workgroupBarrier", "storageBarrier",
                                         "textureBarrier", "workgroupUniform", "subgroup",
                                         "textureStore"};
    for (size_t i = 0; i < MOTE_COUNT_OF(shared); i++) {
        if (strncmp(at->name, shared[i], strlen(shared[i])) == 0) {
            MT_REFUSE(c, at->node, "A program cannot use '%s': each particle runs by itself.",
                      at->name);
        }
    }
    if (mt_checking(c)) {
        c->module->status = mt_wgsl_check_library_calls(c->module);
    }
    mt_refuse_name(c, at->node, true);
}

static const mote_wgsl_type *call_predeclared(mt_checker *c, const call *at, uint32_t callee) {
    const uint32_t arguments = c->nodes[callee].child;
    const bool is_array = strcmp(at->name, "array") == 0;
    mt_shape shape = {0};
    if (is_array || mt_wgsl_shape(at->name, &shape)) {
        if (arguments || shape.has_scalar) {
            return construct(c, at, mt_check_type(c, callee));
        }
        if (is_array) {
            return infer_array(c, at);
        }
        const mt_number_type scalar = shape.columns == 1     ? at->scalar
                                      : at->scalar == MT_F32 ? MT_F32
                                                             : MT_ABSTRACT_FLOAT;
        return construct(c, at, mt_basic(c, scalar, shape.rows, shape.columns));
    }
    if (strcmp(at->name, "bitcast") == 0) {
        return check_bitcast(c, at, arguments);
    }
    for (mt_function i = 0; i < MT_FUNCTION_COUNT && !arguments; i++) {
        if (at->name[0] == functions[i].name[0] && strcmp(at->name, functions[i].name) == 0) {
            return call_built_in(c, at, i);
        }
    }
    refuse_function(c, at);
    return NULL;
}

const mote_wgsl_type *mt_check_call(mt_checker *c, uint32_t node) {
    const uint32_t callee = c->nodes[node].child;
    const mt_declaration *named = mt_node_declaration(c->module, callee);
    call at = {node, c->nodes[callee].next, 0, mt_node_text(c->module, node), MT_ABSTRACT_INT};
    uint8_t phase = MT_PHASE_CONST;
    for (uint32_t argument = at.first; argument; argument = c->nodes[argument].next) {
        const mt_fact *given = mt_check_expression(c, argument);
        phase = given->phase > phase ? given->phase : phase;
        at.scalar = at.count++ ? mt_common_scalar(at.scalar, mt_scalar_in(given->type))
                               : mt_scalar_in(given->type);
    }
    c->facts[node] = (mt_fact){.number = MT_CALLS_CONSTRUCTOR, .phase = phase};
    if (!mt_checking(c)) {
        return NULL;
    }
    if (!named) {
        return call_predeclared(c, &at, callee);
    }
    if (named->kind == MT_STRUCT || named->kind == MT_ALIAS) {
        return construct(c, &at, mt_check_type(c, callee));
    }
    if (named->kind != MT_FN || c->nodes[callee].child) {
        MT_REFUSE(c, node, "'%s' cannot be called like this.", at.name);
        return NULL;
    }
    return call_declared(c, &at, named);
}
