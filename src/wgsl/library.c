// The loader behind MOTE_LIBRARY. Naming it links the text of every entry.
#include "wgsl/library.h"

#include <mote/text.h>

#include <string.h>

static bool same_category(const char *a, const char *b) {
    const size_t length = strcspn(a, "/");
    return length == strcspn(b, "/") && strncmp(a, b, length) == 0;
}

static mote_status refuse(const char *name) {
    mote_names all = {.given = name};
    mote_names category = {.given = name};
    for (const mote_part *const *part = mt_library_parts; *part; part++) {
        const char *entry = (*part)->name;
        if (strcmp(strchr(entry, '/') + 1, name) == 0) {
            return mote_fail(MOTE_ERROR_NOT_FOUND,
                             "The library has no entry '%s'. Did you mean '%s'?", name, entry);
        }
        mote_names_add(same_category(entry, name) ? &category : &all, entry);
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "The library has no entry '%s'. %s", name,
                     mote_names_hint(category.count > 0 ? &category : &all));
}

mote_status mote_load_wgsl_library(const char *name, const mote_allocator *allocator,
                                   mote_part *out, void **owned) {
    (void)allocator;
    (void)owned;
    if (!name) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The name of a library entry is NULL.");
    }
    for (const mote_part *const *part = mt_library_parts; *part; part++) {
        if (strcmp((*part)->name, name) == 0) {
            *out = **part;
            return MOTE_OK;
        }
    }
    return refuse(name);
}
