// Walking parameter tables, with their groups opened up.
#include "params/param_value.h"
#include "params/place.h"
#include "params/scan.h"

#include <mote/text.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_GROUP_DEPTH = MOTE_COUNT_OF((mote_param_place){0}.rows),
    MAX_SETTING = 1024 // bytes in one of a group's changed defaults
};

typedef enum closeness {
    NO_MATCH,
    END_OF_PATH,
    ANY_CASE,
    EXACT
} closeness;

typedef struct walker {
    // MOTE_PENDING ends the walk early.
    mote_status (*visit)(struct walker *walk, const mote_param_place *place, size_t size);
    // Called after the group's parameters; may be NULL.
    mote_status (*leave_group)(struct walker *walk, const mote_param_place *group);
    uint8_t *values;
    const uint8_t *other;
    size_t index;
    mote_names *names;
    mote_param_place *found;
    closeness match;
    const mote_param_place *after; // if not NULL, the walk starts past it
    const char *sought;            // if not NULL, the walk keeps to names that start this one
    const char *short_names;       // of the innermost group that lists them
} walker;

static const mote_param_table *table_of(const mote_param *group) {
    return group->group ? group->group() : group->table;
}

static mote_status walk_group(const mote_param_table *table, const mote_param_place *group,
                              int depth, walker *walk) {
    if (!table || (!table->params && table->count > 0) || depth == MAX_GROUP_DEPTH) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A parameter table is NULL, or its groups nest more than %d deep.",
                         MAX_GROUP_DEPTH);
    }
    const size_t prefix = strlen(group->name);
    for (uint32_t i = walk->after ? walk->after->rows[depth] : 0; i < table->count; i++) {
        const mote_param *param = &table->params[i];
        if (walk->after && param->type != MOTE_PARAM_GROUP) {
            walk->after = NULL;
            continue;
        }
        if (walk->sought && param->name &&
            strncmp(walk->sought + prefix, param->name, strlen(param->name)) != 0) {
            continue;
        }
        mote_param_place place = *group;
        place.param = param;
        place.offset += param->offset;
        place.rows[depth] = i;
        if (!param->name || prefix + strlen(param->name) >= sizeof place.name) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "A parameter needs a name of under %zu bytes.",
                             sizeof place.name);
        }
        memcpy(place.name + prefix, param->name, strlen(param->name) + 1);
        if (param->type == MOTE_PARAM_GROUP) {
            const char *outer = walk->short_names;
            walk->short_names = param->choices ? param->choices : outer;
            MOTE_TRY(walk_group(table_of(param), &place, depth + 1, walk));
            walk->short_names = outer;
            MOTE_TRY(walk->leave_group ? walk->leave_group(walk, &place) : MOTE_OK);
            continue;
        }
        size_t size;
        MOTE_TRY(mt_param_describe(&place, &size));
        if (param->offset + size > table->values_size) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' lies outside its table's struct.",
                             place.name);
        }
        MOTE_TRY(walk->visit(walk, &place, size));
    }
    return MOTE_OK;
}

static mote_status walk_table(const mote_param_table *table, walker *walk) {
    return walk_group(table, &(mote_param_place){0}, 0, walk);
}

static mote_status need_values(const void *values) {
    if (!values) {
        mote_fail(MOTE_ERROR_ARGUMENT, "The parameters' struct is NULL.");
        return MOTE_ERROR_ARGUMENT;
    }
    return MOTE_OK;
}

static mote_status match_index(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    if (walk->index-- > 0) {
        return MOTE_OK;
    }
    *walk->found = *place;
    return MOTE_PENDING;
}

bool mote_params_at(const mote_param_table *table, size_t index, mote_param_place *place) {
    walker walk = {.visit = match_index, .index = index, .found = place};
    return table && place && walk_table(table, &walk) == MOTE_PENDING;
}

bool mote_params_next(const mote_param_table *table, mote_param_place *place) {
    if (!table || !place) {
        return false;
    }
    const mote_param_place last = *place;
    walker walk = {.visit = match_index, .found = place, .after = last.param ? &last : NULL};
    return walk_table(table, &walk) == MOTE_PENDING;
}

bool mt_params_follow(const mote_param_table *table, const uint32_t *rows,
                      mote_param_place *place) {
    *place = (mote_param_place){0};
    size_t length = 0;
    for (int depth = 0; depth < MAX_GROUP_DEPTH && table && rows[depth] < table->count; depth++) {
        const mote_param *param = &table->params[rows[depth]];
        const size_t added = strlen(param->name);
        if (length + added >= sizeof place->name) {
            break;
        }
        memcpy(place->name + length, param->name, added);
        length += added;
        place->param = param;
        place->offset += param->offset;
        place->rows[depth] = rows[depth];
        if (param->type != MOTE_PARAM_GROUP) {
            return true;
        }
        table = table_of(param);
    }
    mote_fail(MOTE_ERROR_HANDLE, "The slot is not one that Mote made.");
    return false;
}

static bool is_listed(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at++) {
        if ((at == list || at[-1] == '|') && (at[length] == '|' || !at[length])) {
            return true;
        }
    }
    return false;
}

static bool has_short_name(const walker *walk, const mote_param_place *place, const char *given) {
    const size_t length = strlen(given), whole = strlen(place->name);
    if (strchr(given, '.')) {
        return length < whole && place->name[whole - length - 1] == '.' &&
               mt_is_word(given, length, place->name + whole - length);
    }
    const char *dot = strrchr(place->name, '.');
    return dot && dot[1] && mt_is_word(given, length, dot + 1) &&
           (!walk->short_names || is_listed(dot + 1, walk->short_names));
}

