// The scene of an effect's emitters: a world that plays it once, a camera and post effects.
#include "effect/programs.h"
#include "effect/scene_type.h"
#include "effect/sources.h"
#include "effect/world.h"
#include "particles/draw/drawer.h"
#include "particles/emitter.h"
#include "particles/model/checkpoint.h"

#include <math.h>
#include <stdio.h>

typedef struct emitter_scene {
    mote_world world;
    mote_post post;
    double turned;
    bool early;   // the particles have taken the step that comes after the frame
    bool clicked; // since the last step, which counts as down however short it was
    mt_picture images[];
} emitter_scene;

static const void *part_of(const mote_scene_context *scene, size_t offset) {
    return (const char *)scene->values + offset;
}

static const mt_stage *stage_of(const mote_scene_context *scene) {
    return part_of(scene, ((const mt_effect *)scene->type->user)->parts[0].offset);
}

static mt_emitter *emitter_of(const mote_scene_context *scene, size_t number) {
    return &mt_world_find(((const emitter_scene *)scene->state)->world)
                ->pools.first->emitters[number];
}

static mote_status read_look(const mote_scene_context *scene, size_t number, mote_look *look) {
    const mt_effect *effect = scene->type->user;
    mt_picture *image = &((emitter_scene *)scene->state)->images[number];
    MOTE_TRY(mt_picture_follow(image, scene,
                               part_of(scene, mt_effect_offset(effect, number, MT_PART_IMAGE))));
    *look = *(const mote_look *)part_of(scene, mt_effect_offset(effect, number, MT_PART_LOOK));
    if (image->texture.id) {
        look->image = image->texture;
        look->premultiplied = true; // by loading
    }
    return mt_check_image(look);
}

static mote_status make_world(const mote_scene_context *scene, const void *values) {
    const mt_effect *effect = scene->type->user;
    emitter_scene *state = scene->state;
    mote_emitter_desc descs[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_look looks[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mt_effect_describe(effect, values, descs);
    for (size_t i = 0; i < effect->emitter_count; i++) {
        MOTE_TRY(read_look(scene, i, &looks[i]));
        descs[effect->emitters[i].place].look = &looks[i];
    }
    state->world = mt_world_create_single(
        scene->gpu,
        MOTE_PARTICLE_SYSTEM(.emitters = descs, .emitter_count = effect->root_count,
                             .simulation = stage_of(scene)->simulation, .seed = scene->seed));
    MOTE_TRY(mote_owner_take(scene->owner, state->world.id));
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (size_t i = 0; i < effect->emitter_count; i++) {
        recipes[i] = emitter_of(scene, i)->recipe;
    }
    return mt_dress_programs(effect, values, scene->files, recipes);
}

static mote_status follow_stage(const mote_scene_context *scene) {
    const emitter_scene *state = scene->state;
    MOTE_TRY(mt_part_check(MT_PART_STAGE, stage_of(scene)));
    return mote_post_set_settings(state->post, &stage_of(scene)->post);
}

static mote_status create(const mote_scene_context *scene) {
    emitter_scene *state = scene->state;
    state->post = mote_post_create(scene->gpu, NULL);
    MOTE_TRY(mote_owner_take(scene->owner, state->post.id));
    MOTE_TRY(follow_stage(scene));
    const mt_effect *effect = scene->type->user;
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    void *loaded = mt_effect_load_sources(effect, scene->values, scene->files, allocator);
    if (!loaded) {
        return mote_error_status();
    }
    const mote_status status = make_world(scene, loaded);
    mt_effect_free_sources(effect, loaded, allocator);
    return status;
}

static mote_status changed(const mote_scene_context *scene) {
    const mt_effect *effect = scene->type->user;
    const size_t offset = (uintptr_t)scene->changed - (uintptr_t)scene->values;
    if (offset >= effect->table.values_size) { // a parameter of a type around this one
        return MOTE_OK;
    }
    const mt_part part = mt_effect_part_at(effect, offset);
    if (part.kind == MT_PART_STAGE) {
        return follow_stage(scene);
    }
    if (part.kind == MT_PART_PROGRAM) {
        return mt_follow_program(effect, emitter_of(scene, part.emitter),
                                 part_of(scene, part.offset), offset - part.offset, scene->files);
    }
    if (part.kind == MT_PART_SOURCE) {
        return mt_set_file_source(emitter_of(scene, part.emitter), part.index,
                                  part_of(scene, part.offset), scene->files);
    }
    mote_look look;
    const bool looks = part.kind == MT_PART_LOOK || part.kind == MT_PART_IMAGE;
    MOTE_TRY(looks ? read_look(scene, part.emitter, &look) : MOTE_OK);
    return mt_set_part(emitter_of(scene, part.emitter), part.kind, part.index,
                       looks ? &look : part_of(scene, part.offset));
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const emitter_scene *state = scene->state;
    MOTE_TRY(mote_post_compile(state->post, MOTE_RENDER_PASS(.target = target)));
    return mote_world_compile(state->world,
                              MOTE_RENDER_PASS(.target = mote_post_input(state->post, target)),
                              (mote_texture){0});
}

static mote_orbit_camera camera_at(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_stage *stage = stage_of(scene);
    mote_orbit_camera camera = stage->camera.orbit;
    camera.yaw = fmod(camera.yaw + ((const emitter_scene *)scene->state)->turned +
                          stage->camera.turn_speed * frame->steps->ahead,
                      2 * MOTE_PI);
    return camera;
}

// The pointer comes its way evenly over the `left` steps that the frame has yet to take.
static mote_status follow_pointer(const mote_scene_context *scene, const mote_scene_frame *frame,
                                  uint64_t left) {
    emitter_scene *state = scene->state;
    const mote_pointer pointer = frame->pointer;
    const bool down = pointer.down || state->clicked;
    state->clicked = false;
    if (!pointer.inside) {
        return mote_world_set_pointer(state->world, (mote_vec3){0}, MOTE_POINTER_AWAY);
    }
    const mote_orbit_camera camera = camera_at(scene, frame);
    const mote_target_info *size = frame->size;
    const mt_pointer *last = &mt_world_find(state->world)->pools.pointer.now;
    mote_vec3 place;
    MOTE_TRY(mote_orbit_camera_unproject(&camera, size->width / size->pixel_ratio,
                                         size->height / size->pixel_ratio,
                                         (mote_vec2){pointer.x, pointer.y}, &place));
    if (last->over) {
        place = vec3_toward(last->position, place, 1.0 / (double)left);
    }
    // One that is too far off for a world to hold is as good as away.
    return mote_world_set_pointer(state->world, place,
                                  !(vec3_largest(place) < 1e11f) ? MOTE_POINTER_AWAY
                                  : down                         ? MOTE_POINTER_DOWN
                                                                 : MOTE_POINTER_OVER);
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_stage *stage = stage_of(scene);
    emitter_scene *state = scene->state;
    state->turned += (double)stage->camera.turn_speed * frame->steps->step * frame->steps->count;
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "particle steps");
    // Between two steps, the particles take the later one, and are drawn back from it.
    const uint64_t due = (uint64_t)frame->steps->count + (frame->steps->ahead > 0);
    const uint64_t count = due > state->early ? due - state->early : 0;
    state->early = frame->steps->ahead > 0;
    state->clicked |= frame->clicks > 0;
    // An emitter opens at its first step, however short.
    mote_status status = frame->index == 0 ? mote_world_step(state->world, pass, 0) : MOTE_OK;
    for (uint64_t i = 0; i < count && status == MOTE_OK; i++) {
        status = follow_pointer(scene, frame, count - i);
        status =
            status == MOTE_OK ? mote_world_step(state->world, pass, frame->steps->step) : status;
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
    const mote_orbit_camera camera = camera_at(scene, frame);
    mote_camera_matrices matrices;
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, size->width / size->pixel_ratio,
                                            size->height / size->pixel_ratio, &matrices));
    const mote_shot *shot =
        MOTE_SHOT(.target = picture, .camera = &matrices,
                  .time_offset = state->early ? frame->steps->ahead - frame->steps->step : 0,
                  .linear_light = stage->post.linear_input);
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "particle order");
    return mote_compute_pass_finish(pass, mote_world_prepare(state->world, pass, shot));
}

