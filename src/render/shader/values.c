// Setting and getting a shader's own values: uniforms, storage and overrides.
#include "render/shader/shader.h"

#include <math.h>
#include <string.h>

// A resolved path. Without a type, `index` is an override's.
typedef struct place {
    uint32_t serial, index;
    uint64_t offset;
    const mote_wgsl_type *type;
} place;

_Static_assert(sizeof(place) <= sizeof(((mote_slot){0}).private_data), "a slot holds a place");

const mote_wgsl_type *mt_open_array(const mote_wgsl_type *type, uint64_t *offset) {
    *offset = 0;
    if (type->kind == MOTE_TYPE_STRUCT) {
        *offset = type->members[type->member_count - 1]->offset;
        type = type->members[type->member_count - 1]->type;
    }
    return type->kind == MOTE_TYPE_ARRAY && type->length == 0 ? type : NULL;
}

mote_status mt_variable_reserve(mt_shader *shader, mt_variable *variable, uint64_t size) {
    return mote_reserve(&shader->base.renderer->allocator, &variable->value, &variable->capacity,
                        (size + 3) & ~(uint64_t)3, 1);
}

static mote_status check_storage_size(const mt_shader *shader, const mt_variable *variable,
                                      uint64_t size) {
    const uint64_t limit = shader->base.renderer->device->info.max_storage_binding_size;
    if (size > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' needs %llu bytes, but this device's limit for one storage binding "
                         "is %llu.",
                         variable->binding->name, (unsigned long long)size,
                         (unsigned long long)limit);
    }
    return MOTE_OK;
}

// Uploads that stretch of the value, as far as it has been set.
static mote_status upload(mt_buffer *buffer, const mt_variable *variable, uint64_t start,
                          uint64_t end) {
    const uint64_t kept = variable->capacity & ~(uint64_t)3;
    start &= ~(uint64_t)3;
    end = end < kept ? (end + 3) & ~(uint64_t)3 : kept;
    return end > start ? mt_write(&buffer->base, &buffer->object, start, variable->value + start,
                                  end - start)
                       : MOTE_OK;
}

static mt_buffer *make_storage(mt_shader *shader, mt_variable *variable, uint64_t size) {
    mote_id id = 0;
    mt_buffer *buffer = check_storage_size(shader, variable, size) == MOTE_OK
                            ? mt_buffer_make(shader->base.renderer, shader->base.id,
                                             variable->binding->name, size, &id)
                            : NULL;
    if (!buffer) {
        mote_destroy(id);
        return NULL;
    }
    buffer->of_shader = true;
    variable->storage.id = id;
    return buffer;
}

mt_buffer *mt_variable_storage(mt_shader *shader, mt_variable *variable) {
    if (variable->storage.id) {
        return mote_object_state(variable->storage.id, &mt_buffer_kind);
    }
    mt_buffer *buffer = make_storage(shader, variable, variable->size);
    return buffer && upload(buffer, variable, 0, variable->size) == MOTE_OK ? buffer : NULL;
}

// Makes the variable `size` bytes long, with zeros from `start`, where its open array begins.
static mote_status restart_array(mt_shader *shader, mt_variable *variable, uint64_t start,
                                 uint64_t size) {
    const uint64_t least = variable->binding->type->size;
    size = ((size > least ? size : least) + 3) & ~(uint64_t)3;
    MOTE_TRY(check_storage_size(shader, variable, size));
    mt_buffer *buffer = variable->storage.id ? mt_variable_storage(shader, variable)
                                             : make_storage(shader, variable, size);
    if (!buffer) {
        return mt_failed();
    }
    if (buffer->size != size || variable->size == size) {
        MOTE_TRY(mt_buffer_resize(buffer, size));
    }
    variable->size = size;
    if (variable->capacity > start) {
        memset(variable->value + start, 0, variable->capacity - start);
    }
    return upload(buffer, variable, 0, start);
}

