#include "wgsl/annotation.h"

#include "params/param_value.h"
#include "params/scan.h"
#include "wgsl/syntax.h"

#include <mote/text.h>

#include <ctype.h>
#include <stdio.h>

// In the order in which they apply.
typedef enum tag {
    COLOR,
    TOGGLE,
    CHOICES,
    UNIT,
    RANGE,
    DEFAULT,
    TAG_COUNT
} tag;

static const char *const tag_names[] = {"@color", "@toggle", "@choices",
                                        "@unit",  "@range",  "@default"};

enum {
    ONE_LETTER_OFF = 2, // as mote_names counts
    LONGEST_FIELD = 1025
};

typedef struct comment {
    const char *help;
    const char *tags[TAG_COUNT];   // in the source
    const char *values[TAG_COUNT]; // copies
    bool tagged;
} comment;

static mote_status refuse(const mt_wgsl *module, const char *at) {
    char message[MOTE_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", mote_error());
    return mt_wgsl_raise(module, MOTE_ERROR_SHADER, (uint32_t)(at - module->source), message);
}

// As one line, with single spaces and without the slashes that start each line.
static const char *copy_words(mt_wgsl *module, const char *at, const char *end) {
    char *copy = mt_wgsl_take(module, (size_t)(end - at) + 1, 1);
    size_t length = 0;
    for (bool line_starts = true, gap = false; copy && at < end; at++) {
        if (isspace((unsigned char)*at) || (line_starts && *at == '/')) {
            line_starts |= *at == '\n';
            gap = length > 0;
            continue;
        }
        if (gap) {
            copy[length++] = ' ';
        }
        copy[length++] = *at;
        line_starts = gap = false;
    }
    return copy ? copy : "";
}

// Up to the first tag, an @word is prose, unless it is all but a tag.
static mote_status read_comment(mt_wgsl *module, const char *start, const char *end, comment *out) {
    const char **words = &out->help;
    const char *from = start;
    for (const char *at = start; at < end; at++) {
        if (*at != '@' || !(isspace((unsigned char)at[-1]) || at[-1] == '/')) {
            continue;
        }
        int length = 1;
        while (at + length < end && isalpha((unsigned char)at[length]) && length < 30) {
            length++;
        }
        char word[32];
        snprintf(word, sizeof word, "%.*s", length, at);
        mote_names names = {.given = word};
        tag found = TAG_COUNT;
        for (tag each = 0; each < TAG_COUNT; each++) {
            found = strcmp(word, tag_names[each]) == 0 ? each : found;
            mote_names_add(&names, tag_names[each]);
        }
        if (found == TAG_COUNT && words == &out->help && names.nearest_distance > ONE_LETTER_OFF) {
            continue;
        }
        if (found == TAG_COUNT || out->tags[found]) {
            mote_fail(MOTE_ERROR_SHADER,
                      found == TAG_COUNT ? "There is no tag '%s'. %s" : "'%s' is given twice.%.0s",
                      word, mote_names_hint(&names));
            return refuse(module, at);
        }
        *words = copy_words(module, from, at);
        words = &out->values[found];
        out->tags[found] = at;
        out->tagged = true;
        from = at + length;
    }
    *words = copy_words(module, from, end);
    return module->status;
}

// The start of the whole lines of comment that lie just above `end`, and after `limit`.
static const char *comment_above(const char *limit, bool line_starts_there, const char *end) {
    const char *start = end;
    for (const char *line = end; line >= limit; line--) {
        if (line == limit ? !line_starts_there : line[-1] != '\n') {
            continue;
        }
        const char *text = line + strspn(line, " \t");
        if (text != end && strncmp(text, "//", 2) != 0) {
            break;
        }
        start = text;
        if (line == limit) {
            break;
        }
    }
    return start;
}

static mote_status find_comment(mt_wgsl *module, uint32_t first, uint32_t last, comment *out) {
    const mt_token *tokens = module->tokens;
    const char *source = module->source;
    const mt_source_part *part = mt_wgsl_part_at(module, tokens[first].offset);
    const bool opens = first == 0 || tokens[first - 1].kind == MT_END;
    const char *end = source + tokens[first].offset;
    const char *limit =
        source + (opens ? part->start : tokens[first - 1].offset + tokens[first - 1].length);
    MOTE_TRY(read_comment(module, comment_above(limit, opens, end), end, out));
    const char *above = out->tagged ? out->help : "";

    const char *after = source + tokens[last].offset + tokens[last].length;
    const char *start = after + strspn(after, " \t,;}");
    out->help = "";
    if (start < source + part->end && strncmp(start, "//", 2) == 0) {
        const char *line_end = memchr(start, '\n', (size_t)(source + part->end - start));
        MOTE_TRY(read_comment(module, start, line_end ? line_end : source + part->end, out));
    }
    // Words after a closing brace are about the struct.
    const bool own = out->tagged || !memchr(after, '}', (size_t)(start - after));
    out->help = *above || !own ? above : out->help;
    return MOTE_OK;
}

static mote_status unsuited(const mt_wgsl_param *it, tag which, const char *expected) {
    return mote_fail(MOTE_ERROR_SHADER, "%s is for %s, but '%s' is %s.", tag_names[which], expected,
                     it->param.name, it->param.help);
}

static mote_status set_range(mt_wgsl *module, mt_wgsl_param *it, const char *text) {
    mote_param *param = &it->param;
    double range[2];
    size_t count = 0;
    if (mote_parse_numbers(text, range, 2, &count) != MOTE_OK || count != 2 ||
        !(range[0] < range[1])) {
        return mote_fail(MOTE_ERROR_SHADER,
                         "@range is '%.60s'; expected the least number, then the greatest.", text);
    }
    param->min = range[0];
    param->max = range[1];
    if (!param->initial && param->type != MOTE_PARAM_LIST && (range[0] > 0 || range[1] < 0)) {
        char nearest[MT_NUMBER_SIZE];
        mt_format_number(range[0] > 0 ? range[0] : range[1], false, nearest);
        param->initial = mt_wgsl_copy(module, nearest, strlen(nearest));
    }
    return module->status;
}

static mote_status apply(mt_wgsl *module, mt_wgsl_param *it, tag which, const char *text) {
    mote_param *param = &it->param;
    const mote_wgsl_type *type = it->place.type;
    const bool list = param->type == MOTE_PARAM_LIST;
    const bool whole = param->type == MOTE_PARAM_INT || param->type == MOTE_PARAM_UINT;
    const bool numbers = whole || list || param->type == MOTE_PARAM_FLOAT;
    if (param->type == MOTE_PARAM_GROUP || param->type == MOTE_PARAM_FILE) {
        return unsuited(it, which, type ? "a struct's members" : "numbers");
    }
    if ((which <= TOGGLE) == (*text != '\0')) {
        return mote_fail(MOTE_ERROR_SHADER,
                         *text ? "%s takes no value. Put the description before the tags."
                               : "%s needs a value.",
                         tag_names[which]);
    }
    switch (which) {
    case COLOR:
        type = list ? type->element : type;
        if (!type || type->kind != MOTE_TYPE_VECTOR || type->scalar > MOTE_SCALAR_F16 ||
            type->rows < 3U + list) {
            return unsuited(it, which, "a vec3f, a vec4f or an array of vec4f");
        }
        param->type = list ? MOTE_PARAM_COLORS : MOTE_PARAM_COLOR;
        param->initial = list ? NULL : "white";
        param->width = 0;
        return MOTE_OK;
    case TOGGLE:
    case CHOICES:
        if (!whole || param->width != 1) {
            return unsuited(it, which, "a u32 or an i32");
        }
        if (which == CHOICES && (strchr(text, ' ') || strchr(text, ',') || strstr(text, "||") ||
                                 *text == '|' || text[strlen(text) - 1] == '|')) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "@choices is '%.60s'; expected words with | between them.", text);
        }
        param->type = which == TOGGLE ? MOTE_PARAM_BOOL : MOTE_PARAM_CHOICE;
        param->choices = which == TOGGLE ? NULL : text;
        return MOTE_OK;
    case UNIT:
        param->unit = text;
        return numbers ? MOTE_OK : unsuited(it, which, "plain numbers");
    case RANGE:
        return numbers ? set_range(module, it, text) : unsuited(it, which, "plain numbers");
    default:
        param->initial = text;
        return type ? MOTE_OK : unsuited(it, which, "a uniform");
    }
}

