#include "wgsl/parameters.h"

#include "params/param_value.h"
#include "params/scan.h"
#include "wgsl/annotation.h"
#include "wgsl/syntax.h"

#include <math.h>
#include <stdio.h>

enum {
    NAME_SIZE = 64,      // as in mote_param_place
    LIST_NUMBERS = 1024, // the most that a parameter holds
    WIDEST = 16,         // and in one item
    NAMED_ELEMENTS = 64, // a longer array of structs is one list of numbers
    LARGEST_BLOCK = 65536
};

typedef struct walk {
    mt_wgsl *module;
    mt_wgsl_param_visitor *visit;
    void *user;
} walk;

// The tokens of a declaration or a member; `last` is 0 for an array's element, which has none.
typedef struct span {
    uint32_t first, last;
} span;

static const mt_declaration *declaration_of(const mt_wgsl *module, const char *name) {
    return mt_wgsl_lookup(module, name, strlen(name))->declaration;
}

static span span_of(const mt_wgsl *module, const char *name) {
    const mt_declaration *declaration = declaration_of(module, name);
    return (span){declaration->start, declaration->end - 1};
}

static span member_span(const mt_wgsl *module, uint32_t field) {
    const mt_token *tokens = module->tokens;
    span member = {module->nodes[field].token, module->nodes[field].token};
    while (tokens[member.first - 1].kind != ',' && tokens[member.first - 1].kind != '{') {
        member.first--;
    }
    for (int depth = 0;; member.last++) {
        const int next = tokens[member.last + 1].kind;
        depth += (next == MT_TEMPLATE_OPEN) - (next == MT_TEMPLATE_CLOSE);
        if (depth == 0 && (next == ',' || next == '}')) {
            member.last += next == ',';
            return member;
        }
    }
}

static mote_status offer(const walk *to, mt_wgsl_param it, span tokens) {
    const size_t length = strlen(it.param.name);
    if (length >= NAME_SIZE) {
        return MOTE_OK;
    }
    it.param.name = mt_wgsl_copy(to->module, it.param.name, length);
    it.param.live = true;
    MOTE_TRY(tokens.last ? mt_wgsl_annotate(to->module, tokens.first, tokens.last, &it)
                         : to->module->status);
    return it.param.type == MOTE_PARAM_GROUP ? MOTE_OK : to->visit(&it, to->user);
}

static mote_param_type type_of(mote_scalar scalar) {
    static const mote_param_type types[] = {[MOTE_SCALAR_F32] = MOTE_PARAM_FLOAT,
                                            [MOTE_SCALAR_F16] = MOTE_PARAM_FLOAT,
                                            [MOTE_SCALAR_I32] = MOTE_PARAM_INT,
                                            [MOTE_SCALAR_U32] = MOTE_PARAM_UINT,
                                            [MOTE_SCALAR_BOOL] = MOTE_PARAM_BOOL};
    return types[scalar];
}

// Stops counting a little past LIST_NUMBERS.
static uint64_t numbers_in(const mote_wgsl_type *type) {
    uint64_t count = type->kind < MOTE_TYPE_ARRAY ? type->rows * type->columns : 0;
    if (type->kind == MOTE_TYPE_ARRAY) {
        count = type->length * numbers_in(type->element);
    }
    for (uint32_t i = 0; i < type->member_count && count <= LIST_NUMBERS; i++) {
        count += numbers_in(type->members[i]->type);
    }
    return count > LIST_NUMBERS ? LIST_NUMBERS + 1 : count;
}

static mote_param plain_param(const char *path, const mote_wgsl_type *type) {
    mote_param param = {path, MOTE_PARAM_GROUP, .help = type->name};
    if (type->kind < MOTE_TYPE_ARRAY) {
        param.type = type_of(type->scalar);
        param.width = type->rows * type->columns;
    } else if (type->kind == MOTE_TYPE_ARRAY &&
               (type->element->kind != MOTE_TYPE_STRUCT || type->length == 0 ||
                type->length > NAMED_ELEMENTS)) {
        const uint32_t each = numbers_in(type->element);
        const uint32_t numbers = numbers_in(type);
        param.type = MOTE_PARAM_LIST;
        param.width = each > 0 && each <= WIDEST ? each : 1;
        param.capacity =
            (numbers == 0 || numbers > LIST_NUMBERS ? LIST_NUMBERS : numbers) / param.width;
    }
    return param;
}

