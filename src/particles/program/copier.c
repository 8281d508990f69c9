// Writes WGSL that copies attributes, one scalar at a time.
#include "program.h"

static void write_path(const mt_copier *self, const mt_path *at) {
    if (at->outer) {
        write_path(self, at->outer);
    }
    if (at->name) {
        mt_print(self->out, "%s%s", at->outer ? "." : self->prefix, at->name);
    } else {
        mt_print(self->out, "[%u]", at->index);
    }
}

void mt_copy_scalar(mt_copier *self, mote_scalar scalar, const mt_path *at) {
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

void mt_copy_value(mt_copier *self, const mote_wgsl_type *type, const mt_path *at) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        mt_copy_value(self, type->members[i]->type, &(mt_path){at, type->members[i]->name});
    }
    for (uint32_t i = 0; type->kind == MOTE_TYPE_ARRAY && i < type->length; i++) {
        mt_copy_value(self, type->element, &(mt_path){at, .index = i});
    }
    for (uint32_t i = 0; type->kind < MOTE_TYPE_ARRAY && i < type->rows * type->columns; i++) {
        const mt_path column = {at, .index = i / type->rows};
        const mt_path row = {type->kind == MOTE_TYPE_MATRIX ? &column : at,
                             .index = i % type->rows};
        mt_copy_scalar(self, type->scalar, type->kind == MOTE_TYPE_SCALAR ? at : &row);
    }
}