static mote_status check_inside(const mt_variable *variable, const char *path, uint64_t end) {
    if (end <= variable->size) {
        return MOTE_OK;
    }
    uint64_t start;
    const mote_wgsl_type *array = mt_open_array(variable->binding->type, &start);
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "'%s' is past the end of '%s', whose length is %llu. Call "
                     "mote_shader_set_length first.",
                     path, variable->binding->name,
                     (unsigned long long)((variable->size - start) / array->stride));
}

static mote_status set_storage(mt_shader *shader, const place *at, const char *path,
                               mote_value value, size_t size) {
    mt_variable *variable = &shader->code.variables[at->index];
    const uint64_t end = at->offset + size;
    uint64_t start;
    const bool whole_array = mt_open_array(at->type, &start);
    MOTE_TRY(whole_array ? check_storage_size(shader, variable, end)
                         : check_inside(variable, path, end));
    MOTE_TRY(mt_variable_reserve(shader, variable, end));
    if (whole_array && ((end + 3) & ~(uint64_t)3) != variable->size) {
        MOTE_TRY(restart_array(shader, variable, at->offset + start, end));
    }
    mt_buffer *buffer = mt_variable_storage(shader, variable);
    if (!buffer) {
        return mt_failed();
    }
    mt_wgsl_pack(at->type, value, variable->value + at->offset);
    return upload(buffer, variable, at->offset, end);
}

static mote_status set_override(mt_shader *shader, uint32_t index, mote_value value) {
    static const struct {
        const char *name;
        double lowest, highest;
    } types[] = {{"f32", -3.4028234663852886e38, 3.4028234663852886e38},
                 {"f16", -65504, 65504},
                 {"i32", INT32_MIN, INT32_MAX},
                 {"u32", 0, UINT32_MAX},
                 {"bool", 0, 1}};
    const mote_wgsl_override *override = shader->code.reflection->overrides[index];
    const char *type = types[override->scalar].name;
    if (!mote_value_is_numbers(value) || value.count != 1 || !value.data) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The override '%s' is %s: expected one number.",
                         override->name, type);
    }
    const double number = mote_value_number(value, 0);
    if (!(number >= types[override->scalar].lowest && number <= types[override->scalar].highest) ||
        (override->scalar > MOTE_SCALAR_F16 && number != floor(number))) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The override '%s' is %s, which cannot hold %.10g.",
                         override->name, type, number);
    }
    if (shader->code.override_values[index] != number) {
        shader->code.override_values[index] = number;
        shader->base.renderer->epoch++;
    }
    return MOTE_OK;
}

static mote_status set_at(mt_shader *shader, const place *at, const char *path, mote_value value) {
    if (!at->type) {
        return set_override(shader, at->index, value);
    }
    mt_variable *variable = &shader->code.variables[at->index];
    path = path ? path : variable->binding->name;
    size_t size;
    MOTE_TRY(mt_wgsl_check(at->type, value, path, &size));
    if (variable->binding->kind == MOTE_BINDING_STORAGE) {
        return set_storage(shader, at, path, value, size);
    }
    mt_wgsl_pack(at->type, value, variable->value + at->offset);
    variable->changed = true;
    return MOTE_OK;
}

static mote_status find(const mt_shader *shader, const char *path, place *at) {
    const mote_reflection *reflection = shader->code.reflection;
    *at = (place){.serial = shader->code.serial};
    for (; path && at->index < reflection->override_count; at->index++) {
        if (strcmp(reflection->overrides[at->index]->name, path) == 0) {
            return MOTE_OK;
        }
    }
    mt_wgsl_place found;
    MOTE_TRY(mt_wgsl_find(shader->code.wgsl, path, &found));
    if (!found.type) {
        const mote_wgsl_binding *binding = reflection->bindings[found.binding];
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s, and holds no numbers. Use %s.", path,
                         binding->type_name,
                         binding->kind == MOTE_BINDING_SAMPLER ? "mote_shader_set_sampler"
                                                               : "mote_shader_set_texture");
    }
    *at = (place){shader->code.serial, found.binding, found.offset, found.type};
    return MOTE_OK;
}

