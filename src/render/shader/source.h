// Parsed and compiled WGSL, shared by all shaders with the same joined text. Layouts and pipelines
// are cached by module, so those shaders share them too.
#ifndef MT_RENDER_SOURCE_H
#define MT_RENDER_SOURCE_H

#include "render/renderer.h"
#include "wgsl/module.h"

typedef struct mt_override {
    char number[8]; // its @id, as text
} mt_override;

typedef struct mt_source {
    struct mt_source *next; // in the renderer's list, where the last to be let go comes first
    mt_wgsl *wgsl;          // a pipeline's key holds pointers to its names, and to `overrides`
    mt_override *overrides;
    mt_object module; // 0 until a shader has compiled it
    uint32_t users;
} mt_source;

// Finds or parses the parts. `*wgsl` is for messages: the source's own, unless that came from parts
// with other names. Give both to mt_source_drop, also after a failure.
mote_status mt_source_take(mt_renderer *renderer, mote_parts parts, mt_source **source,
                           mt_wgsl **wgsl);
void mt_source_drop(mt_renderer *renderer, mt_source *source, mt_wgsl *wgsl);

// Makes the module, unless there is one.
mote_status mt_source_compile(mt_renderer *renderer, mt_source *source, const mt_wgsl *wgsl,
                              const char *label);

// MOTE_PENDING while the module compiles; then MOTE_OK, or its error, at its place in `wgsl`.
mote_status mt_source_state(mt_renderer *renderer, const mt_source *source, const mt_wgsl *wgsl);

// Frees all that were kept, once the shaders have gone.
void mt_sources_free(mt_renderer *renderer);

#endif
