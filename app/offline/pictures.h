// Writes a render's PNG or OpenEXR files: one picture, numbered ones, or a sheet.
#ifndef APP_PICTURES_H
#define APP_PICTURES_H

#include "plan.h"

typedef struct app_pictures {
    // Set these, and zero the rest.
    const app_plan *plan;
    uint64_t digest; // of all that decides the pictures

    uint8_t *sheet;
} app_pictures;

// Whether that picture's file may be left as it is.
bool app_pictures_have(const app_pictures *pictures, uint32_t picture);

// Finish them even if this fails.
mote_status app_pictures_start(app_pictures *pictures);

// Several threads may write at once.
mote_status app_pictures_write(const app_pictures *pictures, uint32_t picture, uint8_t *pixels);

// If `status` is MOTE_OK, writes the sheet, if any. Otherwise returns `status`.
mote_status app_pictures_finish(app_pictures *pictures, mote_status status);

#endif
