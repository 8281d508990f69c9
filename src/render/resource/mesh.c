// Building and changing a mesh. Drawing one is in mesh_draw.c.
#include "render/resource/mesh.h"

#include <string.h>

enum {
    MAX_STRIDE = 2048
};

static const mote_allocator *allocator_of(const mt_mesh *mesh) {
    return &mesh->base.renderer->allocator;
}

static void free_attribute(mt_mesh *mesh, mt_attribute *attribute) {
    mote_release(allocator_of(mesh), attribute->name);
    mote_release(allocator_of(mesh), attribute->words);
}

static void destroy_mesh(void *state) {
    mt_mesh *mesh = state;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        free_attribute(mesh, &mesh->attributes[i]);
    }
    mt_retire(mesh->base.renderer, &mesh->streams[MT_VERTEX_STREAM].upload.buffer);
    mt_retire(mesh->base.renderer, &mesh->streams[MT_INSTANCE_STREAM].upload.buffer);
    mt_retire(mesh->base.renderer, &mesh->index_upload.buffer);
    mote_release(allocator_of(mesh), mesh->interleaved);
    mote_release(allocator_of(mesh), mesh->indices);
}

const mote_kind mt_mesh_kind = {"mesh", destroy_mesh};

// Every change starts here, so that the next draw looks at the mesh again.
static mt_mesh *mesh_to_change(mote_mesh mesh) {
    mt_mesh *found = mote_object_state(mesh.id, &mt_mesh_kind);
    if (found) {
        found->base.renderer->epoch++;
    }
    return found;
}

mt_attribute *mt_mesh_attribute(mt_mesh *mesh, const char *name) {
    for (uint32_t i = 0; name && i < mesh->attribute_count; i++) {
        if (strcmp(mesh->attributes[i].name, name) == 0) {
            return &mesh->attributes[i];
        }
    }
    return NULL;
}

const char *mt_mesh_hint(const mt_mesh *mesh, mote_names *names) {
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        mote_names_add(names, mesh->attributes[i].name);
    }
    return mote_names_hint(names);
}

static void mark_stale(mt_upload *upload, size_t start, size_t end) {
    const bool fresh = upload->stale_start >= upload->stale_end;
    upload->stale_start = fresh || start < upload->stale_start ? start : upload->stale_start;
    upload->stale_end = fresh || end > upload->stale_end ? end : upload->stale_end;
}

static mote_vertex_type type_of(mote_value numbers) {
    return numbers.type == MOTE_VALUE_INTS    ? MOTE_VERTEX_SINT32
           : numbers.type == MOTE_VALUE_UINTS ? MOTE_VERTEX_UINT32
                                              : MOTE_VERTEX_FLOAT32;
}

static mote_status check_numbers(const char *name, uint32_t components, mote_value numbers) {
    if (!name || !name[0]) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "An attribute needs a name.");
    }
    if (!mote_value_is_numbers(numbers) || (!numbers.data && numbers.count > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The attribute '%s' was given no numbers.", name);
    }
    if (components < 1 || components > 4) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The attribute '%s' has %u components; expected 1 to 4.", name,
                         components);
    }
    if (numbers.count % components || numbers.count / components > INT32_MAX) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The attribute '%s' was given %zu numbers; expected a multiple of %u, for "
                         "at most 2147483647 of them.",
                         name, numbers.count, components);
    }
    return MOTE_OK;
}

static void store(mt_mesh *mesh, mt_attribute *attribute, size_t first, mote_value numbers) {
    if (numbers.count == 0) {
        return;
    }
    uint32_t *words = attribute->words + first * attribute->components;
    if (numbers.type == MOTE_VALUE_DOUBLES) {
        for (size_t i = 0; i < numbers.count; i++) {
            const float number = (float)((const double *)numbers.data)[i];
            memcpy(&words[i], &number, sizeof number);
        }
    } else {
        memcpy(words, numbers.data, numbers.count * sizeof *words);
    }
    mark_stale(&mesh->streams[attribute->stream].upload, first,
               first + numbers.count / attribute->components);
}

