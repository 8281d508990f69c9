#include "io/find_file.h"

#include <utf8proc.h>

#include <on_demand/utf8proc.h>

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 128) {
        text++;
    }
    return !*text;
}

// NULL unless it is UTF-8.
static char *fold(const char *name) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    return (char *)folded;
}

static bool folds_to(const char *name, const char *folded) {
    char *own = fold(name);
    const bool same = own && strcmp(own, folded) == 0;
    free(own);
    return same;
}

// `name` is the last part of `path`, and has NAME_MAX bytes of room.
static bool respell_last_name(char *path, char *name) {
    char typed[NAME_MAX + 1];
    snprintf(typed, sizeof typed, "%s", name);
    memcpy(name, ".", 2);
    DIR *listing = opendir(path);
    if (!listing) {
        return false;
    }
    char *folded = !is_ascii(typed) && mt_load_utf8proc() == MOTE_OK ? fold(typed) : NULL;
    int matches = 0;
    for (const struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        if (folded ? folds_to(item->d_name, folded) : strcasecmp(item->d_name, typed) == 0) {
            snprintf(name, NAME_MAX + 1, "%s", item->d_name);
            matches++;
        }
    }
    free(folded);
    closedir(listing);
    return matches == 1;
}

// `found` has room for PATH_MAX bytes and a name more.
static bool respell(const char *path, char *found) {
    while (*path) {
        const size_t slashes = strspn(path, "/"), length = strcspn(path + slashes, "/");
        const size_t start = strlen(found);
        if (start + slashes >= PATH_MAX || length > NAME_MAX) {
            return false;
        }
        memcpy(found + start, path, slashes + length);
        found[start + slashes + length] = 0;
        if (access(found, F_OK) != 0 && !respell_last_name(found, found + start + slashes)) {
            return false;
        }
        path += slashes + length;
    }
    return true;
}

char *mt_find_file(const char *path, const mote_allocator *allocator, void *user) {
    (void)user;
    char found[PATH_MAX + NAME_MAX + 1] = "";
    const bool respelt = access(path, F_OK) != 0 && respell(path, found);
    return mote_copy_text(allocator, respelt ? found : path);
}
