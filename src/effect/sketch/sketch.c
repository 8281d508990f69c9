// Collects a sketch's passes.
#include "effect/sketch/sketch.h"

#include <mote/text.h>

#include <math.h>
#include <string.h>

static void destroy_sketch(void *state) {
    mt_sketch *sketch = state;
    for (uint32_t i = 0; i < MOTE_SKETCH_MAX_PASSES; i++) {
        mt_wgsl_free(sketch->passes[i].wgsl);
    }
    for (size_t i = 0; i < sketch->block_count; i++) {
        mote_release(&sketch->allocator, sketch->blocks[i]);
    }
    mote_release(&sketch->allocator, sketch->blocks);
    mote_release(&sketch->allocator, sketch->params);
    mote_release(&sketch->allocator, sketch->inputs);
}

static const mote_kind sketch_kind = {"sketch", destroy_sketch};

void *mt_sketch_allocate(mt_sketch *sketch, size_t count, size_t item_size) {
    if (mote_reserve(&sketch->allocator, &sketch->blocks, &sketch->block_capacity,
                     sketch->block_count + 1, sizeof(void *)) != MOTE_OK) {
        return NULL;
    }
    return sketch->blocks[sketch->block_count++] =
               mote_allocate(&sketch->allocator, count ? count : 1, item_size);
}

const char *mt_sketch_copy(mt_sketch *sketch, const char *text) {
    char *copy = mt_sketch_allocate(sketch, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

// Replaces text, which may be NULL, with the sketch's own copy.
static mote_status keep(mt_sketch *sketch, const char **text) {
    return !*text || (*text = mt_sketch_copy(sketch, *text)) ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status create(const mote_sketch_desc *given, mote_id *id) {
    mote_sketch_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_sketch_desc"));
    mt_sketch *sketch =
        mote_object_create(MOTE_OBJECT(.kind = &sketch_kind, .state_size = sizeof *sketch,
                                       .name = desc.name, .allocator = &desc.allocator),
                           id);
    if (!sketch) {
        return mote_error_status();
    }
    sketch->allocator = desc.allocator;
    sketch->type.name = desc.name ? desc.name : "sketch";
    return keep(sketch, &sketch->type.name);
}

mote_sketch mote_sketch_create(const mote_sketch_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(desc, &id);
    return (mote_sketch){mote_object_finish(id, status)};
}

void mote_sketch_destroy(mote_sketch sketch) {
    mote_object_destroy(sketch.id, &sketch_kind);
}

static const mote_wgsl_location *find_input(const mote_reflection *reflection, const char *name) {
    mote_names names = {.given = name ? name : ""};
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        const mote_wgsl_entry *entry = reflection->entries[i];
        for (uint32_t k = 0; entry->stage == MOTE_STAGE_VERTEX && k < entry->input_count; k++) {
            if (strcmp(entry->inputs[k]->name, names.given) == 0) {
                return entry->inputs[k];
            }
            mote_names_add(&names, entry->inputs[k]->name);
        }
    }
    mote_fail(MOTE_ERROR_NOT_FOUND, "The shader has no vertex input '%s'. %s", names.given,
              mote_names_hint(&names));
    return NULL;
}

static mote_status convert(mt_sketch *sketch, mt_sketch_attribute *attribute, mote_value value) {
    const mote_wgsl_location *input = attribute->input;
    const mote_scalar scalar = input->type->scalar;
    if (!mote_value_is_numbers(value) || !value.data || value.count == 0 ||
        value.count % input->type->rows != 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The attribute '%s' is %s: expected %u numbers for each, but got %zu.",
                         input->name, input->type->name, input->type->rows, value.count);
    }
    void *numbers = mt_sketch_allocate(sketch, value.count, sizeof(float));
    if (!numbers) {
        return MOTE_ERROR_MEMORY;
    }
    const bool whole = scalar == MOTE_SCALAR_I32 || scalar == MOTE_SCALAR_U32;
    const double lowest = scalar == MOTE_SCALAR_I32 ? INT32_MIN : 0;
    for (size_t i = 0; i < value.count; i++) {
        const double number = mote_value_number(value, i);
        if (whole ? !(number >= lowest && number <= lowest + UINT32_MAX && number == floor(number))
                  : !(fabs(number) < 3.4e38)) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The attribute '%s' is %s, which cannot hold %g.",
                             input->name, input->type->name, number);
        }
        if (whole) {
            ((uint32_t *)numbers)[i] = (uint32_t)(int64_t)number;
        } else {
            ((float *)numbers)[i] = (float)number;
        }
    }
    const mote_value_type integers = scalar == MOTE_SCALAR_I32 ? MOTE_VALUE_INTS : MOTE_VALUE_UINTS;
    attribute->numbers = mote_value_of(whole ? integers : MOTE_VALUE_FLOATS, numbers, value.count);
    return MOTE_OK;
}

