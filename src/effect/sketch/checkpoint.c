// What a sketch carries from step to step: the storage that it writes, and the pictures that feed
// back.
#include "effect/sketch/running.h"

static bool has_steps(const mt_sketch *sketch, const mt_sketch_input *input) {
    return input->pass < sketch->stepped || sketch->passes[input->pass].desc.items > 0;
}

static bool is_param(const mt_sketch_input *input) {
    return input->source == MT_FROM_PARAM || input->source == MT_FROM_FILE ||
           input->source == MT_FROM_MOUSE;
}

static bool only_draws_with(const mt_sketch *sketch, size_t param) {
    for (size_t i = 0; i < sketch->input_count; i++) {
        const mt_sketch_input *input = &sketch->inputs[i];
        if (is_param(input) && input->param == param && has_steps(sketch, input)) {
            return false;
        }
    }
    return true;
}

static void declare_inputs(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const mt_sketch *sketch = scene->type->user;
    mote_checkpoint_depends(checkpoint, sketch->stepped ? MOTE_DEPENDS_ON_SIZE : 0);
    for (size_t i = 0; i < sketch->input_count; i++) {
        const mt_sketch_input *input = &sketch->inputs[i];
        if (input->source == MT_FROM_MOUSE && has_steps(sketch, input)) {
            mote_checkpoint_depends(checkpoint, MOTE_DEPENDS_ON_POINTER);
        } else if (input->source == MT_FROM_RESOLUTION && has_steps(sketch, input)) {
            mote_checkpoint_depends(checkpoint, MOTE_DEPENDS_ON_SIZE);
        } else if (is_param(input) && only_draws_with(sketch, input->param)) {
            const char *values = scene->values;
            mote_checkpoint_ignore(checkpoint, values + sketch->params[input->param].offset, 1);
        }
    }
}

static mote_status keep_storage(const mt_sketch *sketch, int index, mote_shader shader,
                                mote_checkpoint *checkpoint) {
    const mote_reflection *reflection = sketch->passes[index].reflection;
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        const mote_wgsl_binding *binding = reflection->bindings[i];
        if (binding->kind == MOTE_BINDING_STORAGE &&
            mt_sketch_writer(sketch, binding->name) == index) {
            const mote_buffer buffer = mote_shader_buffer(shader, binding->name);
            MOTE_TRY(mote_checkpoint_buffer(checkpoint, buffer, 0, mote_buffer_size(buffer)));
        }
    }
    return MOTE_OK;
}

mote_status mt_sketch_keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const mt_sketch *sketch = scene->type->user;
    running_sketch *state = scene->state;
    declare_inputs(scene, checkpoint);
    MOTE_KEEP(checkpoint, state->steps_drawn);
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const running_pass *running = &state->passes[i];
        MOTE_TRY(keep_storage(sketch, (int)i, running->shader, checkpoint));
        if (i < sketch->stepped && running->picture.id) {
            MOTE_TRY(mote_checkpoint_texture(checkpoint, mote_target_texture(running->picture)));
        }
    }
    if (!mote_checkpoint_restoring(checkpoint) || !state->pointed) {
        return MOTE_OK;
    }
    // The mouse goes back to its parameter.
    state->pointed = false;
    return sketch->type.changed(scene);
}
