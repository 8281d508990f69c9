// Makes the kernels that move particles. Small emitters share a few, which loop over the common
// fields. A large emitter, or one with any other field, has its own fields joined in. A program
// has a kernel for each of its functions.
#include "field_calls.h"
#include "gpu.h"

#include "particles/model/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_particles_gpu_update, mt_wgsl_particles_gpu_update_none,
    mt_wgsl_particles_gpu_spawn, mt_wgsl_particles_gpu_table_shared,
    mt_wgsl_particles_gpu_table_alone, mt_wgsl_particles_gpu_obstacles_none;

#define OWN_PARTS 3 // that come first
#define MOST_CUSTOM_PARTS 126
#define PROGRAM_PART "the program, as Mote rewrote it"

typedef struct text {
    char bytes[768];
    size_t length;
} text;

typedef struct joined {
    mote_part parts[OWN_PARTS + MOST_CUSTOM_PARTS + MT_MOST_FIELD_PARTS + 3];
    size_t count;
    text constants;
    mt_field_calls fields;
    const char *update; // the text for its program's, or NULL
} joined;

MOTE_PRINTF(2) static void append(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->length +=
        vsnprintf(out->bytes + out->length, sizeof out->bytes - out->length, format, arguments);
    va_end(arguments);
}

static mote_status join_custom(joined *out, const mote_field *field) {
    MOTE_TRY(mt_check_custom_field(field));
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
    out->parts[1] = out->update ? mt_wgsl_particles_gpu_update : mt_wgsl_particles_gpu_update_none;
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
           "const EMITTER_REPORTS = %d == 1;\n"
           "const EMITTER_PROGRAM_LINES = %zuu;\n",
           solver != MT_NO_SOLVER, solver >= MT_FULL_SOLVER, !pools->single,
           recipe->large ? mt_lines_to_step(recipe->program) : 0);
    if (recipe->large) {
        append(&out->constants, "const EMITTER_TABLE_LINES = %zu;\n", mt_lines_to_move(recipe));
    }
    if (out->update) {
        out->parts[out->count++] = MOTE_TEXT(PROGRAM_PART, out->update);
    }
    out->parts[out->count++] = MOTE_TEXT("constants", out->constants.bytes);
    // A browser finds a wrong signature later, and says only where.
    out->parts[out->count++] = MOTE_TEXT(
        "the call to a custom field, which must be fn NAME" MT_FIELD_SIGNATURE, out->fields.text);
    return MOTE_OK;
}

// Of the names of Mote's own parts and the text of the rest.
static uint64_t hash_of(mote_parts parts, size_t own) {
    uint64_t hash = MT_FIRST_HASH;
    for (size_t i = 0; i < parts.count; i++) {
        const mote_part *part = &parts.items[i];
        const char *bytes = i < own || !part->text ? part->name : part->text;
        hash = mt_hash_bytes(hash, bytes ? bytes : "", bytes ? strlen(bytes) + 1 : 1);
    }
    return hash | 1;
}

static mote_status make(const mt_device *device, const joined *all, mote_shader *shader) {
    return mt_make_shader(device->gpu, device->owner, "emitter move",
                          mote_parts_of(all->parts, all->count), shader);
}

// WGSL that compiles until it is called has the wrong name or signature.
static mote_status explain(const mt_pools *pools, const mt_recipe *recipe, mt_solver solver,
                           joined *all, mote_status status) {
    for (uint32_t called = recipe->field_count; status == MOTE_ERROR_SHADER && called-- > 0;) {
        mote_shader shader;
        if (recipe->fields[called].type == MOTE_FIELD_CUSTOM &&
            join(pools, recipe, solver, called, all) == MOTE_OK &&
            make(pools->device, all, &shader) == MOTE_OK) {
            mote_shader_destroy(shader);
            return mt_refuse_field_signature(&recipe->fields[called]);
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

// Gives the number of the one with that hash; or else 0, and makes room for another.
static mote_status find_kernel(mt_device *device, uint64_t hash, uint32_t *number) {
    for (*number = (uint32_t)device->kernel_count; *number > 0; --*number) {
        if (device->kernels[*number - 1].hash == hash) {
            return MOTE_OK;
        }
    }
    return mote_reserve(&device->allocator, &device->kernels, &device->kernel_capacity,
                        device->kernel_count + 1, sizeof(mt_kernel));
}

static uint32_t keep(mt_device *device, mt_kernel kernel) {
    device->kernels[device->kernel_count++] = kernel;
    return (uint32_t)device->kernel_count;
}

static mote_status need_move(mt_pools *pools, const mt_recipe *recipe, mt_solver solver,
                             const char *update, uint32_t *number) {
    mt_device *device = pools->device;
    joined all;
    all.update = update;
    MOTE_TRY(join(pools, recipe, solver, recipe->field_count, &all));
    const uint64_t hash = hash_of(mote_parts_of(all.parts, all.count), OWN_PARTS);
    MOTE_TRY(find_kernel(device, hash, number));
    if (!*number) {
        mote_shader shader;
        MOTE_TRY(explain(pools, recipe, solver, &all, make(device, &all, &shader)));
        // Only a single emitter's shader is handed out, to have its values set.
        const bool private = pools->single && has_own_bindings(shader);
        *number = keep(device, (mt_kernel){private ? 0 : hash, shader, solver});
    }
    return MOTE_OK;
}

mote_status mt_need_kernel(mt_pools *pools, mt_recipe *recipe, mt_solver solver, uint32_t *number) {
    mt_writer update = {&pools->memory.allocator};
    if (!recipe->shaders[solver] && mt_has_stage(recipe->program, MT_UPDATE_STAGE)) {
        mt_write_step(&update, recipe, NULL, MT_UPDATE_STAGE);
    }
    const mote_status status =
        recipe->shaders[solver] || update.status != MOTE_OK
            ? update.status
            : need_move(pools, recipe, solver, update.text, &recipe->shaders[solver]);
    mote_release(update.allocator, update.text);
    *number = recipe->shaders[solver];
    return status;
}

static mote_status need_birth(mt_device *device, const char *spawn, uint32_t *number) {
    const mote_part parts[] = {mt_wgsl_particles_gpu_spawn, MOTE_TEXT(PROGRAM_PART, spawn)};
    const mote_parts all = mote_parts_of(parts, MOTE_COUNT_OF(parts));
    const uint64_t hash = hash_of(all, 1);
    MOTE_TRY(find_kernel(device, hash, number));
    if (!*number) {
        mote_shader shader;
        MOTE_TRY(mt_make_shader(device->gpu, device->owner, "emitter birth", all, &shader));
        *number = keep(device, (mt_kernel){hash, shader});
    }
    return MOTE_OK;
}

mote_status mt_load_birth_kernel(mt_pools *pools, mt_recipe *recipe, const mt_recipe *parent) {
    if (!mt_dresses_births(recipe->program)) {
        return MOTE_OK;
    }
    mt_writer spawn = {&pools->memory.allocator};
    mt_write_step(&spawn, recipe, parent, MT_SPAWN);
    const mote_status status = spawn.status == MOTE_OK
                                   ? need_birth(pools->device, spawn.text, &recipe->birth_shader)
                                   : spawn.status;
    mote_release(spawn.allocator, spawn.text);
    return status;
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
