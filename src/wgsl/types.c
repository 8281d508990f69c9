// Types, and their layout by the rules of the WGSL specification's "Memory Layout".
#include "wgsl/syntax.h"

#include <mote/text.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_FIELDS = 65536, // in a struct, with those of the structs in it
    NAME_SIZE = MOTE_WGSL_MAX_NAME + 32 * MOTE_WGSL_MAX_NESTING
};

static const char *const scalar_names[] = {"f32", "f16", "i32", "u32", "bool"};
static const char scalar_suffixes[] = "fhiu";

static uint64_t round_up(uint64_t size, uint32_t align) {
    return (size + align - 1) / align * align;
}

static bool is_dimension(char c) {
    return c >= '2' && c <= '4';
}

bool mt_wgsl_shape(const char *name, mt_shape *shape) {
    for (size_t i = 0; i < MOTE_COUNT_OF(scalar_names); i++) {
        if (strcmp(name, scalar_names[i]) == 0) {
            *shape = (mt_shape){1, 1, true, (mote_scalar)i};
            return true;
        }
    }
    if (strncmp(name, "vec", 3) == 0 && is_dimension(name[3])) {
        *shape = (mt_shape){.rows = name[3] - '0', .columns = 1};
        name += 4;
    } else if (strncmp(name, "mat", 3) == 0 && is_dimension(name[3]) && name[4] == 'x' &&
               is_dimension(name[5])) {
        *shape = (mt_shape){.rows = name[5] - '0', .columns = name[3] - '0'};
        name += 6;
    } else {
        return false;
    }
    if (!name[0]) {
        return true;
    }
    const char *suffix = strchr(scalar_suffixes, name[0]);
    if (!suffix || name[1]) {
        return false;
    }
    shape->has_scalar = true;
    shape->scalar = (mote_scalar)(suffix - scalar_suffixes);
    return true;
}

static const mote_wgsl_type *keep(mt_wgsl *module, const mt_type *type, const char *name) {
    mt_type *kept = mt_wgsl_take(module, 1, sizeof *kept);
    if (!kept) {
        return NULL;
    }
    *kept = *type;
    kept->base.name = mt_wgsl_copy(module, name, strlen(name));
    if (type->base.kind == MOTE_TYPE_ARRAY && type->base.length == 0) {
        kept->tail = &kept->base;
    }
    return &kept->base;
}

static const mote_wgsl_type *set_problem(mt_wgsl *module, uint32_t node, const char *message) {
    module->problem = (mt_problem){module->nodes[node].token, message};
    return NULL;
}

static const mote_wgsl_type *too_large(mt_wgsl *module, uint32_t node) {
    return set_problem(module, node, "This type is past the limit of 4 GiB or 65536 fields.");
}

static void check_depth(mt_wgsl *module, const mt_type *type, uint32_t token) {
    if (type->depth > MOTE_WGSL_MAX_NESTING) {
        mt_wgsl_past_limit(module, token, "The nesting of types", MOTE_WGSL_MAX_NESTING);
    }
}

