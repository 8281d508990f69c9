#include "params/param_value.h"

#include "params/scan.h"

#include <mote/text.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NUMBERS = MT_PARAM_MOST_NUMBERS,
    MAX_WIDTH = 16,
    BRIGHTEST_WHOLE = 16 // past this, a colour in whole numbers runs from 0 to 255
};

// Every type but the two of text is a run of numbers.
typedef struct numbers {
    size_t count;
    bool from_css;
    double items[MAX_NUMBERS];
} numbers;

static bool is_text(const mote_param *param) {
    return param->type == MOTE_PARAM_TEXT || param->type == MOTE_PARAM_FILE;
}

static bool is_list(const mote_param *param) {
    return param->type == MOTE_PARAM_LIST || param->type == MOTE_PARAM_COLORS;
}

static bool is_color(const mote_param *param) {
    return param->type == MOTE_PARAM_COLOR || param->type == MOTE_PARAM_COLORS;
}

static bool is_whole(const mote_param *param) {
    return param->type >= MOTE_PARAM_INT && param->type <= MOTE_PARAM_CHOICE;
}

static bool is_angle(const mote_param *param) {
    return param->unit && strncmp(param->unit, "radians", strlen("radians")) == 0;
}

static bool takes_auto(const mote_param *param) {
    return param->type == MOTE_PARAM_FLOAT && param->choices;
}

static size_t width_of(const mote_param *param) {
    return is_color(param) ? 4 : param->width ? param->width : 1;
}

static size_t number_size(const mote_param *param) {
    return param->type == MOTE_PARAM_DOUBLE ? sizeof(double)
           : param->type == MOTE_PARAM_BOOL ? sizeof(bool)
                                            : sizeof(float);
}

static size_t size_with(const mote_param *param, size_t items) {
    return (is_list(param) ? sizeof(uint32_t) : 0) + items * width_of(param) * number_size(param);
}

mote_status mt_param_describe(const mote_param_place *place, size_t *size) {
    const mote_param *param = place->param;
    if ((uint32_t)param->type >= MOTE_PARAM_GROUP || param->width > MAX_WIDTH ||
        (param->type == MOTE_PARAM_CHOICE && !param->choices) ||
        ((is_text(param) || is_list(param)) && param->capacity == 0) ||
        (is_list(param) && param->capacity > MAX_NUMBERS / width_of(param))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The table gives '%s' a wrong type, width, capacity or choices.",
                         place->name);
    }
    *size =
        is_text(param) ? param->capacity : size_with(param, is_list(param) ? param->capacity : 1);
    return MOTE_OK;
}

static size_t item_count(const mote_param *param, const void *field) {
    return is_list(param) ? *(const uint32_t *)field : 1;
}

size_t mt_param_count_numbers(const mote_param *param, const void *field) {
    return is_text(param) ? 0 : item_count(param, field) * width_of(param);
}

size_t mt_param_used_size(const mote_param *param, const void *field) {
    if (is_text(param)) {
        return strnlen(field, param->capacity - 1) + 1;
    }
    const size_t items = item_count(param, field);
    return size_with(param, is_list(param) && items > param->capacity ? param->capacity : items);
}

double mt_param_load(const mote_param *param, const void *field, size_t index) {
    switch (param->type) {
    case MOTE_PARAM_DOUBLE:
        return ((const double *)field)[index];
    case MOTE_PARAM_INT:
    case MOTE_PARAM_CHOICE:
        return ((const int32_t *)field)[index];
    case MOTE_PARAM_UINT:
        return ((const uint32_t *)field)[index];
    case MOTE_PARAM_BOOL:
        return ((const uint8_t *)field)[index];
    default:
        return ((const float *)field)[index + is_list(param)];
    }
}

void mt_param_store(const mote_param *param, void *field, size_t index, double number) {
    switch (param->type) {
    case MOTE_PARAM_DOUBLE:
        ((double *)field)[index] = number;
        break;
    case MOTE_PARAM_INT:
    case MOTE_PARAM_CHOICE:
        ((int32_t *)field)[index] = (int32_t)number;
        break;
    case MOTE_PARAM_UINT:
        ((uint32_t *)field)[index] = (uint32_t)number;
        break;
    case MOTE_PARAM_BOOL:
        ((bool *)field)[index] = number != 0;
        break;
    default:
        ((float *)field)[index + is_list(param)] = (float)number;
    }
}

// The word at `index` in "a|b|c", or NULL.
static const char *choice_at(const char *choices, double index) {
    for (; choices && index > 0; index--) {
        choices = strchr(choices, '|') ? strchr(choices, '|') + 1 : NULL;
    }
    return index == 0 ? choices : NULL;
}

