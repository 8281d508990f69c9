// A scene that prints results, one a line. It runs natively and in the browser, and the two
// reports must be the same.
#ifndef REPORT_H
#define REPORT_H

#include <mote/mote.h>

const mote_scene_type *report_scene(void);

// Prints a readback's bytes, once they have come.
mote_status report_later(const char *name, mote_readback readback, size_t size);
bool report_is_finished(void);

mote_status report_cpu(void);
mote_status report_text(const mote_files *files);
mote_status report_gpu(mote_renderer gpu);
mote_status report_sorting(mote_renderer gpu);
mote_status report_colliders(mote_renderer gpu);

#endif
