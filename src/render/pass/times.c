// Adds the timestamps that have come back into a time for each stage.
#include "render/renderer.h"

#include <mote/text.h>

#include <string.h>

_Static_assert(sizeof((mote_stage_time *)0)->pass == MT_NAME_SIZE, "names are copied whole");

static mote_status add_time(mt_renderer *renderer, const char *pass, const char *stage,
                            double milliseconds) {
    mt_timing *timing = renderer->timing;
    for (size_t i = 0; i < timing->stage_count; i++) {
        mote_stage_time *known = &timing->stages[i];
        if (strcmp(known->pass, pass) == 0 && strcmp(known->stage, stage) == 0) {
            known->milliseconds += milliseconds;
            return MOTE_OK;
        }
    }
    MOTE_TRY(mote_reserve(&renderer->allocator, &timing->stages, &timing->stage_capacity,
                          timing->stage_count + 1, sizeof *timing->stages));
    mote_stage_time *added = &timing->stages[timing->stage_count++];
    memcpy(added->pass, pass, MT_NAME_SIZE);
    memcpy(added->stage, stage, MT_NAME_SIZE);
    added->milliseconds = milliseconds;
    return MOTE_OK;
}

static mote_status add_page(mt_renderer *renderer, const mt_timed_page *page) {
    mt_device *device = renderer->device;
    uint64_t stamps[MT_PAGE_PASSES][2];
    const mt_rows rows = {.length = page->count * sizeof stamps[0], .count = 1};
    device->backend->read(device, page->buffer, &rows, stamps);
    for (uint32_t i = 0; i < page->count; i++) {
        const uint64_t ticks = stamps[i][1] > stamps[i][0] ? stamps[i][1] - stamps[i][0] : 0;
        MOTE_TRY(add_time(renderer, page->names[i].pass, page->names[i].stage,
                          (double)ticks * device->tick_nanoseconds * 1e-6));
    }
    return MOTE_OK;
}

// MOTE_PENDING while any page of the frame is; otherwise any page's failure.
static mote_status state_of(const mt_renderer *renderer, uint64_t frame) {
    const mt_timing *timing = renderer->timing;
    mote_status status = MOTE_OK;
    for (size_t i = 0; i < timing->page_count && status != MOTE_PENDING; i++) {
        if (timing->pages[i].frame == frame) {
            const mote_status own =
                renderer->device->backend->state(renderer->device, timing->pages[i].buffer);
            status = own == MOTE_OK ? status : own;
        }
    }
    return status;
}

static mote_status read_frame(mt_renderer *renderer, uint64_t frame) {
    mt_timing *timing = renderer->timing;
    timing->newest = timing->stage_count = 0;
    for (size_t i = 0; i < timing->page_count; i++) {
        MOTE_TRY(timing->pages[i].frame == frame ? add_page(renderer, &timing->pages[i]) : MOTE_OK);
    }
    timing->newest = frame;
    return MOTE_OK;
}

static void free_pages(mt_renderer *renderer, uint64_t frame) {
    mt_timing *timing = renderer->timing;
    for (mt_timed_page *page = timing->pages; page < timing->pages + timing->page_count; page++) {
        if (page->frame == frame) {
            renderer->device->backend->unmap(renderer->device, page->buffer);
            page->frame = 0;
        }
    }
}

mote_status mt_timing_collect(mt_renderer *renderer) {
    const mt_timing *timing = renderer->timing;
    for (size_t i = 0; i < timing->page_count; i++) {
        const uint64_t frame = timing->pages[i].frame;
        if (!frame || (timing->recording && frame == timing->frame)) {
            continue;
        }
        const mote_status state = state_of(renderer, frame);
        MOTE_TRY(state == MOTE_OK && frame > timing->newest ? read_frame(renderer, frame)
                                                            : MOTE_OK);
        if (state != MOTE_PENDING) {
            free_pages(renderer, frame);
        }
    }
    return MOTE_OK;
}

mote_status mote_renderer_stage_times(mote_renderer gpu, const mote_stage_time **stages,
                                      size_t *count) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer || mote_renderer_poll(gpu) > MOTE_PENDING) {
        return mt_failed();
    }
    if (!stages || !count) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Listing the stages needs `stages` and `count`.");
    }
    const mt_timing *timing = renderer->timing;
    if (!timing) {
        return mote_fail(MOTE_ERROR_STATE, "Timing is off. Call mote_renderer_set_timing first.");
    }
    MOTE_TRY(mt_timing_collect(renderer));
    *stages = timing->stages;
    *count = timing->newest ? timing->stage_count : 0;
    return timing->newest ? MOTE_OK : MOTE_PENDING;
}

static bool is_named(const mote_stage_time *time, const char *name) {
    return strncmp(name, time->pass, MT_NAME_SIZE - 1) == 0 ||
           (name[0] && strncmp(name, time->stage, MT_NAME_SIZE - 1) == 0);
}

mote_status mote_renderer_pass_time(mote_renderer gpu, const char *name, double *milliseconds) {
    if (!milliseconds) {
        return mt_renderer_of(gpu)
                   ? mote_fail(MOTE_ERROR_ARGUMENT, "The place for the time is NULL.")
                   : mt_failed();
    }
    const mote_stage_time *stages = NULL;
    size_t count = 0;
    MOTE_TRY(mote_renderer_stage_times(gpu, &stages, &count));
    mote_names names = {.given = name};
    double sum = 0;
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        if (!name || is_named(&stages[i], name)) {
            sum += stages[i].milliseconds;
            found = true;
        } else if (stages[i].pass[0]) {
            mote_names_add(&names, stages[i].pass);
        }
    }
    if (!found) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The last timed frame has no pass '%s'. %s", name,
                         mote_names_hint(&names));
    }
    *milliseconds = sum;
    return MOTE_OK;
}