// Places a stream's columns side by side. If they move, it is all uploaded again.
static void lay_out(mt_mesh *mesh, uint32_t stream) {
    uint32_t stride = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        if (mesh->attributes[i].stream == stream) {
            mesh->attributes[i].offset = stride;
            stride += mesh->attributes[i].components * sizeof(uint32_t);
        }
    }
    if (mesh->streams[stream].stride != stride) {
        mesh->streams[stream].stride = stride;
        mark_stale(&mesh->streams[stream].upload, 0, SIZE_MAX);
    }
}

static mote_status refuse_more(const mt_mesh *mesh) {
    return mote_fail(MOTE_ERROR_LIMIT, "The %s would have more than %d attributes, the limit.",
                     mote_object_label(mesh->base.id), MT_MAX_ATTRIBUTES);
}

static mote_status refuse_twice(const mt_mesh *mesh, const char *name) {
    return mote_fail(MOTE_ERROR_ARGUMENT, "The %s has another attribute called '%s'.",
                     mote_object_label(mesh->base.id), name);
}

static mote_status set_column(mt_mesh *mesh, uint32_t stream, const char *name, uint32_t components,
                              mote_value numbers) {
    MOTE_TRY(check_numbers(name, components, numbers));
    mt_attribute *old = mt_mesh_attribute(mesh, name);
    if (old && old->stream != stream) {
        return refuse_twice(mesh, name);
    }
    if (!old && mesh->attribute_count == MT_MAX_ATTRIBUTES) {
        return refuse_more(mesh);
    }
    mt_attribute column = old ? *old : (mt_attribute){.stream = stream};
    if (!old && !(column.name = mote_copy_text(allocator_of(mesh), name))) {
        return MOTE_ERROR_MEMORY;
    }
    if (mote_reserve(allocator_of(mesh), &column.words, &column.capacity, numbers.count,
                     sizeof(uint32_t)) != MOTE_OK) {
        mote_release(allocator_of(mesh), old ? NULL : column.name);
        return MOTE_ERROR_MEMORY;
    }
    column.type = type_of(numbers);
    column.components = components;
    column.length = numbers.count / components;
    *(old ? old : &mesh->attributes[mesh->attribute_count++]) = column;
    store(mesh, &column, 0, numbers);
    lay_out(mesh, stream);
    return MOTE_OK;
}

static mote_status set_column_of(mote_mesh mesh, uint32_t stream, const char *name,
                                 uint32_t components, mote_value numbers) {
    mt_mesh *found = mesh_to_change(mesh);
    return found
               ? mote_object_remember(mesh.id, set_column(found, stream, name, components, numbers))
               : mt_failed();
}

mote_status mote_mesh_set_vertices(mote_mesh mesh, const char *name, uint32_t components,
                                   mote_value numbers) {
    return set_column_of(mesh, MT_VERTEX_STREAM, name, components, numbers);
}

mote_status mote_mesh_set_instances(mote_mesh mesh, const char *name, uint32_t components,
                                    mote_value numbers) {
    return set_column_of(mesh, MT_INSTANCE_STREAM, name, components, numbers);
}

static mote_status create(mote_renderer gpu, const mote_mesh_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_mesh_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_mesh_desc"));
    mt_mesh *mesh = mt_child_create(renderer, gpu.id, &mt_mesh_kind, sizeof *mesh, desc.name, id);
    if (!mesh) {
        return mt_failed();
    }
    if ((uint32_t)desc.topology > MOTE_TOPOLOGY_POINTS) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "%d is not a mote_topology.", (int)desc.topology);
    }
    mesh->topology = desc.topology;
    mesh->streams[MT_INSTANCE_STREAM].per_instance = true;
    return desc.positions.type ? set_column(mesh, MT_VERTEX_STREAM, "position",
                                            desc.dimensions ? desc.dimensions : 2, desc.positions)
                               : MOTE_OK;
}

