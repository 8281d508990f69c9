#include <mote/flow.h>

#define SETTING(name, type) #name, MOTE_PARAM_##type, offsetof(mote_flow_settings, name)

static const mote_param params[] = {
    {SETTING(count, UINT), "65536", 0, 4000000000, .help = "How many particles there are"},
    {SETTING(draw, CHOICE), "auto", .help = "How dots are drawn; auto picks the faster",
     .live = true, .choices = "auto|quads|splat"},
    {SETTING(scale, FLOAT), "1.5", 0, 100, .help = "Noise cells in half the height", .live = true},
    {SETTING(speed, FLOAT), "0.2", 0, 10, "units/s", "Speed, where the canvas is 2 across", true},
    {SETTING(point_size, FLOAT), "2", 0, 64, "px", "Diameter of a dot", true},
    {SETTING(exposure, FLOAT), "auto", 0, 100, .help = "Brightness; auto follows the count",
     .live = true, .choices = "auto"},
    {SETTING(drift, FLOAT), "0", 0, 10, "cells/s", "How fast the field changes", true},
    {SETTING(octaves, UINT), "1", 1, 8, .help = "Layers of ever finer noise", .live = true},
    {SETTING(fade_in, FLOAT), "0", 0, 4, "s", "Time from a respawn to full brightness", true},
    {"palette", MOTE_PARAM_COLORS, offsetof(mote_flow_settings, palette_count),
     .help = "Colours to use in place of its own, by heading", .live = true,
     .capacity = MOTE_FLOW_MAX_COLORS},
};

const mote_param_table *mote_flow_table(void) {
    static const mote_param_table table = {"flow field", sizeof(mote_flow_settings), params,
                                           MOTE_COUNT_OF(params)};
    return &table;
}
