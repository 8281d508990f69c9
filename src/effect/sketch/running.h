// The state of a sketch's scene.
#ifndef MT_SKETCH_RUNNING_H
#define MT_SKETCH_RUNNING_H

#include "effect/picture.h"
#include "effect/sketch/sketch.h"

typedef struct running_pass {
    mote_shader shader;
    mote_mesh mesh;
    mote_target picture;
    mote_target spare; // of a pass that reads its own picture: the two swap at each draw
    mote_target depth;
} running_pass;

typedef struct running_sketch {
    running_pass passes[MOTE_SKETCH_MAX_PASSES];
    mote_shader copier;    // shows the last pass's picture, if that is drawn in steps
    mote_shader recolorer; // shows `plain` in the palette; both are made when first needed
    mote_target plain;
    uint64_t steps_drawn;   // by the passes that feed back
    uint32_t width, height; // of the pictures
    bool set_up, pointed;
    mt_picture images[]; // of the inputs that are files, in their order
} running_sketch;

mote_status mt_sketch_keep(const mote_scene_context *scene, mote_checkpoint *checkpoint);

// The most that a parameter holds.
#define MT_SKETCH_MOST_COLORS 256

// The numbers to give a shader for that parameter, which may then lie in `room`.
mote_value mt_sketch_recolor_value(const mote_scene_context *scene, const mote_param *param,
                                   mote_value numbers, mote_color *room);

// Where the passes should draw what is meant for `target`. If that is elsewhere, recolour it next.
mote_status mt_sketch_plain_target(const mote_scene_context *scene, mote_target target,
                                   mote_target *plain);
mote_status mt_sketch_recolor_picture(const mote_scene_context *scene, mote_target target);

#endif