void mt_param_range(const mote_param *param, double *lowest, double *highest) {
    *highest = param->type == MOTE_PARAM_DOUBLE ? DBL_MAX
               : param->type == MOTE_PARAM_INT  ? INT32_MAX
               : param->type == MOTE_PARAM_UINT ? UINT32_MAX
                                                : (double)FLT_MAX;
    *lowest = param->type == MOTE_PARAM_INT    ? INT32_MIN
              : param->type == MOTE_PARAM_UINT ? 0
                                               : -*highest;
    if (param->type == MOTE_PARAM_BOOL || param->type == MOTE_PARAM_CHOICE) {
        *lowest = 0;
        *highest = param->type == MOTE_PARAM_BOOL;
        while (param->type == MOTE_PARAM_CHOICE && choice_at(param->choices, *highest + 1)) {
            ++*highest;
        }
    } else if (param->min != 0 || param->max != 0) {
        *lowest = fmax(*lowest, param->min);
        *highest = fmin(*highest, param->max);
    }
}

static mote_status check_number(const mote_param_place *place, double number) {
    const mote_param *param = place->param;
    double lowest;
    double highest;
    mt_param_range(param, &lowest, &highest);
    bool inside = number >= lowest && number <= highest;
    if (!is_whole(param) && param->type != MOTE_PARAM_DOUBLE && fabs(number) <= FLT_MAX) {
        // As a float, a limit such as 0.1 lies a little to one side of itself.
        inside = (float)number >= (float)lowest && (float)number <= (float)highest;
    }
    if ((inside && (!is_whole(param) || number == floor(number))) ||
        (takes_auto(param) && number == MOTE_AUTO)) {
        return MOTE_OK;
    }
    if (lowest <= -FLT_MAX && highest >= FLT_MAX) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %.10g; expected a finite number.",
                         place->name, number);
    }
    if (is_angle(param) && isfinite(number)) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "'%s' is %.10g; expected a number from %.10g to %.10g %s. For degrees, write "
            "\"%.10gdeg\", which is %.4g.",
            place->name, number, lowest, highest, param->unit, number, number * MOTE_PI / 180);
    }
    // "0 to 9 1/s" would read as a fraction.
    const char *unit = param->unit && *param->unit != '1' ? param->unit : NULL;
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "'%s' is %.10g; expected a %snumber from %.10g to %.10g%s%s%s.", place->name,
                     number, is_whole(param) ? "whole " : "", lowest, highest, unit ? " " : "",
                     unit ? unit : "", takes_auto(param) ? ", or auto" : "");
}

static mote_status refuse_length(const mote_param_place *place) {
    const mote_param *param = place->param;
    return mote_fail(MOTE_ERROR_LIMIT, "'%s' holds at most %u %s.", place->name,
                     param->capacity - is_text(param), is_text(param) ? "bytes" : "items");
}

mote_status mt_param_check(const mote_param_place *place, const void *field) {
    const mote_param *param = place->param;
    if (is_text(param)) {
        return memchr(field, '\0', param->capacity) ? MOTE_OK : refuse_length(place);
    }
    if (is_list(param) && item_count(param, field) > param->capacity) {
        return refuse_length(place);
    }
    for (size_t i = 0; i < mt_param_count_numbers(param, field); i++) {
        MOTE_TRY(check_number(place, mt_param_load(param, field, i)));
    }
    return MOTE_OK;
}

static bool find_word(const char *text, const char *choices, double *index) {
    size_t length = strlen(text);
    while (length > 0 && !*mt_skip_spaces(text + length - 1)) {
        length--;
    }
    for (uint32_t i = 0; choice_at(choices, i); i++) {
        if (mt_is_word(text, length, choice_at(choices, i))) {
            *index = i;
            return true;
        }
    }
    return false;
}

static mote_status refuse_word(const mote_param_place *place, const char *text,
                               const char *choices) {
    mote_names names = {.given = text};
    for (uint32_t i = 0; choice_at(choices, i); i++) {
        char word[64];
        const char *choice = choice_at(choices, i);
        snprintf(word, sizeof word, "%.*s", (int)strcspn(choice, "|"), choice);
        mote_names_add(&names, word);
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' cannot be '%.60s'. %s", place->name, text,
                     mote_names_hint(&names));
}

static mote_status parse_colors(const char *text, numbers *out) {
    for (const char *at = text; *at && out->count < MAX_NUMBERS; at = mt_skip_separator(at)) {
        mote_color color;
        const char *end = mt_scan_color(at, &color);
        if (!end) {
            return mote_parse_color(at, &color);
        }
        const float channels[] = {color.r, color.g, color.b, color.a};
        for (size_t i = 0; i < 4; i++) {
            out->items[out->count++] = channels[i];
        }
        at = end;
    }
    return MOTE_OK;
}

