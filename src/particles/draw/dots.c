// Draws small additive dots with the splatter, and decides when that is better than quads.
#include "view.h"

extern const mote_part mt_wgsl_particles_draw_dots;

static uint64_t likely_count(const mt_emitter *emitter) {
    return emitter->renderer ? (uint64_t)mt_census_likely(emitter) : emitter->state.counts.alive;
}

// In pixels, of an average dot at its largest, as far from the camera as its emitter is.
static float likely_radius(const mt_emitter *emitter, const mote_camera_matrices *camera,
                           const mt_appearance *appearance) {
    float growth = appearance->stops[0].size;
    for (uint32_t i = 1; i < appearance->look.size_stop_count; i++) {
        growth = fmaxf(growth, appearance->stops[i].size);
    }
    while (emitter->parent) {
        emitter = emitter->parent;
    }
    const mote_vec3 at = emitter->setup.settings.position;
    float seen[3];
    for (int row = 0; row < 3; row++) {
        const float *view = camera->view + row;
        seen[row] = view[0] * at.x + view[4] * at.y + view[8] * at.z + view[12];
    }
    const bool flat = camera->projection[11] == 0;
    const float distance = flat ? 1 : (float)vec3_length((mote_vec3){seen[0], seen[1], seen[2]});
    const mt_packed_look *look = &appearance->look;
    const float size = (look->size.min + look->size.max) / 2 * growth * look->billboard_size;
    const float pixels_per_unit = fabsf(camera->projection[5]) * appearance->shot.pixels[1] / 2;
    return size / 2 * appearance->shot.scale * pixels_per_unit / distance;
}

bool mt_dots_are_chosen(const mt_dots *dots, const mt_emitter *emitter, const mote_look *look,
                        const mote_shot *shot, const mt_appearance *appearance) {
    const bool unseen_depth = mote_target_get_info(shot->target)->depth_format && !shot->depth.id;
    if (look->method == MOTE_LOOK_QUADS || !mt_look_can_splat(look) || look->size == 0 ||
        unseen_depth) {
        return false;
    }
    return look->method == MOTE_LOOK_SPLAT ||
           mote_splatting_is_faster(
               dots->gpu, MOTE_SPLAT(.target = shot->target, .count = likely_count(emitter)),
               likely_radius(emitter, shot->camera, appearance));
}

bool mt_dots_are_possible(const mt_dots *dots, const mt_emitter *emitter, const mote_look *look,
                          mote_target target) {
    const uint32_t capacity = emitter->capacity;
    return look->method == MOTE_LOOK_SPLAT ||
           (look->method == MOTE_LOOK_AUTO && mt_look_can_splat(look) &&
            mote_splatting_is_faster(dots->gpu, MOTE_SPLAT(.target = target, .count = capacity),
                                     1));
}

static mote_status need_shader(mt_dots *dots, bool depth) {
    if (!dots->splatter.id) {
        const mote_splatter splatter = mote_splatter_create(dots->gpu, NULL);
        MOTE_TRY(mote_owner_take(dots->owner, splatter.id));
        dots->splatter = splatter;
    }
    if (!dots->shaders[depth].id) {
        mote_shader shader;
        MOTE_TRY(mt_make_shader(
            dots->gpu, dots->owner, "emitter dots",
            MOTE_PARTS(mote_splatter_part(), mt_depth_part(depth), mt_wgsl_particles_draw_dots),
            &shader));
        dots->shaders[depth] = shader;
    }
    return MOTE_OK;
}

mote_status mt_dots_compile(mt_dots *dots, const mote_render_pass_desc *pass, bool depth) {
    MOTE_TRY(need_shader(dots, depth));
    MOTE_TRY(mote_splatter_bind(dots->splatter, dots->shaders[depth]));
    MOTE_TRY(mote_compile_dispatch(dots->shaders[depth], NULL));
    return mote_splatter_compile(dots->splatter, pass);
}

mote_status mt_dots_record(mt_dots *dots, mote_compute_pass pass, const mt_emitter *emitter,
                           const mt_slots *slots, const mote_shot *shot,
                           const mt_appearance *appearance) {
    const bool depth = shot->depth.id != 0;
    MOTE_TRY(need_shader(dots, depth));
    const mote_shader shader = dots->shaders[depth];
    MOTE_TRY(mote_splatter_begin(
        dots->splatter, pass, MOTE_SPLAT(.target = shot->target, .count = likely_count(emitter))));
    MOTE_TRY(mote_splatter_bind(dots->splatter, shader));
    MOTE_TRY(mt_set_particles(shader, slots));
    MOTE_TRY(mt_appearance_set(shader, appearance));
    if (depth) {
        MOTE_TRY(mt_set_texture(shader, "depth", shot->depth));
    }
    return mote_dispatch(pass, shader, MOTE_DISPATCH(.items = appearance->shot.count));
}
