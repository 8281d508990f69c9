// The overlay's scene: worlds in which a unit is a CSS pixel, and y points up from the window's
// top.
#include "effect/document.h"
#include "effect/plain_world.h"
#include "host.h"

// The height that an effect's own camera shows takes this many pixels.
static const float FRAMED = 500;

// From the camera to the page, and from the page to the far plane.
static const float DEPTH = 1e5f;

// The first starts at once. The second is made for the first effect that needs the GPU.
static mote_world worlds[2];
static mote_post post;
static bool is_linear;

static const mote_world *end_of_worlds(void) {
    return worlds + 1 + (worlds[1].id != 0);
}

static mote_status create(const mote_scene_context *scene) {
    worlds[0] = mt_world_create_plain(scene->gpu);
    MOTE_TRY(mote_owner_take(scene->owner, worlds[0].id));
    post = mote_post_create(scene->gpu, NULL);
    return mote_owner_take(scene->owner, post.id);
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    (void)scene;
    MOTE_TRY(mote_post_compile(post, MOTE_RENDER_PASS(.target = target)));
    const mote_render_pass_desc *pass = MOTE_RENDER_PASS(.target = mote_post_input(post, target));
    for (const mote_world *world = worlds; world < end_of_worlds(); world++) {
        MOTE_TRY(mote_world_compile(*world, pass, (mote_texture){0}));
    }
    return MOTE_OK;
}

static mote_status step(const mote_scene_context *scene, mote_pointer pointer, double dt) {
    const mote_pointer_state state = !pointer.inside ? MOTE_POINTER_AWAY
                                     : pointer.down  ? MOTE_POINTER_DOWN
                                                     : MOTE_POINTER_OVER;
    for (const mote_world *world = worlds; world < end_of_worlds(); world++) {
        MOTE_TRY(mote_world_set_pointer(*world, (mote_vec3){pointer.x, -pointer.y}, state));
        const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, "simulate");
        MOTE_TRY(mote_compute_pass_finish(pass, mote_world_step(*world, pass, dt)));
    }
    return MOTE_OK;
}

// Effects are made in scenes, whose steps are 1/60 s. The pointer comes its way evenly over them.
static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    static mote_pointer last;
    const uint32_t count = 1 + (uint32_t)(frame->dt * 60 * 0.98);
    for (uint32_t left = count; left > 0; left--) {
        mote_pointer now = frame->pointer;
        if (last.inside) {
            now.x = last.x + (now.x - last.x) / (float)left;
            now.y = last.y + (now.y - last.y) / (float)left;
        }
        last = now;
        MOTE_TRY(step(scene, now, frame->dt / count));
    }
    return MOTE_OK;
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const float width = frame->size->width / frame->size->pixel_ratio;
    const float height = frame->size->height / frame->size->pixel_ratio;
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.projection = MOTE_PROJECTION_FLAT;
    camera.look_at = (mote_vec3){width / 2, -height / 2};
    camera.yaw = camera.pitch = camera.view_height = 0;
    camera.distance = DEPTH;
    camera.far_plane = 2 * DEPTH;
    mote_camera_matrices matrices;
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, width, height, &matrices));

    const mote_target input = mote_post_input(post, frame->target);
    const mote_shot *shot =
        MOTE_SHOT(.target = input, .camera = &matrices, .linear_light = is_linear);
    for (const mote_world *world = worlds; world < end_of_worlds(); world++) {
        const mote_compute_pass order = mote_compute_pass_begin(scene->gpu, "prepare particles");
        MOTE_TRY(mote_compute_pass_finish(order, mote_world_prepare(*world, order, shot)));
        const mote_render_pass pass = mote_render_pass_begin(
            scene->gpu,
            MOTE_RENDER_PASS(.name = "draw particles", .target = input, .keep = world > worlds));
        MOTE_TRY(mote_render_pass_finish(pass, mote_world_draw(*world, pass)));
    }
    return mote_post_render(post, frame->target, frame->time);
}

