// The parts that a shader is joined from: WGSL text, files and library entries.
#ifndef MOTE_WGSL_H
#define MOTE_WGSL_H

#include <mote/memory.h>

// Past these limits, WGSL is refused with MOTE_ERROR_LIMIT. Those on depth keep the GPU's compiler,
// which recurses, within a stack of 1 MB.
#define MOTE_WGSL_MAX_SIZE 4194304  // bytes in all parts; tokens in a function with its calls
#define MOTE_WGSL_MAX_ITEMS 1024    // parts, bindings, overrides, entry points, members
#define MOTE_WGSL_MAX_NAME 255      // bytes in a name
#define MOTE_WGSL_MAX_NESTING 32    // brackets in an expression; types in types; needs of needs
#define MOTE_WGSL_MAX_OPERATORS 256 // operators applied one after another
#define MOTE_WGSL_MAX_BLOCKS 127    // blocks in blocks, where each `else if` counts as one
#define MOTE_WGSL_MAX_CHAIN 128     // declarations or calls that each use the next

typedef struct mote_part mote_part;

// Finds the text of the part called `name`. It fills `out`, and sets `*owned` to memory from
// `allocator` that Mote frees when it has finished with `out`, or leaves it NULL.
typedef mote_status (*mote_part_loader)(const char *name, const mote_allocator *allocator,
                                        mote_part *out, void **owned);

// Make one with MOTE_TEXT, MOTE_FILE or MOTE_LIBRARY.
struct mote_part {
    const char *name;              // what errors call it
    const char *text;              // UTF-8, terminated; NULL if `load` finds it
    mote_part_loader load;         // called on each create and reload
    const mote_part *const *needs; // joined before it, once each; ends with NULL; may be NULL
    // Its var<workgroup> are written before they are read, so no time need go on zeroing them.
    bool skip_zeroing;
};

// The loaders behind MOTE_FILE and MOTE_LIBRARY. A program links only those it names.
MOTE_API mote_status mote_load_wgsl_file(const char *name, const mote_allocator *allocator,
                                         mote_part *out, void **owned);
MOTE_API mote_status mote_load_wgsl_library(const char *name, const mote_allocator *allocator,
                                            mote_part *out, void **owned);

MOTE_INLINE mote_part mote_part_of(const char *name, const char *text, mote_part_loader load) {
    const mote_part part = {name, text, load, NULL, false};
    return part;
}

#define MOTE_TEXT(name, text) mote_part_of(name, text, NULL)
#define MOTE_FILE(path) mote_part_of(path, NULL, mote_load_wgsl_file)
#define MOTE_LIBRARY(entry) mote_part_of(entry, NULL, mote_load_wgsl_library)

// Parts are joined in order, and one that comes again with the same name and text is left out.
// Each holds whole declarations, and may begin with `enable`, `requires` and `diagnostic`.
typedef struct mote_parts {
    const mote_part *items;
    size_t count;
} mote_parts;

MOTE_INLINE mote_parts mote_parts_of(const mote_part *items, size_t count) {
    const mote_parts parts = {items, count};
    return parts;
}

// MOTE_PARTS(MOTE_LIBRARY("noise/simplex2"), MOTE_FILE("sky.wgsl"))
#define MOTE_PARTS(...)                                                                            \
    mote_parts_of(MOTE_ARRAY(mote_part, __VA_ARGS__), MOTE_ARRAY_LENGTH(mote_part, __VA_ARGS__))

#endif
