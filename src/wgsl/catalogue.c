// Lists the library. Naming these links the summaries, but not the entries' text.
#include "wgsl/library.h"

#include <string.h>

size_t mote_library_count(void) {
    return mt_library_count;
}

const mote_library_entry *mote_library_at(size_t index) {
    return index < mt_library_count ? &mt_library_entries[index] : NULL;
}

const mote_library_entry *mote_library_find(const char *name) {
    for (size_t i = 0; name && i < mt_library_count; i++) {
        if (strcmp(mt_library_entries[i].name, name) == 0) {
            return &mt_library_entries[i];
        }
    }
    return NULL;
}
