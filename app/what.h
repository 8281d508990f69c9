// Turns the command line's WHAT into an effect, and that into a scene.
#ifndef APP_WHAT_H
#define APP_WHAT_H

#include "options.h"

#include <mote/effect.h>
#include <mote/wgsl.h>

enum {
    APP_VALUE_SIZE = 32768 // holds any parameter as text
};

typedef struct app_what {
    const mote_scene_type *type; // with the post effects' parameters added
    mote_effect effect;
    bool has_audio;
    bool has_passes; // it is WGSL, not a ready scene or emitters
    uint64_t digest; // of the effect and its WGSL
} app_what;

// Finds what the words name, and checks the settings against it. It needs no GPU.
// Close it even if it fails, and after its scenes are destroyed.
mote_status app_what_open(app_what *what, const app_options *options);
void app_what_close(app_what *what);

// With `on_read`, the options must outlive the scene.
mote_scene app_what_create_scene(const app_what *what, const app_options *options,
                                 mote_renderer gpu, bool offline);

// Adds what decides the scene to a digest: the effect, its values, and the files that they name.
mote_status app_what_digest(const app_what *what, const app_options *options, uint64_t *digest);

typedef struct app_sentence {
    char text[320];
} app_sentence;

// Says which emitter dropped births, how many, and what to do about it.
app_sentence app_describe_dropped(const mote_dropped *dropped);

// Whether a word ends in .json, in any letter case.
bool app_names_effect(const char *word);

// The words as WGSL parts, for mote_release to free; NULL on failure.
mote_part *app_parts(const app_options *options);

#endif
