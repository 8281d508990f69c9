// What a batch holds, and how quads, shapes, labels and nodes add to it.
#ifndef MT_SPRITES_BATCH_H
#define MT_SPRITES_BATCH_H

#include "sprites/affine.h"
#include "sprites/atlas.h"

#include <mote/batch.h>

// These match batch.wgsl.
enum {
    MT_KIND_SPRITE,
    MT_KIND_SHAPE,
    MT_KIND_GLYPH
};
enum {
    MT_STEPS_IN_TEXEL = 4,
    MT_STEPS_IN_RANGE = 16
};

// How every instance starts.
typedef struct mt_placed {
    mt_affine map; // from the unit square to the world
    uint8_t tint[4];
    uint16_t layer; // of the atlas
    uint16_t style; // the kind, and above its two bits a glyph's distance range
} mt_placed;

// For the built-in shader.
typedef struct mt_instance {
    mt_placed placed;
    // Sprites and glyphs: x, y, width and height in the layer. Shapes: half the width and height,
    // the corner radius and the outline, as f16 fractions of the largest of those.
    uint16_t detail[4];
} mt_instance;

// For a quad shader. Only as much of `data` is stored as its struct needs.
typedef struct mt_custom_instance {
    mt_placed placed;
    mote_rect uv;     // as if the sprite were not cropped
    mote_rect bounds; // what the atlas has of that
    uint32_t data[4 * MOTE_QUAD_DATA_MAX_MEMBERS];
} mt_custom_instance;

typedef struct mt_quad_shader {
    mote_renderer gpu;
    mote_shader shader;
    const mote_wgsl_type *data;
    const char *vertex_entry;
    uint32_t stride, attribute_count;
    mote_buffer_attribute attributes[16];
    char names[MOTE_QUAD_DATA_MAX_MEMBERS][2 * MOTE_WGSL_MAX_NAME + 2];
} mt_quad_shader;

const mt_quad_shader *mt_quad_shader_state(mote_quad_shader shader);

// Converts a quad's named values to the words of an instance.
mote_status mt_quad_shader_pack(const mote_quad *quad, uint32_t *words);

// One GPU buffer's worth of a stream.
typedef struct mt_chunk {
    mote_buffer buffer;
    mote_mesh mesh;
    size_t capacity;
} mt_chunk;

// The instances of one shader, in the order added.
typedef struct mt_stream {
    mote_quad_shader shader; // zeroed for the built-in one
    size_t stride;
    uint8_t *bytes, *sorted;
    size_t count, capacity, sorted_capacity; // the capacities are in bytes
    size_t gathered;
    mt_chunk *chunks;
    size_t chunk_capacity;
} mt_stream;

// Instances that follow each other in a stream, and are drawn alike.
typedef struct mt_run {
    int32_t layer;
    uint32_t stream, first, count;
    uint8_t blend;
    bool mixed; // some are shapes or glyphs
} mt_run;

// Adds the run that follows in painting order, if one call can draw both.
static inline bool mt_run_join(mt_run *run, const mt_run *next) {
    if (next->stream != run->stream || next->blend != run->blend) {
        return false;
    }
    run->count += next->count;
    run->mixed |= next->mixed;
    return true;
}

// A plain quad's instance before it is scaled, turned, moved and tinted; and what it depends on.
typedef struct mt_stamp {
    mote_id sprite;
    mote_vec2 anchor, size;
    mote_rect region;
    bool flip_x, flip_y;
    uint64_t filling; // of the batch, when it was made
    mt_instance instance;
} mt_stamp;

enum {
    MT_STAMP_COUNT = 256
};

// Where the last run can go on with no checks: it has no shader, and its stream has room.
typedef struct mt_routine {
    mt_instance *next, *end; // equal if it cannot
    mt_run *run;
    mt_stream *stream;
} mt_routine;

typedef struct mt_batch {
    mote_id id;
    mt_atlas *atlas;
    mt_stream *streams;
    size_t stream_count, stream_capacity;
    mt_run *runs, *draws, *spare;
    size_t run_count, run_capacity, draw_count, draw_capacity, spare_capacity;
    uint32_t *tenants;
    size_t tenant_count, tenant_capacity;
    mt_routine routine;
    bool uploaded;
    uint64_t filling; // counts from 1, with each emptying
    // By sprite id. The batch holds their sprites, so they stay right until it is emptied.
    mt_stamp stamps[MT_STAMP_COUNT];
    // Between begin and end:
    bool begun, has_camera;
    mote_render_pass_desc pass;
    char pass_name[64];
    mote_camera_2d camera;
} mt_batch;

