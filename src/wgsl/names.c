// The table of identifiers, with open addressing.
#include "wgsl/syntax.h"

#include <string.h>

static mt_name **slot_for(mt_name **table, size_t capacity, const char *text, size_t length) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    for (size_t i = hash ^ (hash >> 15);; i++) {
        mt_name **slot = &table[i & (capacity - 1)];
        if (!*slot || (strncmp((*slot)->text, text, length) == 0 && !(*slot)->text[length])) {
            return slot;
        }
    }
}

mt_name *mt_wgsl_lookup(const mt_wgsl *module, const char *text, size_t length) {
    return *slot_for(module->names, module->name_capacity, text, length);
}

static bool grow(mt_wgsl *module) {
    const size_t wanted = module->name_capacity ? module->name_capacity * 2 : 256;
    mt_name **table = NULL;
    size_t capacity = 0;
    if (!mt_wgsl_reserve(module, &table, &capacity, wanted, sizeof(mt_name *))) {
        return false;
    }
    for (size_t i = 0; i < module->name_capacity; i++) {
        mt_name *name = module->names[i];
        if (name) {
            *slot_for(table, wanted, name->text, strlen(name->text)) = name;
        }
    }
    mote_release(&module->allocator, module->names);
    module->names = table;
    module->name_capacity = wanted;
    return true;
}

mt_name *mt_wgsl_intern(mt_wgsl *module, const char *text, size_t length) {
    if (module->name_count * 2 >= module->name_capacity && !grow(module)) {
        return NULL;
    }
    mt_name **slot = slot_for(module->names, module->name_capacity, text, length);
    if (!*slot && (*slot = mt_wgsl_take(module, 1, sizeof(mt_name)))) {
        **slot = (mt_name){.text = mt_wgsl_copy(module, text, length), .kind = MT_NAME};
        module->name_count++;
    }
    return *slot;
}

void mt_wgsl_split_name(mt_wgsl *module, const char *text) {
    mt_name *name = mt_wgsl_intern(module, text, strlen(text));
    if (name && (name->twin = mt_wgsl_take(module, 1, sizeof(mt_name)))) {
        *name->twin = (mt_name){.text = name->text, .kind = MT_NAME, .is_twin = true};
    }
}
