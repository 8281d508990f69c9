#include <mote/scenes.h>

#include "effect/system.h"

typedef struct smoke_values {
    size_t struct_size;
    mt_stage stage;
    mote_emitter_settings smoke;
    mt_file_look smoke_look;
    mote_field smoke_wind;
    mote_field smoke_turbulence;
} smoke_values;

#define GROUP(prefix, member) prefix, MOTE_PARAM_GROUP, offsetof(smoke_values, member)

static const mote_param params[] = {
    {GROUP("", stage),
     "background=#0c0e14; camera.look_at=0.6,2.5,0; camera.distance=7; post_vignette=0.5",
     .group = mt_stage_table},

    {GROUP("", smoke),
     "rate=10000; prewarm=8; shape=disc; radius=0.22; spread=0.2; "
     "speed=0.6,0.9; life=6,8; size=0.05,0.1; size_ramp=0 0.7, 1 3; colors=#8892a8,#fff; "
     "color_ramp=0 1 0.56 0.25 0, 0.03 1 0.69 0.44 0.078, 0.16 0.94 0.91 0.91 0.063, 0.6 0.69 0.77 "
     "0.91 0.047, 1 0.44 0.53 0.75 0",
     .group = mote_emitter_table},
    {GROUP("look_", smoke_look), "blend=alpha", .group = mt_file_look_table},
    {GROUP("wind_", smoke_wind), "velocity=0.14,0.62,0; strength=4", .group = mt_wind_table},
    {GROUP("turbulence_", smoke_turbulence),
     "strength=3.4; frequency=0.5; octaves=3; scroll=0,0.45,0; volume=box; "
     "volume_center=0,6.3,0; volume_size=20,10,20; falloff=1.9",
     .group = mt_turbulence_table},
};

const mote_scene_type *mote_scene_smoke(void) {
    static const mote_param_table table = {"smoke", sizeof(smoke_values), params,
                                           MOTE_COUNT_OF(params)};
    static const mt_system_plan plan = {.names = {"smoke"}};
    static const mote_scene_type type = {MT_SYSTEM_TYPE, .name = "smoke",
                                         .help = "A plume in turbulent air, sorted by depth",
                                         .params = &table, .user = &plan};
    return &type;
}
