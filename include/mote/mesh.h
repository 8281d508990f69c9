// Meshes: vertices and instances, whose attributes feed the shader's inputs of the same name.
//
// An attribute holds 1 to 4 numbers. Floats and doubles become f32, ints i32, uints u32.
// Changes are uploaded at the next draw. A failed change also fails the mesh's next draw.
#ifndef MOTE_MESH_H
#define MOTE_MESH_H

#include <mote/buffer.h>
#include <mote/value.h>

typedef struct mote_mesh {
    mote_id id;
} mote_mesh;

typedef struct mote_mesh_desc {
    size_t struct_size;
    const char *name;
    mote_topology topology;
    // Optional bare positions: the vertex attribute "position". If that is the only vertex
    // attribute, it also feeds an input at location 0 that no other attribute names.
    mote_value positions;
    uint32_t dimensions; // numbers in a position; default 2
} mote_mesh_desc;
#define MOTE_MESH(...) MOTE_DESC(mote_mesh_desc, __VA_ARGS__)

// A mesh has at most 16 attributes. With no vertex attributes and no indices, it has 3 vertices.
MOTE_API mote_mesh mote_mesh_create(mote_renderer gpu, const mote_mesh_desc *desc);
MOTE_API void mote_mesh_destroy(mote_mesh mesh);

// Set one attribute of every vertex or instance, from `components` numbers each. By the draw, all
// the attributes of a kind must be of one length.
MOTE_API mote_status mote_mesh_set_vertices(mote_mesh mesh, const char *name, uint32_t components,
                                            mote_value numbers);
MOTE_API mote_status mote_mesh_set_instances(mote_mesh mesh, const char *name, uint32_t components,
                                             mote_value numbers);

// Overwrites one attribute of some vertices or instances, from index `first`.
MOTE_API mote_status mote_mesh_update(mote_mesh mesh, const char *name, uint32_t first,
                                      mote_value numbers);

typedef struct mote_attribute {
    const char *name;
    mote_value value;
} mote_attribute;

// The last two arguments of the calls below:
//   mote_mesh_add_vertex(mesh, MOTE_ATTRIBUTES({"position", MOTE_FLOATS(0, 1)}, {"size", ...}));
#define MOTE_ATTRIBUTES(...)                                                                       \
    MOTE_ARRAY(mote_attribute, __VA_ARGS__), MOTE_ARRAY_LENGTH(mote_attribute, __VA_ARGS__)

// Append one vertex or instance. Each must give the same attributes as those before it.
MOTE_API mote_status mote_mesh_add_vertex(mote_mesh mesh, const mote_attribute *attributes,
                                          size_t count);
MOTE_API mote_status mote_mesh_add_instance(mote_mesh mesh, const mote_attribute *attributes,
                                            size_t count);

// In a strip, UINT32_MAX starts a new one. NULL removes the indices.
MOTE_API mote_status mote_mesh_set_indices(mote_mesh mesh, const uint32_t *indices, size_t count);

// Draws that many instances, which need no data. Until it is called, the count is the length of
// the instance attributes, or 1 if there are none.
MOTE_API mote_status mote_mesh_set_instance_count(mote_mesh mesh, uint32_t count);

typedef struct mote_buffer_attribute {
    const char *name;
    mote_vertex_type type;
    uint32_t components;
    uint32_t offset; // in bytes, within one vertex or instance
} mote_buffer_attribute;

typedef struct mote_mesh_layout {
    size_t struct_size;
    uint32_t stride; // in bytes: a multiple of 4, up to 2048
    bool per_instance;
    const mote_buffer_attribute *attributes;
    size_t attribute_count;
} mote_mesh_layout;
#define MOTE_MESH_LAYOUT(...) MOTE_DESC(mote_mesh_layout, __VA_ARGS__)

// Takes attributes from a buffer that you own: packed ones, or ones that compute writes. `index`
// is 0 to 5; using one again replaces its buffer and attributes.
MOTE_API mote_status mote_mesh_set_buffer(mote_mesh mesh, uint32_t index, mote_buffer buffer,
                                          const mote_mesh_layout *layout);

#endif