static mote_status parse(const mote_param_place *place, const char *text, numbers *out) {
    const mote_param *param = place->param;
    double *first = &out->items[0];
    text = mt_skip_spaces(text);
    out->count = 1;
    if (param->type == MOTE_PARAM_CHOICE) {
        return find_word(text, param->choices, first) ? MOTE_OK
                                                      : refuse_word(place, text, param->choices);
    }
    if (param->type == MOTE_PARAM_BOOL) {
        // Nothing at all means true, as in an HTML attribute.
        const bool found = find_word(text, "false|no|off|0|true|yes|on|1|", first);
        *first = found && *first >= 4;
        return found ? MOTE_OK : refuse_word(place, text, "true|false");
    }
    if (takes_auto(param) && find_word(text, "auto", first)) {
        *first = MOTE_AUTO;
        return MOTE_OK;
    }
    out->count = 0;
    const bool could_be_color = param->type == MOTE_PARAM_FLOAT && width_of(param) >= 3 &&
                                width_of(param) <= 4 && mt_scan_color(text, &(mote_color){0});
    const bool colors =
        (is_color(param) || could_be_color) && *text && !mt_scan_number(text, first);
    out->from_css = colors;
    const mote_status status = colors ? parse_colors(text, out)
                               : is_angle(param)
                                   ? mt_parse_angles(text, out->items, MAX_NUMBERS, &out->count)
                                   : mote_parse_numbers(text, out->items, MAX_NUMBERS, &out->count);
    if (status != MOTE_OK) {
        return mote_fail(status, "'%s' cannot be set: %s", place->name, mote_error());
    }
    if (colors && out->count == 4) {
        out->count = width_of(param); // a vector of three takes no alpha
    }
    return takes_auto(param) && out->count == 1 && *first == MOTE_AUTO
               ? mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is -1; expected %.10g to %.10g, or auto.",
                           place->name, param->min, param->max)
               : MOTE_OK;
}

// One number fills a vector, and three make an opaque colour.
static mote_status fit_count(const mote_param_place *place, numbers *given) {
    const mote_param *param = place->param;
    const size_t width = width_of(param);
    if (is_color(param) && given->count == 3) {
        given->items[given->count++] = 1;
    } else if (param->flat && width == 3 && given->count == 2) {
        given->items[given->count++] = 0;
    } else if (given->count == 1 && !is_color(param) && !is_list(param)) {
        while (given->count < width) {
            given->items[given->count++] = given->items[0];
        }
    }
    if (is_list(param) ? given->count % width != 0 : given->count != width) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' takes %zu number%s%s, but was given %zu.",
                         place->name, width, width == 1 ? "" : "s",
                         is_list(param) ? " for each item" : "", given->count);
    }
    return is_list(param) && given->count / width > param->capacity ? refuse_length(place)
                                                                    : MOTE_OK;
}

// Whether a colour's red, green and blue could be bytes, and one of its numbers is above `least`.
static bool has_bytes_above(const double color[4], double least) {
    bool above = color[3] > least && color[3] <= 255;
    for (size_t i = 0; i < 3; i++) {
        if (!(color[i] >= 0 && color[i] <= 255 && color[i] == floor(color[i]))) {
            return false;
        }
        above |= color[i] > least;
    }
    return above;
}

static bool is_in_bytes(const numbers *colors) {
    for (size_t i = 0; i < colors->count; i += 4) {
        if (has_bytes_above(colors->items + i, BRIGHTEST_WHOLE)) {
            return true;
        }
    }
    return false;
}

// An alpha up to 1 stays as it is, as in rgba(). So does a colour such as 1,0,0 among the others.
static void read_bytes(numbers *colors) {
    for (double *color = colors->items; color < colors->items + colors->count; color += 4) {
        if (has_bytes_above(color, 1)) {
            for (size_t i = 0; i < 4; i++) {
                color[i] /= i < 3 || color[i] > 1 ? 255 : 1;
            }
        }
    }
}

static mote_status set_text(const mote_param_place *place, char *field, mote_value value) {
    if (value.type != MOTE_VALUE_TEXT) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' takes text, but was given numbers.",
                         place->name);
    }
    const size_t length = strnlen(value.data, place->param->capacity);
    if (length == place->param->capacity) {
        return refuse_length(place);
    }
    memmove(field, value.data, length);
    memset(field + length, 0, place->param->capacity - length);
    return MOTE_OK;
}

// Equal ones keep their order, which is how a ramp makes a hard edge.
static void sort_items(numbers *list, size_t width) {
    for (size_t next = width; next < list->count; next += width) {
        double item[MAX_WIDTH];
        memcpy(item, list->items + next, width * sizeof *item);
        size_t at = next;
        for (; at > 0 && list->items[at - width] > item[0]; at -= width) {
            memcpy(list->items + at, list->items + at - width, width * sizeof *item);
        }
        memcpy(list->items + at, item, width * sizeof *item);
    }
}