static mote_status convert_text(mt_sketch *sketch, mt_sketch_attribute *attribute,
                                const char *text) {
    const size_t most = strlen(text) / 2 + 1;
    double *numbers = mote_allocate(&sketch->allocator, most, sizeof *numbers);
    size_t count = 0;
    mote_status status =
        numbers ? mote_parse_numbers(text, numbers, most, &count) : MOTE_ERROR_MEMORY;
    status = status == MOTE_OK ? convert(sketch, attribute, mote_doubles(numbers, count))
                               : mote_fail(status, "The attribute '%s' cannot be set: %s",
                                           attribute->input->name, mote_error());
    mote_release(&sketch->allocator, numbers);
    return status;
}

static mote_status add_attributes(mt_sketch *sketch, mt_sketch_pass *pass,
                                  const mote_attribute *given, size_t count, bool per_instance) {
    for (size_t i = 0; given && i < count; i++) {
        const mote_value value = given[i].value;
        mt_sketch_attribute *attribute = &pass->attributes[pass->attribute_count++];
        attribute->input = find_input(pass->reflection, given[i].name);
        attribute->per_instance = per_instance;
        if (!attribute->input) {
            return MOTE_ERROR_NOT_FOUND;
        }
        MOTE_TRY(value.type == MOTE_VALUE_TEXT && value.data
                     ? convert_text(sketch, attribute, value.data)
                     : convert(sketch, attribute, value));
    }
    return MOTE_OK;
}

static mote_status keep_parts(mt_sketch *sketch, mote_parts *parts) {
    mote_part *items = mt_sketch_allocate(sketch, parts->count, sizeof *items);
    if (!items) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < parts->count; i++) {
        items[i] = parts->items[i];
        MOTE_TRY(keep(sketch, &items[i].name));
        MOTE_TRY(keep(sketch, &items[i].text));
    }
    parts->items = items;
    return MOTE_OK;
}

static mote_status check_stages(const mt_sketch *sketch, mt_sketch_pass *pass) {
    unsigned stages = 0;
    for (uint32_t i = 0; i < pass->reflection->entry_count; i++) {
        const mote_wgsl_entry *entry = pass->reflection->entries[i];
        if (entry->stage != MOTE_STAGE_COMPUTE && (stages & entry->stage)) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "'%s' is a second @%s function, and a pass draws with one of each.",
                             entry->name,
                             entry->stage == MOTE_STAGE_VERTEX ? "vertex" : "fragment");
        }
        stages |= entry->stage;
    }
    pass->draws = stages & MOTE_STAGE_FRAGMENT;
    if (!pass->draws && !(stages == MOTE_STAGE_COMPUTE && pass->desc.items > 0)) {
        return mote_fail(MOTE_ERROR_SHADER,
                         "'%s' has no @fragment function to draw with, nor @compute functions with "
                         "a number of items to run for.",
                         pass->desc.name ? pass->desc.name : sketch->type.name);
    }
    for (const mt_sketch_pass *other = sketch->passes; pass->desc.name && other < pass; other++) {
        if (other->desc.name && strcmp(other->desc.name, pass->desc.name) == 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "Two passes are named '%s'.", pass->desc.name);
        }
    }
    return MOTE_OK;
}

