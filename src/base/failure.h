// Errors kept for later, each behind an id. An id holds its status for ever; its message lasts
// until 64 more have been kept, so that keeping one never allocates and nothing needs freeing.
#ifndef MT_FAILURE_H
#define MT_FAILURE_H

#include <mote/object.h>

#define MT_FAILURE_BIT ((mote_id)1 << 63)

// Keeps this thread's last message, with that status.
mote_id mt_failure_keep(mote_status status);

// Makes a kept error this thread's last error.
mote_status mt_failure_raise(mote_id failure);

#endif
