// Feeding a mesh to a vertex stage: matching attributes, and uploading what has changed.
#include "render/resource/mesh.h"

#include <string.h>

static mote_scalar scalar_of(mote_vertex_type type) {
    if (type == MOTE_VERTEX_UINT32 || type == MOTE_VERTEX_UINT16 || type == MOTE_VERTEX_UINT8) {
        return MOTE_SCALAR_U32;
    }
    if (type == MOTE_VERTEX_SINT32 || type == MOTE_VERTEX_SINT16 || type == MOTE_VERTEX_SINT8) {
        return MOTE_SCALAR_I32;
    }
    return MOTE_SCALAR_F32;
}

static const mt_attribute *bare_positions(mt_mesh *mesh) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        count += !mesh->streams[mesh->attributes[i].stream].per_instance;
    }
    return count == 1 ? mt_mesh_attribute(mesh, "position") : NULL;
}

// NULL with an error if the input has no attribute that suits it.
static const mt_attribute *attribute_for(mt_mesh *mesh, const mote_wgsl_location *input) {
    const mt_attribute *attribute = mt_mesh_attribute(mesh, input->name);
    if (!attribute && input->location == 0) {
        attribute = bare_positions(mesh);
    }
    if (!attribute) {
        mote_names names = {.given = input->name};
        mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no attribute for the input '%s'. %s",
                  mote_object_label(mesh->base.id), input->name, mt_mesh_hint(mesh, &names));
        return NULL;
    }
    const mote_scalar wanted = input->type->scalar;
    const mote_scalar given = scalar_of(attribute->type);
    if (given != (wanted == MOTE_SCALAR_F16 ? MOTE_SCALAR_F32 : wanted)) {
        static const char *const words[] = {"floats", "floats", "ints", "uints", "bools"};
        mote_fail(MOTE_ERROR_ARGUMENT, "The input '%s' is %s: expected %s, but the %s gives %s.",
                  input->name, input->type->name, words[wanted], mote_object_label(mesh->base.id),
                  words[given]);
        return NULL;
    }
    return attribute;
}

mote_status mt_mesh_match(mt_mesh *mesh, const mote_wgsl_entry *entry, mt_pipeline_desc *pipeline,
                          uint32_t *streams) {
    for (uint32_t i = 0; i < entry->input_count; i++) {
        const mote_wgsl_location *input = entry->inputs[i];
        if (input->location >= MT_MAX_ATTRIBUTES || i >= MT_MAX_ATTRIBUTES) {
            return mote_fail(MOTE_ERROR_LIMIT,
                             "The input '%s' is at location %u; expected 0 to %d.", input->name,
                             input->location, MT_MAX_ATTRIBUTES - 1);
        }
        const mt_attribute *attribute = attribute_for(mesh, input);
        if (!attribute) {
            return mt_failed();
        }
        uint32_t slot = 0;
        while (slot < pipeline->stream_count && streams[slot] != attribute->stream) {
            slot++;
        }
        if (slot == pipeline->stream_count) {
            const mt_stream *stream = &mesh->streams[attribute->stream];
            streams[pipeline->stream_count++] = attribute->stream;
            pipeline->streams[slot] = (mt_vertex_stream){stream->stride, stream->per_instance};
        }
        pipeline->inputs[pipeline->input_count++] = (mt_vertex_input){
            slot, input->location, attribute->type, attribute->components, attribute->offset};
    }
    return MOTE_OK;
}

// Makes the buffer hold `length` items, and leaves in `upload` the stretch of them to write.
static mote_status make_room(mt_mesh *mesh, mt_upload *upload, size_t length, uint32_t stride) {
    mt_renderer *renderer = mesh->base.renderer;
    const uint64_t size = length ? (uint64_t)length * stride : stride;
    const uint64_t capacity = upload->buffer ? renderer->device->entries[upload->buffer].bytes : 0;
    if (size > capacity) {
        const char *label = mote_object_label(mesh->base.id);
        MOTE_TRY(mt_check_buffer_size(renderer, label, size));
        const bool doubles =
            2 * capacity > size && 2 * capacity <= renderer->device->info.max_buffer_size;
        const mt_buffer_desc desc = {doubles ? 2 * capacity : size,
                                     MT_BUFFER_VERTEX | MT_BUFFER_INDEX | MT_BUFFER_SOURCE |
                                         MT_BUFFER_DESTINATION};
        mt_object buffer;
        MOTE_TRY(mt_create(renderer, MT_BUFFER, label, &desc, &buffer));
        mt_retire(renderer, &upload->buffer);
        *upload = (mt_upload){buffer, 0, length};
    }
    upload->stale_end = upload->stale_end < length ? upload->stale_end : length;
    return MOTE_OK;
}

static mote_status write_stale(mt_mesh *mesh, mt_upload *upload, uint32_t stride,
                               const uint32_t *words) {
    MOTE_TRY(mt_write(&mesh->base, &upload->buffer, (uint64_t)upload->stale_start * stride, words,
                      (uint64_t)(upload->stale_end - upload->stale_start) * stride));
    upload->stale_start = upload->stale_end = 0;
    return MOTE_OK;
}

