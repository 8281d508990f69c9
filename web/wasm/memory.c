// What every module exports.
#include "host.h"

WEB_EXPORT(allocate) void *web_allocate(size_t size) {
    return mote_allocate(NULL, 1, size);
}

WEB_EXPORT(release) void web_release(void *memory) {
    mote_release(NULL, memory);
}

WEB_EXPORT(error) const char *web_error(void) {
    return mote_error();
}
