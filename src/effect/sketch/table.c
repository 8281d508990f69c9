// Makes a sketch's parameter table from what its shaders declare.
#include "effect/picture.h"
#include "effect/sketch/sketch.h"
#include "wgsl/parameters.h"

#include <string.h>

typedef struct reader {
    mt_sketch *sketch;
    uint32_t pass;
} reader;

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static const char *type_name(const mote_param *param, const mote_wgsl_type *type) {
    return type ? type->name : param->type == MOTE_PARAM_FILE ? "a texture" : "an override";
}

// Passes that declare the same path share one parameter, which any of them may describe.
static mote_status share(mt_sketch *sketch, const mt_sketch_input *input, const mote_param *param) {
    mote_param *shared = &sketch->params[input->param];
    const mt_sketch_input *first = NULL;
    bool annotated = false;
    for (size_t i = sketch->input_count; i-- > 0;) {
        if (strcmp(sketch->inputs[i].path, input->path) == 0) {
            first = &sketch->inputs[i];
            annotated |= first->annotated;
        }
    }
    const mote_wgsl_type *type = first ? first->type : NULL;
    const char *names[] = {type_name(shared, type), type_name(param, input->type)};
    const bool alike =
        shared->type == param->type && mt_wgsl_param_size(shared) == mt_wgsl_param_size(param);
    const bool same_type = type && strcmp(names[0], names[1]) == 0;
    if (!same_type && (!alike || annotated || input->annotated)) {
        return mote_fail(MOTE_ERROR_SHADER, "'%s' is %s in one pass, and %s in another.",
                         param->name, names[0], names[1]);
    }
    if (annotated && input->annotated &&
        !(alike && shared->min == param->min && shared->max == param->max &&
          same_text(shared->initial, param->initial) &&
          same_text(shared->choices, param->choices))) {
        return mote_fail(MOTE_ERROR_SHADER,
                         "Two passes give '%s' different tags. Keep those of one.", param->name);
    }
    *shared = input->annotated ? *param : *shared;
    return MOTE_OK;
}

static mote_status find_or_add(mt_sketch *sketch, mt_sketch_input *input, const mote_param *param) {
    mote_param_table *table = &sketch->table;
    for (input->param = 0; input->param < table->count; input->param++) {
        if (strcmp(sketch->params[input->param].name, param->name) == 0) {
            return share(sketch, input, param);
        }
    }
    if (table->count == MOTE_SKETCH_MAX_PARAMS) {
        return mote_fail(MOTE_ERROR_LIMIT, "'%s' declares more than %d values.", sketch->type.name,
                         MOTE_SKETCH_MAX_PARAMS);
    }
    MOTE_TRY(mote_reserve(&sketch->allocator, &sketch->params, &sketch->param_capacity,
                          table->count + 1, sizeof *param));
    sketch->params[table->count++] = *param;
    table->params = sketch->params;
    return MOTE_OK;
}

static mt_sketch_source source_of(const mt_wgsl_param *it) {
    static const char *const names[] = {[MT_FROM_TIME] = "time",
                                        [MT_FROM_RESOLUTION] = "resolution",
                                        [MT_FROM_MOUSE] = "mouse",
                                        [MT_FROM_FRAME] = "frame"};
    const char *path = it->param.name;
    const char *name = strchr(path, '.') ? strchr(path, '.') + 1 : path;
    const mote_wgsl_type *type = it->place.type;
    for (mt_sketch_source source = MT_FROM_TIME; type && source <= MT_FROM_FRAME; source++) {
        const bool scalar = source == MT_FROM_TIME || source == MT_FROM_FRAME;
        if (strcmp(name, names[source]) == 0 && !strchr(path, '[') &&
            type->kind == (scalar ? MOTE_TYPE_SCALAR : MOTE_TYPE_VECTOR)) {
            return source;
        }
    }
    return it->param.type == MOTE_PARAM_FILE ? MT_FROM_FILE : MT_FROM_PARAM;
}

static mote_status add_input(const mt_wgsl_param *it, void *user) {
    const reader *from = user;
    mt_sketch *sketch = from->sketch;
    mt_sketch_input input = {from->pass, it->param.name, source_of(it), .type = it->place.type,
                             .annotated = it->annotated};
    if (input.source == MT_FROM_PARAM || input.source == MT_FROM_FILE ||
        input.source == MT_FROM_MOUSE) {
        MOTE_TRY(find_or_add(sketch, &input, &it->param));
    }
    MOTE_TRY(mote_reserve(&sketch->allocator, &sketch->inputs, &sketch->input_capacity,
                          sketch->input_count + 1, sizeof input));
    sketch->inputs[sketch->input_count++] = input;
    return MOTE_OK;
}

// What one pass writes or draws for another is no parameter.
static bool comes_from_a_pass(const mt_sketch *sketch, const mote_wgsl_binding *binding) {
    return binding->kind == MOTE_BINDING_STORAGE
               ? mt_sketch_writer(sketch, binding->name) >= 0
               : mt_sketch_is_beneath(sketch, binding) ||
                     (!binding->type && mt_sketch_picture(sketch, binding->name) >= 0);
}

static mote_status add_palette(mt_sketch *sketch) {
    mote_param_table *table = &sketch->table;
    MOTE_TRY(mote_reserve(&sketch->allocator, &sketch->params, &sketch->param_capacity,
                          table->count + 1, sizeof(mote_param)));
    sketch->palette_offset = table->values_size;
    sketch->params[table->count++] = (mote_param)MT_PALETTE_PARAM(table->values_size);
    table->params = sketch->params;
    table->values_size += sizeof(mt_palette);
    return MOTE_OK;
}

mote_status mt_sketch_make_table(mt_sketch *sketch) {
    mote_param_table *table = &sketch->table;
    *table = (mote_param_table){"shader", sizeof(size_t)};
    for (reader from = {sketch}; from.pass < sketch->pass_count; from.pass++) {
        const mote_reflection *reflection = sketch->passes[from.pass].reflection;
        mt_wgsl *module = sketch->passes[from.pass].wgsl;
        for (uint32_t i = 0; i < reflection->binding_count; i++) {
            MOTE_TRY(comes_from_a_pass(sketch, reflection->bindings[i])
                         ? MOTE_OK
                         : mt_wgsl_visit_params(module, i, MT_PATH_SIZE, add_input, &from));
        }
        for (uint32_t i = 0; i < reflection->override_count; i++) {
            MOTE_TRY(mt_wgsl_visit_override(module, i, add_input, &from));
        }
    }
    bool has_own = false;
    for (size_t i = 0; i < table->count; i++) {
        has_own |= mt_is_named_palette(sketch->params[i].name);
        sketch->params[i].offset = table->values_size;
        table->values_size += mt_wgsl_param_size(&sketch->params[i]);
    }
    return has_own ? MOTE_OK : add_palette(sketch);
}