// A scalar, a vector or a matrix. The `element` of the last two is what indexing them gives.
// An abstract type has the name of the one that it becomes by default.
const mote_wgsl_type *mt_wgsl_basic_type(mt_wgsl *module, mt_number_type number, uint32_t rows,
                                         uint32_t columns) {
    const mote_wgsl_type **cached = &module->basic_types[number][rows - 1][columns - 1];
    if (*cached) {
        return *cached;
    }
    const mote_scalar scalar = (mote_scalar)mt_concrete(number);
    const uint32_t width = scalar == MOTE_SCALAR_F16 ? 2 : 4;
    const uint32_t align = (rows == 3 ? 4 : rows) * width;
    mt_type type = {
        .base = {.scalar = (mote_scalar)number, .rows = rows, .columns = columns, .align = align},
        .numbers = rows * columns,
        .extent = (columns - 1) * align + rows * width,
        .fields = 1,
        .plain_floats = scalar == MOTE_SCALAR_F32 && (columns == 1 || rows != 3),
        .has_bool = scalar == MOTE_SCALAR_BOOL,
    };
    type.base.size = columns > 1 ? columns * align : rows * width;
    char name[32];
    if (columns > 1) {
        type.base.kind = MOTE_TYPE_MATRIX;
        type.base.stride = align;
        type.base.element = mt_wgsl_basic_type(module, number, rows, 1);
        snprintf(name, sizeof name, "mat%ux%u%c", columns, rows, scalar_suffixes[scalar]);
    } else if (rows > 1) {
        type.base.kind = MOTE_TYPE_VECTOR;
        type.base.element = mt_wgsl_basic_type(module, number, 1, 1);
        const char letter[] = {type.has_bool ? '\0' : scalar_suffixes[scalar], '\0'};
        snprintf(name, sizeof name, "vec%u%s", rows, type.has_bool ? "<bool>" : letter);
    } else {
        snprintf(name, sizeof name, "%s", scalar_names[scalar]);
    }
    return *cached = keep(module, &type, name);
}

static const mote_wgsl_type *resolve_argument(mt_wgsl *module, uint32_t node) {
    if (!module->nodes[node].child) {
        mt_wgsl_error(module, module->nodes[node].token, "Expected a type in <> after '%s'.",
                      mt_node_text(module, node));
        return NULL;
    }
    return mt_wgsl_resolve_type(module, module->nodes[node].child);
}

static const mote_wgsl_type *resolve_basic(mt_wgsl *module, uint32_t node, mt_shape shape) {
    if (!shape.has_scalar) {
        const mote_wgsl_type *scalar = resolve_argument(module, node);
        if (!scalar) {
            return NULL;
        }
        if (scalar->kind != MOTE_TYPE_SCALAR) {
            mt_wgsl_error(module, module->nodes[node].token, "'%s' holds %s; expected a scalar.",
                          mt_node_text(module, node), scalar->name);
        }
        shape.scalar = scalar->scalar;
    }
    if (shape.columns > 1 && shape.scalar > MOTE_SCALAR_F16) {
        mt_wgsl_error(module, module->nodes[node].token, "A matrix holds %s; expected f32 or f16.",
                      scalar_names[shape.scalar]);
    }
    return mt_wgsl_basic_type(module, (mt_number_type)shape.scalar, shape.rows, shape.columns);
}

static const mote_wgsl_type *resolve_atomic(mt_wgsl *module, uint32_t node) {
    const mote_wgsl_type *scalar = resolve_argument(module, node);
    if (!scalar) {
        return NULL;
    }
    const bool is_signed = scalar->scalar == MOTE_SCALAR_I32;
    if (scalar->kind != MOTE_TYPE_SCALAR || (!is_signed && scalar->scalar != MOTE_SCALAR_U32)) {
        mt_wgsl_error(module, module->nodes[node].token, "An atomic holds %s; expected i32 or u32.",
                      scalar->name);
    }
    mt_type type = *mt_type_of(scalar);
    type.base.kind = MOTE_TYPE_ATOMIC;
    type.has_atomic = true;
    return keep(module, &type, is_signed ? "atomic<i32>" : "atomic<u32>");
}

const mote_wgsl_type *mt_wgsl_array_type(mt_wgsl *module, uint32_t node,
                                         const mote_wgsl_type *element, uint32_t length) {
    const mt_type *inner = mt_type_of(element);
    const uint64_t stride = round_up(element->size, element->align);
    const uint64_t size = stride * (length ? length : 1);
    if (size > UINT32_MAX) {
        return too_large(module, node);
    }
    const mt_type type = {
        .base = {.kind = MOTE_TYPE_ARRAY,
                 .size = (uint32_t)size,
                 .align = element->align,
                 .stride = (uint32_t)stride,
                 .length = length,
                 .element = element},
        .numbers = inner->numbers * length,
        .extent = length ? (uint32_t)(size - stride) + inner->extent : 0,
        .depth = inner->depth + 1,
        .fields = 1,
        .plain_floats = inner->plain_floats && stride == inner->numbers * sizeof(float),
        .has_bool = inner->has_bool,
        .has_atomic = inner->has_atomic,
    };
    check_depth(module, &type, module->nodes[node].token);
    char name[NAME_SIZE];
    if (length) {
        snprintf(name, sizeof name, "array<%s, %u>", element->name, length);
    } else {
        snprintf(name, sizeof name, "array<%s>", element->name);
    }
    return keep(module, &type, name);
}

