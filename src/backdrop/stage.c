#include "backdrop/stage.h"

#include "backdrop/modes/modes.h"

extern const mote_part mt_wgsl_backdrop_mode;

static const mote_kind mode_kind = {"backdrop mode", NULL};

mote_shader mote_backdrop_mode_shader(const mote_backdrop_mode_context *mode, mote_part source) {
    if (!mode) {
        return (mote_shader){
            mote_object_finish(0, mote_fail(MOTE_ERROR_ARGUMENT, "The mode's context is NULL."))};
    }
    const mote_shader shader = mote_shader_create_from(
        mode->gpu, MOTE_SHADER(.parts = MOTE_PARTS(mt_wgsl_backdrop_mode, source)));
    mote_status status = mote_owner_take(mode->owner, shader.id);
    if (status == MOTE_OK) {
        const mote_backdrop_buffers *buffers = mode->buffers;
        status = mt_bind_buffers(shader, (mt_binding[]){{"backdrop", buffers->frame},
                                                        {"backdrop_particles", buffers->particles},
                                                        {"backdrop_density", buffers->density},
                                                        {"backdrop_velocity", buffers->velocity},
                                                        {"backdrop_edges", buffers->edges},
                                                        {"backdrop_triangles", buffers->triangles},
                                                        {"backdrop_links", buffers->links},
                                                        {NULL}});
    }
    return (mote_shader){mote_object_finish(shader.id, status)};
}

mote_status mt_stage_create(mt_stage *stage, const mt_backdrop_common *common) {
    for (int i = 0; i < 2; i++) {
        stage->layers[i].target = mt_backdrop_target(common, "backdrop layer", MOTE_FORMAT_RGBA8);
        MOTE_TRY(mote_check(stage->layers[i].target.id));
    }
    return MOTE_OK;
}

static void empty(mt_layer *layer) {
    mote_owner_destroy(layer->mode.owner);
    *layer = (mt_layer){.target = layer->target};
}

static mote_status fill(mt_layer *layer, const mt_backdrop_common *common,
                        const mote_backdrop_mode_type *given) {
    mote_backdrop_mode_type *type = &layer->type;
    MOTE_TRY(mote_desc_read(type, sizeof *type, given, "mote_backdrop_mode_type"));
    if (!type->create) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A backdrop mode needs a create function.");
    }
    layer->given = given;
    mote_backdrop_mode_context *mode = &layer->mode;
    *mode =
        (mote_backdrop_mode_context){.type = type, .gpu = common->gpu, .buffers = &common->buffers};
    mode->owner = mote_owner_create(
        common->gpu,
        MOTE_OWNER(.kind = &mode_kind, .state_size = type->state_size, .name = type->name));
    MOTE_TRY(mote_owner_take(common->owner, mode->owner.id));
    mode->state = mote_owner_state(mode->owner.id, &mode_kind);
    mode->pass = mote_pass_create(
        common->gpu, MOTE_RENDER_PASS(.name = "backdrop pattern", .target = layer->target));
    MOTE_TRY(mote_owner_take(mode->owner, mode->pass.id));
    MOTE_TRY(type->create(mode));
    return mote_pass_compile(mode->pass, layer->target);
}

mote_status mt_stage_cast(mt_stage *stage, const mt_backdrop_common *common) {
    static const mote_backdrop_mode_type *const built_in[] = {
        &mt_particles_mode, &mt_contours_mode, &mt_flow_mode, &mt_fluid_mode, &mt_links_mode};
    const mote_backdrop_mode_type *wanted =
        stage->custom ? stage->custom : built_in[common->settings.mode];
    mt_layer *front = &stage->layers[stage->front], *back = &stage->layers[!stage->front];
    if (stage->fade == 0 && back->given != wanted) {
        empty(back);
    }
    if (back->given || front->given == wanted || (front->given && wanted == stage->refused)) {
        return MOTE_OK;
    }
    mt_layer *layer = front->given ? back : front;
    const mote_status status = fill(layer, common, wanted);
    stage->refused = status == MOTE_OK ? NULL : wanted;
    if (status != MOTE_OK) {
        empty(layer);
    }
    return status;
}

uint32_t mt_stage_parts(const mt_stage *stage) {
    return stage->layers[0].type.parts | stage->layers[1].type.parts;
}

mote_status mt_stage_update(mt_stage *stage, uint32_t built, float progress, uint32_t steps) {
    const mt_layer *back = &stage->layers[!stage->front];
    if (back->given && (back->type.parts & ~built) == 0) {
        stage->fade += progress;
    }
    if (stage->fade >= 1) {
        empty(&stage->layers[stage->front]);
        stage->front = !stage->front;
        stage->fade = 0;
    }
    for (const mt_layer *layer = stage->layers; layer < stage->layers + 2; layer++) {
        MOTE_TRY(layer->type.update ? layer->type.update(&layer->mode, steps) : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_stage_draw(const mt_stage *stage, uint32_t width, uint32_t height) {
    // The empty layer first, so that its memory is free for the other.
    for (uint32_t i = 0; i < 2; i++) {
        const mt_layer *layer = &stage->layers[i ? stage->front : !stage->front];
        const bool is_used = layer->given != NULL;
        MOTE_TRY(mote_target_resize(layer->target, is_used ? width : 1, is_used ? height : 1));
        MOTE_TRY(is_used ? mote_pass_render(layer->mode.pass, layer->target) : MOTE_OK);
    }
    return MOTE_OK;
}