mote_status mote_shader_set(mote_shader shader, const char *path, mote_value value) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    place at;
    const mote_status status = find(found, path, &at);
    return mote_object_remember(shader.id,
                                status == MOTE_OK ? set_at(found, &at, path, value) : status);
}

mote_slot mote_shader_slot(mote_shader shader, const char *path) {
    const mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    place at = {0};
    const mote_status status = found ? find(found, path, &at) : mt_failed();
    mote_object_remember(found ? shader.id : 0, status);
    mote_slot slot = {status == MOTE_OK ? shader.id : mote_object_finish(0, status)};
    memcpy(slot.private_data, &at, sizeof at);
    return slot;
}

mote_status mote_slot_set(mote_slot slot, mote_value value) {
    mt_shader *shader = mote_object_state(slot.shader, &mt_shader_kind);
    if (!shader) {
        return mt_failed();
    }
    place at;
    memcpy(&at, slot.private_data, sizeof at);
    const mote_status status =
        at.serial == shader->code.serial
            ? set_at(shader, &at, NULL, value)
            : mote_fail(MOTE_ERROR_STATE, "The slot is from before the %s was reloaded.",
                        mote_object_label(slot.shader));
    return status == MOTE_OK ? MOTE_OK : mote_object_remember(slot.shader, status);
}

static mote_status get_at(mt_shader *shader, const place *at, const char *path, double *numbers,
                          size_t capacity, size_t *count) {
    if (!at->type) {
        const double value = shader->code.override_values[at->index];
        if (capacity > 0) {
            numbers[0] =
                isnan(value) ? shader->code.reflection->overrides[at->index]->default_value : value;
        }
        *count = 1;
        return MOTE_OK;
    }
    mt_variable *variable = &shader->code.variables[at->index];
    uint64_t start;
    const uint64_t end =
        mt_open_array(at->type, &start) ? variable->size : at->offset + at->type->size;
    MOTE_TRY(check_inside(variable, path, end));
    MOTE_TRY(mt_variable_reserve(shader, variable, end));
    *count =
        mt_wgsl_unpack(at->type, variable->value + at->offset, end - at->offset, numbers, capacity);
    return MOTE_OK;
}

mote_status mote_shader_get(mote_shader shader, const char *path, double *numbers, size_t capacity,
                            size_t *count) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    place at;
    size_t ignored;
    MOTE_TRY(find(found, path, &at));
    return get_at(found, &at, path, numbers, numbers ? capacity : 0, count ? count : &ignored);
}

static mote_status set_length(mt_shader *shader, const char *name, uint64_t length) {
    place at;
    uint64_t start;
    MOTE_TRY(find(shader, name, &at));
    const mote_wgsl_type *array = at.type ? mt_open_array(at.type, &start) : NULL;
    if (!array) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' has no runtime-sized array.", name);
    }
    start += at.offset;
    return restart_array(shader, &shader->code.variables[at.index], start,
                         length > UINT32_MAX ? INT64_MAX : start + length * array->stride);
}

mote_status mote_shader_set_length(mote_shader shader, const char *name, uint64_t length) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    return found ? mote_object_remember(shader.id, set_length(found, name, length)) : mt_failed();
}

mote_status mt_uniform_place(mt_renderer *renderer, mt_variable *variable) {
    mt_ring *ring = &variable->ring;
    const bool placed = ring->frame == renderer->frame.number && ring->used > 0;
    if (!placed || (variable->changed && memcmp(ring->mirror + variable->offset, variable->value,
                                                variable->size) != 0)) {
        MOTE_TRY(mt_ring_take(renderer, ring, variable->binding->name, variable->size,
                              &variable->offset));
        mt_ring_put(renderer, ring, variable->offset, variable->value, variable->size);
    }
    variable->changed = false;
    return MOTE_OK;
}