mote_mesh mote_mesh_create(mote_renderer gpu, const mote_mesh_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, desc, &id);
    return (mote_mesh){mote_object_finish(id, status)};
}

void mote_mesh_destroy(mote_mesh mesh) {
    mote_object_destroy(mesh.id, &mt_mesh_kind);
}

// The column of that name, if those numbers are of its type; otherwise NULL with an error.
static mt_attribute *column_for(mt_mesh *mesh, const char *name, mote_value numbers) {
    mt_attribute *column = mt_mesh_attribute(mesh, name);
    if (!column || column->stream >= MT_FIRST_USER_STREAM) {
        mote_names names = {.given = name};
        mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no attribute '%s' of its own. %s",
                  mote_object_label(mesh->base.id), name ? name : "", mt_mesh_hint(mesh, &names));
        return NULL;
    }
    if (check_numbers(name, column->components, numbers) != MOTE_OK) {
        return NULL;
    }
    if (type_of(numbers) != column->type) {
        static const char *const types[] = {"floats", "uints", "ints"};
        mote_fail(MOTE_ERROR_ARGUMENT, "The attribute '%s' holds %s, but was given %s.", name,
                  types[column->type], types[type_of(numbers)]);
        return NULL;
    }
    return column;
}

static mote_status update(mt_mesh *mesh, const char *name, uint32_t first, mote_value numbers) {
    mt_attribute *column = column_for(mesh, name, numbers);
    if (!column) {
        return mt_failed();
    }
    const size_t count = numbers.count / column->components;
    if (first > column->length || count > column->length - first) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' has %zu values, so %zu do not fit from %u.",
                         name, column->length, count, first);
    }
    store(mesh, column, first, numbers);
    return MOTE_OK;
}

mote_status mote_mesh_update(mote_mesh mesh, const char *name, uint32_t first, mote_value numbers) {
    mt_mesh *found = mesh_to_change(mesh);
    return found ? mote_object_remember(mesh.id, update(found, name, first, numbers)) : mt_failed();
}

static void remove_stream(mt_mesh *mesh, uint32_t stream) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        if (mesh->attributes[i].stream == stream) {
            free_attribute(mesh, &mesh->attributes[i]);
        } else {
            mesh->attributes[kept++] = mesh->attributes[i];
        }
    }
    mesh->attribute_count = kept;
    mesh->streams[stream].stride = 0;
}

static uint32_t count_attributes(const mt_mesh *mesh, uint32_t stream) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        count += mesh->attributes[i].stream == stream;
    }
    return count;
}

// The first vertex or instance makes the columns.
static mote_status add_first(mt_mesh *mesh, uint32_t stream, const mote_attribute *given,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t components = given[i].value.count;
        const mote_status status =
            mt_mesh_attribute(mesh, given[i].name)
                ? refuse_twice(mesh, given[i].name)
                : set_column(mesh, stream, given[i].name,
                             components < UINT32_MAX ? components : UINT32_MAX, given[i].value);
        if (status != MOTE_OK) {
            remove_stream(mesh, stream);
            return status;
        }
    }
    return MOTE_OK;
}

static mote_status add(mt_mesh *mesh, uint32_t stream, const mote_attribute *given, size_t count) {
    const char *noun = stream == MT_VERTEX_STREAM ? "vertex" : "instance";
    const uint32_t expected = count_attributes(mesh, stream);
    if (!given || count == 0 || (expected && count != expected)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s has %zu attributes, but those before have %u.", noun,
                         given ? count : 0, expected);
    }
    if (expected == 0) {
        return add_first(mesh, stream, given, count);
    }
    mt_attribute *columns[MT_MAX_ATTRIBUTES];
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        mt_attribute *column = columns[i] = column_for(mesh, given[i].name, given[i].value);
        if (!column) {
            return mt_failed();
        }
        const uint32_t bit = 1U << (column - mesh->attributes);
        if (column->stream != stream || given[i].value.count != column->components || seen & bit) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The %s must give each of its attributes once: '%s' with %u numbers.",
                             noun, column->name, column->components);
        }
        seen |= bit;
        MOTE_TRY(mote_reserve(allocator_of(mesh), &column->words, &column->capacity,
                              (column->length + 1) * column->components, sizeof(uint32_t)));
    }
    for (size_t i = 0; i < count; i++) {
        store(mesh, columns[i], columns[i]->length++, given[i].value);
    }
    return MOTE_OK;
}

