// A whole game, with sprites, text and effects. It plays itself until you press a key.
// Usage: asteroids [FILE.png]
#include "../example.h"
#include "art.h"
#include "effects.h"

#include <mote/io.h>

typedef struct screen {
    mote_renderer gpu;
    art pictures;
    mote_font font;
    mote_batch sprites, hud;
    effects particles;
    float shake;
} screen;

static const mote_color ICE = {0.55f, 0.85f, 1, 1};

// `ahead` is the time since the last step, so that motion is smooth at any frame rate.
static void add_body(mote_batch batch, mote_sprite sprite, const body *item, float girth,
                     float ahead) {
    mote_quad quad = mote_quad_at(sprite, item->position.x + item->velocity.x * ahead,
                                  item->position.y + item->velocity.y * ahead);
    quad.size = (mote_vec2){girth * item->radius, girth * item->radius};
    quad.rotation = item->angle + item->spin * ahead;
    quad.layer = LAYER_BODIES;
    mote_batch_add_quad(batch, &quad);
}

static void add_sky(const screen *view, mote_vec2 size) {
    mote_quad sky = mote_quad_at(view->pictures.sky, size.x / 2, size.y / 2);
    sky.size = (mote_vec2){size.x + 40, size.y + 40};
    mote_batch_add_quad(view->sprites, &sky);
    for (uint32_t i = 0; i < 400; i++) {
        const mote_vec2 place = {size.x * mote_random_unit(mote_random(0, i, 0, 0)),
                                 size.y * mote_random_unit(mote_random(0, i, 0, 1))};
        const float light = powf(mote_random_unit(mote_random(0, i, 0, 2)), 4);
        const mote_shape star =
            mote_shape_circle(place, 0.7f + light, (mote_color){0.8f, 0.9f, 1, 0.3f + light / 2});
        mote_batch_add_shape(view->sprites, &star);
    }
}

static void add_sprites(const screen *view, const game *play, float ahead) {
    add_sky(view, play->size);
    for (size_t i = 0; i < play->rocks.count; i++) {
        const body *rock = &play->rocks.items[i];
        add_body(view->sprites, view->pictures.rocks[rock->number % ROCK_KINDS], rock, 2.3f, ahead);
    }
    for (size_t i = 0; i < play->shots.count; i++) {
        const body *shot = &play->shots.items[i];
        mote_shape bolt = mote_shape_circle(shot->position, 2, ICE);
        bolt.size.x = 22;
        bolt.rotation = shot->angle;
        bolt.layer = LAYER_BODIES;
        mote_batch_add_shape(view->sprites, &bolt);
    }
    if (play->lives > 0) {
        mote_shape shield = mote_shape_circle(play->ship.position, 40, ICE);
        shield.color.a = fmaxf(0, fminf(play->shield, 0.6f));
        shield.outline = 2;
        shield.layer = LAYER_BODIES;
        mote_batch_add_shape(view->sprites, &shield);
        add_body(view->sprites, view->pictures.ship, &play->ship, 3.4f, ahead);
    }
}

static void add_hud(const screen *view, const game *play, bool demo) {
    char text[32];
    snprintf(text, sizeof text, "%06u", play->score);
    mote_label label = mote_label_at(view->font, text, 28, 18, 40);
    mote_batch_add_label(view->hud, &label);
    snprintf(text, sizeof text, "Wave %u", play->wave);
    label = mote_label_at(view->font, text, 30, 66, 18);
    label.color = ICE;
    mote_batch_add_label(view->hud, &label);
    for (uint32_t i = 0; i < play->lives; i++) {
        const body spare = {
            {play->size.x - 44 - 44 * (float)i, 44}, .radius = 20, .angle = -1.571f};
        add_body(view->hud, view->pictures.ship, &spare, 2, 0);
    }
    if (demo || play->lives == 0) {
        label = mote_label_at(view->font,
                              demo ? "← → turn    ↑ thrust    Space fire"
                                   : "Game over. Press Return to play again.",
                              play->size.x / 2, play->size.y - 56, 22);
        label.anchor.x = 0.5f;
        mote_batch_add_label(view->hud, &label);
    }
}

