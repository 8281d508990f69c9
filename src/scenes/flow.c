#include <mote/flow.h>
#include <mote/scenes.h>

#include "scenes/trails.h"

typedef struct flow_values {
    size_t struct_size;
    mote_flow_settings flow;
    float trails;
    mote_color background;
} flow_values;

typedef struct flow_scene {
    mote_flow flow;
    mote_buffer ahead;
    mt_trails trails;
} flow_scene;

static const mote_param params[] = {
    {"", MOTE_PARAM_GROUP, offsetof(flow_values, flow), .group = mote_flow_table},
    {"trails", MOTE_PARAM_FLOAT, offsetof(flow_values, trails), "0", 0, 10, "s",
     "Time for a trail to fade to about a third; 0 for none", true},
    {"background", MOTE_PARAM_COLOR, offsetof(flow_values, background), "0.01,0.015,0.03",
     .help = "The colour behind the dots", .live = true},
};

static const mote_param_table table = {"flow field", sizeof(flow_values), params,
                                       MOTE_COUNT_OF(params)};

static mote_status create(const mote_scene_context *scene) {
    flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    state->ahead = mote_buffer_create(scene->gpu, MOTE_BUFFER(.name = "ahead", .size = 4));
    MOTE_TRY(mote_owner_take(scene->owner, state->ahead.id));
    state->flow = mote_flow_create(scene->gpu, &values->flow);
    MOTE_TRY(mote_owner_take(scene->owner, state->flow.id));
    MOTE_TRY(mote_flow_set_ahead(state->flow, state->ahead));
    MOTE_TRY(mote_flow_seed(state->flow, scene->seed));
    return mt_trails_make(&state->trails, scene);
}

static mote_status changed(const mote_scene_context *scene) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    MOTE_TRY(mote_flow_set_settings(state->flow, &values->flow));
    return values->trails > 0 ? MOTE_OK : mt_trails_fit(&state->trails, NULL);
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    if (values->trails > 0) {
        MOTE_TRY(mt_trails_compile(&state->trails, target));
        target = state->trails.fresh;
    }
    return mote_flow_compile(state->flow, MOTE_RENDER_PASS(.target = target));
}

static mote_status leave_trails(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    MOTE_TRY(mt_trails_fit(&state->trails, frame->size));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "flow dots", .target = state->trails.fresh));
    const mote_status status = mote_flow_draw(state->flow, pass);
    MOTE_TRY(mote_render_pass_finish(pass, status));
    return mt_trails_update(&state->trails, scene->gpu, mote_exp(-frame->dt / values->trails));
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    const bool trails = values->trails > 0;
    const float ahead = frame->steps->ahead;
    const uint32_t steps = frame->steps->count;
    MOTE_TRY(mote_buffer_write(state->ahead, 0, &ahead, sizeof ahead));
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "flow step");
    const mote_status status = frame->drawn || trails
                                   ? mote_flow_prepare(state->flow, pass, frame->target, steps)
                                   : mote_flow_step(state->flow, pass, frame->target, steps);
    MOTE_TRY(mote_compute_pass_finish(pass, status));
    return trails ? leave_trails(scene, frame) : MOTE_OK;
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    const mote_render_pass pass =
        mote_render_pass_begin(scene->gpu, MOTE_RENDER_PASS(.name = "flow", .target = frame->target,
                                                            .clear = values->background));
    const mote_status status = values->trails > 0 ? mt_trails_draw(&state->trails, pass)
                                                  : mote_flow_draw(state->flow, pass);
    return mote_render_pass_finish(pass, status);
}

const mote_scene_type *mote_scene_flow(void) {
    static const mote_scene_type type = {.struct_size = sizeof type,
                                         .name = "flow",
                                         .help = "Particles carried by Perlin noise",
                                         .params = &table,
                                         .state_size = sizeof(flow_scene),
                                         .step = MOTE_FLOW_STEP,
                                         .create = create,
                                         .changed = changed,
                                         .compile = compile,
                                         .update = update,
                                         .draw = draw};
    return &type;
}
