// The scene that runs a particle system. Its parameter table describes the system too: the stage
// comes first, then each emitter, followed by the groups of its trigger, look, fields and
// colliders, and then by its children.
#ifndef MT_SCENES_SYSTEM_H
#define MT_SCENES_SYSTEM_H

#include <mote/particle_system.h>
#include <mote/post.h>

#include "effect/picture.h"

typedef struct mt_stage_camera {
    size_t struct_size;
    mote_orbit_camera orbit;
    float turn_speed;
} mt_stage_camera;

typedef struct mt_stage {
    size_t struct_size;
    mote_simulation simulation;
    mote_color background;
    mt_stage_camera camera;
    mote_post_settings post;
} mt_stage;

// How the scene's values start.
typedef struct mt_system_values {
    size_t struct_size;
    mt_stage stage;
} mt_system_values;

typedef struct mt_file_look {
    size_t struct_size;
    mote_look look;
    char image[MT_PATH_SIZE];
} mt_file_look;

typedef const mote_param_table *mt_table_getter(void);

mt_table_getter mt_stage_table, mt_stage_camera_table, mt_file_look_table;
mt_table_getter mt_stage_own_table; // without the camera and the post effects
mt_table_getter mt_uniform_table, mt_drag_table, mt_wind_table, mt_radial_table, mt_vortex_table,
    mt_turbulence_table, mt_custom_table;

// By mote_field_type.
extern mt_table_getter *const mt_field_tables[MOTE_FIELD_CUSTOM + 1];

// The type's `user`.
typedef struct mt_system_plan {
    // Of each emitter, in the table's order: 0, or one more than its parent's.
    uint8_t generations[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    const char *names[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
} mt_system_plan;

typedef struct mt_system_state {
    mote_particle_system system;
    mote_post post;
    mt_picture images[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    uint64_t with_image; // a bit for each of the system's emitters
    double turned;
    bool early; // the particles have taken the step that comes after the frame
} mt_system_state;

mote_status mt_system_create(const mote_scene_context *scene);
mote_status mt_system_changed(const mote_scene_context *scene);
mote_status mt_system_compile(const mote_scene_context *scene, mote_target target);
mote_status mt_system_update(const mote_scene_context *scene, const mote_scene_frame *frame);
mote_status mt_system_draw(const mote_scene_context *scene, const mote_scene_frame *frame);
mote_status mt_system_dropped_wait(const mote_scene_context *scene, mote_dropped *dropped);

// The members of a mote_scene_type that all such scenes share.
#define MT_SYSTEM_TYPE                                                                             \
    .struct_size = sizeof(mote_scene_type), .state_size = sizeof(mt_system_state),                 \
    .create = mt_system_create, .changed = mt_system_changed, .compile = mt_system_compile,        \
    .update = mt_system_update, .draw = mt_system_draw, .dropped_wait = mt_system_dropped_wait

#endif