static mote_status visit_value(const walk *to, const char *path, mt_wgsl_place place, span tokens) {
    const mote_wgsl_type *type = place.type;
    const mote_param param = plain_param(path, type);
    MOTE_TRY(offer(to, (mt_wgsl_param){param, place}, tokens));
    if (param.type != MOTE_PARAM_GROUP) {
        return MOTE_OK;
    }
    const bool array = type->kind == MOTE_TYPE_ARRAY;
    uint32_t field = array ? 0 : declaration_of(to->module, type->name)->fields;
    for (uint32_t i = 0; i < (array ? type->length : type->member_count); i++) {
        char inner[NAME_SIZE];
        const int length =
            array ? snprintf(inner, sizeof inner, "%s[%u]", path, i)
                  : snprintf(inner, sizeof inner, "%s.%s", path, type->members[i]->name);
        if (length >= NAME_SIZE) {
            return mote_fail(MOTE_ERROR_LIMIT, "The path '%s...' is longer than %d bytes.", inner,
                             NAME_SIZE - 1);
        }
        const mt_wgsl_place within = {
            place.binding, place.offset + (array ? i * type->stride : type->members[i]->offset),
            array ? type->element : type->members[i]->type};
        MOTE_TRY(
            visit_value(to, inner, within, array ? (span){0} : member_span(to->module, field)));
        field = to->module->nodes[field].next;
    }
    return MOTE_OK;
}

mote_status mt_wgsl_visit_params(mt_wgsl *module, uint32_t binding, uint32_t path_size,
                                 mt_wgsl_param_visitor *visit, void *user) {
    const walk to = {module, visit, user};
    const mote_wgsl_binding *bound = module->reflection.bindings[binding];
    const mt_wgsl_place place = {binding, 0, bound->type};
    if (bound->type) {
        return visit_value(&to, bound->name, place, span_of(module, bound->name));
    }
    const mote_param file = {bound->name, MOTE_PARAM_FILE, .help = bound->type_name,
                             .capacity = path_size};
    return strcmp(bound->type_name, "texture_2d<f32>") == 0
               ? offer(&to, (mt_wgsl_param){file, place}, span_of(module, bound->name))
               : MOTE_OK;
}

mote_status mt_wgsl_visit_override(mt_wgsl *module, uint32_t index, mt_wgsl_param_visitor *visit,
                                   void *user) {
    const mote_wgsl_override *override = module->reflection.overrides[index];
    mote_param param = {override->name, type_of(override->scalar), .help = "an override",
                        .width = 1};
    if (override->has_default) {
        if (!isfinite(override->default_value)) {
            return MOTE_OK;
        }
        char text[MT_NUMBER_SIZE];
        mt_format_number(override->default_value, param.type == MOTE_PARAM_FLOAT, text);
        param.initial = mt_wgsl_copy(module, text, strlen(text));
    }
    return offer(&(walk){module, visit, user}, (mt_wgsl_param){param},
                 span_of(module, override->name));
}

size_t mt_wgsl_param_size(const mote_param *param) {
    size_t size = 0;
    mt_param_describe(&(mote_param_place){param}, &size);
    return (size + 3) / 4 * 4;
}

mote_value mt_wgsl_param_numbers(const mote_param *param, const void *field,
                                 const mote_wgsl_type *type) {
    static const uint32_t truths[] = {0, 1};
    const size_t width = type && type->kind != MOTE_TYPE_ARRAY ? type->rows * type->columns : 1;
    switch (param->type) {
    case MOTE_PARAM_INT:
    case MOTE_PARAM_CHOICE:
        return mote_ints(field, width);
    case MOTE_PARAM_UINT:
        return mote_uints(field, width);
    case MOTE_PARAM_BOOL:
        return mote_uints(&truths[*(const bool *)field], 1);
    case MOTE_PARAM_LIST:
    case MOTE_PARAM_COLORS: {
        // A runtime-sized array takes its list's length. Any other is filled up with zeros.
        const size_t items = type && type->length ? param->capacity : *(const uint32_t *)field;
        return mote_floats((const float *)field + 1, items * (param->width ? param->width : 4));
    }
    default:
        return mote_floats(field, width);
    }
}

