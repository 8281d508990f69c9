// Layers of emitters: a world that plays them once, seen by a camera.
#include "effect/palette.h"
#include "effect/programs.h"
#include "effect/shot/shot.h"
#include "effect/sources.h"
#include "effect/world.h"
#include "particles/draw/drawer.h"
#include "particles/emitter.h"
#include "particles/model/checkpoint.h"
#include "particles/model/field_kinds.h"

#include <math.h>
#include <stdio.h>

// What it carries from frame to frame, besides its particles.
typedef struct progress {
    double turned; // by the camera, through the steps that the particles have taken
    bool early;    // they have taken the step that comes after the frame
    bool clicked;  // since the last step, which counts as down however short it was
} progress;

typedef struct particle_layer {
    mote_world world;
    progress so_far;
    mt_picture images[];
} particle_layer;

// The effect's emitters in a layer, and in those that are joined to it.
typedef struct span {
    uint32_t first, count, first_root, root_count;
} span;

static span span_of(const mt_effect *effect, const mt_layer *layer) {
    const mt_layer *next = layer + 1, *end = effect->layers + effect->layer_count;
    while (next < end && next->joined) {
        next++;
    }
    const size_t emitters = next < end ? next->first_emitter : effect->emitter_count;
    const size_t roots = next < end ? next->first_root : effect->root_count;
    return (span){layer->first_emitter, (uint32_t)emitters - layer->first_emitter,
                  layer->first_root, (uint32_t)roots - layer->first_root};
}

static size_t state_size(const mt_effect *effect, const mt_layer *layer) {
    return sizeof(particle_layer) + span_of(effect, layer).count * sizeof(mt_picture);
}

static mt_world *world_of(const mt_running_layer *self) {
    return mt_world_find(((const particle_layer *)self->state)->world);
}

// `number` is its place in the effect.
static mt_emitter *emitter_of(const mt_running_layer *self, size_t number) {
    return &world_of(self)->pools.first->emitters[number - self->layer->first_emitter];
}

static mote_status read_look(mt_shot *shot, const mt_running_layer *self, size_t number,
                             mote_look *look) {
    const mt_effect *effect = shot->effect;
    mt_picture *image =
        &((particle_layer *)self->state)->images[number - self->layer->first_emitter];
    MOTE_TRY(mt_picture_follow(image, &shot->scene,
                               shot->now + mt_effect_offset(effect, number, MT_PART_IMAGE)));
    *look = *(const mote_look *)(shot->now + mt_effect_offset(effect, number, MT_PART_LOOK));
    if (image->texture.id) {
        look->image = image->texture;
        look->premultiplied = true; // by loading
    }
    return mt_check_image(look);
}

// A software driver takes several times as long as the CPU over particles that feel each other.
static mote_simulation simulation_for(const mt_shot *shot, span own, const void *values) {
    const mt_stage *stage = mt_shot_part(shot, 0);
    if (stage->simulation != MT_SIMULATION_AUTO) {
        return stage->simulation;
    }
    bool crowds = false;
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const mt_program *program = shot->effect->emitters[i].program;
        crowds = crowds || (program && (program->deposits || program->search_count > 0));
        const mote_field *fields = mt_effect_fields(shot->effect, values, i);
        for (uint32_t k = 0; k < shot->effect->emitters[i].field_count; k++) {
            crowds = crowds || mt_field_is(fields[k].type, MT_FIELD_CROWD);
        }
    }
    const mote_device_info *device = mote_renderer_get_info(shot->scene.gpu);
    return crowds && device && device->software ? MOTE_SIMULATION_CPU : MOTE_SIMULATION_GPU;
}

