// What a sketch knows before there is a GPU.
#ifndef MT_SKETCH_H
#define MT_SKETCH_H

#include "params/palette.h"
#include "wgsl/module.h"

#include <mote/sketch.h>

typedef struct mt_sketch_attribute {
    const mote_wgsl_location *input;
    bool per_instance;
    mote_value numbers; // of the input's scalar type
} mt_sketch_attribute;

typedef struct mt_sketch_pass {
    mote_sketch_pass_desc desc; // with its own name and parts, and without the attributes
    mt_wgsl *wgsl;
    const mote_reflection *reflection;
    mt_sketch_attribute *attributes;
    size_t attribute_count;
    bool draws;
} mt_sketch_pass;

typedef enum mt_sketch_source {
    MT_FROM_PARAM,
    MT_FROM_FILE,
    MT_FROM_TIME,
    MT_FROM_RESOLUTION,
    MT_FROM_MOUSE,
    MT_FROM_FRAME
} mt_sketch_source;

// Where one value of one pass's shader comes from.
typedef struct mt_sketch_input {
    uint32_t pass;
    const char *path;
    mt_sketch_source source;
    size_t param;               // for PARAM, FILE and MOUSE
    const mote_wgsl_type *type; // NULL for a texture or an override
    bool annotated;
} mt_sketch_input;

typedef struct mt_sketch {
    mote_allocator allocator;
    void **blocks; // all the memory that it holds, but for the two arrays below
    size_t block_count, block_capacity;
    mote_param *params;
    size_t param_capacity;
    mt_sketch_input *inputs;
    size_t input_count, input_capacity;
    mt_sketch_pass passes[MOTE_SKETCH_MAX_PASSES];
    uint32_t pass_count, last_draw;
    uint32_t stepped;       // the passes before this one feed back, so they draw once in each step
    bool sets_up, computes; // some compute function runs once; some runs in each step
    bool is_layer;          // so a texture named `beneath` is the frame's
    bool reads_beneath;
    size_t palette_offset; // in its values; 0 if a uniform has that name
    mote_param_table table;
    mote_scene_type type;
    mote_id failure;
    bool finished;
} mt_sketch;

// Zeroed memory, and a copy of some text, that last as long as the sketch; NULL on failure.
void *mt_sketch_allocate(mt_sketch *sketch, size_t count, size_t item_size);
const char *mt_sketch_copy(mt_sketch *sketch, const char *text);

// The pass that draws the picture of that name, or -1.
int mt_sketch_picture(const mt_sketch *sketch, const char *name);

// Call it after the last pass. It says whether one reads the layers beneath.
bool mt_sketch_make_layer(mote_sketch handle);
bool mt_sketch_is_beneath(const mt_sketch *sketch, const mote_wgsl_binding *binding);

// The first pass that writes the storage variable of that name, or -1.
int mt_sketch_writer(const mt_sketch *sketch, const char *name);

// Whether an entry point of one of those stages uses the binding of that name.
bool mt_sketch_reaches(const mt_sketch_pass *pass, unsigned stages, const char *name);

// Whether an entry point is dispatched in the set-up, or else in each step.
bool mt_sketch_runs(const mt_sketch_pass *pass, const mote_wgsl_entry *entry, bool setting_up);

void mt_sketch_find_state(mt_sketch *sketch);
mote_status mt_sketch_make_table(mt_sketch *sketch);
void mt_sketch_make_type(mt_sketch *sketch);

#endif