typedef struct collector {
    mt_uniforms *uniforms;
    mote_param *params; // NULL while they are counted
    mt_wgsl_place *places;
} collector;

static mote_status collect(const mt_wgsl_param *param, void *user) {
    const collector *into = user;
    mote_param_table *table = &into->uniforms->table;
    if (table->count == MT_WGSL_MAX_PARAMS) {
        return mote_fail(MOTE_ERROR_LIMIT, "The uniforms hold more than %d values.",
                         MT_WGSL_MAX_PARAMS);
    }
    if (into->params) {
        into->params[table->count] = param->param;
        into->params[table->count].offset = table->values_size;
        into->places[table->count] = param->place;
        table->values_size += mt_wgsl_param_size(&param->param);
    }
    table->count++;
    return MOTE_OK;
}

static mote_status collect_all(mt_wgsl *module, uint32_t group, uint32_t path_size,
                               uint32_t *starts, collector *into) {
    mt_uniforms *out = into->uniforms;
    *out = (mt_uniforms){{"program", sizeof(size_t), into->params}, into->places, starts};
    MOTE_TRY(module->status);
    for (uint32_t i = 0; i < module->reflection.binding_count; i++) {
        const mote_wgsl_binding *binding = module->reflection.bindings[i];
        if (binding->group != group || binding->kind == MOTE_BINDING_STORAGE) {
            continue;
        }
        if (binding->type && binding->type->size > LARGEST_BLOCK - out->size) {
            mt_wgsl_past_limit(module, declaration_of(module, binding->name)->name,
                               "The size of the uniforms", LARGEST_BLOCK);
            return module->status;
        }
        starts[i] = out->size;
        out->size += binding->type ? (binding->type->size + 15) / 16 * 16 : 0;
        MOTE_TRY(mt_wgsl_visit_params(module, i, path_size, collect, into));
    }
    out->table.values_size = (out->table.values_size + 7) / 8 * 8;
    return MOTE_OK;
}

mote_status mt_wgsl_uniforms(mt_wgsl *module, uint32_t group, uint32_t path_size,
                             mt_uniforms *out) {
    uint32_t *starts = mt_wgsl_take(module, module->reflection.binding_count + 1, sizeof *starts);
    collector into = {out};
    MOTE_TRY(collect_all(module, group, path_size, starts, &into));
    into.params = mt_wgsl_take(module, out->table.count + 1, sizeof *into.params);
    into.places = mt_wgsl_take(module, out->table.count + 1, sizeof *into.places);
    MOTE_TRY(collect_all(module, group, path_size, starts, &into));
    void *values = mt_wgsl_take(module, 1, out->table.values_size);
    void *block = mt_wgsl_take(module, 1, out->size + 1);
    MOTE_TRY(module->status);
    out->defaults = block;
    MOTE_TRY(mote_params_init(&out->table, values, out->table.values_size));
    return mt_uniforms_pack(out, values, block);
}

mote_status mt_uniforms_pack(const mt_uniforms *uniforms, const void *values, void *block) {
    for (size_t i = 0; i < uniforms->table.count; i++) {
        const mote_param *param = &uniforms->table.params[i];
        const mt_wgsl_place *place = &uniforms->places[i];
        if (place->type) {
            const mote_value numbers =
                mt_wgsl_param_numbers(param, (const char *)values + param->offset, place->type);
            size_t size;
            MOTE_TRY(mt_wgsl_check(place->type, numbers, param->name, &size));
            mt_wgsl_pack(place->type, numbers,
                         (char *)block + uniforms->starts[place->binding] + place->offset);
        }
    }
    return MOTE_OK;
}
