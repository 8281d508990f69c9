// GPU times of passes, from timestamps that come back a few frames later.
#ifndef MT_RENDER_TIMING_H
#define MT_RENDER_TIMING_H

#include "gpu/device.h"
#include "render/cache.h"

#include <mote/renderer.h>

// A frame reaches timing only through these, so a program that never times does not link it.
typedef struct mt_timing_calls {
    void (*stamp)(mt_renderer *renderer, mt_pass_label *label); // before a pass's commands begin
    void (*resolve)(mt_renderer *renderer);                     // before a submit
    void (*submitted)(mt_renderer *renderer, bool submitted);
    void (*release)(mt_renderer *renderer); // its memory alone, when the renderer goes
} mt_timing_calls;

enum {
    MT_PAGE_PASSES = 256
};

// The passes whose timestamps come back in one buffer. A frame takes as many pages as it needs.
typedef struct mt_timed_page {
    uint64_t frame; // 0 while it is free
    mt_object buffer;
    uint32_t count;
    struct {
        char pass[MT_NAME_SIZE], stage[MT_NAME_SIZE];
    } names[MT_PAGE_PASSES];
} mt_timed_page;

typedef struct mt_timing {
    mt_timing_calls calls;
    mt_object queries, resolved; // each page uses them in turn
    mt_timed_page *pages;        // those of one frame are in order
    size_t page_count, page_capacity;
    uint64_t frame;  // the last to begin a pass
    bool recording;  // that frame is being timed
    size_t page;     // on this page
    uint64_t newest; // the frame that `stages` are of; 0 until one has arrived
    mote_stage_time *stages;
    size_t stage_count, stage_capacity;
} mt_timing;

// Takes in the frames whose timestamps have arrived, and frees their pages.
mote_status mt_timing_collect(mt_renderer *renderer);

#endif