mote_status mt_param_set(const mote_param_place *place, void *field, mote_value value) {
    const mote_param *param = place->param;
    const bool text = value.type == MOTE_VALUE_TEXT;
    if ((!text && !mote_value_is_numbers(value)) || (!value.data && (text || value.count > 0))) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' was given neither numbers nor text.",
                         place->name);
    }
    if (is_text(param)) {
        return set_text(place, field, value);
    }
    numbers given = {0};
    if (text) {
        MOTE_TRY(parse(place, value.data, &given));
    } else if (value.count > MAX_NUMBERS) {
        return mote_fail(MOTE_ERROR_LIMIT, "'%s' was given %zu numbers; the limit is %d.",
                         place->name, value.count, MAX_NUMBERS);
    } else {
        for (given.count = 0; given.count < value.count; given.count++) {
            given.items[given.count] = mote_value_number(value, given.count);
        }
    }
    MOTE_TRY(fit_count(place, &given));
    if (is_color(param) && !given.from_css && is_in_bytes(&given)) {
        read_bytes(&given);
    }
    for (size_t i = 0; i < given.count; i++) {
        MOTE_TRY(check_number(place, given.items[i]));
    }
    if (param->sorted && param->type == MOTE_PARAM_LIST) {
        sort_items(&given, width_of(param));
    }
    if (is_list(param)) {
        memset(field, 0, size_with(param, param->capacity));
        *(uint32_t *)field = given.count / width_of(param);
    }
    for (size_t i = 0; i < given.count; i++) {
        mt_param_store(param, field, i, given.items[i]);
    }
    return MOTE_OK;
}

static bool fits_hex(const mote_param *param, const void *field, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float channel = (float)mt_param_load(param, field, i);
        if (!(channel >= 0 && channel <= 1) || roundf(channel * 255) / 255.0f != channel) {
            return false;
        }
    }
    return true;
}

typedef enum notation {
    PLAIN,
    HEX,
    COLOR_FUNCTION // for very bright colours, whose plain numbers would be read as bytes
} notation;

static notation notation_of(const mote_param *param, const void *field, size_t count) {
    if (!is_color(param)) {
        return PLAIN;
    }
    numbers colors = {count};
    for (size_t i = 0; i < count; i++) {
        colors.items[i] = mt_param_load(param, field, i);
    }
    return fits_hex(param, field, count) ? HEX : is_in_bytes(&colors) ? COLOR_FUNCTION : PLAIN;
}

// The text of one number, with what separates it from the one before.
static void format_piece(const mote_param *param, double number, size_t index, notation form,
                         char *out, size_t size) {
    const char *word = param->type == MOTE_PARAM_CHOICE ? choice_at(param->choices, number)
                       : param->type == MOTE_PARAM_BOOL ? choice_at("false|true", number)
                       : takes_auto(param) && number == MOTE_AUTO ? "auto"
                                                                  : NULL;
    char digits[MT_NUMBER_SIZE];
    if (word) {
        snprintf(out, size, "%.*s", (int)strcspn(word, "|"), word);
    } else if (form == HEX && index % 4 == 3 && number == 1) {
        out[0] = '\0';
    } else if (form == COLOR_FUNCTION) {
        static const char *const before[] = {",color(srgb ", " ", " ", " / "};
        mt_format_number(number, true, digits);
        snprintf(out, size, "%s%s%s", before[index % 4] + (index == 0), digits,
                 index % 4 == 3 ? ")" : "");
    } else if (form == HEX) {
        snprintf(out, size, "%s%02x",
                 index == 0       ? "#"
                 : index % 4 == 0 ? ",#"
                                  : "",
                 (unsigned)roundf((float)number * 255));
    } else {
        mt_format_number(number, !is_whole(param) && param->type != MOTE_PARAM_DOUBLE, digits);
        snprintf(out, size, "%s%s", index ? "," : "", digits);
    }
}

mote_status mt_param_format(const mote_param_place *place, const void *field, char *text,
                            size_t size) {
    const mote_param *param = place->param;
    MOTE_TRY(mt_param_check(place, field));
    size_t length = snprintf(text, size, "%s", is_text(param) ? (const char *)field : "");
    const size_t count = is_text(param) ? 0 : item_count(param, field) * width_of(param);
    const notation form = notation_of(param, field, count);
    for (size_t i = 0; i < count && length < size; i++) {
        char piece[64];
        format_piece(param, mt_param_load(param, field, i), i, form, piece, sizeof piece);
        length += snprintf(text + length, size - length, "%s", piece);
    }
    return length < size
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_LIMIT, "The text of '%s' needs more than %zu bytes.",
                           place->name, size);
}
