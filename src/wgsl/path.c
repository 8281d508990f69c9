// Follows a path such as "u.lights[2].color" to a place in a binding.
#include "wgsl/syntax.h"

#include <mote/text.h>

#include <stdio.h>
#include <string.h>

static size_t word_length(const char *text) {
    size_t length = 0;
    while (text[length] && text[length] != '.' && text[length] != '[') {
        length++;
    }
    return length;
}

static const mote_wgsl_member *find_member(const mote_wgsl_type *type, const char *word,
                                           size_t length) {
    for (uint32_t i = 0; type && i < type->member_count; i++) {
        const char *name = type->members[i]->name;
        if (name[0] == word[0] && strncmp(name, word, length) == 0 && !name[length]) {
            return type->members[i];
        }
    }
    return NULL;
}

static void add_members(mote_names *names, const mote_wgsl_type *type) {
    for (uint32_t i = 0; type && i < type->member_count; i++) {
        mote_names_add(names, type->members[i]->name);
    }
}

static mote_status refuse_variable(const mt_wgsl *module, const char *path, bool is_shared) {
    const mote_reflection *reflection = &module->reflection;
    const size_t length = word_length(path);
    char word[MOTE_WGSL_MAX_NAME + 1];
    snprintf(word, sizeof word, "%.*s", (int)length, path);
    mote_names names = {.given = is_shared ? NULL : word};
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        const mote_wgsl_binding *binding = reflection->bindings[i];
        if (!is_shared) {
            mote_names_add(&names, binding->name);
            add_members(&names, binding->type);
        } else if (find_member(binding->type, path, length)) {
            char full[2 * sizeof word];
            snprintf(full, sizeof full, "%s.%s", binding->name, word);
            mote_names_add(&names, full);
        }
    }
    if (is_shared) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "Several buffers have a '%s'; say which. %s", word,
                         mote_names_hint(&names));
    }
    for (uint32_t i = 0; i < reflection->override_count; i++) {
        mote_names_add(&names, reflection->overrides[i]->name);
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "The shader has no '%s'. %s", word,
                     mote_names_hint(&names));
}

static mote_status refuse_member(const char *path, const char *word, const mote_wgsl_type *type) {
    static const char *const components[] = {"x", "y", "z", "w"};
    char given[MOTE_WGSL_MAX_NAME + 1];
    snprintf(given, sizeof given, "%.*s", (int)word_length(word), word);
    mote_names names = {.given = given};
    add_members(&names, type);
    for (uint32_t i = 0; type->kind == MOTE_TYPE_VECTOR && i < type->rows && i < 4; i++) {
        mote_names_add(&names, components[i]);
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "'%.*s' is %s, which has no member '%s'. %s",
                     (int)(word - path - 1), path, type->name, given,
                     type->kind == MOTE_TYPE_ARRAY ? "Give an index first, such as [0]."
                                                   : mote_names_hint(&names));
}

static mote_status enter_member(const char *path, const char **at, mt_wgsl_place *place) {
    static const char letters[] = "xyzwrgba";
    const mote_wgsl_type *type = place->type;
    const char *word = *at;
    const size_t length = word_length(word);
    *at += length;
    const mote_wgsl_member *member = find_member(type, word, length);
    if (member) {
        place->offset += member->offset;
        place->type = member->type;
        return MOTE_OK;
    }
    const char *letter = length == 1 ? strchr(letters, word[0]) : NULL;
    const uint32_t lane = letter ? (uint32_t)(letter - letters) % 4 : 4;
    if (type->kind != MOTE_TYPE_VECTOR || lane >= type->rows) {
        return refuse_member(path, word, type);
    }
    place->offset += (uint64_t)lane * type->element->size;
    place->type = type->element;
    return MOTE_OK;
}

static mote_status refuse_syntax(const char *path) {
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "'%s' is not a path; expected one like u.lights[2].color.", path);
}

static mote_status enter_element(const char *path, const char **at, mt_wgsl_place *place) {
    const mote_wgsl_type *type = place->type;
    const int before = (int)(*at - path - 1);
    const char *digit = *at;
    uint64_t index = 0;
    for (; *digit >= '0' && *digit <= '9'; digit++) {
        index = index <= UINT32_MAX ? index * 10 + (uint64_t)(*digit - '0') : index;
    }
    if (digit == *at || *digit != ']') {
        return refuse_syntax(path);
    }
    *at = digit + 1;
    if (!type->element) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%.*s' is %s, which takes no index.", before, path,
                         type->name);
    }
    uint32_t length = type->length ? type->length : INT32_MAX;
    if (type->kind != MOTE_TYPE_ARRAY) {
        length = type->kind == MOTE_TYPE_MATRIX ? type->columns : type->rows;
    }
    if (index >= length) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The index in '%.*s' is past the end of %s; expected 0 to %u.",
                         (int)(*at - path), path, type->name, length - 1);
    }
    place->offset += index * (type->stride ? type->stride : type->element->size);
    place->type = type->element;
    return MOTE_OK;
}

mote_status mt_wgsl_find(const mt_wgsl *module, const char *path, mt_wgsl_place *place) {
    if (!path) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The path is NULL; expected a name.");
    }
    const size_t length = word_length(path);
    const mt_name *name = mt_wgsl_lookup(module, path, length);
    const mt_declaration *named = name ? name->declaration : NULL;
    const bool is_variable = named && named->kind == MT_VAR && named->index >= 0;
    if (!is_variable && (!name || name->holders != 1)) {
        return refuse_variable(module, path, name && name->holders > 1);
    }
    const uint32_t index = is_variable ? (uint32_t)named->index : name->holder;
    const mote_wgsl_binding *binding = module->reflection.bindings[index];
    *place = (mt_wgsl_place){.binding = index, .type = binding->type};
    const char *at = path + length;
    if (!binding->type) {
        return *at ? mote_fail(MOTE_ERROR_NOT_FOUND, "There is no '%s': '%s' is %s.", path,
                               binding->name, binding->type_name)
                   : MOTE_OK;
    }
    if (!is_variable) {
        at = path;
        MOTE_TRY(enter_member(path, &at, place));
    }
    while (*at) {
        const char separator = *at++;
        if (separator != '.' && separator != '[') {
            return refuse_syntax(path);
        }
        MOTE_TRY(separator == '.' ? enter_member(path, &at, place)
                                  : enter_element(path, &at, place));
    }
    return MOTE_OK;
}