static mote_status make_world(mt_shot *shot, const mt_running_layer *self, const void *values) {
    const mt_effect *effect = shot->effect;
    const span own = span_of(effect, self->layer);
    particle_layer *state = self->state;
    mote_emitter_desc descs[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_look looks[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mt_effect_describe(effect, values, descs);
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        MOTE_TRY(read_look(shot, self, i, &looks[i]));
        descs[effect->emitters[i].place].look = &looks[i];
        descs[effect->emitters[i].place].seed += own.first_root; // or two layers would be alike
    }
    state->world = mt_world_create_single(
        shot->scene.gpu,
        MOTE_PARTICLE_SYSTEM(.emitters = descs + own.first_root, .emitter_count = own.root_count,
                             .simulation = simulation_for(shot, own, values),
                             .seed = shot->scene.seed));
    MOTE_TRY(mote_owner_take(shot->scene.owner, state->world.id));
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (uint32_t i = 0; i < own.count; i++) {
        recipes[i] = emitter_of(self, own.first + i)->recipe;
    }
    mt_pools *pools = &world_of(self)->pools;
    MOTE_TRY(mt_animation_attach(pools, pools->designs, effect, own.first, &shot->ear, NULL));
    return mt_dress_programs(effect, values, shot->scene.files, recipes, own.first, own.count,
                             pools->renderer);
}

static mote_status create(mt_shot *shot, mt_running_layer *self) {
    const mote_allocator *allocator = mote_renderer_allocator(shot->scene.gpu);
    const span own = span_of(shot->effect, self->layer);
    void *loaded = mt_effect_load_sources(shot->effect, shot->now, own.first, own.count,
                                          shot->scene.files, allocator);
    if (!loaded) {
        return mote_error_status();
    }
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const char *look = shot->now + mt_effect_offset(shot->effect, i, MT_PART_LOOK);
        self->refracts |= ((const mote_look *)look)->surface;
    }
    const mote_status status = make_world(shot, self, loaded);
    mt_effect_free_sources(shot->effect, loaded, allocator);
    return status;
}

static mote_status changed(mt_shot *shot, mt_running_layer *self, size_t offset) {
    const mt_part part = mt_effect_part_at(shot->effect, offset);
    const void *values = shot->now + part.offset;
    mt_emitter *emitter = emitter_of(self, part.emitter);
    if (part.kind == MT_PART_PROGRAM) {
        return mt_follow_program(&shot->effect->emitters[part.emitter], emitter, values,
                                 offset - part.offset, shot->scene.files);
    }
    if (part.kind == MT_PART_SOURCE) {
        return mt_set_file_source(emitter, part.index, values, shot->scene.files);
    }
    mote_look look;
    const bool looks = part.kind == MT_PART_LOOK || part.kind == MT_PART_IMAGE;
    MOTE_TRY(looks ? read_look(shot, self, part.emitter, &look) : MOTE_OK);
    return mt_set_part(emitter, part.kind, part.index, looks ? &look : values);
}

static mote_status compile(mt_shot *shot, mt_running_layer *self, mote_target target) {
    const uint32_t row = self->layer->camera_row;
    const size_t aperture = shot->effect->parts[row].offset + offsetof(mt_camera, orbit.aperture);
    mt_drawer *drawer = world_of(self)->drawer;
    drawer->has_lens |= ((const mt_camera *)mt_shot_part(shot, row))->orbit.aperture > 0 ||
                        mt_track_at(shot->effect->tracks, aperture);
    return mote_world_compile(((particle_layer *)self->state)->world,
                              MOTE_RENDER_PASS(.target = target), (mote_texture){0});
}

// Seconds from the particles' last step to the frame.
static double lag_of(const particle_layer *state, const mote_steps *steps) {
    return state->so_far.early ? steps->ahead - steps->step : 0;
}

static mote_orbit_camera camera_at(const mt_shot *shot, const mt_running_layer *self,
                                   const mt_moment *now) {
    const particle_layer *state = self->state;
    const mt_camera *camera = mt_shot_part(shot, self->layer->camera_row);
    const mt_effect *effect = shot->effect;
    const double turned =
        effect->loops
            ? 2 * MOTE_PI * mt_turns_in_loop(effect, camera) * now->time / effect->duration
            : state->so_far.turned +
                  camera->turn_speed * (lag_of(state, now->frame->steps) + now->offset);
    mote_orbit_camera orbit = mt_camera_orbit(camera);
    orbit.yaw = (float)fmod(orbit.yaw + turned, 2 * MOTE_PI);
    return orbit;
}

