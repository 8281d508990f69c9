#include "io/paths.h"

#include "io/find_file.h"

#include <mote/memory.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// `path` up to `cut`, and then `ending`.
static char *splice(const char *path, const char *cut, const char *ending) {
    const size_t size = (size_t)(cut - path) + strlen(ending) + 1;
    char *joined = mote_allocate(NULL, size, 1);
    if (joined) {
        snprintf(joined, size, "%.*s%s", (int)(cut - path), path, ending);
    }
    return joined;
}

static char *resolve(const char *path, const char *named) {
    return splice(path, named[0] == '/' ? path : last_name(path), named);
}

static char *find(const char *path, const char *named) {
    char *written = resolve(path, named);
    char *found = written ? mt_find_file(written, NULL, NULL) : NULL;
    mote_release(NULL, written);
    if (found && access(found, F_OK) != 0) {
        mote_release(NULL, found);
        return NULL;
    }
    return found;
}

static void turn_slashes(char *name) {
    for (char *at = strchr(name, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
}

static void read_as_url(char *name) {
    name[strcspn(name, "?#")] = 0;
    char *out = name;
    for (const char *at = name; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out++ = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = 0;
}

char *mt_path_beside(const char *path, const char *named) {
    static void (*const readings[])(char *) = {turn_slashes, read_as_url};
    char *name = mote_copy_text(NULL, named);
    char *found = find(path, named);
    for (size_t i = 0; name && !found && i < MOTE_COUNT_OF(readings); i++) {
        readings[i](name);
        found = find(path, name);
        found = found ? found : find(path, last_name(name));
    }
    mote_release(NULL, name);
    return found ? found : resolve(path, named);
}

char *mt_path_as_png(const char *path) {
    const char *dot = strrchr(last_name(path), '.');
    return splice(path, dot ? dot : path + strlen(path), ".png");
}

bool mt_path_is_same(const char *first, const char *second) {
    struct stat a, b;
    return strcmp(first, second) == 0 || (stat(first, &a) == 0 && stat(second, &b) == 0 &&
                                          a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}