// Whether the default is a value that could be set, and then packed.
static mote_status try_default(const mt_wgsl_param *it) {
    mote_param_place place = {&it->param};
    uint32_t field[LONGEST_FIELD];
    size_t size;
    snprintf(place.name, sizeof place.name, "%s", it->param.name);
    MOTE_TRY(mt_param_set(&place, field, mote_string(it->param.initial)));
    const mote_wgsl_type *type = it->place.type;
    return type ? mt_wgsl_check(type, mt_wgsl_param_numbers(&it->param, field, type), place.name,
                                &size)
                : MOTE_OK;
}

mote_status mt_wgsl_annotate(mt_wgsl *module, uint32_t first, uint32_t last, mt_wgsl_param *param) {
    comment found = {0};
    const char *latest = NULL;
    MOTE_TRY(find_comment(module, first, last, &found));
    for (tag each = 0; each < TAG_COUNT; each++) {
        latest = found.tags[each] ? found.tags[each] : latest;
        if (found.tags[each] && apply(module, param, each, found.values[each]) != MOTE_OK) {
            return module->status == MOTE_OK ? refuse(module, latest) : module->status;
        }
    }
    if (latest && param->param.initial && try_default(param) != MOTE_OK) {
        return refuse(module, latest);
    }
    param->annotated = found.tagged;
    param->param.help = *found.help ? found.help : param->param.help;
    return MOTE_OK;
}
