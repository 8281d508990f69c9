// The scene that runs an effect's emitters, with its camera, background and post effects.
#include "effect/scene_type.h"
#include "particles/draw/view.h"

#include <math.h>
#include <stdio.h>

typedef struct running_emitter {
    mote_emitter emitter;
    mote_look look; // with its image
    mt_picture image;
} running_emitter;

typedef struct emitter_scene {
    mote_particle_system system;
    mote_post post;
    double turned;
    bool early;         // the particles have taken the step that comes after the frame
    bool looks_changed; // the system takes looks only all together, so they wait for a frame
    running_emitter emitters[];
} emitter_scene;

static const void *part_of(const mote_scene_context *scene, size_t offset) {
    return (const char *)scene->values + offset;
}

static const mt_stage *stage_of(const mote_scene_context *scene) {
    return part_of(scene, ((const mt_effect *)scene->type->user)->parts[0].offset);
}

static mote_status follow_look(const mote_scene_context *scene, size_t number) {
    const mt_effect *effect = scene->type->user;
    running_emitter *running = &((emitter_scene *)scene->state)->emitters[number];
    MOTE_TRY(mt_picture_follow(&running->image, scene,
                               part_of(scene, mt_effect_offset(effect, number, MT_PART_IMAGE))));
    mote_look look =
        *(const mote_look *)part_of(scene, mt_effect_offset(effect, number, MT_PART_LOOK));
    if (running->image.texture.id) {
        look.image = running->image.texture;
        look.premultiplied = true; // by loading
    }
    mt_image_kind kind;
    return mt_look_read(&running->look, &kind, &look);
}

// Gives the system all the values; with `anew`, a new system.
static mote_status describe(const mote_scene_context *scene, bool anew) {
    const mt_effect *effect = scene->type->user;
    emitter_scene *state = scene->state;
    mote_emitter_desc descs[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mt_effect_describe(effect, scene->values, descs);
    for (size_t i = 0; i < effect->emitter_count; i++) {
        descs[effect->emitters[i].place].look = &state->emitters[i].look;
    }
    const mote_particle_system_desc *desc =
        MOTE_PARTICLE_SYSTEM(.emitters = descs, .emitter_count = effect->root_count,
                             .simulation = stage_of(scene)->simulation, .seed = scene->seed);
    if (!anew) {
        state->looks_changed = false;
        return mote_particle_system_set_desc(state->system, desc);
    }
    const mote_particle_system system = mote_particle_system_create(scene->gpu, desc);
    MOTE_TRY(mote_owner_take(scene->owner, system.id));
    mote_particle_system_destroy(state->system);
    state->system = system;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        const mt_effect_emitter *own = &effect->emitters[i];
        state->emitters[i].emitter =
            own->generation ? mote_emitter_child(state->emitters[own->parent].emitter, own->sibling)
                            : mote_particle_system_emitter(system, own->sibling);
    }
    return MOTE_OK;
}

static mote_status catch_up(const mote_scene_context *scene) {
    return ((const emitter_scene *)scene->state)->looks_changed ? describe(scene, false) : MOTE_OK;
}

static mote_status follow_stage(const mote_scene_context *scene) {
    const emitter_scene *state = scene->state;
    MOTE_TRY(mt_part_check(MT_PART_STAGE, stage_of(scene)));
    return mote_post_set_settings(state->post, &stage_of(scene)->post);
}

static mote_status create(const mote_scene_context *scene) {
    const mt_effect *effect = scene->type->user;
    emitter_scene *state = scene->state;
    state->post = mote_post_create(scene->gpu, NULL);
    MOTE_TRY(mote_owner_take(scene->owner, state->post.id));
    for (size_t i = 0; i < effect->emitter_count; i++) {
        MOTE_TRY(follow_look(scene, i));
    }
    MOTE_TRY(follow_stage(scene));
    return describe(scene, true);
}

static mote_status change_look(const mote_scene_context *scene, size_t number) {
    emitter_scene *state = scene->state;
    mote_look *look = &state->emitters[number].look;
    const mote_look old = *look;
    mote_status status = follow_look(scene, number);
    // A running emitter can change its image, but not gain or lose one.
    if (status == MOTE_OK && !old.image.id != !look->image.id) {
        status = describe(scene, true);
    }
    *look = status == MOTE_OK ? *look : old;
    state->looks_changed = true;
    return status;
}

