// Reads an effect's tracks.
#include "effect/tracks.h"

#include "effect/format.h"
#include "params/param_value.h"
#include "params/scan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEARING(member) #member, MOTE_PARAM_FLOAT, offsetof(mt_hearing, member)

static const mote_param hearing_params[] = {
    {"audio", MOTE_PARAM_CHOICE, offsetof(mt_hearing, measure), "level",
     .help = "What of the sound it follows", .choices = MT_SOUND_MEASURES},
    {HEARING(attack), "0.02", 0, 60, "s", "The time that it takes to rise"},
    {HEARING(release), "0.3", 0, 60, "s", "The time that it takes to fall"},
    {HEARING(gain), "1", 0, 1000, .help = "Multiplies the sound, which then stops at full scale"},
};

const mote_param_table *mt_hearing_table(void) {
    static const mote_param_table table = {"track", sizeof(mt_hearing), hearing_params,
                                           MOTE_COUNT_OF(hearing_params)};
    return &table;
}

typedef struct reader {
    mt_effect *effect;
    char *scratch; // a copy of its values, into which each key is read as a parameter would be
    size_t key_count;
} reader;

// "smooth", alone or before an easing.
static mote_status read_easing(const mt_effect *effect, const mote_tree_value *value,
                               mote_vec2 *points, mt_easing *easing, bool *smooth) {
    MOTE_TRY(mt_effect_expect(effect, value, MOTE_TREE_TEXT));
    const char *text = mt_skip_spaces(value ? value->text : "linear");
    const size_t length = strcspn(text, " ,");
    *smooth = mt_is_word(text, length, "smooth");
    text = *smooth ? mt_skip_separator(text + length) : text;
    return mt_effect_locate(effect, value,
                            mt_easing_parse(*smooth && !*text ? "linear" : text, points, easing));
}

// The value, and any easing after it.
static mote_status add_key(reader *from, mt_track *track, double time, const mote_tree_value *value,
                           const mote_tree_value *eased) {
    mt_effect *effect = from->effect;
    if (++from->key_count > MT_MAX_KEYS) {
        return mt_effect_locate(
            effect, value,
            mote_fail(MOTE_ERROR_LIMIT, "The tracks have more than %d keys.", MT_MAX_KEYS));
    }
    mote_vec2 points[MT_EASING_MAX_POINTS];
    mt_easing easing;
    bool smooth = false;
    MOTE_TRY(read_easing(effect, eased, points, &easing, &smooth));
    MOTE_TRY(mt_effect_read_value(effect, value, &effect->table, from->scratch, track->name));
    return mt_curve_add(&track->curve, &effect->allocator, time, from->scratch + track->offset,
                        &easing, smooth);
}

static mote_status read_keys(reader *from, mt_track *track, const mote_tree_value *list) {
    for (const mote_tree_value *key = list->first; key; key = key->next) {
        if (key->type != MOTE_TREE_LIST || key->count < 2 || key->count > 3 ||
            (key->count == 3 && key->first->next->next->type == MOTE_TREE_NUMBER)) {
            return mt_effect_refuse(from->effect, key,
                                    "Expected a key: [time, value] or [time, value, \"easing\"]. A "
                                    "vector goes in brackets of its own.");
        }
        const mote_tree_value *time = key->first;
        MOTE_TRY(mt_effect_expect(from->effect, time, MOTE_TREE_NUMBER));
        if (fabs(time->number) > 1e9) {
            return mt_effect_refuse(from->effect, time, "This is %g; expected at most 1e9 seconds.",
                                    time->number);
        }
        MOTE_TRY(add_key(from, track, time->number, time->next, time->next->next));
    }
    return MOTE_OK;
}

static mote_status read_spectrum(const mt_effect *effect, mt_track *track,
                                 const mote_tree_value *map, const mote_tree_value *range) {
    const mote_param *param = &track->curve.param;
    if (param->type != MOTE_PARAM_LIST && !(param->type == MOTE_PARAM_FLOAT && param->width > 1)) {
        return mt_effect_refuse(effect, map,
                                "A spectrum fills an array or a vector of floats, such as "
                                "array<vec4f, 16>, and '%s' is neither.",
                                track->name);
    }
    track->range[1] = 1;
    for (const mote_tree_value *end = range ? range->first : NULL; end; end = end->next) {
        MOTE_TRY(mt_effect_expect(effect, end, MOTE_TREE_NUMBER));
        track->range[end->index] = (float)fmax(fmin(end->number, 1e30), -1e30);
    }
    return MOTE_OK;
}

