// Sets parameters from a tree's values, and says where a wrong one is.
#include "effect/format.h"
#include "effect/sources.h"

#include <mote/text.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_NUMBERS = 1024 // in a parameter
};

// Such as emitters[0].look.size.
static void write_place(const mote_tree_value *value, char *text, size_t size) {
    if (!value->parent) {
        return;
    }
    write_place(value->parent, text, size);
    const size_t length = strlen(text);
    if (value->parent->type == MOTE_TREE_LIST) {
        snprintf(text + length, size - length, "[%u]", value->index);
    } else {
        snprintf(text + length, size - length, "%s%.64s", length ? "." : "", value->key);
    }
}

mote_status mt_effect_locate(const mt_effect *effect, const mote_tree_value *value,
                             mote_status status) {
    if (status == MOTE_OK || status == MOTE_ERROR_MEMORY) {
        return status;
    }
    char place[256] = "";
    if (value) {
        write_place(value, place, sizeof place);
    }
    const bool general = status == MOTE_ERROR_ARGUMENT || status == MOTE_ERROR_NOT_FOUND ||
                         status == MOTE_ERROR_STATE;
    return mote_fail(general ? MOTE_ERROR_FORMAT : status, "%s%s%s%s%s", effect->path,
                     *effect->path ? ": " : "", place, *place ? ": " : "", mote_error());
}

