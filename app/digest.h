// A running 64-bit hash (Fowler, Noll and Vo's FNV-1a), to tell whether two renders are the same.
#ifndef APP_DIGEST_H
#define APP_DIGEST_H

#include <mote/tree.h>

#define APP_DIGEST_START UINT64_C(0xcbf29ce484222325)

void app_digest_bytes(uint64_t *digest, const void *bytes, size_t size);
void app_digest_number(uint64_t *digest, double number);

// Whatever its line ends.
void app_digest_text(uint64_t *digest, const char *text);

// All that the value holds, but for paths, which say only where a file lies.
void app_digest_tree(uint64_t *digest, const mote_tree_value *value);

bool app_is_regular_file(const char *path);

// Its contents. A pipe can be read only once, so what comes through one is taken to be new each
// time.
mote_status app_digest_file(uint64_t *digest, const char *path);

#endif