WEB_EXPORT(openOverlay) mote_status web_open_overlay(void) {
    static const mote_scene_type type = {sizeof type,        "overlay",        .create = create,
                                         .compile = compile, .update = update, .draw = draw};
    return web_choose(&type, web_files());
}

// Gives the world that will play it.
WEB_EXPORT(overlayLoad) mote_world web_overlay_load(mote_effect effect) {
    bool needs_gpu = false;
    mote_status status = mt_plain_world_load(worlds[0], effect, &needs_gpu);
    if (needs_gpu) {
        worlds[1] = worlds[1].id ? worlds[1] : mote_world_create(web.gpu, NULL);
        status = mote_world_preload(worlds[1], effect, 1);
    }
    return status == MOTE_OK ? worlds[needs_gpu] : (mote_world){mote_object_finish(0, status)};
}

WEB_EXPORT(overlayUnload) void web_overlay_unload(mote_effect effect) {
    mote_effect_destroy(effect);
}

static const void *part_of(const mt_effect *effect, uint32_t row) {
    return effect->values + effect->parts[row].offset;
}

// All instances share one picture, so it has the glow and the tone map of the last to be played.
// What would mark the rest of the page is left out.
static void take_post(const mt_effect *effect) {
    mote_post_settings settings = *(const mote_post_settings *)part_of(effect, effect->post_row);
    settings.aberration = settings.vignette = settings.grain = 0;
    is_linear = settings.linear_input;
    mote_post_set_settings(post, &settings);
}

// Gives the instance's row, or 0. Move it before the next frame.
WEB_EXPORT(overlayPlay)
uint64_t web_overlay_play(mote_world world, mote_effect effect, uint32_t seed, float speed) {
    const mote_instance instance = mote_world_play(world, effect, MOTE_PLAY(.seed = seed));
    if (mote_instance_set_speed(instance, speed) != MOTE_OK) {
        return 0;
    }
    take_post(mt_effect_find(effect));
    return instance.row;
}

static mote_vec3 turned(const float column[3], float scale, float radians) {
    const float c = scale * (float)mote_cos(radians), s = scale * (float)mote_sin(radians);
    return (mote_vec3){column[0] * c + column[1] * s, column[1] * c - column[0] * s,
                       column[2] * scale};
}

// It is turned and scaled to look as it does to its own camera. `radians` are clockwise.
WEB_EXPORT(overlayMove)
mote_status web_overlay_move(mote_world world, uint64_t row, mote_effect handle, float x, float y,
                             float scale, float radians, bool jumps) {
    const mt_effect *effect = mt_effect_find(handle);
    const mote_orbit_camera camera = mt_camera_orbit(part_of(effect, effect->camera_row));
    mote_camera_matrices seen;
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, FRAMED, FRAMED, &seen));
    scale *= FRAMED / 2 * seen.projection[5] /
             (camera.projection == MOTE_PROJECTION_FLAT ? 1 : camera.distance);
    const mote_transform place = {turned(seen.view, scale, radians),
                                  turned(seen.view + 4, scale, radians),
                                  turned(seen.view + 8, scale, radians),
                                  {x, -y}};
    return (jumps ? mote_instance_teleport : mote_instance_move)((mote_instance){world.id, row},
                                                                 place);
}

WEB_EXPORT(overlaySet)
mote_status web_overlay_set(mote_world world, uint64_t row, mote_effect effect, const char *name,
                            const char *text) {
    return mote_instance_set((mote_instance){world.id, row}, mote_effect_find(effect, name),
                             mote_string(text));
}

WEB_EXPORT(overlayStop) mote_status web_overlay_stop(mote_world world, uint64_t row, bool kills) {
    return (kills ? mote_instance_kill : mote_instance_stop)((mote_instance){world.id, row});
}

WEB_EXPORT(overlayIsDone) bool web_overlay_is_done(mote_world world, uint64_t row) {
    return mote_instance_is_done((mote_instance){world.id, row});
}
