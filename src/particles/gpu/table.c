#include "table.h"

mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer) {
    const mote_buffer made = mote_buffer_create(gpu, MOTE_BUFFER(.name = name, .size = size));
    MOTE_TRY(mote_owner_take(owner, made.id));
    *buffer = made;
    return MOTE_OK;
}

mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader) {
    const mote_shader made =
        mote_shader_create_from(gpu, MOTE_SHADER(.name = name, .parts = parts));
    MOTE_TRY(mote_owner_take(owner, made.id));
    *shader = made;
    return MOTE_OK;
}

mote_status mt_need_sorter(mote_renderer gpu, mote_owner owner, mote_sorter *sorter) {
    if (!sorter->id) {
        const mote_sorter made = mote_sorter_create(gpu);
        MOTE_TRY(mote_owner_take(owner, made.id));
        *sorter = made;
    }
    return MOTE_OK;
}

mote_status mt_set_texture(mote_shader shader, const char *name, mote_texture texture) {
    const mote_status status = mote_shader_set_texture(shader, name, texture);
    if (status != MOTE_OK) {
        mote_object_recall(shader.id);
    }
    return status;
}

uint64_t mt_binding_limit(mote_renderer gpu) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    if (!device) {
        return 0;
    }
    const uint64_t binding = device->max_storage_binding_size, buffer = device->max_buffer_size;
    return (binding < buffer ? binding : buffer) & ~(uint64_t)15;
}

mote_status mt_need_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer) {
    const mote_buffer old = *buffer;
    if (old.id && mote_buffer_size(old) >= size) {
        return MOTE_OK;
    }
    const uint64_t limit = mt_binding_limit(gpu), spare = (size + size / 2 + 15) & ~(uint64_t)15;
    if (limit && size > limit) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s would take %llu bytes; this device binds %llu.",
                         name, (unsigned long long)size, (unsigned long long)limit);
    }
    MOTE_TRY(mt_make_buffer(gpu, owner, name,
                            !old.id         ? size
                            : spare < limit ? spare
                                            : limit,
                            buffer));
    mote_buffer_destroy(old);
    return MOTE_OK;
}

mote_status mt_table_grow(mt_table *table, size_t lines) {
    return mote_reserve(mote_renderer_allocator(table->gpu), &table->lines, &table->capacity,
                        table->count + lines, sizeof(mt_line));
}

mote_status mt_table_upload(mt_table *table, uint32_t works) {
    table->lines[0] = (mt_line){{works}};
    if (table->buffer_lines < table->count) {
        // As large as the lines' own memory, so that the two grow together.
        const uint64_t limit = mt_binding_limit(table->gpu) / sizeof(mt_line);
        const size_t lines = table->capacity <= limit ? table->capacity : table->count;
        mote_buffer grown = {0};
        MOTE_TRY(
            mt_need_buffer(table->gpu, table->owner, table->name, lines * sizeof(mt_line), &grown));
        mote_buffer_destroy(table->buffer);
        table->buffer = grown;
        table->buffer_lines = lines;
    }
    return mote_buffer_write(table->buffer, 0, table->lines, table->count * sizeof(mt_line));
}

static mote_status set_call(mote_shader shader, uint32_t work, float detail) {
    const struct {
        uint32_t work;
        float detail;
    } call = {work, detail};
    return mote_shader_set(shader, "emitter_call", mote_bytes(&call, sizeof call));
}

mote_status mt_table_bind(const mt_table *table, mote_shader shader, uint32_t work, float detail) {
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_table", table->buffer));
    return set_call(shader, work, detail);
}

mote_status mt_table_bind_alone(const mt_line *lines, size_t count, mote_shader shader,
                                float detail) {
    MOTE_TRY(mote_shader_set(shader, "emitter_table", mote_bytes(lines, count * sizeof *lines)));
    return set_call(shader, 0, detail);
}

void mt_table_free(const mt_table *table, const mote_allocator *allocator) {
    mote_release(allocator, table->lines);
}
