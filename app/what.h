// Turns the command line's WHAT into an effect, and that into a scene.
#ifndef APP_WHAT_H
#define APP_WHAT_H

#include "options.h"

#include <mote/effect.h>
#include <mote/wgsl.h>

typedef struct app_what {
    const mote_scene_type *type; // with the post effects' parameters added
    mote_effect effect;
    bool has_passes; // it is WGSL, not a ready scene or emitters
} app_what;

// Finds what the words name, and checks the settings against it. It needs no GPU.
// Close it even if it fails, and after its scenes are destroyed.
mote_status app_what_open(app_what *what, const app_options *options);
void app_what_close(app_what *what);

// With `on_read`, the options must outlive the scene.
mote_scene app_what_create_scene(const app_what *what, const app_options *options,
                                 mote_renderer gpu, bool offline);

// Whether a word ends in .json, in any letter case.
bool app_names_effect(const char *word);

// The words as WGSL parts, for mote_release to free; NULL on failure.
mote_part *app_parts(const app_options *options);

#endif