// Always through the post effects' picture: in 8 bits, thousands of faint particles add up to none.
static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const emitter_scene *state = scene->state;
    const mote_target picture = mote_post_input(state->post, frame->target);
    MOTE_TRY(prepare(scene, frame, picture));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "particles", .target = picture,
                                     .clear = background_of(stage_of(scene))));
    MOTE_TRY(mote_render_pass_finish(pass, mote_world_draw(state->world, pass)));
    return mote_post_render(state->post, frame->target, frame->time);
}

static mote_status dropped_wait(const mote_scene_context *scene, mote_dropped *dropped) {
    const mt_effect *effect = scene->type->user;
    mt_world *world = mt_world_find(((const emitter_scene *)scene->state)->world);
    MOTE_TRY(mt_wait_for_loops(&world->drawer->loops, &world->pools));
    uint64_t most = 0;
    for (size_t i = 0; i < effect->emitter_count; i++) {
        mt_emitter *emitter = emitter_of(scene, i);
        mote_emitter_counts counts;
        MOTE_TRY(mt_count_particles(emitter, &counts));
        dropped->births += counts.dropped;
        if (counts.dropped > most) {
            most = counts.dropped;
            snprintf(dropped->emitter, sizeof dropped->emitter, "%s", effect->emitters[i].name);
            dropped->capacity = emitter->recipe->capacity;
            dropped->automatic = emitter->recipe->settings.capacity == 0;
        }
    }
    return MOTE_OK;
}

static mote_status keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const mt_stage *stage = stage_of(scene);
    emitter_scene *state = scene->state;
    mote_checkpoint_ignore(checkpoint, &stage->background, sizeof stage->background);
    mote_checkpoint_ignore(checkpoint, &stage->camera.orbit, sizeof stage->camera.orbit);
    mote_checkpoint_ignore(checkpoint, &stage->post, sizeof stage->post);
    MOTE_KEEP(checkpoint, state->turned);
    MOTE_KEEP(checkpoint, state->early);
    MOTE_KEEP(checkpoint, state->clicked);
    return mt_pools_keep(&mt_world_find(state->world)->pools, checkpoint);
}

void mt_effect_make_emitter_type(mt_effect *effect) {
    effect->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                     .name = effect->name,
                                     .help = effect->description,
                                     .params = &effect->table,
                                     .state_size = sizeof(emitter_scene) +
                                                   effect->emitter_count * sizeof(mt_picture),
                                     .user = effect,
                                     .create = create,
                                     .changed = changed,
                                     .compile = compile,
                                     .update = update,
                                     .draw = draw,
                                     .dropped_wait = dropped_wait,
                                     .keep = keep,
                                     .effect = effect->id};
}
