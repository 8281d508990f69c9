// The web build puts this before each file of the renderer, and of the other parts that get only
// values which have been checked already.
//
// They explain every wrong call. In a module where only Mote calls them, nobody can read those
// words. That module sets `web_explains_mistakes` to false, and the linker drops them. The checks
// stay, and so do the words for what a device cannot do.
#ifndef WEB_MISTAKES_H
#define WEB_MISTAKES_H

#include <mote/error.h>

#include <stdbool.h>

__attribute__((weak)) const bool web_explains_mistakes = true;

#define WEB_OWN_MISTAKE "Mote failed a check of its own."

// With no arguments that vary, a call to this is a few bytes.
mote_status web_fail_briefly(mote_status status);
__attribute__((weak)) mote_status web_fail_briefly(mote_status status) {
    return mote_fail(status, WEB_OWN_MISTAKE);
}

// Mistakes are the statuses from MOTE_ERROR_ARGUMENT to this.
#ifndef WEB_LAST_MISTAKE
#define WEB_LAST_MISTAKE MOTE_ERROR_NOT_FOUND
#endif

#define WEB_IS_MISTAKE(status)                                                                     \
    (__builtin_constant_p(status) && (status) >= MOTE_ERROR_ARGUMENT &&                            \
     (status) <= WEB_LAST_MISTAKE)

#define mote_fail(status, ...)                                                                     \
    (WEB_IS_MISTAKE(status) && !web_explains_mistakes ? web_fail_briefly(status)                   \
                                                      : mote_fail(status, __VA_ARGS__))

#endif
