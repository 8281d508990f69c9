// Makes a sketch's parameter table from what its shaders declare.
#include "effect/picture.h"
#include "effect/sketch/sketch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 64,      // as in mote_param_place
    LIST_NUMBERS = 1024, // the most that a parameter holds
    WIDEST = 16,         // and in one item
    NAMED_ELEMENTS = 64  // a longer array of structs is one list of numbers
};

static size_t size_of(const mote_param *param) {
    if (param->type == MOTE_PARAM_FILE) {
        return param->capacity;
    }
    const size_t item = param->width * sizeof(float);
    return param->type == MOTE_PARAM_LIST ? sizeof(uint32_t) + param->capacity * item : item;
}

// Passes that declare the same path share one parameter.
static mote_status find_or_add(mt_sketch *sketch, mote_param param, size_t *index) {
    mote_param_table *table = &sketch->table;
    for (*index = 0; *index < table->count; ++*index) {
        const mote_param *other = &sketch->params[*index];
        if (strcmp(other->name, param.name) == 0) {
            return other->type == param.type && size_of(other) == size_of(&param)
                       ? MOTE_OK
                       : mote_fail(MOTE_ERROR_SHADER, "'%s' is %s in one pass, and %s in another.",
                                   param.name, other->help, param.help);
        }
    }
    if (table->count == MOTE_SKETCH_MAX_PARAMS) {
        return mote_fail(MOTE_ERROR_LIMIT, "'%s' declares more than %d values.", sketch->type.name,
                         MOTE_SKETCH_MAX_PARAMS);
    }
    MOTE_TRY(mote_reserve(&sketch->allocator, &sketch->params, &sketch->param_capacity,
                          table->count + 1, sizeof param));
    param.offset = table->values_size;
    table->values_size += size_of(&param);
    sketch->params[table->count++] = param;
    table->params = sketch->params;
    return MOTE_OK;
}

