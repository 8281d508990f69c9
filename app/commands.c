// What the commands share.
#include "commands.h"

static bool called_wrongly;

mote_status app_wrong_call(mote_status status) {
    called_wrongly |= status != MOTE_OK;
    return status;
}

int app_failure_exit_status(void) {
    return called_wrongly ? 2 : 1;
}

mote_renderer app_open_gpu(void) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    if (mote_alive(gpu.id) && mote_renderer_get_info(gpu)->software) {
        fputs("mote: no GPU was found, so the software driver draws, slowly.\n", stderr);
    }
    return gpu;
}

#ifndef APP_HAS_VIEWER
mote_status app_view(const app_options *options) {
    (void)options;
    return mote_fail(MOTE_ERROR_UNSUPPORTED,
                     "This mote was built without its viewer. Build it with a C++ compiler and "
                     "-DMOTE_VIEWER=ON, or use `mote render`.");
}
#endif
