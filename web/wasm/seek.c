// Seeking, in strides, so that a long way does not stall the page.
#include "host.h"

static const double stride = 0.5; // seconds
static const double frames_a_second = 60;

// MOTE_PENDING if the next frame is only on the way to `time`: advance, and call again as `begun`.
WEB_EXPORT(seek) mote_status web_seek(double time, bool begun) {
    const double next = (begun ? web_time() : mote_scene_checkpoint_stats(web.scene).last) + stride;
    const bool arrives = !web.type->update || next >= time;
    const double stop = arrives ? time : next;
    MOTE_TRY(mote_scene_set_pointer(web.scene, (mote_pointer){0}));
    MOTE_TRY(mote_scene_seek(web.scene, stop, (uint64_t)(stop * frames_a_second + 0.5)));
    return arrives ? MOTE_OK : MOTE_PENDING;
}
