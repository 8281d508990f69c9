#include <mote/memory.h>

#include <stdlib.h>
#include <string.h>

static bool has_hooks(const mote_allocator *allocator) {
    return allocator && allocator->allocate && allocator->release;
}

void *mote_allocate(const mote_allocator *allocator, size_t count, size_t item_size) {
    void *memory = NULL;
    if (item_size == 0 || count <= PTRDIFF_MAX / item_size) {
        const size_t size = count * item_size > 0 ? count * item_size : 1;
        if (!has_hooks(allocator)) {
            memory = calloc(size, 1);
        } else if ((memory = allocator->allocate(size, allocator->user))) {
            memset(memory, 0, size);
        }
    }
    if (!memory) {
        mote_fail(MOTE_ERROR_MEMORY, "Out of memory: could not allocate %.0f bytes.",
                  (double)count * (double)item_size);
    }
    return memory;
}

void mote_release(const mote_allocator *allocator, void *memory) {
    if (!has_hooks(allocator)) {
        free(memory);
    } else if (memory) {
        allocator->release(memory, allocator->user);
    }
}

mote_status mote_reserve(const mote_allocator *allocator, void *array, size_t *capacity,
                         size_t count, size_t item_size) {
    if (count <= *capacity) {
        return MOTE_OK;
    }
    const size_t doubled = *capacity < 4 ? 8 : *capacity * 2;
    const size_t new_capacity = count > doubled ? count : doubled;
    void *grown = mote_allocate(allocator, new_capacity, item_size);
    if (!grown) {
        return MOTE_ERROR_MEMORY;
    }
    void *old = NULL;
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(grown, old, *capacity * item_size);
        mote_release(allocator, old);
    }
    memcpy(array, &grown, sizeof grown);
    *capacity = new_capacity;
    return MOTE_OK;
}

char *mote_copy_text(const mote_allocator *allocator, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = mote_allocate(allocator, size, 1);
    if (copy) {
        memcpy(copy, text, size);
    }
    return copy;
}