static mote_status read_hearing(reader *from, mt_track *track, const mote_tree_value *map) {
    mt_effect *effect = from->effect;
    const mote_tree_value *range = mote_tree_find(map, "range");
    track->hears = true;
    MOTE_TRY(mote_params_init(mt_hearing_table(), &track->hearing, sizeof track->hearing));
    MOTE_TRY(mt_effect_read_map(effect, map, &(mt_section){mt_hearing_table(), .others = "range"},
                                &track->hearing));
    MOTE_TRY(mt_effect_require(effect, map, "audio"));
    if (track->hearing.measure == MT_MEASURE_BEAT && !mote_tree_find(map, "attack")) {
        track->hearing.attack = 0;
    }
    const bool spectrum = track->hearing.measure == MT_MEASURE_SPECTRUM;
    if (range ? range->type != MOTE_TREE_LIST || range->count != 2 : !spectrum) {
        return mt_effect_refuse(effect, range ? range : map,
                                "Expected \"range\": [the value in silence, that at full scale].");
    }
    track->envelope = effect->tracks->envelope_count;
    effect->tracks->envelope_count += spectrum ? MOTE_SOUND_BANDS : 1;
    if (spectrum) {
        return read_spectrum(effect, track, map, range);
    }
    MOTE_TRY(add_key(from, track, 0, range->first, NULL));
    return add_key(from, track, 1, range->first->next, NULL);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    while (count > 0 && strcmp(name, names[count - 1]) != 0) {
        count--;
    }
    return count > 0;
}

static void classify(const mt_effect *effect, const mote_param_place *place, mt_track *track) {
    static const char *const frame[] = {"position", "orientation", "scale"};
    static const char *const ramps[] = {"size_ramp",     "size_y_ramp",    "color_ramp",
                                        "size_by_speed", "color_by_speed", "speed_range"};
    const mt_part part = track->part = mt_effect_part_at(effect, place->offset);
    const char *name = place->param->name;
    name += strncmp(name, "emitter_", strlen("emitter_")) == 0 ? strlen("emitter_") : 0;
    const bool settings = part.kind == MT_PART_SETTINGS;
    const bool places = settings && is_among(name, frame, MOTE_COUNT_OF(frame));
    const bool local =
        settings &&
        ((const mote_emitter_settings *)(effect->values + part.offset))->space == MOTE_SPACE_LOCAL;
    track->in_recipe = mt_is_of_emitter(part.kind) && part.kind != MT_PART_SOURCE &&
                       place->param->type != MOTE_PARAM_FILE;
    track->shown = part.kind == MT_PART_LOOK || part.kind == MT_PART_PROGRAM || (places && local) ||
                   (settings && is_among(name, ramps, MOTE_COUNT_OF(ramps)));
    track->travels = part.kind == MT_PART_COLLIDER || (places && *name == 'p') ||
                     (part.kind == MT_PART_FIELD && strcmp(name, "center") == 0);
    if (part.kind == MT_PART_PROGRAM) {
        track->row = place->rows[1];
    }
}

// Angles may differ by whole turns.
static mote_status check_seam(const mt_effect *effect, const mt_track *track,
                              const mote_param *param, const mote_tree_value *entry) {
    double ends[2][1 + MT_PARAM_MOST_NUMBERS / 2] = {0};
    mt_curve_write(&track->curve, 0, ends[0]);
    mt_curve_write(&track->curve, effect->duration, ends[1]);
    const size_t count = mt_param_count_numbers(param, ends[0]);
    bool meets = count == mt_param_count_numbers(param, ends[1]) &&
                 (count > 0 || memcmp(ends[0], ends[1], mt_param_used_size(param, ends[0])) == 0);
    for (size_t i = 0; meets && i < count; i++) {
        const double first = mt_param_load(param, ends[0], i);
        const double gap = mt_param_load(param, ends[1], i) - first;
        meets = mt_is_angle(param) && !strchr(param->unit, '/')
                    ? fabs(remainder(gap, 2 * MOTE_PI)) < 4e-3
                    : fabs(gap) <= 1e-5 * fabs(first) + 1e-7;
    }
    return meets
               ? MOTE_OK
               : mt_effect_refuse(effect, entry,
                                  "This cannot loop: at %g s it is not back at its first value, "
                                  "so the picture would jump. Give it a last key with that value. "
                                  "If a cut is meant, make that a second key at %g s.%s",
                                  effect->duration, effect->duration,
                                  mt_is_angle(param)
                                      ? " A bare angle is in radians: a whole turn is \"360deg\"."
                                      : "");
}

