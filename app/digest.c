#include "digest.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void app_digest_bytes(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
}

void app_digest_number(uint64_t *digest, double number) {
    app_digest_bytes(digest, &number, sizeof number);
}

void app_digest_text(uint64_t *digest, const char *text) {
    do {
        app_digest_bytes(digest, text, *text != '\r');
    } while (*text++);
}

void app_digest_tree(uint64_t *digest, const mote_tree_value *value) {
    app_digest_number(digest, value->type);
    app_digest_number(digest, value->count);
    app_digest_number(digest, value->number);
    app_digest_text(digest, value->key);
    app_digest_text(digest, value->is_path ? "" : value->text);
    for (const mote_tree_value *item = value->first; item; item = item->next) {
        app_digest_tree(digest, item);
    }
}

bool app_is_regular_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

mote_status app_digest_file(uint64_t *digest, const char *path) {
    if (!app_is_regular_file(path)) {
        app_digest_number(digest, (double)time(NULL));
        app_digest_number(digest, getpid());
        return MOTE_OK;
    }
    FILE *file = fopen(path, "rb");
    char bytes[1 << 16];
    while (file && !feof(file) && !ferror(file)) {
        app_digest_bytes(digest, bytes, fread(bytes, 1, sizeof bytes, file));
    }
    const int error = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }
    return error ? mote_fail(MOTE_ERROR_IO, "Cannot read '%s': %s.", path, strerror(error))
                 : MOTE_OK;
}
