#include "effect/system.h"

#include <math.h>
#include <stdio.h>

// A particle system's description, pointing into the scene's values where it can.
typedef struct description {
    size_t count, field_count;
    uint64_t with_image;
    // In the table's order; and again by generation, so that siblings adjoin.
    mote_emitter_desc listed[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_emitter_desc nested[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_look looks[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    mote_field fields[];
} description;

static const mt_stage *stage_of(const mote_scene_context *scene) {
    return &((const mt_system_values *)scene->values)->stage;
}

static mote_status add_look(const mote_scene_context *scene, description *out,
                            const mt_file_look *given) {
    const size_t index = out->count - 1;
    mt_picture *image = &((mt_system_state *)scene->state)->images[index];
    MOTE_TRY(mt_picture_follow(image, scene, given->image));
    out->with_image |= (uint64_t)(image->texture.id != 0) << index;
    out->looks[index] = given->look;
    out->looks[index].image = image->texture;
    out->looks[index].premultiplied = true; // by loading
    out->listed[index].look = &out->looks[index];
    return MOTE_OK;
}

static void add_field(description *out, mt_table_getter *table, const mote_field *given) {
    mote_field *field = &out->fields[out->field_count++];
    *field = *given;
    field->type = MOTE_FIELD_UNIFORM;
    while (field->type < MOTE_FIELD_CUSTOM && mt_field_tables[field->type] != table) {
        field->type++;
    }
    out->listed[out->count - 1].field_count++;
}

static mote_status add_group(const mote_scene_context *scene, description *out,
                             const mote_param *row) {
    const mt_system_plan *plan = scene->type->user;
    const void *values = (const char *)scene->values + row->offset;
    if (row->group == mote_emitter_table) {
        out->listed[out->count] = *MOTE_EMITTER(.name = plan->names[out->count], .settings = values,
                                                .fields = out->fields + out->field_count);
        out->count++;
        return MOTE_OK;
    }
    mote_emitter_desc *emitter = &out->listed[out->count - 1];
    if (row->group == mt_file_look_table) {
        return add_look(scene, out, values);
    }
    if (row->group == mote_trigger_table) {
        emitter->trigger = values;
    } else if (row->group == mote_collider_table) {
        // An emitter's colliders adjoin in the values.
        emitter->colliders = emitter->collider_count++ ? emitter->colliders : values;
    } else {
        add_field(out, row->group, values);
    }
    return MOTE_OK;
}

// Gives the number of emitters that have no parent.
static size_t nest(description *out, const uint8_t *generations) {
    mote_emitter_desc *placed[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS] = {0};
    size_t count = 0, roots = 0;
    for (int generation = 0; generation < MOTE_EMITTER_MAX_GENERATIONS; generation++) {
        mote_emitter_desc *parent = NULL;
        for (size_t i = 0; i < out->count; i++) {
            if (generations[i] == generation - 1) {
                parent = placed[i];
            } else if (generations[i] == generation) {
                placed[i] = &out->nested[count++];
                *placed[i] = out->listed[i];
                roots += !parent;
                if (parent && parent->child_count++ == 0) {
                    parent->children = placed[i];
                }
            }
        }
    }
    return roots;
}

static mote_status apply(const mote_scene_context *scene, description *out) {
    const mote_param_table *table = scene->type->params;
    const mt_system_plan *plan = scene->type->user;
    const mt_stage *stage = stage_of(scene);
    mt_system_state *state = scene->state;
    for (size_t i = 1; i < table->count; i++) {
        MOTE_TRY(add_group(scene, out, &table->params[i]));
    }
    const mote_particle_system_desc *desc =
        MOTE_PARTICLE_SYSTEM(.emitters = out->nested, .emitter_count = nest(out, plan->generations),
                             .camera = &stage->camera.orbit, .simulation = stage->simulation,
                             .seed = scene->seed);
    // A running emitter can change its image, but not gain or lose one.
    if (state->system.id && state->with_image == out->with_image) {
        return mote_particle_system_set_desc(state->system, desc);
    }
    const mote_particle_system system = mote_particle_system_create(scene->gpu, desc);
    MOTE_TRY(mote_owner_take(scene->owner, system.id));
    mote_particle_system_destroy(state->system);
    state->system = system;
    state->with_image = out->with_image;
    return MOTE_OK;
}

mote_status mt_system_changed(const mote_scene_context *scene) {
    const mt_system_state *state = scene->state;
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    description *out =
        mote_allocate(allocator, 1, sizeof *out + scene->type->params->count * sizeof(mote_field));
    const mote_status status = out ? apply(scene, out) : MOTE_ERROR_MEMORY;
    mote_release(allocator, out);
    MOTE_TRY(status);
    return mote_post_set_settings(state->post, &stage_of(scene)->post);
}

mote_status mt_system_create(const mote_scene_context *scene) {
    mt_system_state *state = scene->state;
    state->post = mote_post_create(scene->gpu, NULL);
    MOTE_TRY(mote_owner_take(scene->owner, state->post.id));
    return mt_system_changed(scene);
}

mote_status mt_system_compile(const mote_scene_context *scene, mote_target target) {
    const mt_system_state *state = scene->state;
    MOTE_TRY(mote_post_compile(state->post, MOTE_RENDER_PASS(.target = target)));
    return mote_particle_system_compile(
        state->system, MOTE_RENDER_PASS(.target = mote_post_input(state->post, target)), false);
}

mote_status mt_system_update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_stage *stage = stage_of(scene);
    mt_system_state *state = scene->state;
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
    const mt_system_state *state = scene->state;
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
mote_status mt_system_draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_system_state *state = scene->state;
    const mote_target picture = mote_post_input(state->post, frame->target);
    MOTE_TRY(prepare(scene, frame, picture));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "particles", .target = picture,
                                     .clear = background_of(stage_of(scene))));
    MOTE_TRY(mote_render_pass_finish(pass, mote_particle_system_draw(state->system, pass)));
    return mote_post_render(state->post, frame->target, frame->time);
}

mote_status mt_system_dropped_wait(const mote_scene_context *scene, mote_dropped *dropped) {
    const mt_system_plan *plan = scene->type->user;
    const mt_system_state *state = scene->state;
    mote_emitter lineage[MOTE_EMITTER_MAX_GENERATIONS];
    size_t siblings[MOTE_EMITTER_MAX_GENERATIONS + 1] = {0};
    uint64_t most = 0;
    for (size_t i = 0; i < MOTE_PARTICLE_SYSTEM_MAX_EMITTERS && plan->names[i]; i++) {
        const size_t generation = plan->generations[i], index = siblings[generation]++;
        const mote_emitter emitter = generation
                                         ? mote_emitter_child(lineage[generation - 1], index)
                                         : mote_particle_system_emitter(state->system, index);
        lineage[generation] = emitter;
        siblings[generation + 1] = 0;
        mote_emitter_counts counts;
        MOTE_TRY(mote_emitter_counts_wait(emitter, &counts));
        dropped->births += counts.dropped;
        if (counts.dropped > most) {
            most = counts.dropped;
            snprintf(dropped->emitter, sizeof dropped->emitter, "%s", plan->names[i]);
            dropped->capacity = mote_emitter_capacity(emitter);
            dropped->automatic = mote_emitter_get_settings(emitter)->capacity == 0;
        }
    }
    return MOTE_OK;
}