static mote_status add_input(mt_sketch *sketch, mt_sketch_input input, mote_param param) {
    if (strlen(param.name) >= NAME_SIZE) {
        return MOTE_OK;
    }
    input.path = param.name = mt_sketch_copy(sketch, param.name);
    if (!input.path) {
        return MOTE_ERROR_MEMORY;
    }
    if (input.source == MT_FROM_PARAM || input.source == MT_FROM_FILE ||
        input.source == MT_FROM_MOUSE) {
        MOTE_TRY(find_or_add(sketch, param, &input.param));
    }
    MOTE_TRY(mote_reserve(&sketch->allocator, &sketch->inputs, &sketch->input_capacity,
                          sketch->input_count + 1, sizeof input));
    sketch->inputs[sketch->input_count++] = input;
    return MOTE_OK;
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

static mote_status add_list(mt_sketch *sketch, uint32_t pass, const char *path,
                            const mote_wgsl_type *type) {
    const uint32_t each = numbers_in(type->element);
    const uint32_t width = each > 0 && each <= WIDEST ? each : 1;
    const uint32_t numbers = numbers_in(type);
    const uint32_t capacity =
        (numbers == 0 || numbers > LIST_NUMBERS ? LIST_NUMBERS : numbers) / width;
    return add_input(sketch, (mt_sketch_input){pass, .open = type->length == 0},
                     (mote_param){path, MOTE_PARAM_LIST, .help = type->name, .live = true,
                                  .width = width, .capacity = capacity});
}

static mt_sketch_source source_of(const char *path, const mote_wgsl_type *type) {
    static const char *const names[] = {[MT_FROM_TIME] = "time",
                                        [MT_FROM_RESOLUTION] = "resolution",
                                        [MT_FROM_MOUSE] = "mouse",
                                        [MT_FROM_FRAME] = "frame"};
    const char *name = strchr(path, '.') ? strchr(path, '.') + 1 : path;
    for (mt_sketch_source source = MT_FROM_TIME; source <= MT_FROM_FRAME; source++) {
        const bool scalar = source == MT_FROM_TIME || source == MT_FROM_FRAME;
        if (strcmp(name, names[source]) == 0 && !strchr(path, '[') &&
            type->kind == (scalar ? MOTE_TYPE_SCALAR : MOTE_TYPE_VECTOR)) {
            return source;
        }
    }
    return MT_FROM_PARAM;
}

static mote_status add_value(mt_sketch *sketch, uint32_t pass, const char *path,
                             const mote_wgsl_type *type) {
    if (type->kind < MOTE_TYPE_ARRAY) {
        const mote_param param = {path, type_of(type->scalar), .help = type->name, .live = true,
                                  .width = type->rows * type->columns};
        const mt_sketch_input input = {pass, .source = source_of(path, type), .width = param.width,
                                       .whole = param.type != MOTE_PARAM_FLOAT};
        return add_input(sketch, input, param);
    }
    const bool array = type->kind == MOTE_TYPE_ARRAY;
    if (array && (type->element->kind != MOTE_TYPE_STRUCT || type->length == 0 ||
                  type->length > NAMED_ELEMENTS)) {
        return add_list(sketch, pass, path, type);
    }
    for (uint32_t i = 0; i < (array ? type->length : type->member_count); i++) {
        char inner[NAME_SIZE];
        const int length =
            array ? snprintf(inner, sizeof inner, "%s[%u]", path, i)
                  : snprintf(inner, sizeof inner, "%s.%s", path, type->members[i]->name);
        if (length >= NAME_SIZE) {
            return mote_fail(MOTE_ERROR_LIMIT, "The path '%s...' is longer than %d bytes.", inner,
                             NAME_SIZE - 1);
        }
        MOTE_TRY(add_value(sketch, pass, inner, array ? type->element : type->members[i]->type));
    }
    return MOTE_OK;
}

static mote_status add_binding(mt_sketch *sketch, uint32_t pass, const mote_wgsl_binding *binding) {
    if (binding->kind == MOTE_BINDING_UNIFORM ||
        (binding->kind == MOTE_BINDING_STORAGE && mt_sketch_writer(sketch, binding->name) < 0)) {
        return add_value(sketch, pass, binding->name, binding->type);
    }
    if (strcmp(binding->type_name, "texture_2d<f32>") != 0 ||
        mt_sketch_picture(sketch, binding->name) >= 0) {
        return MOTE_OK;
    }
    return add_input(sketch, (mt_sketch_input){pass, .source = MT_FROM_FILE},
                     (mote_param){binding->name, MOTE_PARAM_FILE, .help = binding->type_name,
                                  .live = true, .capacity = MT_PATH_SIZE});
}

// A number as a table's default must be written, whatever the locale.
static const char *default_text(mt_sketch *sketch, double number, bool single) {
    const struct {
        size_t struct_size;
        double wide;
        float narrow;
    } values = {sizeof values, number, single ? (float)number : 0};
    const mote_param params[] = {
        {"wide", MOTE_PARAM_DOUBLE, (char *)&values.wide - (char *)&values},
        {"narrow", MOTE_PARAM_FLOAT, (char *)&values.narrow - (char *)&values}};
    const mote_param_table table = {"override", sizeof values, params, MOTE_COUNT_OF(params)};
    char text[NAME_SIZE];
    return mote_params_format(&table, &values, params[single].name, text, sizeof text) == MOTE_OK
               ? mt_sketch_copy(sketch, text)
               : NULL;
}

static mote_status add_override(mt_sketch *sketch, uint32_t pass,
                                const mote_wgsl_override *override) {
    mote_param param = {override->name, type_of(override->scalar), .help = "override", .live = true,
                        .width = 1};
    if (override->has_default) {
        if (!isfinite(override->default_value)) {
            return MOTE_OK; // it follows another
        }
        param.initial =
            default_text(sketch, override->default_value, param.type == MOTE_PARAM_FLOAT);
        if (!param.initial) {
            return mote_error_status();
        }
    }
    return add_input(sketch, (mt_sketch_input){pass}, param);
}

mote_status mt_sketch_make_table(mt_sketch *sketch) {
    sketch->table = (mote_param_table){"shader", sizeof(size_t)};
    for (uint32_t pass = 0; pass < sketch->pass_count; pass++) {
        const mote_reflection *reflection = sketch->passes[pass].reflection;
        for (uint32_t i = 0; i < reflection->binding_count; i++) {
            MOTE_TRY(add_binding(sketch, pass, reflection->bindings[i]));
        }
        for (uint32_t i = 0; i < reflection->override_count; i++) {
            MOTE_TRY(add_override(sketch, pass, reflection->overrides[i]));
        }
    }
    return MOTE_OK;
}