static mote_status add_pass(mt_sketch *sketch, const mote_sketch_pass_desc *given) {
    if (sketch->pass_count == MOTE_SKETCH_MAX_PASSES) {
        return mote_fail(MOTE_ERROR_LIMIT, "A sketch has at most %d passes.",
                         MOTE_SKETCH_MAX_PASSES);
    }
    mt_sketch_pass *pass = &sketch->passes[sketch->pass_count];
    mote_sketch_pass_desc *desc = &pass->desc;
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_sketch_pass_desc"));
    MOTE_TRY(mt_wgsl_parse(desc->parts, &sketch->allocator, &pass->wgsl));
    pass->reflection = mt_wgsl_reflection(pass->wgsl);
    MOTE_TRY(keep(sketch, &desc->name));
    MOTE_TRY(keep_parts(sketch, &desc->parts));
    MOTE_TRY(check_stages(sketch, pass));
    pass->attributes = mt_sketch_allocate(
        sketch, desc->attribute_count + desc->instance_attribute_count, sizeof *pass->attributes);
    if (!pass->attributes) {
        return MOTE_ERROR_MEMORY;
    }
    MOTE_TRY(add_attributes(sketch, pass, desc->attributes, desc->attribute_count, false));
    MOTE_TRY(add_attributes(sketch, pass, desc->instance_attributes, desc->instance_attribute_count,
                            true));
    sketch->last_draw = pass->draws ? sketch->pass_count : sketch->last_draw;
    sketch->pass_count++;
    return MOTE_OK;
}

// The sketch, unless it has failed before.
static mt_sketch *sound_sketch(mote_sketch handle) {
    mt_sketch *sketch = mote_object_state(handle.id, &sketch_kind);
    return sketch && (!sketch->failure || mote_check(sketch->failure) == MOTE_OK) ? sketch : NULL;
}

static mote_status note(mt_sketch *sketch, mote_status status) {
    sketch->failure = mote_object_finish(0, status);
    return status;
}

mote_status mote_sketch_add_pass(mote_sketch handle, const mote_sketch_pass_desc *desc) {
    mt_sketch *sketch = sound_sketch(handle);
    if (!sketch) {
        return mote_error_status();
    }
    if (sketch->finished) {
        return mote_fail(MOTE_ERROR_STATE,
                         "A sketch takes no more passes once its scene type is made.");
    }
    return note(sketch, add_pass(sketch, desc));
}

bool mt_sketch_is_beneath(const mt_sketch *sketch, const mote_wgsl_binding *binding) {
    return sketch->is_layer && binding->kind == MOTE_BINDING_TEXTURE &&
           strcmp(binding->name, "beneath") == 0 && mt_sketch_picture(sketch, "beneath") < 0;
}

// Among the first `count` passes, and with `computing` among those that compute too.
static bool reads_beneath(const mt_sketch *sketch, uint32_t count, bool computing) {
    bool any = false;
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        const bool counts = i < count || (computing && pass->desc.items > 0);
        for (uint32_t k = 0; counts && k < pass->reflection->binding_count; k++) {
            any |= mt_sketch_is_beneath(sketch, pass->reflection->bindings[k]);
        }
    }
    return any;
}

bool mt_sketch_make_layer(mote_sketch handle) {
    mt_sketch *sketch = sound_sketch(handle);
    if (sketch) {
        sketch->is_layer = true;
        sketch->reads_beneath = reads_beneath(sketch, sketch->pass_count, false);
    }
    return sketch && sketch->reads_beneath;
}

static mote_status finish(mt_sketch *sketch) {
    if (!sketch->passes[sketch->last_draw].draws) {
        return mote_fail(MOTE_ERROR_STATE, "'%s' has no pass that draws.", sketch->type.name);
    }
    MOTE_TRY(mt_sketch_make_table(sketch));
    mt_sketch_find_state(sketch);
    if (reads_beneath(sketch, sketch->stepped, true)) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "A pass that feeds back or computes runs in steps, between frames, so it "
                         "cannot read 'beneath'. Read that in a later pass.");
    }
    mt_sketch_make_type(sketch);
    sketch->finished = true;
    return MOTE_OK;
}

const mote_scene_type *mote_sketch_scene_type(mote_sketch handle) {
    mt_sketch *sketch = sound_sketch(handle);
    if (!sketch || (!sketch->finished && note(sketch, finish(sketch)) != MOTE_OK)) {
        return NULL;
    }
    return &sketch->type;
}

int mt_sketch_picture(const mt_sketch *sketch, const char *name) {
    for (uint32_t i = 0; i < sketch->last_draw; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        if (pass->draws && pass->desc.name && strcmp(pass->desc.name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int mt_sketch_writer(const mt_sketch *sketch, const char *name) {
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mote_reflection *reflection = sketch->passes[i].reflection;
        for (uint32_t k = 0; k < reflection->binding_count; k++) {
            const mote_wgsl_binding *binding = reflection->bindings[k];
            if (binding->kind == MOTE_BINDING_STORAGE && binding->access != MOTE_ACCESS_READ &&
                strcmp(binding->name, name) == 0) {
                return (int)i;
            }
        }
    }
    return -1;
}