mote_status mote_mesh_add_vertex(mote_mesh mesh, const mote_attribute *attributes, size_t count) {
    mt_mesh *found = mesh_to_change(mesh);
    return found ? mote_object_remember(mesh.id, add(found, MT_VERTEX_STREAM, attributes, count))
                 : mt_failed();
}

mote_status mote_mesh_add_instance(mote_mesh mesh, const mote_attribute *attributes, size_t count) {
    mt_mesh *found = mesh_to_change(mesh);
    return found ? mote_object_remember(mesh.id, add(found, MT_INSTANCE_STREAM, attributes, count))
                 : mt_failed();
}

static mote_status set_indices(mt_mesh *mesh, const uint32_t *indices, size_t count) {
    MOTE_TRY(mt_check_buffer_size(mesh->base.renderer, mote_object_label(mesh->base.id),
                                  count <= UINT32_MAX ? count * (uint64_t)4 : UINT64_MAX));
    MOTE_TRY(mote_reserve(allocator_of(mesh), &mesh->indices, &mesh->index_capacity, count,
                          sizeof(uint32_t)));
    const bool strip = mesh->topology == MOTE_TOPOLOGY_TRIANGLE_STRIP ||
                       mesh->topology == MOTE_TOPOLOGY_LINE_STRIP;
    mesh->vertices_indexed = 0;
    for (size_t i = 0; i < count; i++) {
        mesh->indices[i] = indices[i];
        if (indices[i] >= mesh->vertices_indexed && !(strip && indices[i] == UINT32_MAX)) {
            mesh->vertices_indexed = (uint64_t)indices[i] + 1;
        }
    }
    mesh->indexed = indices != NULL;
    mesh->index_count = count;
    mark_stale(&mesh->index_upload, 0, count);
    return MOTE_OK;
}

mote_status mote_mesh_set_indices(mote_mesh mesh, const uint32_t *indices, size_t count) {
    mt_mesh *found = mesh_to_change(mesh);
    return found ? mote_object_remember(mesh.id, set_indices(found, indices, indices ? count : 0))
                 : mt_failed();
}

mote_status mote_mesh_set_instance_count(mote_mesh mesh, uint32_t count) {
    mt_mesh *found = mesh_to_change(mesh);
    if (!found) {
        return mt_failed();
    }
    found->has_instance_count = true;
    found->instance_count = count;
    return MOTE_OK;
}

static mote_status check_packed(const mote_buffer_attribute *attribute, uint32_t stride) {
    const uint32_t components = attribute->components;
    const bool wide = attribute->type < MOTE_VERTEX_FLOAT16;
    if (!attribute->name || (uint32_t)attribute->type > MOTE_VERTEX_SINT8 ||
        (wide ? components < 1 || components > 4 : components != 2 && components != 4)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The attribute '%s' needs a name, a mote_vertex_type, and 1 to 4 "
                         "components (2 or 4 for types under 32 bits); it has %u.",
                         attribute->name ? attribute->name : "", components);
    }
    const uint32_t size = components * (wide ? 4 : attribute->type < MOTE_VERTEX_UNORM8 ? 2 : 1);
    if (attribute->offset % (size < 4 ? size : 4) || (uint64_t)attribute->offset + size > stride) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The attribute '%s' has %u bytes at offset %u, which is not aligned or "
                         "does not fit in the stride of %u.",
                         attribute->name, size, attribute->offset, stride);
    }
    return MOTE_OK;
}

