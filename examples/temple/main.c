// Hundreds of effects play in a 3D scene that has its own shader, depth buffer and MSAA, and are
// seen by two cameras. See docs/game.md.
// Usage: temple [FILE.png]
#include "../example.h"
#include "barrage.h"

#include <math.h>

static const float LONGEST_STEP = 1.0f / 30;

static const char BORDER[] = "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
                             "    let pixels = min(uv, 1 - uv) / fwidth(uv);\n"
                             "    if min(pixels.x, pixels.y) > 2 { discard; }\n"
                             "    return vec4f(0.8, 0.72, 0.6, 1);\n"
                             "}\n";

typedef struct camera {
    uint32_t view;
    mote_target format; // only says what the picture is like; `post` owns its textures
    mote_post post;
    mote_orbit_camera orbit;
} camera;

typedef struct game {
    mote_renderer gpu;
    scene temple;
    barrage effects;
    camera wide, inset;
    mote_shader border;
} game;

static camera make_camera(mote_renderer gpu, uint32_t view, float height, float distance,
                          float yaw) {
    mote_post_settings glow = mote_post_defaults();
    glow.linear_input = true;
    glow.bloom = 0.3f;
    glow.bloom_threshold = 0.4f;
    glow.tone_map = MOTE_TONE_MAP_FILM;
    glow.exposure = 1.25f;
    glow.vignette = 0.45f;
    const mote_target_desc *format =
        MOTE_TARGET(.width = 1, .height = 1, .depth = true, .samples = 4, .describes_only = true);
    camera eye = {view, mote_target_create(gpu, format), mote_post_create(gpu, &glow),
                  mote_orbit_camera_defaults()};
    eye.orbit.look_at.y = height;
    eye.orbit.yaw = yaw;
    eye.orbit.distance = distance;
    eye.orbit.pitch = 0.13f;
    return eye;
}

static mote_status step(game *play, float dt) {
    barrage_update(&play->effects, &play->temple, dt);
    const mote_compute_pass pass = mote_compute_pass_begin(play->gpu, "step");
    return mote_compute_pass_finish(pass, mote_world_step(play->effects.world, pass, dt));
}

// Draws what a camera sees into its own HDR picture.
static mote_status film(const game *play, const camera *eye, mote_rect place) {
    const mote_renderer gpu = play->gpu;
    const mote_world world = play->effects.world;
    mote_camera_matrices matrices;
    MOTE_TRY(mote_orbit_camera_get_matrices(&eye->orbit, place.width, place.height, &matrices));
    MOTE_TRY(mote_target_resize(eye->format, (uint32_t)place.width, (uint32_t)place.height));
    const mote_target target = mote_post_input(eye->post, eye->format);

    const mote_render_pass solids = mote_render_pass_begin(
        gpu, MOTE_RENDER_PASS(.target = target, .clear = {0.005f, 0.011f, 0.028f, 1}));
    MOTE_TRY(mote_render_pass_finish(solids, scene_draw(&play->temple, solids, &matrices)));

    const mote_shot *shot = MOTE_SHOT(.target = target, .camera = &matrices, .view = eye->view,
                                      .depth = mote_target_depth_texture(target),
                                      .depth_is_ready = true, .linear_light = true);
    const mote_compute_pass before = mote_compute_pass_begin(gpu, "prepare");
    MOTE_TRY(mote_compute_pass_finish(before, mote_world_prepare(world, before, shot)));
    const mote_render_pass pass = mote_render_pass_begin(
        gpu, MOTE_RENDER_PASS(.target = target, .keep = true, .read_only_depth = true));
    MOTE_TRY(mote_render_pass_finish(
        pass, mote_world_draw_view(world, pass, eye->view, INT32_MIN, INT32_MAX)));

    const mote_compute_pass bloom = mote_compute_pass_begin(gpu, "bloom");
    return mote_compute_pass_finish(bloom, mote_post_prepare(eye->post, bloom, 0));
}

static mote_status show(const game *play, const camera *eye, mote_target screen, mote_rect place) {
    MOTE_TRY(film(play, eye, place));
    const mote_render_pass pass = mote_render_pass_begin(
        play->gpu, MOTE_RENDER_PASS(.target = screen, .keep = eye->view > 0, .viewport = place));
    return mote_render_pass_finish(pass, mote_post_draw(eye->post, pass));
}

static mote_status run_frame(game *play, const mote_window_frame *frame) {
    const float width = (float)frame->width, height = (float)frame->height;
    const mote_rect corner = {floorf(width / 70), floorf(height * 29 / 40), floorf(width / 4),
                              floorf(height / 4)};
    play->wide.orbit.yaw += 0.05f * (float)frame->dt;
    MOTE_TRY(step(play, fminf((float)frame->dt, LONGEST_STEP)));
    MOTE_TRY(show(play, &play->wide, frame->target, (mote_rect){0, 0, width, height}));
    MOTE_TRY(show(play, &play->inset, frame->target, corner));
    const mote_render_pass pass = mote_render_pass_begin(
        play->gpu, MOTE_RENDER_PASS(.target = frame->target, .keep = true, .viewport = corner));
    return mote_render_pass_finish(pass, mote_draw(pass, play->border, NULL));
}

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "temple.png", 1);
    game play = {.gpu = gpu,
                 .wide = make_camera(gpu, 0, 4.2f, 27, 0.7f),
                 .inset = make_camera(gpu, 1, 2.4f, 18, -0.08f),
                 .border = mote_shader_create(gpu, BORDER)};
    scene_build(&play.temple, gpu);
    mote_status status = barrage_start(&play.effects, gpu, &play.temple);
    // Open in the thick of it. These steps have no screen to wait for, and would outrun the events.
    for (int i = 0; i < 165 && status == MOTE_OK; i++) {
        status = step(&play, LONGEST_STEP);
        mote_renderer_wait(gpu);
    }

    for (const mote_window_frame *frame; status == MOTE_OK && (frame = mote_window_next(window));) {
        if (frame->width >= 16 && frame->height >= 16) { // a minimised window pauses it
            status = run_frame(&play, frame);
        }
    }
    barrage_destroy(&play.effects);
    return status == MOTE_OK ? example_finish(gpu, window) : example_fail(gpu);
}
