// Joins an emitter's fields into the kernel that moves its particles.
#include "gpu.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_particles_gpu_move;

#define MOST_PARTS 128
#define SIGNATURE "(position: vec3f, velocity: vec3f, time: f32) -> vec3f"

typedef struct text {
    char bytes[256 * (MOTE_EMITTER_MAX_FIELDS + 2)];
    size_t length;
} text;

typedef struct joined {
    mote_part parts[MOST_PARTS];
    size_t count;
    text calls;
} joined;

MOTE_PRINTF(2) static void append(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->length +=
        vsnprintf(out->bytes + out->length, sizeof out->bytes - out->length, format, arguments);
    va_end(arguments);
}

static bool is_identifier(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return name[0] && !(name[0] >= '0' && name[0] <= '9') && !name[strspn(name, allowed)];
}

static mote_status join_custom(joined *out, const mote_field *field) {
    if (!field->wgsl.items || field->wgsl.count == 0) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "The field '%s' has no WGSL form, so it cannot run on the GPU.",
                         field->name);
    }
    if (!is_identifier(field->name)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The field's 'name' is '%s'; expected the name of its WGSL function, in "
                         "letters, digits and underscores.",
                         field->name);
    }
    if (field->wgsl.count >= MOST_PARTS - out->count) {
        return mote_fail(MOTE_ERROR_LIMIT, "An emitter's fields have more than %d parts of WGSL.",
                         MOST_PARTS - 2);
    }
    memcpy(out->parts + out->count, field->wgsl.items, field->wgsl.count * sizeof(mote_part));
    out->count += field->wgsl.count;
    return MOTE_OK;
}

static void append_call(text *out, const mote_field *field, uint32_t index) {
    if (field->type == MOTE_FIELD_CUSTOM) {
        append(out,
               "    emitter_air = emitter_custom(emitter_air, %uu, emitter_leg,\n"
               "        %s(emitter_leg.middle, emitter_v, emitter_motion.time));\n",
               index, field->name);
    } else {
        append(out, "    emitter_air = emitter_%s(emitter_air, %uu, emitter_leg, emitter_v);\n",
               field->name, index);
    }
}

// Makes the shader, with calls to the first `called` of the fields.
static mote_status join(const mt_emitter *self, mote_owner owner, uint32_t called,
                        mote_shader *shader) {
    const mt_setup *setup = &self->setup;
    joined out = {.parts = {mt_wgsl_particles_gpu_move}, .count = 1};
    bool has[MOTE_FIELD_CUSTOM + 1] = {false};
    append(&out.calls,
           "fn emitter_fields(emitter_leg: EmitterLeg, emitter_v: vec3f) -> EmitterAir {\n"
           "    var emitter_air = emitter_still_air();\n");
    for (uint32_t i = 0; i < setup->field_count; i++) {
        const mote_field *field = &setup->fields[i];
        has[field->type] = true;
        MOTE_TRY(field->type == MOTE_FIELD_CUSTOM ? join_custom(&out, field) : MOTE_OK);
        if (i < called) {
            append_call(&out.calls, field, i);
        }
    }
    append(&out.calls,
           "    return emitter_air;\n}\n"
           "const EMITTER_COLLIDES = %d == 1;\n"
           "const EMITTER_ATTRACTS = %d == 1;\n"
           "const EMITTER_HAS_CUSTOM = %d == 1;\n",
           setup->collider_count > 0, has[MOTE_FIELD_RADIAL], has[MOTE_FIELD_CUSTOM]);
    // A browser finds a wrong signature later, and says only where.
    out.parts[out.count++] =
        MOTE_TEXT("the call to a custom field, which must be fn NAME" SIGNATURE, out.calls.bytes);
    return mt_make_shader((mote_renderer){self->renderer}, owner, "emitter move",
                          mote_parts_of(out.parts, out.count), shader);
}

mote_status mt_make_move_shader(const mt_emitter *self, mote_owner owner, mote_shader *shader) {
    const mote_status status = join(self, owner, self->setup.field_count, shader);
    // WGSL that compiles until it is called has the wrong name or signature.
    for (uint32_t called = self->setup.field_count; status == MOTE_ERROR_SHADER && called-- > 0;) {
        const mote_field *field = &self->setup.fields[called];
        if (field->type == MOTE_FIELD_CUSTOM && join(self, owner, called, shader) == MOTE_OK) {
            const char *source = field->wgsl.items[field->wgsl.count - 1].name;
            return mote_fail(status,
                             "The field '%s' needs its WGSL (%s) to declare: fn %s" SIGNATURE,
                             field->name, source ? source : "unnamed", field->name);
        }
    }
    return status;
}