mote_status mt_effect_refuse(const mt_effect *effect, const mote_tree_value *value,
                             const char *format, ...) {
    char message[MOTE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return mt_effect_locate(effect, value, mote_fail(MOTE_ERROR_FORMAT, "%s", message));
}

static const char *const type_names[] = {
    [MOTE_TREE_NULL] = "null", [MOTE_TREE_BOOL] = "true or false", [MOTE_TREE_NUMBER] = "a number",
    [MOTE_TREE_TEXT] = "text", [MOTE_TREE_LIST] = "a list",        [MOTE_TREE_MAP] = "an object"};

mote_status mt_effect_expect(const mt_effect *effect, const mote_tree_value *value,
                             mote_tree_type type) {
    return !value || value->type == type
               ? MOTE_OK
               : mt_effect_refuse(effect, value, "This is %s; expected %s.",
                                  type_names[value->type], type_names[type]);
}

mote_status mt_effect_expect_list(const mt_effect *effect, const mote_tree_value *value,
                                  size_t most) {
    MOTE_TRY(mt_effect_expect(effect, value, MOTE_TREE_LIST));
    if (value && value->count > most) {
        return mt_effect_locate(effect, value,
                                mote_fail(MOTE_ERROR_LIMIT, "There are %u items; the limit is %zu.",
                                          value->count, most));
    }
    return MOTE_OK;
}

mote_status mt_effect_require(const mt_effect *effect, const mote_tree_value *map,
                              const char *key) {
    MOTE_TRY(mt_effect_expect(effect, map, MOTE_TREE_MAP));
    return mote_tree_find(map, key) ? MOTE_OK
                                    : mt_effect_refuse(effect, map, "\"%s\" is missing.", key);
}

// These two read one item of a list as a parameter of its kind would.
typedef struct one_item {
    size_t struct_size;
    mote_color color;
    double angle;
} one_item;

static const mote_param item_params[] = {
    {"colour", MOTE_PARAM_COLOR, offsetof(one_item, color)},
    {"angle", MOTE_PARAM_DOUBLE, offsetof(one_item, angle), .unit = "radians"}};
static const mote_param_table item_table = {"item", sizeof(one_item), item_params,
                                            MOTE_COUNT_OF(item_params)};

bool mt_is_angle(const mote_param *param) {
    return param && param->unit && strncmp(param->unit, "radians", strlen("radians")) == 0;
}

// As in the stop [0.5, [255, 128, 0]].
static bool is_color_of_stop(const mote_param *param, const mote_tree_value *list) {
    return param && param->type == MOTE_PARAM_LIST && param->width == 5 && list->index == 1 &&
           list->parent->type == MOTE_TREE_LIST && list->parent->count == 2 &&
           list->parent->first->type == MOTE_TREE_NUMBER;
}

static mote_status read_item(const mt_effect *effect, const mote_param *param,
                             const mote_tree_value *value, one_item *item) {
    if (value->type == MOTE_TREE_LIST) {
        double channels[4];
        size_t count = 0;
        MOTE_TRY(mt_effect_read_numbers(effect, NULL, value, channels, 4, &count));
        return mt_effect_locate(
            effect, value,
            mote_params_set(&item_table, item, "colour", mote_doubles(channels, count)));
    }
    if (mt_is_angle(param)) {
        return mt_effect_locate(
            effect, value, mote_params_set(&item_table, item, "angle", mote_string(value->text)));
    }
    return mote_parse_color(value->text, &item->color) == MOTE_OK
               ? MOTE_OK
               : mt_effect_refuse(effect, value,
                                  "Expected a number with no quotes, or a colour. %s",
                                  mote_error());
}

mote_status mt_effect_read_numbers(const mt_effect *effect, const mote_param *param,
                                   const mote_tree_value *value, double *numbers, size_t capacity,
                                   size_t *count) {
    if (value->type == MOTE_TREE_LIST && !is_color_of_stop(param, value)) {
        for (const mote_tree_value *item = value->first; item; item = item->next) {
            MOTE_TRY(mt_effect_read_numbers(effect, param, item, numbers, capacity, count));
        }
        return MOTE_OK;
    }
    const bool is_plain = value->type != MOTE_TREE_TEXT && value->type != MOTE_TREE_LIST;
    one_item item = {sizeof item};
    MOTE_TRY(is_plain ? mt_effect_expect(effect, value, MOTE_TREE_NUMBER)
                      : read_item(effect, param, value, &item));
    const bool is_color = !is_plain && !mt_is_angle(param);
    const double first = is_plain ? value->number : is_color ? item.color.r : item.angle;
    const double read[] = {first, item.color.g, item.color.b, item.color.a};
    const size_t length = is_color ? 4 : 1;
    if (*count + length > capacity) {
        return mt_effect_refuse(effect, value, "There are more than %zu numbers.", capacity);
    }
    memcpy(numbers + *count, read, length * sizeof *read);
    *count += length;
    return MOTE_OK;
}

// The items of a list parameter must each be whole, or a short one would shift the rest.
static mote_status read_list(const mt_effect *effect, const mote_tree_value *list,
                             const mote_param *param, double *numbers, size_t *count) {
    const bool colors = param->type == MOTE_PARAM_COLORS;
    const size_t width = colors ? 4 : param->width ? param->width : 1;
    for (const mote_tree_value *item = list->first; item; item = item->next) {
        const size_t start = *count;
        MOTE_TRY(mt_effect_read_numbers(effect, param, item, numbers, MOST_NUMBERS, count));
        // A colour in CSS must not pass for bytes. A hair off a whole number, it is the same float.
        for (size_t i = start; colors && item->type == MOTE_TREE_TEXT && i < *count; i++) {
            numbers[i] *= 1 + 1e-12;
        }
        if (colors && *count - start == 3 && *count < MOST_NUMBERS) {
            numbers[(*count)++] = 1;
        }
        if ((colors || param->type == MOTE_PARAM_LIST) && item->type == MOTE_TREE_LIST &&
            width > 1 && *count - start != width) {
            return mt_effect_refuse(effect, item, "This has %zu numbers; expected %zu. %s.",
                                    *count - start, width, param->help ? param->help : param->name);
        }
    }
    return MOTE_OK;
}

char *mt_effect_path(const mt_effect *effect, const mote_tree_value *value,
                     const mote_allocator *allocator) {
    const char *name = value->text;
    if (value->is_path || !name[0] || name[0] == '/' || strstr(name, "://") ||
        strncmp(name, "data:", 5) == 0) {
        return mote_copy_text(allocator, name);
    }
    // There are no drives here, so a file on one is looked for beside the effect.
    const bool on_drive = name[1] == ':' && (name[2] == '\\' || name[2] == '/');
    for (const char *at = name; on_drive && *at; at++) {
        name = *at == '\\' || *at == '/' ? at + 1 : name;
    }
    const char *slash = strrchr(effect->path, '/');
    const size_t folder = slash ? (size_t)(slash - effect->path) + 1 : 0;
    char *path = mote_allocate(allocator, folder + strlen(name) + 1, 1);
    if (path) {
        memcpy(path, effect->path, folder);
        for (char *out = path + folder; *name; name++) {
            *out++ = *name == '\\' ? '/' : *name;
        }
    }
    return path;
}

const char *mt_effect_keep_path(mt_effect *effect, const mote_tree_value *value) {
    char *path = mt_effect_path(effect, value, &effect->allocator);
    if (path && !value->is_path && effect->files.find) {
        char *written = path;
        path = effect->files.find(written, &effect->allocator, effect->files.user);
        mote_release(&effect->allocator, written);
    }
    const char *kept = path ? mt_effect_print(effect, "%s", path) : NULL;
    mote_release(&effect->allocator, path);
    return kept;
}

static mote_tree_type type_taken_by(const mote_param *param) {
    switch (param->type) {
    case MOTE_PARAM_BOOL:
        return MOTE_TREE_BOOL;
    case MOTE_PARAM_CHOICE:
    case MOTE_PARAM_TEXT:
    case MOTE_PARAM_FILE:
        return MOTE_TREE_TEXT;
    default:
        return MOTE_TREE_NUMBER;
    }
}

mote_status mt_effect_read_value(mt_effect *effect, const mote_tree_value *value,
                                 const mote_param_table *table, void *values, const char *name) {
    mote_param_place place;
    MOTE_TRY(mote_params_find(table, name, &place));
    const mote_tree_type wanted = type_taken_by(place.param);
    double numbers[MOST_NUMBERS];
    char digits[24];
    mote_value given = mote_doubles(&value->number, 1);
    if (value->type == MOTE_TREE_TEXT) {
        const bool is_file =
            place.param->type == MOTE_PARAM_FILE || mt_is_image_value(place.param, value->text);
        given = mote_string(is_file ? mt_effect_keep_path(effect, value) : value->text);
        MOTE_TRY(given.data ? MOTE_OK : MOTE_ERROR_MEMORY);
    } else if (value->type == MOTE_TREE_NUMBER && place.param->type == MOTE_PARAM_TEXT &&
               value->number == floor(value->number) && fabs(value->number) < 1e15) {
        snprintf(digits, sizeof digits, "%.0f", value->number);
        given = mote_string(digits);
    } else if (value->type == MOTE_TREE_LIST && wanted == MOTE_TREE_NUMBER) {
        given = mote_doubles(numbers, 0);
        MOTE_TRY(read_list(effect, value, place.param, numbers, &given.count));
    } else {
        MOTE_TRY(mt_effect_expect(effect, value, wanted));
    }
    return mt_effect_locate(effect, value, mote_params_set(table, values, place.name, given));
}

const char *mt_section_key(const mt_section *section, const char *name) {
    if (section->prefix) {
        const size_t length = strlen(section->prefix);
        return strncmp(name, section->prefix, length) == 0 ? name + length : NULL;
    }
    return strncmp(name, "post_", strlen("post_")) == 0 ? NULL : name;
}

// Adds each of the section's other keys to `names`, until one is the name given.
static bool is_other_key(const mt_section *section, mote_names *names) {
    for (const char *at = section->others; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL) {
        char key[32];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(at, "|"), at);
        if (strcmp(key, names->given) == 0) {
            return true;
        }
        mote_names_add(names, key);
    }
    return false;
}

