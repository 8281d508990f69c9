// Lists the WGSL function library. To use an entry, join it with MOTE_LIBRARY (mote/wgsl.h).
// Everything here is constant, and lasts as long as the program.
#ifndef MOTE_LIBRARY_H
#define MOTE_LIBRARY_H

#include <mote/wgsl.h>

// Mote owns this struct, and may add fields at its end.
typedef struct mote_library_entry {
    const char *name;              // "noise/simplex2"
    const char *summary;           // a line of text, with the credit
    const char *const *signatures; // "fn simplex2(v: vec2f) -> f32"; ends with NULL
    const char *const *needs;      // the entries that it names and brings along; ends with NULL
} mote_library_entry;

MOTE_API size_t mote_library_count(void);

// The entries in the order of their names, or NULL past the last.
MOTE_API const mote_library_entry *mote_library_at(size_t index);

// The entry with that name, or NULL. Sets no error.
MOTE_API const mote_library_entry *mote_library_find(const char *name);

#endif
