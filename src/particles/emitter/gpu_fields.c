// Joins an emitter's fields into the kernel that moves its particles.
#include "gpu.h"

#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_particles_emitter_move;

#define MOST_PARTS 128

typedef struct joined {
    mote_part parts[MOST_PARTS];
    size_t count;
    char sum[256 * (MOTE_EMITTER_MAX_FIELDS + 1)];
    size_t length;
} joined;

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

static mote_status join_field(joined *out, const mote_field *field, uint32_t index) {
    char call[128];
    if (field->type == MOTE_FIELD_CUSTOM) {
        MOTE_TRY(join_custom(out, field));
        snprintf(call, sizeof call, "%s(emitter_p, emitter_v, emitter_motion.time)", field->name);
    } else {
        snprintf(call, sizeof call, "emitter_%s(%uu, emitter_p, emitter_v)", field->name, index);
    }
    out->length += snprintf(out->sum + out->length, sizeof out->sum - out->length,
                            "\n    + %s * emitter_strength(%uu, emitter_p)", call, index);
    return MOTE_OK;
}

mote_status mt_make_move_shader(const mt_emitter *self, mote_owner owner, mote_shader *shader) {
    joined out = {.parts = {mt_wgsl_particles_emitter_move},
                  .count = 1,
                  .sum = "fn emitter_fields(emitter_g: vec3f, emitter_p: vec3f, emitter_v: vec3f)"
                         " -> vec3f { return emitter_g"};
    out.length = strlen(out.sum);
    for (uint32_t i = 0; i < self->setup.field_count; i++) {
        MOTE_TRY(join_field(&out, &self->setup.fields[i], i));
    }
    snprintf(out.sum + out.length, sizeof out.sum - out.length, ";\n}\n");
    out.parts[out.count++] = MOTE_TEXT("the emitter's calls to its fields", out.sum);
    return mt_make_shader((mote_renderer){self->renderer}, owner, "emitter move",
                          mote_parts_of(out.parts, out.count), shader);
}
