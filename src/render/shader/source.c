#include "render/shader/source.h"

#include <stdio.h>

// A constant, so that pages do not download what only a native device needs.
#ifdef __EMSCRIPTEN__
#define IN_BROWSER true
#else
#define IN_BROWSER false
#endif

// How much is kept that no shader uses.
enum {
    MAX_UNUSED = 64,
    MAX_UNUSED_TEXT = 2 << 20
};

static void free_source(mt_renderer *renderer, mt_source **place) {
    mt_source *source = *place;
    *place = source->next;
    mt_retire(renderer, &source->module);
    mt_wgsl_free(source->wgsl);
    mote_release(&renderer->allocator, source->overrides);
    mote_release(&renderer->allocator, source);
}

static mote_status add_source(mt_renderer *renderer, mt_wgsl *wgsl, mt_source **out) {
    const mote_reflection *reflection = mt_wgsl_reflection(wgsl);
    mt_source *source = mote_allocate(&renderer->allocator, 1, sizeof *source);
    mt_override *overrides =
        mote_allocate(&renderer->allocator, reflection->override_count, sizeof *overrides);
    if (!source || !overrides) {
        mote_release(&renderer->allocator, source);
        mote_release(&renderer->allocator, overrides);
        return MOTE_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < reflection->override_count; i++) {
        snprintf(overrides[i].number, sizeof overrides[i].number, "%u",
                 (uint16_t)reflection->overrides[i]->id);
    }
    *source = (mt_source){renderer->sources, wgsl, overrides, .users = 1};
    *out = renderer->sources = source;
    return MOTE_OK;
}

mote_status mt_source_take(mt_renderer *renderer, mote_parts parts, mt_source **source,
                           mt_wgsl **wgsl) {
    *source = NULL;
    MOTE_TRY(mt_wgsl_load(parts, &renderer->allocator, wgsl));
    mt_source *found = renderer->sources;
    while (found && !mt_wgsl_same_code(found->wgsl, *wgsl)) {
        found = found->next;
    }
    if (found && mt_wgsl_same_parts(found->wgsl, *wgsl)) {
        mt_wgsl_free(*wgsl);
        *wgsl = found->wgsl;
    } else {
        MOTE_TRY(mt_wgsl_parse_loaded(*wgsl));
    }
    if (!found) {
        return add_source(renderer, *wgsl, source);
    }
    found->users++;
    *source = found;
    return MOTE_OK;
}

static void trim(mt_renderer *renderer) {
    size_t count = 0;
    size_t text = 0;
    for (mt_source **place = &renderer->sources; *place;) {
        mt_source *source = *place;
        const bool unused = source->users == 0;
        const size_t size = unused ? mt_wgsl_size(source->wgsl) : 0;
        if (unused && (!source->module || count == MAX_UNUSED || text + size > MAX_UNUSED_TEXT)) {
            free_source(renderer, place);
        } else {
            count += unused;
            text += size;
            place = &source->next;
        }
    }
}

void mt_source_drop(mt_renderer *renderer, mt_source *source, mt_wgsl *wgsl) {
    if (!source || wgsl != source->wgsl) {
        mt_wgsl_free(wgsl);
    }
    if (!source || --source->users > 0) {
        return;
    }
    mt_source **place = &renderer->sources;
    while (*place != source) {
        place = &(*place)->next;
    }
    *place = source->next;
    source->next = renderer->sources;
    renderer->sources = source;
    trim(renderer);
}

// Gives the compiler's error the name and place of its part.
static mote_status place_error(mt_device *device, const mt_wgsl *wgsl, mote_status status) {
    if (status == MOTE_ERROR_SHADER) {
        mt_wgsl_fail_at(wgsl, device->error_line, device->error_column, mote_error());
        device->error_line = device->error_column = 0;
    }
    return status;
}

// The text has compiled as it was written, so that errors give its own columns and words.
static mote_status add_zeroing(mt_renderer *renderer, mt_source *source, const char *label) {
    char *text = NULL;
    mote_status status = mt_wgsl_zeroing_text(source->wgsl, &text);
    if (text || status != MOTE_OK) {
        mt_retire(renderer, &source->module);
    }
    if (text && status == MOTE_OK) {
        status = mt_create(renderer, MT_MODULE, label, text, &source->module);
    }
    mote_release(&renderer->allocator, text);
    return status;
}

mote_status mt_source_compile(mt_renderer *renderer, mt_source *source, const mt_wgsl *wgsl,
                              const char *label) {
    mt_device *device = renderer->device;
    MOTE_TRY(mt_device_check(device));
    if (source->module) {
        return MOTE_OK;
    }
    MOTE_TRY(place_error(
        device, wgsl,
        mt_create(renderer, MT_MODULE, label, mt_wgsl_text(source->wgsl), &source->module)));
    return !IN_BROWSER && device->backend->skips_zeroing
               ? place_error(device, wgsl, add_zeroing(renderer, source, label))
               : MOTE_OK;
}

mote_status mt_source_state(mt_renderer *renderer, const mt_source *source, const mt_wgsl *wgsl) {
    mt_device *device = renderer->device;
    MOTE_TRY(mt_device_check(device));
    return place_error(device, wgsl, device->backend->state(device, source->module));
}

void mt_sources_free(mt_renderer *renderer) {
    while (renderer->sources) {
        free_source(renderer, &renderer->sources);
    }
}
