#include <mote/scenes.h>

#include "effect/system.h"

typedef struct fireworks_values {
    size_t struct_size;
    mt_stage stage;
    mote_emitter_settings rocket;
    mt_file_look rocket_look;
    mote_emitter_settings exhaust;
    mote_trigger exhaust_trigger;
    mt_file_look exhaust_look;
    mote_emitter_settings stars;
    mote_trigger stars_trigger;
    mt_file_look stars_look;
    mote_field stars_drag;
    mote_emitter_settings glitter;
    mote_trigger glitter_trigger;
    mt_file_look glitter_look;
    mote_emitter_settings heart;
    mote_trigger heart_trigger;
    mt_file_look heart_look;
    mote_field heart_drag;
} fireworks_values;

#define GROUP(prefix, member) prefix, MOTE_PARAM_GROUP, offsetof(fireworks_values, member)

static const mote_param params[] = {
    {GROUP("", stage),
     "background=#04040d; camera.look_at=0,17,0; camera.pitch=-0.1; camera.distance=38; "
     "post_linear_input=true; post_bloom=0.9; post_bloom_threshold=0.02; "
     "post_tone_map=film; post_vignette=0.3",
     .group = mt_stage_table},

    {GROUP("", rocket),
     "rate=2.4; prewarm=3; shape=box; extent=30,0,10; spread=0.16; "
     "speed=17,25; gravity=0,-9.8,0; life=1.4,1.8; size=0.16; "
     "colors=#ff4060,#ffb83d,#4fffa0,#4aa0ff,#d070ff,#ffe9c0; distinct_colors=true",
     .group = mote_emitter_table},
    {GROUP("look_", rocket_look), "brightness=4", .group = mt_file_look_table},

    {GROUP("exhaust.", exhaust),
     "spread=3.14; speed=0,0.8; gravity=0,-2,0; life=0.2,0.8; "
     "size=0.05,0.1; colors=#ffb060; color_ramp=0 1 1 1 1, 1 1 0.27 0.13 0",
     .group = mote_emitter_table},
    {GROUP("exhaust.trigger_", exhaust_trigger), "on=step; count=5", .group = mote_trigger_table},
    {GROUP("exhaust.look_", exhaust_look), "brightness=2", .group = mt_file_look_table},

    {GROUP("stars.", stars),
     "spread=3.1416; speed=11,12.5; inherit_velocity=0.25; "
     "gravity=0,-2.2,0; life=1.6,2.4; size=0.1,0.14; "
     "color_ramp=0 1 1 1 1, 0.6 1 1 1 0.67, 1 1 1 1 0; trail_points=12; trail_time=0.7",
     .group = mote_emitter_table},
    {GROUP("stars.trigger_", stars_trigger), "count=320; inherit_color=true",
     .group = mote_trigger_table},
    {GROUP("stars.look_", stars_look), "brightness=4; ribbon_width=0.45",
     .group = mt_file_look_table},
    {GROUP("stars.drag_", stars_drag), "strength=1.7", .group = mt_drag_table},

    {GROUP("glitter.", glitter),
     "spread=3.1416; speed=0.2,1.4; gravity=0,-1.5,0; life=0.3,0.9; "
     "size=0.05,0.11; colors=#ffd9a0; "
     "color_ramp=0 1 1 1 0, 0.2 1 1 1 1, 0.4 1 1 1 0.133, 0.6 1 1 1 1, 1 1 1 1 0",
     .group = mote_emitter_table},
    {GROUP("glitter.trigger_", glitter_trigger), "count=3", .group = mote_trigger_table},
    {GROUP("glitter.look_", glitter_look), "brightness=3", .group = mt_file_look_table},

    {GROUP("heart.", heart),
     "spread=3.1416; speed=2,6; inherit_velocity=0.25; gravity=0,-2.2,0; "
     "life=0.8,1.4; size=0.08,0.12; colors=#ffe0b0; color_ramp=0 1 1 1 1, 1 1 0.53 0.27 0",
     .group = mote_emitter_table},
    {GROUP("heart.trigger_", heart_trigger), "count=120", .group = mote_trigger_table},
    {GROUP("heart.look_", heart_look), "brightness=3; stretch=0.15", .group = mt_file_look_table},
    {GROUP("heart.drag_", heart_drag), "strength=1.7", .group = mt_drag_table},
};

const mote_scene_type *mote_scene_fireworks(void) {
    static const mote_param_table table = {"fireworks", sizeof(fireworks_values), params,
                                           MOTE_COUNT_OF(params)};
    static const mt_system_plan plan = {
        .generations = {0, 1, 1, 2, 1},
        .names = {"rocket", "exhaust", "stars", "glitter", "heart"}};
    static const mote_scene_type type = {
        MT_SYSTEM_TYPE, .name = "fireworks",
        .help = "Rockets that burst into stars, and stars into glitter", .params = &table,
        .user = &plan};
    return &type;
}
