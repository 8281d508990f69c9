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
    bool between_steps;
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

static mote_status run_steps(const mote_scene_context *scene, const mote_scene_frame *frame,
                             uint32_t steps, float ahead, bool drawn) {
    const flow_scene *state = scene->state;
    MOTE_TRY(mote_buffer_write(state->ahead, 0, &ahead, sizeof ahead));
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "simulate");
    return mote_compute_pass_finish(pass, (drawn ? mote_flow_prepare : mote_flow_step)(
                                              state->flow, pass, frame->target, steps));
}

static mote_status draw_fresh(const mote_scene_context *scene, const mote_scene_frame *frame,
                              uint32_t steps, float ahead) {
    const flow_scene *state = scene->state;
    MOTE_TRY(run_steps(scene, frame, steps, ahead, true));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "draw particles", .target = state->trails.fresh));
    return mote_render_pass_finish(pass, mote_flow_draw(state->flow, pass));
}

// Trails take in the dots of each step, so that they are the same at any frame rate.
static mote_status leave_trails(const mote_scene_context *scene, const mote_scene_frame *frame) {
    flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    const mote_steps *steps = frame->steps;
    const float kept = mote_exp(-steps->step / values->trails);
    MOTE_TRY(mt_trails_fit(&state->trails, frame->size));
    for (uint32_t i = frame->index > 0; i <= steps->count; i++) {
        MOTE_TRY(draw_fresh(scene, frame, i > 0, 0));
        MOTE_TRY(mt_trails_keep(&state->trails, scene->gpu, kept));
    }
    state->between_steps = steps->ahead > 0 || (steps->count == 0 && frame->index > 0);
    if (!frame->drawn || !state->between_steps) {
        return MOTE_OK;
    }
    MOTE_TRY(draw_fresh(scene, frame, 0, steps->ahead));
    return mt_trails_preview(&state->trails, scene->gpu, mote_exp(-steps->ahead / values->trails));
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const flow_values *values = scene->values;
    return values->trails > 0
               ? leave_trails(scene, frame)
               : run_steps(scene, frame, frame->steps->count, frame->steps->ahead, frame->drawn);
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    const char *name = values->trails > 0 ? "trails" : "draw particles";
    const mote_render_pass pass =
        mote_render_pass_begin(scene->gpu, MOTE_RENDER_PASS(.name = name, .target = frame->target,
                                                            .clear = values->background));
    const mote_status status = values->trails > 0
                                   ? mt_trails_draw(&state->trails, pass, state->between_steps)
                                   : mote_flow_draw(state->flow, pass);
    return mote_render_pass_finish(pass, status);
}

static mote_status keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const flow_scene *state = scene->state;
    const flow_values *values = scene->values;
    mote_checkpoint_ignore(checkpoint, &values->background, sizeof values->background);
    mote_checkpoint_texture(checkpoint, mote_target_texture(state->trails.past));
    return mote_flow_keep(state->flow, checkpoint);
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    const flow_values *values = scene->values;
    return counter(&(mote_scene_count){"live particles", .count = values->flow.count}, user);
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
                                         .draw = draw,
                                         .keep = keep,
                                         .count_wait = count_wait};
    return &type;
}
