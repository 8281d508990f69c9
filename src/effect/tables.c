// The tables that an effect adds to those of the modules.
#include "effect/document.h"

static const mote_param stage_params[] = {
    {"simulation", MOTE_PARAM_CHOICE, offsetof(mt_stage, simulation), "auto",
     .help = "Where the particles live; auto is the GPU, but on a software driver not for those "
             "that feel each other",
     .choices = MOTE_SIMULATIONS "|auto"},
    {"background", MOTE_PARAM_COLOR, offsetof(mt_stage, background), "black",
     .help = "The colour behind everything", .live = true},
};

const mote_param_table *mt_stage_table(void) {
    static const mote_param_table table = {"stage", sizeof(mt_stage), stage_params,
                                           MOTE_COUNT_OF(stage_params)};
    return &table;
}

#define EXPOSURE(member, type) #member, MOTE_PARAM_##type, offsetof(mt_exposure, member)

static const mote_param exposure_params[] = {
    {EXPOSURE(shutter, FLOAT), "0", 0, 0.1, "s",
     "For motion blur, how long each frame is exposed: half a frame's time is usual", true},
    {EXPOSURE(shutter_samples, UINT), "16", 2, 256,
     .help = "How many moments a blurred frame is made of", .live = true},
    {EXPOSURE(audio, FILE), .help = "The sound that tracks follow, and that a video carries",
     .capacity = MT_PATH_SIZE},
    {EXPOSURE(audio_start, DOUBLE), "0", 0, 1e6, "s", "When the sound starts to play"},
    {EXPOSURE(audio_trim, DOUBLE), "0", 0, 1e6, "s", "How much of its beginning is left out"},
    MT_PALETTE_PARAM(offsetof(mt_exposure, palette)),
};

const mote_param_table *mt_exposure_table(bool with_palette) {
    static const mote_param_table tables[] = {
        {"shot", sizeof(mt_exposure), exposure_params, MOTE_COUNT_OF(exposure_params) - 1},
        {"shot", sizeof(mt_exposure), exposure_params, MOTE_COUNT_OF(exposure_params)}};
    return &tables[with_palette];
}

#define LAYER(member, type) #member, MOTE_PARAM_##type, offsetof(mt_layer_settings, member)

static const mote_param layer_params[] = {
    {LAYER(opacity, FLOAT), "1", 0, 1, .help = "How much of it shows", .live = true},
    {LAYER(blend, CHOICE), "normal", .help = "How it mixes with the layers beneath", .live = true,
     .choices = "normal|add|screen|multiply"},
    {LAYER(position, FLOAT), "0.5", -1e3, 1e3,
     .help = "Where its anchor is, from 0, 0 at the frame's top left to 1, 1", .live = true,
     .width = 2},
    {LAYER(scale, FLOAT), "1", -1e3, 1e3, .help = "Its size, about the anchor", .live = true,
     .width = 2},
    {LAYER(rotation, FLOAT), "0", -1e6, 1e6, "radians", "Clockwise, about the anchor", true},
    {LAYER(anchor, FLOAT), "0.5", -1e3, 1e3,
     .help = "The point that it is placed by, from 0, 0 at its own top left to 1, 1", .live = true,
     .width = 2},
};

const mote_param_table *mt_layer_table(void) {
    static const mote_param_table table = {"layer", sizeof(mt_layer_settings), layer_params,
                                           MOTE_COUNT_OF(layer_params)};
    return &table;
}

#define FOOTAGE(member, type) #member, MOTE_PARAM_##type, offsetof(mt_footage, member)
#define FIT_PARAM                                                                                  \
    {                                                                                              \
        FOOTAGE(fit, CHOICE), "cover", .help = "How it is sized to the frame", .live = true,       \
                                       .choices = "cover|contain|stretch"                          \
    }

static const mote_param image_params[] = {
    {"image", MOTE_PARAM_FILE, offsetof(mt_footage, path), .help = "A PNG, JPEG, WebP or SVG",
     .live = true, .capacity = MT_PATH_SIZE},
    FIT_PARAM,
};

static const mote_param video_params[] = {
    {"video", MOTE_PARAM_FILE, offsetof(mt_footage, path), .help = "A video file",
     .capacity = MT_PATH_SIZE},
    FIT_PARAM,
    {FOOTAGE(start, DOUBLE), "0", 0, 1e6, "s", "When it starts to play", true},
    {FOOTAGE(trim, DOUBLE), "0", 0, 1e6, "s", "How much of its beginning is left out", true},
};

#define TITLE(member, type) #member, MOTE_PARAM_##type, offsetof(mt_title, member)

static const mote_param text_params[] = {
    {TITLE(text, TEXT), .help = "What it says", .live = true,
     .capacity = sizeof((mt_title){0}.text)},
    {TITLE(font, FILE), .help = "A TrueType or OpenType file", .live = true,
     .capacity = MT_PATH_SIZE},
    {TITLE(size, FLOAT), "0.12", 0.001, 10, .help = "The font's size, in heights of the frame",
     .live = true},
    {TITLE(color, COLOR), "white", .help = "The colour of its letters", .live = true},
    {TITLE(align, CHOICE), "center", .help = "How its lines are aligned", .live = true,
     .choices = "left|center|right"},
    {TITLE(width, FLOAT), "0.9", 0, 1e3,
     .help = "Lines wrap at this part of the frame's width; 0 for never", .live = true},
    {TITLE(line_spacing, FLOAT), "1", 0.1, 10, .help = "Times the font's own", .live = true},
    {TITLE(letter_spacing, FLOAT), "0", -0.2, 100, "ems", "Added between letters", true},
};

static const mote_param solid_params[] = {
    {"solid", MOTE_PARAM_COLOR, offsetof(mt_fill, solid), "white",
     .help = "The colour of a rectangle as large as the frame", .live = true},
};

const mote_param_table *mt_content_table(mt_layer_kind kind) {
    static const mote_param_table tables[] = {
        {"image", sizeof(mt_footage), image_params, MOTE_COUNT_OF(image_params)},
        {"video", sizeof(mt_footage), video_params, MOTE_COUNT_OF(video_params)},
        {"text", sizeof(mt_title), text_params, MOTE_COUNT_OF(text_params)},
        {"solid", sizeof(mt_fill), solid_params, MOTE_COUNT_OF(solid_params)}};
    return &tables[kind - MT_LAYER_IMAGE];
}

static const mote_param look_params[] = {
    {"", MOTE_PARAM_GROUP, offsetof(mt_file_look, look), .group = mote_look_table},
    {"image", MOTE_PARAM_FILE, offsetof(mt_file_look, image),
     .help = "A picture to draw in place of a dot", .live = true,
     .capacity = sizeof(((mt_file_look *)0)->image)},
};

const mote_param_table *mt_file_look_table(void) {
    static const mote_param_table table = {"look", sizeof(mt_file_look), look_params,
                                           MOTE_COUNT_OF(look_params)};
    return &table;
}
