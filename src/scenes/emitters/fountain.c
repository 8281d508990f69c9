#include <mote/scenes.h>

#include "effect/system.h"

typedef struct fountain_values {
    size_t struct_size;
    mt_stage stage;
    mote_emitter_settings jet;
    mt_file_look jet_look;
    mote_field jet_drag;
    mote_field jet_turbulence;
    mote_collider jet_collider;
    mote_emitter_settings splash;
    mote_trigger splash_trigger;
    mt_file_look splash_look;
    mote_collider splash_collider;
    mote_emitter_settings crown;
    mt_file_look crown_look;
    mote_field crown_turbulence;
    mote_collider crown_collider;
    mote_emitter_settings foam;
    mote_trigger foam_trigger;
    mt_file_look foam_look;
    mote_collider foam_collider;
} fountain_values;

#define GROUP(prefix, member) prefix, MOTE_PARAM_GROUP, offsetof(fountain_values, member)

static const mote_param params[] = {
    {GROUP("", stage),
     "background=#03060f; camera.look_at=0,1.6,0; camera.pitch=0.2; camera.distance=10.5; "
     "camera.turn_speed=0.08; post_linear_input=true; post_bloom=0.7; "
     "post_bloom_threshold=0.05; post_tone_map=film; post_exposure=1.2; post_vignette=0.4",
     .group = mt_stage_table},

    {GROUP("", jet),
     "rate=16000; prewarm=2; shape=disc; radius=0.04; spread=0.085; "
     "speed=8.6,10.2; gravity=0,-9.8,0; life=3; size=0.012,0.03; "
     "colors=#4aa8ff,#9fe4ff,#fff",
     .group = mote_emitter_table},
    {GROUP("look_", jet_look), "stretch=0.02; brightness=0.5", .group = mt_file_look_table},
    {GROUP("drag_", jet_drag), "strength=0.12", .group = mt_drag_table},
    {GROUP("turbulence_", jet_turbulence), "strength=1.2; frequency=0.7; scroll=0,1.5,0",
     .group = mt_turbulence_table},
    {GROUP("collider_", jet_collider), "kill=true; center=0,-0.01,0", .group = mote_collider_table},

    {GROUP("splash.", splash),
     "spread=1.3; speed=0.3,2.4; gravity=0,-5,0; life=0.3,0.8; "
     "size=0.012,0.03; colors=#3d8bff,#b5f0ff; color_ramp=0 1 1 1 1, 1 1 1 1 0",
     .group = mote_emitter_table},
    {GROUP("splash.trigger_", splash_trigger), "on=collision", .group = mote_trigger_table},
    {GROUP("splash.look_", splash_look), "brightness=0.6", .group = mt_file_look_table},
    {GROUP("splash.collider_", splash_collider), "center=0,-0.01,0; bounce=0.2",
     .group = mote_collider_table},

    {GROUP("crown.", crown),
     "rate=14000; prewarm=2; position=0,0,0; shape=cone; hollow=true; "
     "radius=0.05; height=0.14; outward=true; spread=0.02; speed=6.9,7.3; "
     "gravity=0,-9.8,0; life=2; size=0.012,0.028; colors=#1fd6c8,#3f7dff",
     .group = mote_emitter_table},
    {GROUP("crown.look_", crown_look), "stretch=0.03; brightness=0.55",
     .group = mt_file_look_table},
    {GROUP("crown.turbulence_", crown_turbulence), "strength=0.9; frequency=1.1; scroll=0,1,0",
     .group = mt_turbulence_table},
    {GROUP("crown.collider_", crown_collider), "kill=true; center=0,-0.01,0",
     .group = mote_collider_table},

    {GROUP("foam.", foam),
     "spread=1.3; speed=0.1,1.3; inherit_velocity=0.1; gravity=0,-4,0; "
     "life=0.4,1.1; size=0.012,0.03; colors=#2fd0e0,#8fb8ff; "
     "color_ramp=0 1 1 1 1, 1 1 1 1 0",
     .group = mote_emitter_table},
    {GROUP("foam.trigger_", foam_trigger), "on=collision", .group = mote_trigger_table},
    {GROUP("foam.look_", foam_look), "brightness=0.6", .group = mt_file_look_table},
    {GROUP("foam.collider_", foam_collider), "center=0,-0.01,0; bounce=0.2",
     .group = mote_collider_table},
};

const mote_scene_type *mote_scene_fountain(void) {
    static const mote_param_table table = {"fountain", sizeof(fountain_values), params,
                                           MOTE_COUNT_OF(params)};
    static const mt_system_plan plan = {.generations = {0, 1, 0, 1},
                                        .names = {"jet", "splash", "crown", "foam"}};
    static const mote_scene_type type = {MT_SYSTEM_TYPE, .name = "fountain",
                                         .help = "Jets of water that splash where they land",
                                         .params = &table, .user = &plan};
    return &type;
}
