#include <mote/scenes.h>

#include "effect/system.h"

typedef struct vortex_values {
    size_t struct_size;
    mt_stage stage;
    mote_emitter_settings dust;
    mt_file_look dust_look;
    mote_field dust_vortex;
    mote_field dust_radial;
    mote_field dust_drag;
    mote_field dust_turbulence;
} vortex_values;

#define GROUP(prefix, member) prefix, MOTE_PARAM_GROUP, offsetof(vortex_values, member)

static const mote_param params[] = {
    {GROUP("", stage),
     "background=#03020a; camera.look_at=0,-1.1,0; camera.pitch=0.55; camera.distance=10; "
     "post_linear_input=true; post_bloom=0.7; post_bloom_threshold=0.05; "
     "post_tone_map=film; post_vignette=0.4",
     .group = mt_stage_table},

    {GROUP("", dust),
     "rate=20000; prewarm=6; shape=disc; hollow=true; radius=5; "
     "spread=3.1416; speed=0,0.35; life=5,7; size=0.008,0.024; "
     "color_ramp=0 0.13 0.25 1 0, 0.15 0.23 0.4 1 1, 0.45 0.69 0.3 1 1, 0.7 1 0.37 0.56 1, 0.88 1 "
     "0.71 0.36 1, 1 1 0.85 0.63 0",
     .group = mote_emitter_table},
    {GROUP("look_", dust_look), "brightness=0.55; stretch=0.04", .group = mt_file_look_table},
    {GROUP("vortex_", dust_vortex), "strength=6; min_distance=0.5", .group = mt_vortex_table},
    {GROUP("radial_", dust_radial), "center=0,-2.5,0; strength=-46; min_distance=2.5",
     .group = mt_radial_table},
    {GROUP("drag_", dust_drag), "strength=1.1", .group = mt_drag_table},
    {GROUP("turbulence_", dust_turbulence), "strength=0.9; frequency=0.45; scroll=0,0.1,0",
     .group = mt_turbulence_table},
};

const mote_scene_type *mote_scene_vortex(void) {
    static const mote_param_table table = {"vortex", sizeof(vortex_values), params,
                                           MOTE_COUNT_OF(params)};
    static const mt_system_plan plan = {.names = {"dust"}};
    static const mote_scene_type type = {MT_SYSTEM_TYPE, .name = "vortex",
                                         .help = "Dust that spirals into a glowing ring",
                                         .params = &table, .user = &plan};
    return &type;
}