extern const mote_kind mt_batch_kind;

static inline mt_batch *mt_batch_state(mote_batch batch) {
    return mote_object_state(batch.id, &mt_batch_kind);
}

// What a node passes down to what it shows.
typedef struct mt_context {
    mt_affine map;
    int64_t layer;
    float opacity;
} mt_context;

#define MT_NO_CONTEXT (&(const mt_context){MT_IDENTITY, 0, 1})

typedef struct mt_style {
    int64_t layer;
    mote_blend blend;
    bool mixed;
    mote_quad_shader shader;
} mt_style;

// Adds `count` instances, for the caller to fill; NULL on failure.
void *mt_batch_append(mt_batch *batch, const mt_style *style, size_t count);

// Whether one such instance, with no shader, can be written at `routine.next`.
static inline bool mt_batch_has_room(const mt_batch *batch, int64_t layer, mote_blend blend) {
    const mt_routine *routine = &batch->routine;
    return routine->next != routine->end && routine->run->layer == layer &&
           routine->run->blend == blend;
}

// Adds that instance.
static inline mt_instance *mt_batch_take_room(mt_batch *batch) {
    batch->routine.run->count++;
    batch->routine.stream->count++;
    batch->uploaded = false;
    return batch->routine.next++;
}

// Takes back the instances of the last append.
void mt_batch_retract(mt_batch *batch, size_t count);

// Keeps a tenant's room in the atlas until the batch is cleared.
mote_status mt_batch_hold(mt_batch *batch, uint32_t tenant);

// The index of a shader's stream, which is made if need be.
mote_status mt_batch_find_stream(mt_batch *batch, mote_quad_shader shader, uint32_t *index);

// Puts the runs in painting order in `draws`. Sets `moved` if the instances had to be put in that
// order too, in each stream's `sorted`.
mote_status mt_batch_order(mt_batch *batch, bool *moved);

void mt_stream_free(const mt_atlas *atlas, mt_stream *stream);

// Each takes a struct that has been through mote_desc_read. `words` is a quad's packed data.
mote_status mt_add_quad(mt_batch *batch, const mt_context *context, const mote_quad *quad,
                        const uint32_t *words);
mote_status mt_add_shape(mt_batch *batch, const mt_context *context, const mote_shape *shape);
mote_status mt_add_label(mt_batch *batch, const mt_context *context, const mote_label *label);

// Each checks a thing, and gives the map from the unit square to its outline.
mote_status mt_quad_outline(const mt_atlas *atlas, const mote_quad *quad, mt_affine *map);
mote_status mt_shape_outline(const mote_shape *shape, mt_affine *map);
mote_status mt_label_outline(const mt_atlas *atlas, const mote_label *label, mt_affine *map);

// From the world to logical pixels.
mt_affine mt_camera_map(const mote_camera_2d *camera, mote_vec2 view);

// NaN becomes 0.
static inline float mt_unit(float value) {
    const float above = value > 0 ? value : 0;
    return above < 1 ? above : 1;
}

static inline void mt_pack_tint(mote_color color, float opacity, uint8_t tint[4]) {
    const float alpha = 255 * mt_unit(color.a * opacity);
    tint[0] = (uint8_t)(mt_unit(color.r) * alpha + 0.5f);
    tint[1] = (uint8_t)(mt_unit(color.g) * alpha + 0.5f);
    tint[2] = (uint8_t)(mt_unit(color.b) * alpha + 0.5f);
    tint[3] = (uint8_t)(alpha + 0.5f);
}

static inline void mt_pack_texels(mote_rect texels, uint16_t detail[4]) {
    detail[0] = (uint16_t)(texels.x * MT_STEPS_IN_TEXEL + 0.5f);
    detail[1] = (uint16_t)(texels.y * MT_STEPS_IN_TEXEL + 0.5f);
    detail[2] = (uint16_t)(texels.width * MT_STEPS_IN_TEXEL + 0.5f);
    detail[3] = (uint16_t)(texels.height * MT_STEPS_IN_TEXEL + 0.5f);
}

// `half` is half its size.
void mt_pack_shape(mote_vec2 half, float radius, float outline, mt_instance *instance);

#endif