static const mote_wgsl_type *resolve_array(mt_wgsl *module, uint32_t node) {
    const mote_wgsl_type *element = resolve_argument(module, node);
    if (!element) {
        return NULL;
    }
    if (mt_type_of(element)->tail) {
        mt_wgsl_error(module, module->nodes[node].token,
                      "An array holds %s; expected a type of fixed size.", element->name);
    }
    const mt_evaluator evaluator = {module, module, NULL};
    const uint32_t length_node = module->nodes[module->nodes[node].child].next;
    int64_t length = 0;
    if (length_node && !mt_evaluate_integer(&evaluator, length_node, &length)) {
        return set_problem(
            module, length_node,
            "Cannot work out this array's length; expected a constant whole number.");
    }
    if (length_node && length < 1) {
        mt_wgsl_error(module, module->nodes[length_node].token,
                      "An array's length is %lld; expected 1 or more.", (long long)length);
        return NULL;
    }
    return length > UINT32_MAX ? too_large(module, node)
                               : mt_wgsl_array_type(module, node, element, (uint32_t)length);
}

static void refuse_unknown(mt_wgsl *module, uint32_t node) {
    static const char *const common[] = {"f32",   "i32",   "u32",     "vec2f",
                                         "vec3f", "vec4f", "mat4x4f", "array"};
    mote_names names = {.given = mt_node_text(module, node)};
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (at->kind == MT_STRUCT || at->kind == MT_ALIAS) {
            mote_names_add(&names, mt_token_text(module, at->name));
        }
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(common); i++) {
        mote_names_add(&names, common[i]);
    }
    mt_wgsl_error(module, module->nodes[node].token, "There is no type '%s'. %s", names.given,
                  mote_names_hint(&names));
}

const mote_wgsl_type *mt_wgsl_resolve_type(mt_wgsl *module, uint32_t node) {
    const char *name = mt_node_text(module, node);
    const mt_declaration *named = mt_node_declaration(module, node);
    if (named && (named->kind == MT_STRUCT || named->kind == MT_ALIAS)) {
        module->problem = named->problem;
        return named->type;
    }
    if (named || module->nodes[node].kind != MT_NODE_NAME) {
        mt_wgsl_error(module, module->nodes[node].token, "Expected a type, but found a value.");
        return NULL;
    }
    mt_shape shape;
    if (mt_wgsl_shape(name, &shape)) {
        return resolve_basic(module, node, shape);
    }
    if (strcmp(name, "array") == 0) {
        return resolve_array(module, node);
    }
    if (strcmp(name, "atomic") == 0) {
        return resolve_atomic(module, node);
    }
    if (strcmp(name, "ptr") == 0 || strncmp(name, "sampler", 7) == 0 ||
        strncmp(name, "texture_", 8) == 0) {
        return set_problem(module, node, "Pointers, textures and samplers cannot be stored here.");
    }
    refuse_unknown(module, node);
    return NULL;
}

const mote_wgsl_type *mt_wgsl_require_type(mt_wgsl *module, uint32_t node) {
    const mote_wgsl_type *type = mt_wgsl_resolve_type(module, node);
    if (!type && module->status == MOTE_OK) {
        mt_wgsl_error(module, module->problem.token, "%s", module->problem.message);
    }
    return module->status == MOTE_OK ? type : NULL;
}