static mote_status changed(const mote_scene_context *scene) {
    const mt_effect *effect = scene->type->user;
    const running_emitter *emitters = ((const emitter_scene *)scene->state)->emitters;
    const size_t offset = (uintptr_t)scene->changed - (uintptr_t)scene->values;
    if (offset >= effect->table.values_size) { // a parameter of a type around this one
        return MOTE_OK;
    }
    const mt_part part = mt_effect_part_at(effect, offset);
    const void *values = part_of(scene, part.offset);
    switch (part.kind) {
    case MT_PART_STAGE:
        return follow_stage(scene);
    case MT_PART_SETTINGS:
        return mote_emitter_set_settings(emitters[part.emitter].emitter, values);
    case MT_PART_TRIGGER:
        return mote_emitter_set_trigger(emitters[part.emitter].emitter, values);
    case MT_PART_FIELD:
        return mote_emitter_set_field(emitters[part.emitter].emitter, part.index, values);
    case MT_PART_COLLIDER:
        return mote_emitter_set_collider(emitters[part.emitter].emitter, part.index, values);
    default:
        return change_look(scene, part.emitter);
    }
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const emitter_scene *state = scene->state;
    MOTE_TRY(catch_up(scene));
    MOTE_TRY(mote_post_compile(state->post, MOTE_RENDER_PASS(.target = target)));
    return mote_particle_system_compile(
        state->system, MOTE_RENDER_PASS(.target = mote_post_input(state->post, target)), false);
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_stage *stage = stage_of(scene);
    emitter_scene *state = scene->state;
    MOTE_TRY(catch_up(scene));
    state->turned += (double)stage->camera.turn_speed * frame->steps->step * frame->steps->count;
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "particle steps");
    // Between two steps, the particles take the later one, and are drawn back from it.
    const uint64_t due = (uint64_t)frame->steps->count + (frame->steps->ahead > 0);
    const uint64_t count = due > state->early ? due - state->early : 0;
    state->early = frame->steps->ahead > 0;
    // An emitter opens at its first step, however short.
    mote_status status =
        frame->index == 0 ? mote_particle_system_step(state->system, pass, 0) : MOTE_OK;
    for (uint64_t i = 0; i < count && status == MOTE_OK; i++) {
        status = mote_particle_system_step(state->system, pass, frame->steps->step);
    }
    return mote_compute_pass_finish(pass, status);
}

static float to_light(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static mote_color background_of(const mt_stage *stage) {
    const mote_color color = stage->background;
    return stage->post.linear_input
               ? (mote_color){to_light(color.r), to_light(color.g), to_light(color.b), color.a}
               : color;
}

static mote_status prepare(const mote_scene_context *scene, const mote_scene_frame *frame,
                           mote_target picture) {
    const mt_stage *stage = stage_of(scene);
    const emitter_scene *state = scene->state;
    const mote_target_info *size = frame->size;
    mote_orbit_camera camera = stage->camera.orbit;
    camera.yaw = fmod(camera.yaw + state->turned + stage->camera.turn_speed * frame->steps->ahead,
                      2 * MOTE_PI);
    mote_camera_matrices matrices;
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, size->width / size->pixel_ratio,
                                            size->height / size->pixel_ratio, &matrices));
    const mote_shot *shot =
        MOTE_SHOT(.target = picture, .camera = &matrices,
                  .time_offset = state->early ? frame->steps->ahead - frame->steps->step : 0,
                  .linear_light = stage->post.linear_input);
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "particle order");
    return mote_compute_pass_finish(pass, mote_particle_system_prepare(state->system, pass, shot));
}

// Always through the post effects' picture: in 8 bits, thousands of faint particles add up to none.
static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const emitter_scene *state = scene->state;
    const mote_target picture = mote_post_input(state->post, frame->target);
    MOTE_TRY(prepare(scene, frame, picture));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "particles", .target = picture,
                                     .clear = background_of(stage_of(scene))));
    MOTE_TRY(mote_render_pass_finish(pass, mote_particle_system_draw(state->system, pass)));
    return mote_post_render(state->post, frame->target, frame->time);
}

static mote_status dropped_wait(const mote_scene_context *scene, mote_dropped *dropped) {
    const mt_effect *effect = scene->type->user;
    const emitter_scene *state = scene->state;
    uint64_t most = 0;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        const mote_emitter emitter = state->emitters[i].emitter;
        mote_emitter_counts counts;
        MOTE_TRY(mote_emitter_counts_wait(emitter, &counts));
        dropped->births += counts.dropped;
        if (counts.dropped > most) {
            most = counts.dropped;
            snprintf(dropped->emitter, sizeof dropped->emitter, "%s", effect->emitters[i].name);
            dropped->capacity = mote_emitter_capacity(emitter);
            dropped->automatic = mote_emitter_get_settings(emitter)->capacity == 0;
        }
    }
    return MOTE_OK;
}

void mt_effect_make_emitter_type(mt_effect *effect) {
    effect->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                     .name = effect->name,
                                     .help = effect->description,
                                     .params = &effect->table,
                                     .state_size = sizeof(emitter_scene) +
                                                   effect->emitter_count * sizeof(running_emitter),
                                     .user = effect,
                                     .create = create,
                                     .changed = changed,
                                     .compile = compile,
                                     .update = update,
                                     .draw = draw,
                                     .dropped_wait = dropped_wait,
                                     .effect = effect->id};
}
