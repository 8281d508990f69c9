// Helps a message say which names would have been right.
#ifndef MOTE_TEXT_H
#define MOTE_TEXT_H

#include <mote/error.h>

// Zero it, set `given`, add every right name, and put mote_names_hint() in the message.
typedef struct mote_names {
    const char *given;
    // Private.
    size_t count, listed, nearest_distance;
    char nearest[96];
    char list[400];
    char hint[560];
} mote_names;

MOTE_API void mote_names_add(mote_names *names, const char *name);

// Such as "Did you mean 'speed'? There are: count, speed, scale." It lives in `names`.
MOTE_API const char *mote_names_hint(mote_names *names);

#endif
