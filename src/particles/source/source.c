// What all sources have in common: handles, which share one by counting, and sizes.
#include "source.h"

#include "particles/model/vec3.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FARTHEST 1e9

static const char *const nouns[] = {"image", "text", "mesh", "path"};

void mt_source_release(mt_source *source) {
    if (source && --source->users == 0) {
        const mote_allocator allocator = source->allocator;
        mote_release(&allocator, source->lines);
        mote_release(&allocator, source->origin);
        mote_release(&allocator, source);
    }
}

static void destroy_handle(void *state) {
    mt_source_release(*(mt_source **)state);
}

static const mote_kind source_kind = {"source", destroy_handle};

mt_source *mt_source_find(mote_source source) {
    mt_source *const *state = mote_object_state(source.id, &source_kind);
    return state ? *state : NULL;
}

mote_source mt_source_share(mt_source *source, mote_id parent) {
    mote_id id = 0;
    mt_source **state =
        mote_object_create(MOTE_OBJECT(.kind = &source_kind, .state_size = sizeof(mt_source *),
                                       .parent = parent, .allocator = &source->allocator),
                           &id);
    if (state) {
        source->users++;
        *state = source;
    }
    return (mote_source){id};
}

void mote_source_destroy(mote_source source) {
    mote_object_destroy(source.id, &source_kind);
}

mt_source *mt_source_begin(mt_source_kind kind, const char *name, const mote_allocator *allocator) {
    mt_source *source = mote_allocate(allocator, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->users = 1;
    source->allocator = *allocator;
    source->kind = kind;
    // A long path keeps its end, and long text its start, in whole characters.
    const size_t most = sizeof source->label - 16, whole = name ? strlen(name) : 0;
    size_t cut = whole <= most ? 0 : kind == MT_SOURCE_TEXT ? most : whole - most;
    while (cut > 0 && (name[cut] & 0xc0) == 0x80) {
        cut += kind == MT_SOURCE_TEXT ? -1 : 1;
    }
    const bool keeps_start = kind == MT_SOURCE_TEXT && cut > 0;
    snprintf(source->label, sizeof source->label, name ? "%s '%.*s'" : "%s", nouns[kind],
             (int)(keeps_start ? cut : whole), keeps_start || !name ? name : name + cut);
    return source;
}

void *mt_source_add_lines(mt_source *source, mt_source_head head, size_t item_lines) {
    head.first += MT_SOURCE_HEAD_LINES;
    source->line_count = head.first + (uint32_t)item_lines;
    source->lines = mote_allocate(&source->allocator, source->line_count, sizeof *source->lines);
    if (!source->lines) {
        return NULL;
    }
    *source->head = head;
    return source->lines + head.first;
}

mote_source mt_source_finish(mt_source *source, mote_status status) {
    const mote_source made = status == MOTE_OK ? mt_source_share(source, 0)
                                               : (mote_source){mote_object_finish(0, status)};
    mt_source_release(source);
    return made;
}

mote_status mt_source_refuse(const mt_source *source, mote_status status, const char *format, ...) {
    char rest[MOTE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    return mote_fail(status, "The %s %s", source->label, rest);
}

mote_status mt_source_check_places(mt_source *source, const char *noun, const mote_vec3 *places,
                                   size_t count, size_t most) {
    if (count > most) {
        return mt_source_refuse(source, MOTE_ERROR_LIMIT, "has %zu %s; the limit is %zu.", count,
                                noun, most);
    }
    if (count == 0 || !places) {
        mt_source_refuse(source, MOTE_ERROR_ARGUMENT, "has no %s.", noun);
        return MOTE_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        const double distance = vec3_length(places[i]);
        if (!(distance <= FARTHEST)) {
            return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                    "has %g,%g,%g at %zu of its %s; expected a place within %g.",
                                    places[i].x, places[i].y, places[i].z, i, noun, FARTHEST);
        }
        source->reach = fmaxf(source->reach, (float)distance);
    }
    return MOTE_OK;
}

mote_vec3 mt_source_size(const mt_source *source, mote_vec3 extent, float depth) {
    if (source->kind > MT_SOURCE_TEXT) {
        return (mote_vec3){0};
    }
    const float across = fabsf(extent.x), by_height = fabsf(extent.y) * source->aspect;
    const float width = across > 0 && by_height > 0 ? fminf(across, by_height) : across + by_height;
    return (mote_vec3){width, width / source->aspect, depth};
}

float mt_source_reach(const mt_source *source, mote_vec3 size) {
    return source->kind > MT_SOURCE_TEXT ? source->reach : (float)vec3_length(size) / 2;
}