static mote_status paint(const screen *view, mote_render_pass pass, const mote_camera_2d *camera) {
    for (int32_t layer = LAYER_SKY; layer <= LAYER_BODIES; layer++) {
        MOTE_TRY(mote_batch_draw_layers(view->sprites, pass, camera, layer, layer));
        MOTE_TRY(mote_world_draw_view(view->particles.world, pass, 0, layer, layer));
    }
    return mote_batch_draw(view->hud, pass, NULL);
}

// A pass that finishes with an error fails its frame, which ends the window's loop.
static void draw(const screen *view, const game *play, const mote_window_frame *frame, float ahead,
                 bool demo) {
    const mote_camera_2d camera = {{play->size.x / 2 + view->shake * (float)sin(90 * frame->time),
                                    play->size.y / 2 + view->shake * (float)cos(70 * frame->time)},
                                   .zoom = 1};
    const mote_camera_matrices matrices = mote_camera_2d_matrices(&camera, play->size);
    const mote_shot *shot =
        MOTE_SHOT(.target = frame->target, .camera = &matrices, .time_offset = ahead);
    const mote_compute_pass before = mote_compute_pass_begin(view->gpu, "prepare");
    mote_compute_pass_finish(before, mote_world_prepare(view->particles.world, before, shot));

    mote_batch_clear(view->sprites);
    mote_batch_clear(view->hud);
    add_sprites(view, play, ahead);
    add_hud(view, play, demo);
    const mote_render_pass pass =
        mote_render_pass_begin(view->gpu, MOTE_RENDER_PASS(.target = frame->target));
    mote_render_pass_finish(pass, paint(view, pass, &camera));
}

static void step(screen *view, game *play, controls input, double dt) {
    game_step(play, input, (float)dt);
    view->shake = play->blast_count > 0 ? play->blasts[0].radius / 12 : 0.88f * view->shake;
    effects_follow(&view->particles, play);
    const mote_compute_pass pass = mote_compute_pass_begin(view->gpu, "step");
    mote_compute_pass_finish(pass, mote_world_step(view->particles.world, pass, dt));
}

static controls read_keys(mote_window window) {
    return (controls){
        (float)(mote_window_key_down(window, "Right") - mote_window_key_down(window, "Left")),
        mote_window_key_down(window, "Up"), mote_window_key_down(window, "Space")};
}

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "asteroids.png", 1);
    const mote_atlas atlas =
        mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 1024, .files = mote_io_files()));
    screen view = {gpu, art_load(atlas), mote_font_create(atlas, NULL),
                   .sprites = mote_batch_create(atlas, NULL),
                   .hud = mote_batch_create(atlas, NULL)};
    if (effects_load(&view.particles, gpu) != MOTE_OK) {
        return example_fail(gpu);
    }
    const mote_stepper stepper =
        mote_stepper_create(MOTE_STEPPER(.offline = !mote_window_sdl(window)));
    game play = {0};
    bool demo = true;

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        if (frame->width == 0 || frame->height == 0) {
            continue; // minimised, which pauses the game
        }
        const controls keys = read_keys(window);
        const bool joins = demo && (keys.turn != 0 || keys.thrust || keys.fire);
        play.size = (mote_vec2){(float)frame->width / frame->pixel_ratio,
                                (float)frame->height / frame->pixel_ratio};
        if (joins || (play.lives == 0 && (demo || mote_window_key_pressed(window, "Return")))) {
            game_start(&play, play.size);
            demo = demo && !joins;
        }
        mote_stepper_advance(stepper, frame->index > 0 ? frame->dt : frame->time);
        const mote_steps *steps = mote_stepper_get_steps(stepper);
        for (uint32_t i = 0; steps && i < steps->count; i++) {
            step(&view, &play, demo ? game_autopilot(&play) : keys, steps->step);
        }
        draw(&view, &play, frame, steps ? (float)steps->ahead : 0, demo);
    }
    mote_stepper_destroy(stepper);
    effects_destroy(&view.particles);
    return example_finish(gpu, window);
}
