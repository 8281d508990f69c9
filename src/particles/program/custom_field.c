// Compiles the WGSL of a custom field for the CPU.
#include "program.h"

#include "wgsl/syntax.h"

#include <stdio.h>

static bool is_identifier(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return name[0] && !(name[0] >= '0' && name[0] <= '9') && !name[strspn(name, allowed)];
}

mote_status mt_check_custom_field(const mote_field *field) {
    if (!field->wgsl.items || field->wgsl.count == 0) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         field->sample
                             ? "The field '%s' has no WGSL form, so it cannot run on the GPU."
                             : "The field '%s' has no `sample` function and no `wgsl`.",
                         field->name);
    }
    if (!is_identifier(field->name)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The field's 'name' is '%s'; expected the name of its WGSL function, in "
                         "letters, digits and underscores.",
                         field->name);
    }
    return MOTE_OK;
}

mote_status mt_refuse_field_signature(const mote_field *field) {
    const char *source = field->wgsl.items[field->wgsl.count - 1].name;
    return mote_fail(MOTE_ERROR_SHADER,
                     "The field '%s' needs its WGSL (%s) to declare: fn %s" MT_FIELD_SIGNATURE,
                     field->name, source ? source : "unnamed", field->name);
}

#define CALL_PART "the call to a custom field"

static mote_status parse_field(mt_program *program, const mote_field *field) {
    char call[512];
    snprintf(call, sizeof call,
             "var<private> emitter_sample: array<vec3f, 3>;\n"
             "@group(0) @binding(999) var<uniform> emitter_time: f32;\n"
             "fn emitter_update() {\n"
             "emitter_sample[2] = %s(emitter_sample[0], emitter_sample[1], emitter_time);\n}\n",
             field->name);
    mote_part *parts = mote_allocate(&program->allocator, field->wgsl.count + 1, sizeof *parts);
    if (!parts) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(parts, field->wgsl.items, field->wgsl.count * sizeof *parts);
    parts[field->wgsl.count] = MOTE_TEXT(CALL_PART, call);
    const mote_status status = mt_wgsl_parse(mote_parts_of(parts, field->wgsl.count + 1),
                                             &program->allocator, &program->module);
    mote_release(&program->allocator, parts);
    MOTE_TRY(status);
    MOTE_TRY(mt_wgsl_check_library_calls(program->module));
    return mt_wgsl_check_bodies(program->module);
}

mote_status mt_compile_field(mt_program *program, const mote_field *field) {
    MOTE_TRY(mt_check_custom_field(field));
    const mote_status status = parse_field(program, field);
    if (status != MOTE_OK) {
        return strncmp(mote_error(), CALL_PART, strlen(CALL_PART)) == 0
                   ? mt_refuse_field_signature(field)
                   : status;
    }
    mt_wgsl *module = program->module;
    mt_check_type_names(module);
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (at->kind == MT_VAR && at->index >= 0 &&
            strcmp(mt_token_text(module, at->name), "emitter_time") != 0) {
            mt_wgsl_error(module, at->name,
                          "On the CPU, nothing can give a custom field a value for '%s'. Write the "
                          "force as a particle program, whose uniforms are parameters.",
                          mt_token_text(module, at->name));
        }
    }
    MOTE_TRY(module->status);
    program->stages = MT_STAGE_BIT(MT_UPDATE_STAGE);
    return mt_vm_compile(module,
                         &(mt_vm_desc){"emitter_update", (const char *[]){"emitter_sample"}, 1},
                         &program->allocator, &program->codes[MT_UPDATE_STAGE]);
}