// Keeps the closest match, and counts in `index` those that are as close.
static mote_status match_name(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    const char *given = walk->names->given;
    const closeness match = strcmp(given, place->name) == 0                 ? EXACT
                            : mt_is_word(given, strlen(given), place->name) ? ANY_CASE
                            : has_short_name(walk, place, given)            ? END_OF_PATH
                                                                            : NO_MATCH;
    if (match > walk->match) {
        walk->match = match;
        walk->index = 0;
        *walk->found = *place;
    }
    walk->index += match != NO_MATCH && match == walk->match;
    return match == EXACT ? MOTE_PENDING : MOTE_OK;
}

static mote_status list_name(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    mote_names_add(walk->names, place->name);
    return MOTE_OK;
}

static mote_status find(const mote_param_table *table, const char *name, mote_param_place *place) {
    mote_names names = {.given = name ? name : ""};
    walker walk = {.visit = match_name, .names = &names, .found = place, .sought = names.given};
    mote_status status = walk_table(table, &walk);
    if (status == MOTE_OK) { // no name is exactly that
        walk = (walker){.visit = match_name, .names = &names, .found = place};
        status = walk_table(table, &walk);
    }
    if (status > MOTE_PENDING || walk.index == 1) {
        return status == MOTE_PENDING ? MOTE_OK : status;
    }
    walk.visit = list_name;
    walk_table(table, &walk);
    mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no parameter '%.80s'. %s",
              table->noun ? table->noun : "table", names.given, mote_names_hint(&names));
    return MOTE_ERROR_NOT_FOUND;
}

mote_status mote_params_find(const mote_param_table *table, const char *name,
                             mote_param_place *place) {
    MOTE_TRY(need_values(place));
    return find(table, name, place);
}

static mote_status set_default(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    const char *initial = place->param->initial;
    return initial ? mt_param_set(place, walk->values + place->offset, mote_string(initial))
                   : MOTE_OK;
}

static mote_status set_group_defaults(walker *walk, const mote_param_place *group) {
    const mote_param_table *table = table_of(group->param);
    *(size_t *)(walk->values + group->offset) = table->values_size;
    for (const char *at = group->param->initial; at && *(at = mt_skip_spaces(at));) {
        char setting[MAX_SETTING];
        const size_t length = strcspn(at, ";");
        snprintf(setting, sizeof setting, "%.*s", (int)length, at);
        char *equals = strchr(setting, '=');
        if (!equals || length >= sizeof setting) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "A group's default '%.60s' is not name=value.",
                             at);
        }
        *equals = '\0';
        mote_param_place place;
        MOTE_TRY(find(table, setting, &place));
        MOTE_TRY(mt_param_set(&place, walk->values + group->offset + place.offset,
                              mote_string(equals + 1)));
        at += length + (at[length] == ';');
    }
    return MOTE_OK;
}

static mote_status check_size(const mote_param_table *table, size_t size) {
    if (size != table->values_size || size < sizeof size) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The struct_size of the %s's settings is %zu; expected %zu. Start from "
                         "their defaults, and build with the headers of Mote " MOTE_VERSION ".",
                         table->noun ? table->noun : "table", size, table->values_size);
    }
    return MOTE_OK;
}

mote_status mote_params_init(const mote_param_table *table, void *values, size_t size) {
    MOTE_TRY(need_values(values));
    memset(values, 0, size);
    MOTE_TRY(need_values(table));
    MOTE_TRY(check_size(table, size));
    if (table->defaults) {
        memcpy(values, table->defaults, size);
    }
    memcpy(values, &size, sizeof size);
    walker walk = {set_default, set_group_defaults, values};
    return table->defaults ? MOTE_OK : walk_table(table, &walk);
}

static mote_status check_value(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    return mt_param_check(place, walk->values + place->offset);
}

mote_status mote_params_read(const mote_param_table *table, void *values, const void *given) {
    MOTE_TRY(need_values(table));
    MOTE_TRY(need_values(values));
    if (!given) {
        MOTE_TRY(mote_params_init(table, values, table->values_size));
    } else if (given != values) {
        MOTE_TRY(check_size(table, *(const size_t *)given));
        memcpy(values, given, table->values_size);
    }
    return walk_table(table, &(walker){.visit = check_value, .values = values});
}

mote_status mote_params_set(const mote_param_table *table, void *values, const char *name,
                            mote_value value) {
    mote_param_place place;
    MOTE_TRY(need_values(values));
    MOTE_TRY(find(table, name, &place));
    MOTE_TRY(check_size(table, *(const size_t *)values));
    return mt_param_set(&place, (uint8_t *)values + place.offset, value);
}

mote_status mote_params_format(const mote_param_table *table, const void *values, const char *name,
                               char *text, size_t size) {
    mote_param_place place;
    MOTE_TRY(mote_params_find(table, name, &place));
    return mote_params_format_place(&place, values, text, size);
}

mote_status mote_params_format_place(const mote_param_place *place, const void *values, char *text,
                                     size_t size) {
    MOTE_TRY(need_values(place && place->param ? values : NULL));
    return mt_param_format(place, (const uint8_t *)values + place->offset, text, text ? size : 0);
}

static mote_status check_unchanged(walker *walk, const mote_param_place *place, size_t size) {
    (void)size;
    const uint8_t *old = walk->values + place->offset;
    if (place->param->live ||
        memcmp(old, walk->other + place->offset, mt_param_used_size(place->param, old)) == 0) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_STATE, "'%s' cannot change while running.", place->name);
}

mote_status mote_params_check_live(const mote_param_table *table, const void *values,
                                   const void *changed) {
    MOTE_TRY(need_values(changed ? values : NULL));
    walker walk = {.visit = check_unchanged, .values = (uint8_t *)values, .other = changed};
    return walk_table(table, &walk);
}
