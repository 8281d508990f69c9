#include "wgsl/syntax.h"

#include <string.h>

void *mt_wgsl_take(mt_wgsl *module, size_t count, size_t item_size) {
    if (module->status != MOTE_OK) {
        return NULL;
    }
    void *memory = mt_arena_take(&module->arena, &module->allocator, count * item_size);
    if (!memory) {
        module->status = MOTE_ERROR_MEMORY;
    }
    return memory;
}

const char *mt_wgsl_copy(mt_wgsl *module, const char *text, size_t length) {
    char *copy = mt_wgsl_take(module, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

bool mt_wgsl_reserve(mt_wgsl *module, void *array, size_t *capacity, size_t count, size_t size) {
    if (module->status == MOTE_OK && count > *capacity) {
        module->status = mote_reserve(&module->allocator, array, capacity, count, size);
    }
    return module->status == MOTE_OK;
}

mote_status mt_wgsl_load(mote_parts parts, const mote_allocator *allocator, mt_wgsl **out) {
    mt_wgsl *module = *out = mote_allocate(allocator, 1, sizeof *module);
    if (!module) {
        return MOTE_ERROR_MEMORY;
    }
    if (allocator) {
        module->allocator = *allocator;
    }
    mt_wgsl_join(module, parts);
    return module->status;
}

mote_status mt_wgsl_read_loaded(mt_wgsl *module) {
    if (module->status == MOTE_OK) {
        mt_wgsl_lex(module);
    }
    if (module->status == MOTE_OK) {
        mt_wgsl_read_declarations(module);
    }
    if (module->status == MOTE_ERROR_SHADER) {
        mt_wgsl_explain_syntax_error(module);
    }
    return module->status;
}

mote_status mt_wgsl_parse_loaded(mt_wgsl *module) {
    static void (*const stages[])(mt_wgsl *) = {
        mt_wgsl_order,           mt_wgsl_resolve,     mt_wgsl_reflect_bindings,
        mt_wgsl_reflect_entries, mt_wgsl_check_rules, mt_wgsl_write_text,
    };
    mt_wgsl_read_loaded(module);
    for (size_t i = 0; i < MOTE_COUNT_OF(stages) && module->status == MOTE_OK; i++) {
        stages[i](module);
    }
    return module->status;
}

mote_status mt_wgsl_parse(mote_parts parts, const mote_allocator *allocator, mt_wgsl **out) {
    mote_status status = mt_wgsl_load(parts, allocator, out);
    if (status == MOTE_OK) {
        status = mt_wgsl_parse_loaded(*out);
    }
    if (status != MOTE_OK) {
        mt_wgsl_free(*out);
        *out = NULL;
    }
    return status;
}

void mt_wgsl_free(mt_wgsl *module) {
    if (!module) {
        return;
    }
    const mote_allocator allocator = module->allocator;
    mt_arena_free(&module->arena, &allocator);
    mote_release(&allocator, module->source);
    mote_release(&allocator, module->parts);
    mote_release(&allocator, module->names);
    mote_release(&allocator, module->tokens);
    mote_release(&allocator, module->nodes);
    mote_release(&allocator, module->uses);
    mote_release(&allocator, module->facts);
    mote_release(&allocator, module);
}

const mote_reflection *mt_wgsl_reflection(const mt_wgsl *module) {
    return &module->reflection;
}

const char *mt_wgsl_text(const mt_wgsl *module) {
    return module->text;
}

bool mt_wgsl_enables(const mt_wgsl *module, const char *name) {
    const mt_name *found = mt_wgsl_lookup(module, name, strlen(name));
    return found && found->enabled;
}
