// A scene owns modules, and opens the passes that they record into.
#include "boids.h"

static mote_status create(const mote_scene_context *scene) {
    boids *flock = scene->state;
    *flock = boids_create(scene->gpu, scene->values, scene->seed);
    return mote_owner_take(scene->owner, flock->id);
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const boids *flock = scene->state;
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "steer");
    return mote_compute_pass_finish(pass, boids_step(*flock, pass, frame->steps->count));
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const boids *flock = scene->state;
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.target = frame->target, .clear = {0.03f, 0.04f, 0.09f, 1}));
    return mote_render_pass_finish(pass, boids_draw(*flock, pass, frame->steps->ahead));
}

static mote_status keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const boids *flock = scene->state;
    return boids_keep(*flock, checkpoint);
}

const mote_scene_type *boids_scene(void) {
    static mote_scene_type type = {.struct_size = sizeof type,
                                   .name = "boids",
                                   .state_size = sizeof(boids),
                                   .create = create,
                                   .update = update,
                                   .draw = draw,
                                   .keep = keep};
    type.params = boids_table();
    return &type;
}