static mote_status check_layout(mt_mesh *mesh, uint32_t stream, const mote_mesh_layout *layout) {
    if (layout->stride == 0 || layout->stride % 4 || layout->stride > MAX_STRIDE ||
        !layout->attributes) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A layout needs attributes, and a stride that is a multiple of 4 up to "
                         "%d; it has %u.",
                         MAX_STRIDE, layout->stride);
    }
    if (layout->attribute_count >
        MT_MAX_ATTRIBUTES - (mesh->attribute_count - count_attributes(mesh, stream))) {
        return refuse_more(mesh);
    }
    for (size_t i = 0; i < layout->attribute_count; i++) {
        const char *name = layout->attributes[i].name;
        MOTE_TRY(check_packed(&layout->attributes[i], layout->stride));
        const mt_attribute *other = mt_mesh_attribute(mesh, name);
        bool twice = other && other->stream != stream;
        for (size_t j = 0; j < i; j++) {
            twice |= strcmp(layout->attributes[j].name, name) == 0;
        }
        if (twice) {
            return refuse_twice(mesh, name);
        }
    }
    return MOTE_OK;
}

// Names that the stream has already are kept, so that swapping its buffer allocates nothing.
static mote_status replace_attributes(mt_mesh *mesh, uint32_t stream,
                                      const mote_mesh_layout *layout) {
    char *names[MT_MAX_ATTRIBUTES] = {0};
    for (size_t i = 0; i < layout->attribute_count; i++) {
        const char *name = layout->attributes[i].name;
        if (!mt_mesh_attribute(mesh, name) &&
            !(names[i] = mote_copy_text(allocator_of(mesh), name))) {
            while (i > 0) {
                mote_release(allocator_of(mesh), names[--i]);
            }
            return MOTE_ERROR_MEMORY;
        }
    }
    mt_attribute *old[MT_MAX_ATTRIBUTES];
    for (size_t i = 0; i < layout->attribute_count; i++) {
        old[i] = mt_mesh_attribute(mesh, layout->attributes[i].name);
    }
    for (size_t i = 0; i < layout->attribute_count; i++) {
        if (old[i]) {
            names[i] = old[i]->name;
            old[i]->name = NULL;
        }
    }
    remove_stream(mesh, stream);
    for (size_t i = 0; i < layout->attribute_count; i++) {
        const mote_buffer_attribute *given = &layout->attributes[i];
        mesh->attributes[mesh->attribute_count++] =
            (mt_attribute){names[i], stream, given->type, given->components, given->offset};
    }
    return MOTE_OK;
}

static mote_status set_buffer(mt_mesh *mesh, uint32_t index, mote_buffer buffer,
                              const mote_mesh_layout *given) {
    if (index >= MT_MAX_VERTEX_BUFFERS - MT_FIRST_USER_STREAM) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The buffer's index is %u; expected 0 to 5.", index);
    }
    if (!mt_child_of(mesh->base.renderer, buffer.id, &mt_buffer_kind)) {
        return mt_failed();
    }
    const uint32_t stream = MT_FIRST_USER_STREAM + index;
    mote_mesh_layout layout = {0};
    MOTE_TRY(mote_desc_read(&layout, sizeof layout, given, "mote_mesh_layout"));
    MOTE_TRY(check_layout(mesh, stream, &layout));
    MOTE_TRY(replace_attributes(mesh, stream, &layout));
    mesh->streams[stream] =
        (mt_stream){.given = buffer, .stride = layout.stride, .per_instance = layout.per_instance};
    return MOTE_OK;
}

mote_status mote_mesh_set_buffer(mote_mesh mesh, uint32_t index, mote_buffer buffer,
                                 const mote_mesh_layout *layout) {
    mt_mesh *found = mesh_to_change(mesh);
    return found ? mote_object_remember(mesh.id, set_buffer(found, index, buffer, layout))
                 : mt_failed();
}