static mote_status read_track(reader *from, const mote_tree_value *entry) {
    mt_effect *effect = from->effect;
    mote_param_place place;
    const mote_status found = mote_params_find(&effect->table, entry->key, &place);
    if (found != MOTE_OK) { // perhaps of a scene or of passes, which this program does not read
        return effect->unread ? MOTE_OK : mt_effect_locate(effect, entry, found);
    }
    const mt_part_kind kind = mt_effect_part_at(effect, place.offset).kind;
    if (!place.param->live || (kind == MT_PART_EXPOSURE && !mt_is_named_palette(place.name))) {
        return mt_effect_refuse(effect, entry,
                                "'%s' cannot change while running, so it cannot have a track.",
                                place.name);
    }
    mt_track *track = &effect->tracks->items[effect->tracks->count++];
    memcpy(track->name, place.name, sizeof track->name);
    track->offset = place.offset;
    classify(effect, &place, track);
    mt_curve_begin(&track->curve, place.param);
    if (entry->type != MOTE_TREE_MAP && (entry->type != MOTE_TREE_LIST || entry->count == 0)) {
        return mt_effect_refuse(effect, entry,
                                "Expected keys, as in [[0, 1], [2, 5, \"ease-out\"]], or sound, as "
                                "in {\"audio\": \"bass\", \"range\": [1, 5]}.");
    }
    if (entry->type == MOTE_TREE_MAP) {
        return read_hearing(from, track, entry);
    }
    MOTE_TRY(read_keys(from, track, entry));
    mt_curve_close(&track->curve, mt_effect_period(effect));
    return effect->loops ? check_seam(effect, track, place.param, entry) : MOTE_OK;
}

static int compare_tracks(const void *left, const void *right) {
    const size_t a = ((const mt_track *)left)->offset, b = ((const mt_track *)right)->offset;
    return (a > b) - (a < b);
}

static mote_status read_all(reader *from, const mote_tree_value *map) {
    mt_tracks *tracks = from->effect->tracks;
    for (const mote_tree_value *entry = map->first; entry; entry = entry->next) {
        MOTE_TRY(read_track(from, entry));
    }
    qsort(tracks->items, tracks->count, sizeof(mt_track), compare_tracks);
    for (uint32_t i = 1; i < tracks->count; i++) {
        if (tracks->items[i].offset == tracks->items[i - 1].offset) {
            return mt_effect_refuse(from->effect, map, "'%s' has two tracks.",
                                    tracks->items[i].name);
        }
    }
    return MOTE_OK;
}

mote_status mt_effect_read_tracks(mt_effect *effect, const mote_tree_value *map) {
    MOTE_TRY(mt_effect_expect(effect, map, MOTE_TREE_MAP));
    if (!map || map->count == 0) {
        return MOTE_OK;
    }
    if (map->count > MT_MAX_TRACKS) {
        return mt_effect_locate(effect, map,
                                mote_fail(MOTE_ERROR_LIMIT, "There are %u tracks; the limit is %d.",
                                          map->count, MT_MAX_TRACKS));
    }
    effect->tracks =
        mote_allocate(&effect->allocator, 1, sizeof(mt_tracks) + map->count * sizeof(mt_track));
    if (!effect->tracks) {
        return MOTE_ERROR_MEMORY;
    }
    atomic_init(&effect->tracks->holders, 1);
    effect->tracks->allocator = effect->allocator;
    reader from = {effect, mote_allocate(&effect->allocator, 1, effect->table.values_size)};
    if (!from.scratch) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(from.scratch, effect->values, effect->table.values_size);
    const mote_status status = read_all(&from, map);
    mote_release(&effect->allocator, from.scratch);
    return status;
}

void mt_tracks_release(mt_tracks *tracks) {
    if (tracks && atomic_fetch_sub(&tracks->holders, 1) == 1) {
        const mote_allocator allocator = tracks->allocator;
        for (uint32_t i = 0; i < tracks->count; i++) {
            mt_curve_free(&tracks->items[i].curve, &allocator);
        }
        mote_release(&allocator, tracks);
    }
}

bool mt_effect_names_track(const mt_effect *effect, const char *prefix, const char *rest,
                           bool whole) {
    const mote_tree_value *tracks =
        effect->source.id ? mote_tree_find(mote_tree_root(effect->source), "tracks") : NULL;
    char name[sizeof((mote_param_place){0}.name)];
    snprintf(name, sizeof name, "%s%s", prefix, rest);
    const size_t length = strlen(name);
    for (const mote_tree_value *at = tracks ? tracks->first : NULL; at; at = at->next) {
        const size_t given = strlen(at->key);
        if ((whole ? given == length : given >= length) && mt_is_word(at->key, length, name)) {
            return true;
        }
    }
    return false;
}

uint32_t mt_tracks_from(const mt_tracks *tracks, size_t offset) {
    uint32_t low = 0, high = tracks ? tracks->count : 0;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (tracks->items[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const mt_track *mt_track_at(const mt_tracks *tracks, size_t offset) {
    const uint32_t index = mt_tracks_from(tracks, offset);
    return tracks && index < tracks->count && tracks->items[index].offset == offset
               ? &tracks->items[index]
               : NULL;
}

mote_status mt_refuse_tracked(const mt_track *track) {
    return mote_fail(MOTE_ERROR_STATE,
                     "'%s' follows a track, so it cannot be set. Change the track instead.",
                     track->name);
}

bool mote_effect_has_track(mote_effect handle, const char *name) {
    const mt_effect *effect = mote_alive(handle.id) ? mt_effect_find(handle) : NULL;
    mote_param_place place;
    return effect && effect->tracks && mote_params_find(&effect->table, name, &place) == MOTE_OK &&
           mt_track_at(effect->tracks, place.offset);
}
