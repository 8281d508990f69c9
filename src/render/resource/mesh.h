// A mesh keeps each attribute as a column on the CPU. The columns of its vertices, and those of
// its instances, are interleaved into one GPU buffer each when it is drawn.
#ifndef MT_RENDER_MESH_H
#define MT_RENDER_MESH_H

#include "render/resource/buffer.h"

#include <mote/text.h>

enum {
    MT_VERTEX_STREAM,
    MT_INSTANCE_STREAM,
    MT_FIRST_USER_STREAM // these take their attributes from the user's buffers
};

typedef struct mt_attribute {
    char *name;
    uint32_t stream;
    mote_vertex_type type;
    uint32_t components, offset;
    uint32_t *words;         // of a column
    size_t length, capacity; // in vertices or instances; in words
} mt_attribute;

// Numbers on their way to a GPU buffer.
typedef struct mt_upload {
    mt_object buffer;
    size_t stale_start, stale_end; // in vertices, instances or indices
} mt_upload;

typedef struct mt_stream {
    mt_upload upload;
    mote_buffer given;
    uint32_t stride;
    bool per_instance;
} mt_stream;

typedef struct mt_mesh {
    mt_child base;
    mote_topology topology;
    mt_attribute attributes[MT_MAX_ATTRIBUTES];
    uint32_t attribute_count;
    mt_stream streams[MT_MAX_VERTEX_BUFFERS];
    uint32_t *interleaved;
    size_t interleaved_capacity;
    bool indexed;
    uint32_t *indices;
    size_t index_count, index_capacity;
    uint64_t vertices_indexed; // one more than the largest index
    mt_upload index_upload;
    bool has_instance_count;
    uint32_t instance_count;
} mt_mesh;

extern const mote_kind mt_mesh_kind;

mt_attribute *mt_mesh_attribute(mt_mesh *mesh, const char *name);

// A hint that lists the mesh's attributes, in `names`.
const char *mt_mesh_hint(const mt_mesh *mesh, mote_names *names);

// Matches a vertex stage's inputs to attributes, filling in the pipeline's streams and inputs.
// `streams` gets the mesh's stream behind each of the pipeline's.
mote_status mt_mesh_match(mt_mesh *mesh, const mote_wgsl_entry *entry, mt_pipeline_desc *pipeline,
                          uint32_t *streams);

// Uploads what has changed, and says what there is to draw from those streams.
mote_status mt_mesh_prepare(mt_mesh *mesh, const uint32_t *streams, uint32_t stream_count,
                            mt_geometry *geometry);

#endif
