// The public handle to parsed WGSL, and the list of its values.
#include "wgsl/module.h"

#include <string.h>

typedef struct wgsl_state {
    mt_wgsl *module;
} wgsl_state;

static void free_state(void *state) {
    mt_wgsl_free(((wgsl_state *)state)->module);
}

static const mote_kind wgsl_kind = {"WGSL source", free_state};

mote_wgsl mote_wgsl_create(const mote_wgsl_desc *desc) {
    mote_wgsl_desc read = {0};
    mote_id id = 0;
    mote_status status = mote_desc_read(&read, sizeof read, desc, "mote_wgsl_desc");
    if (status == MOTE_OK) {
        wgsl_state *state =
            mote_object_create(MOTE_OBJECT(.kind = &wgsl_kind, .state_size = sizeof *state,
                                           .allocator = read.allocator),
                               &id);
        if (!state) {
            return (mote_wgsl){id};
        }
        status = mt_wgsl_parse(read.parts, read.allocator, &state->module);
    }
    return (mote_wgsl){mote_object_finish(id, status)};
}

void mote_wgsl_destroy(mote_wgsl wgsl) {
    mote_object_destroy(wgsl.id, &wgsl_kind);
}

const mote_reflection *mote_wgsl_reflection(mote_wgsl wgsl) {
    const wgsl_state *state = mote_object_state(wgsl.id, &wgsl_kind);
    return state ? mt_wgsl_reflection(state->module) : NULL;
}

const char *mote_wgsl_text(mote_wgsl wgsl) {
    const wgsl_state *state = mote_object_state(wgsl.id, &wgsl_kind);
    return state ? mt_wgsl_text(state->module) : NULL;
}

typedef struct field_walk {
    mote_wgsl_visitor visit;
    void *user;
    const mote_wgsl_binding *binding;
    char path[(MOTE_WGSL_MAX_NESTING + 1) * (MOTE_WGSL_MAX_NAME + 1)];
} field_walk;

// Writes `name` at `length` in the path, and visits what it names.
static mote_status visit_type(field_walk *walk, size_t length, const char *name,
                              const mote_wgsl_type *type, uint32_t offset) {
    const size_t name_length = strlen(name);
    memcpy(walk->path + length, name, name_length + 1);
    length += name_length;
    if (type->kind != MOTE_TYPE_STRUCT) {
        const mote_wgsl_field field = {walk->path, walk->binding, type, offset, type->size};
        return walk->visit(&field, walk->user);
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const mote_wgsl_member *member = type->members[i];
        walk->path[length] = '.';
        MOTE_TRY(visit_type(walk, length + 1, member->name, member->type, offset + member->offset));
    }
    return MOTE_OK;
}

mote_status mote_binding_visit(const mote_wgsl_binding *binding, mote_wgsl_visitor visit,
                               void *user) {
    if (!binding || !visit) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s is NULL.", visit ? "binding" : "visitor");
    }
    field_walk walk = {visit, user, binding};
    return binding->type ? visit_type(&walk, 0, binding->name, binding->type, 0) : MOTE_OK;
}

mote_status mote_reflection_visit(const mote_reflection *reflection, mote_wgsl_visitor visit,
                                  void *user) {
    if (!reflection) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The reflection is NULL.");
    }
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        MOTE_TRY(mote_binding_visit(reflection->bindings[i], visit, user));
    }
    return MOTE_OK;
}