// The pointer comes its way evenly over the `left` steps that the frame has yet to take.
static mote_status follow_pointer(mt_shot *shot, const mt_running_layer *self,
                                  const mote_scene_frame *frame, uint64_t left) {
    particle_layer *state = self->state;
    const mote_pointer pointer = frame->pointer;
    const bool down = pointer.down || state->so_far.clicked;
    state->so_far.clicked = false;
    if (!pointer.inside) {
        return mote_world_set_pointer(state->world, (mote_vec3){0}, MOTE_POINTER_AWAY);
    }
    const mt_moment now = {frame, 0, mt_shot_time(shot, frame->time)};
    const mote_orbit_camera camera = camera_at(shot, self, &now);
    const mote_target_info *size = frame->size;
    const mt_pointer *last = &world_of(self)->pools.pointer.now;
    mote_vec3 place;
    const mote_vec2 room = {size->width / size->pixel_ratio, size->height / size->pixel_ratio};
    const mote_vec2 at =
        mt_into_layer(mt_settings_of(shot, self->layer), room, (mote_vec2){pointer.x, pointer.y});
    if (!isfinite(at.x + at.y)) {
        return mote_world_set_pointer(state->world, (mote_vec3){0}, MOTE_POINTER_AWAY);
    }
    MOTE_TRY(mote_orbit_camera_unproject(&camera, room.x, room.y, at, &place));
    if (last->over) {
        place = vec3_toward(last->position, place, 1.0 / (double)left);
    }
    // One that is too far off for a world to hold is as good as away.
    return mote_world_set_pointer(state->world, place,
                                  !(vec3_largest(place) < 1e11f) ? MOTE_POINTER_AWAY
                                  : down                         ? MOTE_POINTER_DOWN
                                                                 : MOTE_POINTER_OVER);
}

static void turn_camera(mt_shot *shot, const mt_running_layer *self, double time, double step) {
    const uint32_t row = self->layer->camera_row;
    const mt_track *track = mt_track_at(shot->effect->tracks, shot->effect->parts[row].offset +
                                                                  offsetof(mt_camera, turn_speed));
    float speed = ((const mt_camera *)mt_shot_part(shot, row))->turn_speed;
    if (track) {
        mt_track_write(track, &shot->ear, shot->envelopes, time, &speed);
    }
    ((particle_layer *)self->state)->so_far.turned += speed * step;
}

static mote_status take_steps(mt_shot *shot, const mt_running_layer *self,
                              const mote_scene_frame *frame, mote_compute_pass pass) {
    particle_layer *state = self->state;
    const mote_steps *steps = frame->steps;
    // Between two steps, the particles take the later one, and are drawn back from it.
    const uint64_t due = (uint64_t)steps->count + (steps->ahead > 0);
    const uint64_t count = due > state->so_far.early ? due - state->so_far.early : 0;
    state->so_far.early = steps->ahead > 0;
    state->so_far.clicked |= frame->clicks > 0;
    // An emitter opens at its first step, however short.
    MOTE_TRY(world_of(self)->pools.pending ? mote_world_step(state->world, pass, 0) : MOTE_OK);
    for (uint64_t left = count; left > 0; left--) {
        const double middle =
            steps->time + (state->so_far.early + 0.5 - (double)left) * steps->step;
        turn_camera(shot, self, middle, steps->step);
        MOTE_TRY(mt_shot_play_step(shot, self, middle));
        MOTE_TRY(follow_pointer(shot, self, frame, left));
        MOTE_TRY(mote_world_step(state->world, pass, steps->step));
    }
    return MOTE_OK;
}

static mote_status update(mt_shot *shot, mt_running_layer *self, const mote_scene_frame *frame) {
    const mote_compute_pass pass = mote_compute_pass_begin(shot->scene.gpu, "simulate");
    return mote_compute_pass_finish(pass, take_steps(shot, self, frame, pass));
}

// Layers that are sorted together cannot fade as pictures, so their particles do.
static void fade(const mt_shot *shot, const mt_running_layer *self) {
    const span own = span_of(shot->effect, self->layer);
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const mt_layer *layer = &shot->effect->layers[shot->effect->emitters[i].layer];
        const float opacity = ((const mt_layer_settings *)mt_shot_part(shot, layer->row))->opacity;
        mt_emitter *emitter = emitter_of(self, i);
        if (emitter->recipe->fade != opacity) {
            emitter->recipe->fade = opacity;
            mt_end_change(emitter, MT_CHANGED_LOOK);
        }
    }
}

