// Reads bindings, one word at a time.
#ifndef MT_VM_BINDINGS_H
#define MT_VM_BINDINGS_H

#include "vm/vm.h"

#include <string.h>

typedef enum mt_measure {
    MT_BUFFER_SIZE,
    MT_TEXTURE_WIDTH,
    MT_TEXTURE_HEIGHT,
    MT_SAMPLER_NEAREST,
    MT_SAMPLER_WRAP
} mt_measure;

static inline uint32_t measure_binding(const mt_vm_binding *binding, mt_measure what) {
    const mt_vm_texture *texture = &binding->texture;
    switch (what) {
    case MT_BUFFER_SIZE:
        return binding->buffer.size < UINT32_MAX ? (uint32_t)binding->buffer.size : UINT32_MAX;
    case MT_SAMPLER_NEAREST:
        return binding->sampler.nearest ? UINT32_MAX : 0;
    case MT_SAMPLER_WRAP:
        return binding->sampler.wrap;
    default:
        return !texture->texels ? 1 : what == MT_TEXTURE_WIDTH ? texture->width : texture->height;
    }
}

// Atomic where it can be, since an idle lane may read a word that another job is writing.
static inline uint32_t buffer_word(mt_vm_buffer buffer, uint64_t offset) {
    typedef uint32_t __attribute__((may_alias)) any_word;
    uint32_t word = 0;
    if (offset + sizeof word > buffer.size) {
        return 0;
    }
    if ((uintptr_t)buffer.bytes % sizeof word == 0) {
        return __atomic_load_n((const any_word *)buffer.bytes + offset / sizeof word,
                               __ATOMIC_RELAXED);
    }
    memcpy(&word, (const char *)buffer.bytes + offset, sizeof word);
    return word;
}

#endif
