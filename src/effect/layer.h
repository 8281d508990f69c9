// A layer of an effect.
#ifndef MT_EFFECT_LAYER_H
#define MT_EFFECT_LAYER_H

#include "effect/picture.h"

#define MT_MAX_LAYERS 64

typedef enum mt_layer_kind {
    MT_LAYER_EMITTERS,
    MT_LAYER_SCENE,
    MT_LAYER_PASSES,
    MT_LAYER_IMAGE,
    MT_LAYER_VIDEO,
    MT_LAYER_TEXT,
    MT_LAYER_SOLID
} mt_layer_kind;

// compose.wgsl has the same.
typedef enum mt_layer_blend {
    MT_BLEND_NORMAL,
    MT_BLEND_ADD,
    MT_BLEND_SCREEN,
    MT_BLEND_MULTIPLY
} mt_layer_blend;

// Places are parts of the frame's width and height, from its top left.
typedef struct mt_layer_settings {
    size_t struct_size;
    float opacity;
    mt_layer_blend blend;
    mote_vec2 position, scale;
    float rotation;
    mote_vec2 anchor;
} mt_layer_settings;

typedef enum mt_fit {
    MT_FIT_COVER,
    MT_FIT_CONTAIN,
    MT_FIT_STRETCH
} mt_fit;

// An image or a video.
typedef struct mt_footage {
    size_t struct_size;
    mt_fit fit;
    double start, trim; // of a video
    char path[MT_PATH_SIZE];
} mt_footage;

typedef struct mt_title {
    size_t struct_size;
    float size, width, line_spacing, letter_spacing;
    mote_color color;
    uint32_t align; // a mote_align
    char text[4096], font[MT_PATH_SIZE];
} mt_title;

typedef struct mt_fill {
    size_t struct_size;
    mote_color solid;
} mt_fill;

const mote_param_table *mt_layer_table(void); // `opacity` is first, and `blend` next
const mote_param_table *mt_content_table(mt_layer_kind kind); // from MT_LAYER_IMAGE on

typedef struct mt_layer {
    mt_layer_kind kind;
    const char *prefix; // of its parameters: "title."; or "" in a file with no "layers"
    // In the effect's table; 0 for none. Its camera may be the effect's, or that of the layer
    // below.
    uint32_t row, camera_row, content_row, post_row;
    uint32_t first_emitter, first_root;
    bool shares; // its particles are sorted with a neighbour's, so its only setting is `opacity`
    bool joined; // with those of the layer below
    bool posted; // the file gives it post effects

    // Only in a program that can make a scene of the effect:
    const struct mt_layer_calls *calls;
    const mote_scene_type *type; // of its scene or its passes
    mote_id sketch;
    bool reads_beneath;
} mt_layer;

#endif