mote_status mt_layer_camera(const mt_shot *shot, const mt_running_layer *self, const mt_moment *now,
                            mote_camera_matrices *matrices) {
    const mote_target_info *size = now->frame->size;
    const mote_orbit_camera camera = camera_at(shot, self, now);
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, size->width / size->pixel_ratio,
                                            size->height / size->pixel_ratio, matrices));
    mt_place_projection(mt_settings_of(shot, self->layer), (mote_vec2){size->width, size->height},
                        matrices->projection);
    return MOTE_OK;
}

static mote_status draw(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                        mt_canvas *canvas, mt_placed *placed) {
    (void)placed;
    const particle_layer *state = self->state;
    const mote_orbit_camera camera = camera_at(shot, self, now);
    mote_camera_matrices matrices;
    MOTE_TRY(mt_layer_camera(shot, self, now, &matrices));
    MOTE_TRY(mt_animation_show(world_of(self)->pools.first, mt_shot_time(shot, now->frame->time),
                               now->time));
    if (self->layer->shares) {
        fade(shot, self);
    }
    MOTE_TRY(mt_recolor_instance(world_of(self)->pools.first,
                                 mt_effect_palette(shot->effect, shot->now)));
    const mote_shot *view =
        MOTE_SHOT(.target = canvas->target, .camera = &matrices, .linear_light = canvas->linear,
                  .time_offset = (float)(lag_of(state, now->frame->steps) + now->offset),
                  .aperture = camera.aperture,
                  .focus = camera.focus > 0 ? camera.focus : camera.distance,
                  .behind = canvas->behind);
    const mote_compute_pass order = mote_compute_pass_begin(shot->scene.gpu, "prepare particles");
    MOTE_TRY(mote_compute_pass_finish(order, mote_world_prepare(state->world, order, view)));
    const mote_render_pass_desc desc = mt_canvas_pass(canvas, "draw particles");
    const mote_render_pass pass = mote_render_pass_begin(shot->scene.gpu, &desc);
    return mote_render_pass_finish(pass, mote_world_draw(state->world, pass));
}

static mote_status keep(mt_shot *shot, mt_running_layer *self, mote_checkpoint *checkpoint) {
    (void)shot;
    MOTE_KEEP(checkpoint, ((particle_layer *)self->state)->so_far);
    return mt_pools_keep(&world_of(self)->pools, checkpoint);
}

static mote_status dropped_wait(mt_shot *shot, mt_running_layer *self, mote_dropped *dropped) {
    const span own = span_of(shot->effect, self->layer);
    mt_world *world = world_of(self);
    MOTE_TRY(mt_wait_for_loops(&world->drawer->loops, &world->pools));
    uint64_t most = 0;
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        mt_emitter *emitter = emitter_of(self, i);
        mote_emitter_counts counts;
        MOTE_TRY(mt_count_particles(emitter, &counts));
        dropped->births += counts.dropped;
        if (counts.dropped > most) {
            most = counts.dropped;
            snprintf(dropped->emitter, sizeof dropped->emitter, "%s",
                     shot->effect->emitters[i].name);
            dropped->capacity = emitter->recipe->capacity;
            dropped->automatic = emitter->recipe->settings.capacity == 0;
        }
    }
    return MOTE_OK;
}

static mote_status count_wait(mt_shot *shot, mt_running_layer *self, mote_scene_counter counter,
                              void *user) {
    const mt_effect *effect = shot->effect;
    const span own = span_of(effect, self->layer);
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        mote_emitter_counts counts;
        MOTE_TRY(mt_count_particles(emitter_of(self, i), &counts));
        char name[2 * MT_EMITTER_NAME_LENGTH + 2];
        snprintf(name, sizeof name, "%s%s", effect->layers[effect->emitters[i].layer].prefix,
                 effect->emitters[i].name);
        MOTE_TRY(counter(&(mote_scene_count){"live particles", name, counts.alive}, user));
    }
    return MOTE_OK;
}

const mt_layer_calls mt_particle_calls = {state_size, create, changed,      compile,   update,
                                          draw,       keep,   dropped_wait, count_wait};
