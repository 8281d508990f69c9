// mote reflect and mote library
#include "commands.h"
#include "what.h"

#include <mote/library.h>
#include <mote/reflect.h>

#include <math.h>
#include <string.h>

enum {
    MAX_FIELDS = 1000000 // structs within structs can hold more than could ever be printed
};

// WGSL's names and types hold nothing that JSON must escape.

mote_status app_library(const app_options *options) {
    (void)options;
    for (size_t i = 0; i < mote_library_count(); i++) {
        printf("%-36s %s\n", mote_library_at(i)->name, mote_library_at(i)->summary);
    }
    return MOTE_OK;
}

static const char *comma(size_t index) {
    return index > 0 ? "," : "";
}

static mote_status count_field(const mote_wgsl_field *field, void *count) {
    return ++*(size_t *)count <= MAX_FIELDS
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_LIMIT, "'%s' takes the fields past the limit of %d.",
                           field->binding->name, MAX_FIELDS);
}

static mote_status print_field(const mote_wgsl_field *field, void *count) {
    printf("%s\n      {\"path\": \"%s\", \"type\": \"%s\", \"offset\": %u, \"size\": %u",
           comma((*(size_t *)count)++), field->path, field->type->name, field->offset, field->size);
    if (field->type->kind == MOTE_TYPE_ARRAY) {
        printf(", \"stride\": %u", field->type->stride);
    }
    putchar('}');
    return MOTE_OK;
}

static mote_status print_binding(const mote_wgsl_binding *binding) {
    static const char *const kinds[] = {[MOTE_BINDING_UNIFORM] = "uniform",
                                        [MOTE_BINDING_STORAGE] = "storage",
                                        [MOTE_BINDING_TEXTURE] = "texture",
                                        [MOTE_BINDING_STORAGE_TEXTURE] = "storage_texture",
                                        [MOTE_BINDING_SAMPLER] = "sampler"};
    static const char *const accesses[] = {"read", "read", "write", "read_write"};
    printf("\n    {\"group\": %u, \"binding\": %u, \"name\": \"%s\", \"kind\": \"%s\", "
           "\"type\": \"%s\", \"access\": \"%s\", \"size\": %u, \"fields\": [",
           binding->group, binding->binding, binding->name, kinds[binding->kind],
           binding->type_name, accesses[binding->access], binding->type ? binding->type->size : 0);
    size_t count = 0;
    MOTE_TRY(mote_binding_visit(binding, print_field, &count));
    fputs("]}", stdout);
    return MOTE_OK;
}

static void print_locations(const char *key, const mote_wgsl_location *const *items,
                            uint32_t count) {
    printf(",\n      \"%s\": [", key);
    for (uint32_t i = 0; i < count; i++) {
        printf("%s{\"name\": \"%s\", \"location\": %u, \"type\": \"%s\"}", i > 0 ? ", " : "",
               items[i]->name, items[i]->location, items[i]->type->name);
    }
    putchar(']');
}

static void print_entry(const mote_reflection *all, const mote_wgsl_entry *entry) {
    static const char *const stages[] = {[MOTE_STAGE_VERTEX] = "vertex",
                                         [MOTE_STAGE_FRAGMENT] = "fragment",
                                         [MOTE_STAGE_COMPUTE] = "compute"};
    printf("\n    {\"name\": \"%s\", \"stage\": \"%s\", \"bindings\": [", entry->name,
           stages[entry->stage]);
    for (uint32_t i = 0; i < entry->binding_count; i++) {
        printf("%s\"%s\"", i > 0 ? ", " : "", all->bindings[entry->bindings[i]]->name);
    }
    putchar(']');
    if (entry->stage == MOTE_STAGE_COMPUTE) {
        const uint32_t *size = entry->workgroup_size;
        printf(", \"workgroup_size\": [%u, %u, %u]", size[0], size[1], size[2]);
    } else {
        print_locations("inputs", entry->inputs, entry->input_count);
        print_locations("outputs", entry->outputs, entry->output_count);
    }
    putchar('}');
}

static void print_override(const mote_wgsl_override *override) {
    static const char *const scalars[] = {[MOTE_SCALAR_F32] = "f32",
                                          [MOTE_SCALAR_F16] = "f16",
                                          [MOTE_SCALAR_I32] = "i32",
                                          [MOTE_SCALAR_U32] = "u32",
                                          [MOTE_SCALAR_BOOL] = "bool"};
    printf("\n    {\"name\": \"%s\", \"type\": \"%s\"", override->name, scalars[override->scalar]);
    if (override->id >= 0) {
        printf(", \"id\": %d", override->id);
    }
    if (isfinite(override->default_value)) {
        printf(", \"default\": %.10g", override->default_value);
    }
    putchar('}');
}

static mote_status print_reflection(const mote_reflection *all) {
    MOTE_TRY(mote_reflection_visit(all, count_field, &(size_t){0}));
    fputs("{\n  \"bindings\": [", stdout);
    for (uint32_t i = 0; i < all->binding_count; i++) {
        fputs(comma(i), stdout);
        MOTE_TRY(print_binding(all->bindings[i]));
    }
    fputs("],\n  \"entry_points\": [", stdout);
    for (uint32_t i = 0; i < all->entry_count; i++) {
        fputs(comma(i), stdout);
        print_entry(all, all->entries[i]);
    }
    fputs("],\n  \"overrides\": [", stdout);
    for (uint32_t i = 0; i < all->override_count; i++) {
        fputs(comma(i), stdout);
        print_override(all->overrides[i]);
    }
    puts("]\n}");
    return MOTE_OK;
}

// A word that is no file, and has no extension, is meant as a library entry.
mote_status app_reflect(const app_options *options) {
    mote_part *parts = app_parts(options);
    if (!parts) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_wgsl wgsl = mote_wgsl_create(MOTE_WGSL(.parts = {parts, options->word_count}));
    const mote_reflection *reflection = mote_wgsl_reflection(wgsl);
    const mote_status status = reflection ? print_reflection(reflection) : mote_error_status();
    mote_wgsl_destroy(wgsl);
    mote_release(NULL, parts);
    return status;
}