// For keys that people expect from other programs, where the nearest name would mislead.
static const char *advice_on(const mote_tree_value *entry) {
    static const char *const advice[][3] = {
        {"", "motion_blur", "For motion blur, give \"shutter\": 0.008, in seconds."},
        {"", "fps|size|width|height", "The command takes that, as --fps or --size."},
        {"layers", "audio|sound",
         "For a clip's sound, name it as \"audio\" at the top of the file."},
        {"layers", "start|end|duration", "To show a layer for a while, give its opacity a track."},
        {"layers", "weight|bold|italic", "For another style, give \"font\" that style's file."}};
    const mote_tree_value *list = entry->parent->parent;
    for (size_t i = 0; i < MOTE_COUNT_OF(advice); i++) {
        const bool here = list ? *advice[i][0] && list->key && strcmp(list->key, advice[i][0]) == 0
                               : !*advice[i][0];
        if (here && is_other_key(&(mt_section){.others = advice[i][1]},
                                 &(mote_names){.given = entry->key})) {
            return advice[i][2];
        }
    }
    return NULL;
}

static mote_status read_entry(mt_effect *effect, const mote_tree_value *entry,
                              const mt_section *section, void *values) {
    mote_names names = {.given = entry->key};
    if (is_other_key(section, &names)) {
        return MOTE_OK;
    }
    mote_param_place place;
    char name[2 * sizeof place.name];
    snprintf(name, sizeof name, "%s%s", section->prefix ? section->prefix : "", entry->key);
    if (section->table && mote_params_find(section->table, name, &place) == MOTE_OK) {
        return mt_effect_read_value(effect, entry, section->table, values, place.name);
    }
    for (place.param = NULL; mote_params_next(section->table, &place);) {
        if (mt_section_key(section, place.name)) {
            mote_names_add(&names, mt_section_key(section, place.name));
        }
    }
    return mt_effect_refuse(effect, entry, "There is no such key. %s",
                            advice_on(entry) ? advice_on(entry) : mote_names_hint(&names));
}

mote_status mt_effect_read_map(mt_effect *effect, const mote_tree_value *map,
                               const mt_section *section, void *values) {
    MOTE_TRY(mt_effect_expect(effect, map, MOTE_TREE_MAP));
    for (const mote_tree_value *entry = map ? map->first : NULL; entry; entry = entry->next) {
        MOTE_TRY(read_entry(effect, entry, section, values));
    }
    return MOTE_OK;
}
