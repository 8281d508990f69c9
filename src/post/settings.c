#include <mote/post.h>

#define SETTING(name, type) #name, MOTE_PARAM_##type, offsetof(mote_post_settings, name)

static const mote_param params[] = {
    {SETTING(bloom, FLOAT), "0", 0, 10, .help = "Strength of the glow", .live = true},
    {SETTING(bloom_threshold, FLOAT), "0.2", 0, 100, .help = "Light below this does not glow",
     .live = true},
    {SETTING(bloom_spread, FLOAT), "0.7", 0, 1, .help = "How far the glow reaches", .live = true},
    {SETTING(aberration, FLOAT), "0", 0, 100, "px", "How far colours part at the corners", true},
    {SETTING(exposure, FLOAT), "1", 0, 100, .help = "Multiplies the light", .live = true},
    {SETTING(tone_map, CHOICE), "none", .help = "How bright light is brought into range",
     .live = true, .choices = "none|aces|reinhard|film"},
    {SETTING(vignette, FLOAT), "0", 0, 1, .help = "Darkens the corners", .live = true},
    {SETTING(grain, FLOAT), "0", 0, 1, .help = "Film grain", .live = true},
    {SETTING(linear_input, BOOL), "false", .help = "Take the picture as linear light",
     .live = true},
};

const mote_param_table *mote_post_table(void) {
    static const mote_param_table table = {"post effect", sizeof(mote_post_settings), params,
                                           MOTE_COUNT_OF(params)};
    return &table;
}

bool mote_post_changes_nothing(const mote_post_settings *settings) {
    return !settings ||
           (settings->bloom == 0 && settings->aberration == 0 && settings->exposure == 1 &&
            settings->tone_map == MOTE_TONE_MAP_NONE && settings->vignette == 0 &&
            settings->grain == 0 && !settings->linear_input);
}
