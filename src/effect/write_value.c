// Writes one parameter into a tree. What an edit left of its old value stays as it was spelled.
#include "effect/format.h"
#include "effect/sources.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NUMBERS = 1024, // in a parameter
    WIDEST = 16,         // and in one item
    BRIGHTEST_WHOLE = 16 // past this, a colour's numbers are bytes
};

typedef struct value_writer {
    mote_tree tree;
    const mt_effect *effect;
    const mote_param *param;
    const mote_tree_value *old; // may be NULL
} value_writer;

static const mote_tree_value *first_item(const mote_tree_value *list) {
    return list && list->type == MOTE_TREE_LIST ? list->first : NULL;
}

static bool is_same_number(const value_writer *out, double a, double b) {
    const mote_param_type type = out->param->type;
    const bool exact =
        type == MOTE_PARAM_DOUBLE || type == MOTE_PARAM_INT || type == MOTE_PARAM_UINT;
    return exact ? a == b : (float)a == (float)b;
}

// Whether an old item, a number, a colour or a list of those, reads as these numbers.
static bool spells(const value_writer *out, const mote_tree_value *item, const double *numbers,
                   size_t count) {
    double read[WIDEST] = {[3] = 1};
    size_t length = 0;
    if (mt_effect_read_numbers(out->effect, out->param, item, read, WIDEST, &length) != MOTE_OK) {
        return false;
    }
    if (out->param->type == MOTE_PARAM_COLORS && item->type == MOTE_TREE_LIST) {
        const bool bytes = fmax(read[0], fmax(read[1], read[2])) > BRIGHTEST_WHOLE;
        for (size_t i = 0; bytes && i < 3; i++) {
            read[i] /= 255;
        }
        length += length == 3;
    }
    bool same = length == count;
    for (size_t i = 0; same && i < count; i++) {
        same = is_same_number(out, read[i], numbers[i]);
    }
    return same;
}

// Copies the first of the old items that reads as these numbers, trying `likely` before the rest.
static bool copy_old_item(const value_writer *out, const mote_tree_value *likely,
                          const double *numbers, size_t count) {
    const mote_tree_value *item = likely && spells(out, likely, numbers, count) ? likely : NULL;
    for (const mote_tree_value *at = first_item(out->old); at && !item; at = at->next) {
        item = spells(out, at, numbers, count) ? at : NULL;
    }
    return item && mote_tree_add_copy(out->tree, NULL, item) == MOTE_OK;
}

static mote_status write_numbers(const value_writer *out, const char *key, const double *numbers,
                                 size_t count, const mote_tree_value *old) {
    const mote_tree_value *item = first_item(old);
    mote_tree_open_list(out->tree, key);
    for (size_t i = 0; i < count; item = item ? item->next : NULL) {
        const size_t length =
            item && item->type != MOTE_TREE_NUMBER && !mt_is_angle(out->param) ? 4 : 1;
        if (item && i + length <= count && spells(out, item, numbers + i, length)) {
            mote_tree_add_copy(out->tree, NULL, item);
            i += length;
        } else {
            mote_tree_add_number(out->tree, NULL, numbers[i++]);
        }
    }
    return mote_tree_close(out->tree);
}

// By way of the text, which has the shortest digits that give the same float.
static mote_status write_list(const value_writer *out, const char *key, const char *text) {
    const size_t width = out->param->width ? out->param->width : 1;
    double numbers[MOST_NUMBERS];
    size_t count = 0;
    MOTE_TRY(mote_parse_numbers(text, numbers, MOST_NUMBERS, &count));
    if (out->param->type != MOTE_PARAM_LIST && count <= 2 && numbers[0] == numbers[count - 1] &&
        !first_item(out->old)) {
        return mote_tree_add_number(out->tree, key, numbers[0]);
    }
    if (out->param->type != MOTE_PARAM_LIST || width == 1) {
        return write_numbers(out, key, numbers, count, out->old);
    }
    mote_tree_open_list(out->tree, key);
    const mote_tree_value *old = first_item(out->old);
    for (size_t i = 0; i < count; i += width, old = old ? old->next : NULL) {
        if (!copy_old_item(out, old, numbers + i, width)) {
            write_numbers(out, NULL, numbers + i, width, old);
        }
    }
    return mote_tree_close(out->tree);
}

static mote_status write_colors(const value_writer *out, const char *key, const void *field) {
    static const mote_param one = {"colour", MOTE_PARAM_COLOR};
    const mote_color *colors = (const mote_color *)((const uint32_t *)field + 1);
    const mote_tree_value *old = first_item(out->old);
    mote_tree_open_list(out->tree, key);
    for (uint32_t i = 0; i < *(const uint32_t *)field; i++, old = old ? old->next : NULL) {
        const mote_color color = colors[i];
        if (!copy_old_item(out, old, (double[]){color.r, color.g, color.b, color.a}, 4)) {
            MOTE_TRY(
                mt_write_param(out->tree, NULL, &(mote_param_place){&one}, &color, NULL, NULL));
        }
    }
    return mote_tree_close(out->tree);
}

mote_status mt_write_param(mote_tree tree, const char *key, const mote_param_place *place,
                           const void *values, const mt_effect *effect,
                           const mote_tree_value *old) {
    const value_writer out = {tree, effect, place->param, old};
    const mote_param_type type = place->param->type;
    if (type == MOTE_PARAM_COLORS) {
        return write_colors(&out, key, (const char *)values + place->offset);
    }
    char text[MT_PARAM_TEXT_SIZE];
    MOTE_TRY(mote_params_format_place(place, values, text, sizeof text));
    if ((type == MOTE_PARAM_FILE && *text) || mt_is_image_value(place->param, text)) {
        return mote_tree_add_path(tree, key, text);
    }
    if (type == MOTE_PARAM_BOOL) {
        return mote_tree_add_bool(tree, key, strcmp(text, "true") == 0);
    }
    const bool words = type == MOTE_PARAM_CHOICE || type == MOTE_PARAM_TEXT ||
                       type == MOTE_PARAM_FILE || *text == '#' || strcmp(text, "auto") == 0 ||
                       strstr(text, "color(");
    return words ? mote_tree_add_text(tree, key, text) : write_list(&out, key, text);
}
