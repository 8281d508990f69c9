// Sketches: scenes made of WGSL alone. `mote render sky.wgsl` and effect files run on them.
//
// Uniforms, read-only storage and overrides become the scene's parameters, named by path, and each
// texture_2d<f32> a parameter that names an image file. A comment beside one describes it, as in
// `// How hard. @default 4 @range 0 20` (see docs/effects.md). These uniforms, alone or as members
// of a uniform struct, are filled in instead:
//
//   time        seconds; in a pass that runs in steps, those of the step
//   resolution  the target's width and height in device pixels; then its pixel ratio
//   mouse       x and y in device pixels from the top left; then 1 while its button is down, and 1
//               while it is over the target. Until it first is, this is a parameter too.
//   frame       counts from 0; in a compute pass, or a sketch with feedback, it counts steps
//
// Feedback is a picture that is read before it is drawn, or storage that only draws write. The
// passes up to the last that feeds back are drawn at the start, and then once in each step of
// 1/60 s, so a sketch looks the same at any frame rate.
#ifndef MOTE_SKETCH_H
#define MOTE_SKETCH_H

#include <mote/scene.h>

#define MOTE_SKETCH_MAX_PASSES 32
#define MOTE_SKETCH_MAX_PARAMS 4096

typedef struct mote_sketch {
    mote_id id;
} mote_sketch;

typedef struct mote_sketch_desc {
    size_t struct_size;
    const char *name; // of the scene; default "sketch"
    mote_allocator allocator;
} mote_sketch_desc;
#define MOTE_SKETCH(...) MOTE_DESC(mote_sketch_desc, __VA_ARGS__)

// It needs no GPU. `desc` may be NULL.
MOTE_API mote_sketch mote_sketch_create(const mote_sketch_desc *desc);

// After the scenes made from it.
MOTE_API void mote_sketch_destroy(mote_sketch sketch);

typedef struct mote_sketch_pass_desc {
    size_t struct_size;
    // Every draw but the last goes to an RGBA16_FLOAT picture of the target's size, which passes
    // read by declaring a texture of this name. Until it is drawn, it holds the step before.
    const char *name;
    mote_parts parts; // copied, except for what their `needs` point to
    // The values of vertex inputs, as numbers or as text, in as many components as each declares.
    const mote_attribute *attributes;
    size_t attribute_count;
    const mote_attribute *instance_attributes;
    size_t instance_attribute_count;
    uint32_t vertices;  // where there are no attributes; default 3
    uint32_t instances; // default 1, or the length of the instance attributes
    mote_topology topology;
    mote_blend blend;
    mote_color clear;
    bool depth;
    // Compute entry points run for this many items, in the order declared, in each step of 1/60 s.
    // One named `setup` runs only once, first. Writable runtime-sized arrays get this length.
    // Passes share a storage variable by giving it the same name.
    uint32_t items;
} mote_sketch_pass_desc;
#define MOTE_SKETCH_PASS(...) MOTE_DESC(mote_sketch_pass_desc, __VA_ARGS__)

// Passes run in the order added. A failure also fails mote_sketch_scene_type, for good.
MOTE_API mote_status mote_sketch_add_pass(mote_sketch sketch, const mote_sketch_pass_desc *desc);

// For mote_scene_create; NULL on failure. After this, the sketch takes no more passes.
MOTE_API const mote_scene_type *mote_sketch_scene_type(mote_sketch sketch);

#endif
