// Stamps the start and end of each pass, and sends the stamps back.
#include "render/renderer.h"

#include <string.h>

enum {
    // A frame starts on one of this many pages, and is not timed if all are taken.
    FRAMES_IN_FLIGHT = 4,
    PAGE_BYTES = MT_PAGE_PASSES * sizeof(uint64_t[2])
};

static mote_status add_page(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    const mt_buffer_desc mapped = {PAGE_BYTES, MT_BUFFER_MAP | MT_BUFFER_DESTINATION};
    MOTE_TRY(mote_reserve(&renderer->allocator, &timing->pages, &timing->page_capacity,
                          timing->page_count + 1, sizeof *timing->pages));
    MOTE_TRY(mt_create(renderer, MT_BUFFER, "timestamps", &mapped,
                       &timing->pages[timing->page_count].buffer));
    timing->page_count++;
    return MOTE_OK;
}

static size_t find_free_page(const mt_timing *timing, size_t index) {
    while (index < timing->page_count && timing->pages[index].frame) {
        index++;
    }
    return index;
}

static void take_page(mt_timing *timing, size_t index) {
    timing->recording = true;
    timing->page = index;
    timing->pages[index].frame = timing->frame;
    timing->pages[index].count = 0;
}

static void resolve(mt_renderer *renderer) {
    const mt_timing *timing = renderer->timing;
    if (!timing->recording) {
        return;
    }
    // The last reservation left room for these.
    const mt_timed_page *page = &timing->pages[timing->page];
    const mt_resolve_queries queries = {timing->queries, timing->resolved, 2 * page->count};
    const mt_copy_buffer copy = {
        .size = queries.count * sizeof(uint64_t), .from = timing->resolved, .to = page->buffer};
    mt_emit(renderer, MT_RESOLVE_QUERIES, &queries, sizeof queries);
    mt_emit(renderer, MT_COPY_BUFFER, &copy, sizeof copy);
}

static mote_status make_room(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    if (timing->frame != renderer->frame.number) {
        timing->frame = renderer->frame.number;
        MOTE_TRY(mt_timing_collect(renderer));
        const size_t first = find_free_page(timing, 0);
        if (first < FRAMES_IN_FLIGHT) {
            take_page(timing, first);
        }
    } else if (timing->recording && timing->pages[timing->page].count == MT_PAGE_PASSES) {
        const size_t next = find_free_page(
            timing, timing->page < FRAMES_IN_FLIGHT ? FRAMES_IN_FLIGHT : timing->page);
        MOTE_TRY(next == timing->page_count ? add_page(renderer) : MOTE_OK);
        resolve(renderer);
        take_page(timing, next);
    }
    return MOTE_OK;
}

static void stamp(mt_renderer *renderer, mt_pass_label *label) {
    mt_timing *timing = renderer->timing;
    if (mt_report(renderer, make_room(renderer)) != MOTE_OK || !timing->recording) {
        return;
    }
    mt_timed_page *page = &timing->pages[timing->page];
    label->queries = timing->queries;
    label->query = 2 * page->count;
    memcpy(page->names[page->count].pass, label->name, MT_NAME_SIZE);
    memcpy(page->names[page->count++].stage, renderer->pass.stage, MT_NAME_SIZE);
}

static bool is_recording(const mt_timing *timing, const mt_timed_page *page) {
    return timing->recording && page->frame == timing->frame;
}

static void map_pages(mt_renderer *renderer, bool submitted) {
    mt_timing *timing = renderer->timing;
    for (mt_timed_page *page = timing->pages; page < timing->pages + timing->page_count; page++) {
        if (is_recording(timing, page) && submitted) {
            renderer->device->backend->map(renderer->device, page->buffer);
        } else if (is_recording(timing, page)) {
            page->frame = 0;
        }
    }
    timing->recording = false;
}

static void release(mt_renderer *renderer) {
    mote_release(&renderer->allocator, renderer->timing->pages);
    mote_release(&renderer->allocator, renderer->timing->stages);
    mote_release(&renderer->allocator, renderer->timing);
    renderer->timing = NULL;
}

static void stop(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    for (size_t i = 0; i < timing->page_count; i++) {
        mt_timed_page *page = &timing->pages[i];
        if (page->frame && !is_recording(timing, page)) {
            renderer->device->backend->unmap(renderer->device, page->buffer);
        }
        mt_retire(renderer, &page->buffer);
    }
    mt_retire(renderer, &timing->queries);
    mt_retire(renderer, &timing->resolved);
    release(renderer);
}

static mote_status start(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    const uint32_t count = 2 * MT_PAGE_PASSES;
    const mt_buffer_desc resolved = {PAGE_BYTES, MT_BUFFER_QUERIES | MT_BUFFER_SOURCE};
    timing->calls = (mt_timing_calls){stamp, resolve, map_pages, release};
    MOTE_TRY(mote_reserve(&renderer->allocator, &timing->stages, &timing->stage_capacity,
                          MT_PAGE_PASSES, sizeof *timing->stages));
    MOTE_TRY(mt_create(renderer, MT_QUERIES, "timestamps", &count, &timing->queries));
    MOTE_TRY(mt_create(renderer, MT_BUFFER, "timestamps", &resolved, &timing->resolved));
    while (timing->page_count < FRAMES_IN_FLIGHT) {
        MOTE_TRY(add_page(renderer));
    }
    return MOTE_OK;
}

mote_status mote_renderer_set_timing(mote_renderer gpu, bool enabled) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer || enabled == (renderer->timing != NULL)) {
        return renderer ? MOTE_OK : mt_failed();
    }
    if (!enabled) {
        stop(renderer);
        return MOTE_OK;
    }
    if (!renderer->device->info.has_timestamps) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED, "Passes cannot be timed: %s has no timestamps.",
                         renderer->device->info.name);
    }
    renderer->timing = mote_allocate(&renderer->allocator, 1, sizeof(mt_timing));
    if (!renderer->timing) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_status status = start(renderer);
    if (status != MOTE_OK) {
        stop(renderer);
    }
    return status;
}