// Replaces a member's own size or alignment with that of its attribute, if it has one.
static bool apply_attribute(mt_wgsl *module, uint32_t field, const char *name, uint32_t *value) {
    const uint32_t attributes = module->nodes[module->nodes[field].child].next;
    const uint32_t attribute = mt_wgsl_attribute(module, attributes, name);
    const mt_evaluator evaluator = {module, module, NULL};
    int64_t number = *value;
    if (attribute && !mt_evaluate_integer(&evaluator, module->nodes[attribute].child, &number)) {
        set_problem(module, attribute, "Cannot work this out; expected a constant whole number.");
        return false;
    }
    const bool is_align = strcmp(name, "align") == 0;
    if (number < *value || number > UINT32_MAX || (is_align && (number & (number - 1)) != 0)) {
        mt_wgsl_error(module, module->nodes[attribute].token,
                      "The @%s of '%s' is %lld; expected %s, at least %u.", name,
                      mt_node_text(module, field), (long long)number,
                      is_align ? "a power of two" : "a number of bytes", *value);
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

// Places a member after those that `type` has, whose `size` is not rounded up yet.
static bool add_member(mt_wgsl *module, mt_type *type, uint32_t field, mote_wgsl_member *member) {
    member->name = mt_node_text(module, field);
    member->type = mt_wgsl_resolve_type(module, module->nodes[field].child);
    if (!member->type) {
        return false;
    }
    const mt_type *inner = mt_type_of(member->type);
    if (inner->tail && (module->nodes[field].next || inner->tail != member->type)) {
        mt_wgsl_error(module, module->nodes[field].token,
                      "'%s' has no fixed size. Only an array that ends its struct may have none.",
                      member->name);
    }
    uint32_t size = member->type->size;
    uint32_t align = member->type->align;
    if (!apply_attribute(module, field, "size", &size) ||
        !apply_attribute(module, field, "align", &align)) {
        return false;
    }
    const uint64_t offset = round_up(type->base.size, align);
    type->base.align = align > type->base.align ? align : type->base.align;
    type->fields += inner->fields;
    if (round_up(offset + size, type->base.align) > UINT32_MAX || type->fields > MAX_FIELDS) {
        too_large(module, field);
        return false;
    }
    member->offset = (uint32_t)offset;
    type->base.size = member->offset + size;
    type->plain_floats &= inner->plain_floats && offset == type->numbers * sizeof(float);
    type->numbers += inner->numbers;
    type->extent = member->offset + inner->extent;
    type->depth = inner->depth >= type->depth ? inner->depth + 1 : type->depth;
    type->has_bool |= inner->has_bool;
    type->has_atomic |= inner->has_atomic;
    type->tail = inner->tail;
    type->tail_offset = member->offset;
    return true;
}

const mote_wgsl_type *mt_wgsl_resolve_struct(mt_wgsl *module, const mt_declaration *declaration) {
    const char *name = mt_token_text(module, declaration->name);
    uint32_t count = 0;
    for (uint32_t field = declaration->fields; field; field = module->nodes[field].next) {
        mt_name *member = module->tokens[module->nodes[field].token].name;
        if (member->last_struct == declaration) {
            mt_wgsl_error(module, module->nodes[field].token,
                          "The struct '%s' has two members called '%s'.", name, member->text);
        }
        member->last_struct = declaration;
        count++;
    }
    if (count == 0) {
        mt_wgsl_error(module, declaration->name, "The struct '%s' is empty; expected a member.",
                      name);
    }
    const mote_wgsl_member **list = mt_wgsl_take(module, count, sizeof(void *));
    mote_wgsl_member *members = mt_wgsl_take(module, count, sizeof *members);
    if (!list || !members) {
        return NULL;
    }
    mt_type type = {.base = {.kind = MOTE_TYPE_STRUCT, .align = 1, .members = list},
                    .plain_floats = true};
    for (uint32_t field = declaration->fields; field; field = module->nodes[field].next) {
        if (!add_member(module, &type, field, members)) {
            return NULL;
        }
        list[type.base.member_count++] = members++;
    }
    type.base.size = (uint32_t)round_up(type.base.size, type.base.align);
    check_depth(module, &type, declaration->name);
    return keep(module, &type, name);
}
