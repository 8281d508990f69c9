// The host of one scene in a browser. `make bindings` gives TypeScript the types of what is
// marked as below, and the offsets in every struct.
#ifndef WEB_HOST_H
#define WEB_HOST_H

#include <mote/scene.h>

#ifdef __wasm__
#define WEB_EXPORT(name) __attribute__((export_name(#name)))
#define WEB_IMPORT(group, name) __attribute__((import_module(#group), import_name(#name)))
#else
#define WEB_EXPORT(name)
#define WEB_IMPORT(group, name)
#endif

// Each scene on a page has its own instance of the module, so one of these is enough.
typedef struct web_host {
    const mote_scene_type *type;
    const mote_files *files;
    void *defaults; // the type's values, for parameters that are unset again
    mote_renderer gpu;
    mote_target canvas;
    mote_scene scene;
} web_host;

extern web_host web;

// Sets what the module will show. A NULL type passes on the last error.
mote_status web_choose(const mote_scene_type *type, const mote_files *files);

// The time of the last frame, in the scene's seconds.
double web_time(void);

// Files, images, fonts, sound and video from the browser.
const mote_files *web_files(void);

// Fails, as for a file, until that side module of the library's has come.
mote_status web_need_side(const char *name);

#endif
