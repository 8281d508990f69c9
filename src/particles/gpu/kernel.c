// Makes the kernels that move particles. Small emitters share a few, which loop over the common
// fields. A large emitter, or one with any other field, has its own fields joined in.
#include "field_calls.h"
#include "gpu.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_particles_gpu_move, mt_wgsl_particles_gpu_table_shared,
    mt_wgsl_particles_gpu_table_alone, mt_wgsl_particles_gpu_obstacles_none;

#define OWN_PARTS 3 // that come first
#define MOST_CUSTOM_PARTS 126
#define SIGNATURE "(position: vec3f, velocity: vec3f, time: f32) -> vec3f"

typedef struct text {
    char bytes[768];
    size_t length;
} text;

typedef struct joined {
    mote_part parts[OWN_PARTS + MOST_CUSTOM_PARTS + MT_MOST_FIELD_PARTS + 2];
    size_t count;
    text constants;
    mt_field_calls fields;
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
    if (field->wgsl.count > OWN_PARTS + MOST_CUSTOM_PARTS - out->count) {
        return mote_fail(MOTE_ERROR_LIMIT, "An emitter's fields have more than %d parts of WGSL.",
                         MOST_CUSTOM_PARTS);
    }
    memcpy(out->parts + out->count, field->wgsl.items, field->wgsl.count * sizeof(mote_part));
    out->count += field->wgsl.count;
    return MOTE_OK;
}

static bool has_field(const mt_recipe *recipe, mote_field_type type) {
    bool has = false;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        has = has || recipe->fields[i].type == type;
    }
    return has;
}

// With calls to the first `called` of the fields.
static mote_status join(const mt_pools *pools, const mt_recipe *recipe, mt_solver solver,
                        uint32_t called, joined *out) {
    out->parts[0] =
        recipe->large ? mt_wgsl_particles_gpu_table_alone : mt_wgsl_particles_gpu_table_shared;
    out->parts[1] = mt_wgsl_particles_gpu_move;
    out->parts[2] = solver == MT_WORLD_SOLVER ? *((const mt_device *)pools->device)->obstacle_wgsl
                                              : mt_wgsl_particles_gpu_obstacles_none;
    out->count = OWN_PARTS;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mote_field *field = &recipe->fields[i];
        MOTE_TRY(field->type == MOTE_FIELD_CUSTOM ? join_custom(out, field) : MOTE_OK);
    }
    mt_write_field_calls(recipe, called, &out->fields);
    memcpy(out->parts + out->count, out->fields.parts, out->fields.part_count * sizeof(mote_part));
    out->count += out->fields.part_count;
    out->constants.length = 0;
    append(&out->constants,
           "const EMITTER_COLLIDES = %d == 1;\n"
           "const EMITTER_TURNS = %d == 1;\n"
           "const EMITTER_REPORTS = %d == 1;\n",
           solver != MT_NO_SOLVER, solver >= MT_FULL_SOLVER, !pools->single);
    if (recipe->large) {
        append(&out->constants, "const EMITTER_TABLE_LINES = %zu;\n", mt_lines_to_move(recipe));
    }
    out->parts[out->count++] = MOTE_TEXT("constants", out->constants.bytes);
    // A browser finds a wrong signature later, and says only where.
    out->parts[out->count++] =
        MOTE_TEXT("the call to a custom field, which must be fn NAME" SIGNATURE, out->fields.text);
    return MOTE_OK;
}

// FNV-1a, of the names of Mote's own parts and the text of the rest.
static uint64_t hash_of(const joined *all) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < all->count; i++) {
        const mote_part *part = &all->parts[i];
        const char *bytes = i < OWN_PARTS || !part->text ? part->name : part->text;
        for (; bytes && *bytes; bytes++) {
            hash = (hash ^ (uint8_t)*bytes) * 0x100000001b3U;
        }
        hash *= 0x100000001b3U;
    }
    return hash | 1;
}

static mote_status make(const mt_device *device, const joined *all, mote_shader *shader) {
    return mt_make_shader(device->gpu, device->owner, "emitter move",
                          mote_parts_of(all->parts, all->count), shader);
}

// WGSL that compiles until it is called has the wrong name or signature.
static mote_status explain(const mt_pools *pools, const mt_recipe *recipe, mt_solver solver,
                           mote_status status) {
    for (uint32_t called = recipe->field_count; status == MOTE_ERROR_SHADER && called-- > 0;) {
        const mote_field *field = &recipe->fields[called];
        joined all;
        mote_shader shader;
        if (field->type == MOTE_FIELD_CUSTOM &&
            join(pools, recipe, solver, called, &all) == MOTE_OK &&
            make(pools->device, &all, &shader) == MOTE_OK) {
            const char *source = field->wgsl.items[field->wgsl.count - 1].name;
            mote_shader_destroy(shader);
            return mote_fail(status,
                             "The field '%s' needs its WGSL (%s) to declare: fn %s" SIGNATURE,
                             field->name, source ? source : "unnamed", field->name);
        }
    }
    return status;
}

static bool has_own_bindings(mote_shader shader) {
    const mote_reflection *reflection = mote_shader_reflection(shader);
    bool has = false;
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        has = has || strncmp(reflection->bindings[i]->name, "emitter_", 8) != 0;
    }
    return has || reflection->override_count > 0;
}

mote_status mt_need_kernel(mt_pools *pools, mt_recipe *recipe, mt_solver solver, uint32_t *number) {
    mt_device *device = pools->device;
    *number = recipe->shaders[solver];
    if (*number) {
        return MOTE_OK;
    }
    joined all;
    MOTE_TRY(join(pools, recipe, solver, recipe->field_count, &all));
    const uint64_t hash = hash_of(&all);
    size_t index = 0;
    while (index < device->kernel_count && device->kernels[index].hash != hash) {
        index++;
    }
    if (index == device->kernel_count) {
        MOTE_TRY(mote_reserve(&device->allocator, &device->kernels, &device->kernel_capacity,
                              index + 1, sizeof(mt_kernel)));
        mote_shader shader;
        MOTE_TRY(explain(pools, recipe, solver, make(device, &all, &shader)));
        // Only a single emitter's shader is handed out, to have its values set.
        const bool private = pools->single && has_own_bindings(shader);
        device->kernels[device->kernel_count++] = (mt_kernel){private ? 0 : hash, shader, solver};
    }
    *number = recipe->shaders[solver] = (uint32_t)index + 1;
    return MOTE_OK;
}

// A custom field's WGSL can be read only now, so its kernels are ready for any later collider.
mote_status mt_load_kernels(mt_pools *pools, mt_recipe *recipe) {
    const bool custom = has_field(recipe, MOTE_FIELD_CUSTOM);
    const bool meets = recipe->in_world && recipe->settings.world_colliders;
    uint32_t number = 0;
    recipe->solver = custom && recipe->collider_count ? MT_FULL_SOLVER : recipe->solver;
    if (meets && (custom || pools->obstacles)) {
        MOTE_TRY(mt_need_kernel(pools, recipe, MT_WORLD_SOLVER, &number));
    }
    return mt_need_kernel(pools, recipe, recipe->solver, &number);
}
