// Allocation hooks. Whatever allocates takes a mote_allocator in its descriptor, and copies it.
#ifndef MOTE_MEMORY_H
#define MOTE_MEMORY_H

#include <mote/error.h>

// Both functions, or neither for malloc and free. They may be called from worker threads.
typedef struct mote_allocator {
    void *(*allocate)(size_t size, void *user); // aligned as malloc's; NULL when out of memory
    void (*release)(void *memory, void *user);
    void *user;
} mote_allocator;

// Zeroed memory for `count` items, or NULL with MOTE_ERROR_MEMORY. `allocator` may be NULL.
MOTE_API void *mote_allocate(const mote_allocator *allocator, size_t count, size_t item_size);

// Frees what the calls here returned. NULL is harmless.
MOTE_API void mote_release(const mote_allocator *allocator, void *memory);

// Makes an array hold at least `count` items, doubling it as needed; new items are zero.
// `array` is the address of the array's pointer. On failure nothing changes.
MOTE_API mote_status mote_reserve(const mote_allocator *allocator, void *array, size_t *capacity,
                                  size_t count, size_t item_size);

// A copy of a string, or NULL with MOTE_ERROR_MEMORY.
MOTE_API char *mote_copy_text(const mote_allocator *allocator, const char *text);

#endif
