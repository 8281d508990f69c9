// Carries what was set on a shader over to its new code.
#include "render/shader/shader.h"

#include <string.h>

static bool same_layout(const mote_wgsl_type *a, const mote_wgsl_type *b) {
    if (!a || !b || a->kind != b->kind || a->size != b->size || a->length != b->length ||
        a->member_count != b->member_count) {
        return false;
    }
    if (a->kind == MOTE_TYPE_ARRAY) {
        return same_layout(a->element, b->element);
    }
    for (uint32_t i = 0; i < a->member_count; i++) {
        const mote_wgsl_member *x = a->members[i];
        const mote_wgsl_member *y = b->members[i];
        if (x->offset != y->offset || strcmp(x->name, y->name) != 0 ||
            !same_layout(x->type, y->type)) {
            return false;
        }
    }
    return a->kind == MOTE_TYPE_STRUCT ||
           (a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns);
}

// Part of a variable's value, as far as it is kept.
typedef struct cursor {
    const mote_wgsl_type *type;
    const mt_variable *variable;
    uint64_t offset;
} cursor;

static uint64_t bytes_left(cursor at) {
    const mt_variable *variable = at.variable;
    const uint64_t end = variable->capacity < variable->size ? variable->capacity : variable->size;
    return end > at.offset ? end - at.offset : 0;
}

static cursor inner(cursor at, const mote_wgsl_type *type, uint64_t offset) {
    return (cursor){type, at.variable, at.offset + offset};
}

static void copy_matching(cursor to, cursor from) {
    if (to.type->kind != from.type->kind) {
        return;
    }
    if (to.type->kind == MOTE_TYPE_ARRAY) {
        for (uint64_t i = 0; (!to.type->length || i < to.type->length) &&
                             (!from.type->length || i < from.type->length) &&
                             i * from.type->stride < bytes_left(from);
             i++) {
            copy_matching(inner(to, to.type->element, i * to.type->stride),
                          inner(from, from.type->element, i * from.type->stride));
        }
    } else if (to.type->kind == MOTE_TYPE_STRUCT) {
        for (uint32_t i = 0; i < to.type->member_count; i++) {
            const mote_wgsl_member *member = to.type->members[i];
            for (uint32_t j = 0; j < from.type->member_count; j++) {
                const mote_wgsl_member *old = from.type->members[j];
                if (strcmp(member->name, old->name) == 0) {
                    copy_matching(inner(to, member->type, member->offset),
                                  inner(from, old->type, old->offset));
                }
            }
        }
    } else if (same_layout(to.type, from.type)) {
        uint64_t size = to.type->size < bytes_left(from) ? to.type->size : bytes_left(from);
        size = size < bytes_left(to) ? size : bytes_left(to);
        if (size > 0) {
            memcpy(to.variable->value + to.offset, from.variable->value + from.offset, size);
        }
    }
}

static mt_variable *namesake(const mt_code *code, const mt_variable *variable) {
    for (uint32_t i = 0; i < code->reflection->binding_count; i++) {
        if (strcmp(code->variables[i].binding->name, variable->binding->name) == 0) {
            return &code->variables[i];
        }
    }
    return NULL;
}

// Such storage keeps its buffer, and so what the GPU wrote there.
static bool keeps_buffer(const mt_variable *variable, const mt_variable *old) {
    return variable->binding->kind == MOTE_BINDING_STORAGE &&
           old->binding->kind == MOTE_BINDING_STORAGE &&
           same_layout(variable->binding->type, old->binding->type);
}

static mote_status copy_value(mt_shader *shader, mt_variable *variable, const mt_variable *old) {
    uint64_t start;
    uint64_t old_start;
    const mote_wgsl_type *array = mt_open_array(variable->binding->type, &start);
    const mote_wgsl_type *old_array = mt_open_array(old->binding->type, &old_start);
    if (array && old_array) {
        const uint64_t size = start + (old->size - old_start) / old_array->stride * array->stride;
        variable->size = size > variable->size ? (size + 3) & ~(uint64_t)3 : variable->size;
    }
    if (old->value) {
        MOTE_TRY(mt_variable_reserve(shader, variable, variable->size));
        copy_matching((cursor){variable->binding->type, variable},
                      (cursor){old->binding->type, old});
    }
    return MOTE_OK;
}

static void move_resources(mt_variable *variable, mt_variable *old) {
    if (variable->binding->kind != old->binding->kind) {
        return;
    }
    if (variable->binding->type ||
        strcmp(variable->binding->type_name, old->binding->type_name) == 0) {
        variable->bound = old->bound;
    }
    if (keeps_buffer(variable, old)) {
        variable->storage = old->storage;
        variable->size = old->size;
        variable->value = old->value;
        variable->capacity = old->capacity;
        old->storage.id = 0;
        old->value = NULL;
    }
}

mote_status mt_carry_values(mt_shader *shader, mt_code *code) {
    const mt_code *old_code = &shader->code;
    mt_variable *end = code->variables + code->reflection->binding_count;
    // First all that can fail, which leaves the old code whole.
    for (mt_variable *variable = code->variables; variable < end; variable++) {
        const mt_variable *old = namesake(old_code, variable);
        if (old && variable->binding->type && old->binding->type && !keeps_buffer(variable, old)) {
            MOTE_TRY(copy_value(shader, variable, old));
        }
    }
    for (mt_variable *variable = code->variables; variable < end; variable++) {
        mt_variable *old = namesake(old_code, variable);
        if (old) {
            move_resources(variable, old);
        }
    }
    for (uint32_t i = 0; i < code->reflection->override_count; i++) {
        const mote_wgsl_override *override = code->reflection->overrides[i];
        for (uint32_t j = 0; j < old_code->reflection->override_count; j++) {
            const mote_wgsl_override *old = old_code->reflection->overrides[j];
            if (override->scalar == old->scalar && strcmp(override->name, old->name) == 0) {
                code->override_values[i] = old_code->override_values[j];
            }
        }
    }
    return MOTE_OK;
}