static mote_status upload_stream(mt_mesh *mesh, uint32_t index, size_t length) {
    mt_upload *upload = &mesh->streams[index].upload;
    const uint32_t stride = mesh->streams[index].stride;
    const uint32_t width = stride / sizeof(uint32_t);
    MOTE_TRY(make_room(mesh, upload, length, stride));
    if (upload->stale_start >= upload->stale_end) {
        return MOTE_OK;
    }
    const size_t count = upload->stale_end - upload->stale_start;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const mt_attribute *column = &mesh->attributes[i];
        if (column->stream != index) {
            continue;
        }
        const uint32_t *from = column->words + upload->stale_start * column->components;
        if (column->components == width) {
            return write_stale(mesh, upload, stride, from);
        }
        MOTE_TRY(mote_reserve(&mesh->base.renderer->allocator, &mesh->interleaved,
                              &mesh->interleaved_capacity, count * width, sizeof(uint32_t)));
        uint32_t *to = mesh->interleaved + column->offset / sizeof(uint32_t);
        for (size_t item = 0; item < count; item++) {
            for (uint32_t component = 0; component < column->components; component++) {
                to[item * width + component] = *from++;
            }
        }
    }
    return write_stale(mesh, upload, stride, mesh->interleaved);
}

// How many vertices or instances a stream holds, and the buffer if it is the user's.
static mote_status measure(const mt_mesh *mesh, uint32_t index, uint64_t *length,
                           mt_object *given) {
    const mt_stream *stream = &mesh->streams[index];
    if (stream->given.id) {
        const mt_buffer *buffer = mote_object_state(stream->given.id, &mt_buffer_kind);
        if (!buffer) {
            return mt_failed();
        }
        MOTE_TRY(mt_buffer_check_usage(buffer, MT_BUFFER_VERTEX));
        *length = buffer->size / stream->stride;
        *given = buffer->object;
        return MOTE_OK;
    }
    const mt_attribute *first = NULL;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const mt_attribute *column = &mesh->attributes[i];
        if (column->stream != index) {
            continue;
        }
        first = first ? first : column;
        *length = first->length;
        if (column->length != first->length) {
            return mote_fail(MOTE_ERROR_STATE, "In the %s, '%s' has %zu values but '%s' has %zu.",
                             mote_object_label(mesh->base.id), first->name, first->length,
                             column->name, column->length);
        }
    }
    return MOTE_OK;
}

static mote_status prepare_indices(mt_mesh *mesh, mt_geometry *geometry) {
    if (geometry->vertex_limit != UINT32_MAX && mesh->vertices_indexed > geometry->vertex_limit) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has the index %llu, but only %u vertices.",
                         mote_object_label(mesh->base.id),
                         (unsigned long long)mesh->vertices_indexed - 1, geometry->vertex_limit);
    }
    mt_upload *upload = &mesh->index_upload;
    MOTE_TRY(make_room(mesh, upload, mesh->index_count, sizeof(uint32_t)));
    if (upload->stale_start < upload->stale_end) {
        MOTE_TRY(write_stale(mesh, upload, sizeof(uint32_t), mesh->indices + upload->stale_start));
    }
    geometry->indices = upload->buffer;
    geometry->whole.vertices = geometry->vertex_limit = mesh->index_count;
    return MOTE_OK;
}

mote_status mt_mesh_prepare(mt_mesh *mesh, const uint32_t *streams, uint32_t stream_count,
                            mt_geometry *geometry) {
    uint64_t lengths[MT_MAX_VERTEX_BUFFERS] = {0};
    mt_object given[MT_MAX_VERTEX_BUFFERS] = {0};
    for (uint32_t i = 0; i < MT_MAX_VERTEX_BUFFERS; i++) {
        if (mesh->streams[i].stride) {
            MOTE_TRY(measure(mesh, i, &lengths[i], &given[i]));
            const bool instances = mesh->streams[i].per_instance;
            uint32_t *limit = instances ? &geometry->instance_limit : &geometry->vertex_limit;
            *limit = lengths[i] < *limit ? lengths[i] : *limit;
            *(instances ? &geometry->whole.instances : &geometry->whole.vertices) = *limit;
        }
    }
    if (mesh->has_instance_count) {
        geometry->whole.instances = mesh->instance_count;
    }
    geometry->stream_count = stream_count;
    for (uint32_t slot = 0; slot < stream_count; slot++) {
        const uint32_t index = streams[slot];
        if (!given[index]) {
            MOTE_TRY(upload_stream(mesh, index, lengths[index]));
        }
        geometry->streams[slot] = given[index] ? given[index] : mesh->streams[index].upload.buffer;
        geometry->handles[slot] = mesh->streams[index].given.id;
    }
    return mesh->indexed ? prepare_indices(mesh, geometry) : MOTE_OK;
}
