// The least that a game needs to play an effect file: an explosion, twice a second.
#include "example.h"

#include <mote/io.h>
#include <mote/world.h>

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "explode.png", 50);
    const mote_world world = mote_world_create(gpu, NULL);
    const mote_effect explosion = mote_effect_load(EXAMPLES "/effects/explosion.json", NULL);
    if (mote_world_preload(world, explosion, 8) != MOTE_OK) {
        return example_fail(gpu);
    }
    uint32_t played = 0;
    double due = 0;

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        if (frame->time >= due) {
            due = frame->time + 0.5;
            played++;
            const mote_vec3 place = {3 * (float)mote_sin(2.4 * played), 0, 0};
            mote_world_play(world, explosion, MOTE_PLAY(.position = place, .seed = played));
        }

        const mote_compute_pass compute = mote_compute_pass_begin(gpu, "effects");
        mote_status status = mote_world_step(world, compute, frame->dt);
        if (status == MOTE_OK) {
            status = mote_world_prepare(world, compute, MOTE_SHOT(.target = frame->target));
        }
        mote_compute_pass_finish(compute, status);

        const mote_render_pass pass = mote_render_pass_begin(
            gpu, MOTE_RENDER_PASS(.target = frame->target, .clear = {0.05f, 0.06f, 0.1f, 1}));
        mote_render_pass_finish(pass, mote_world_draw(world, pass));
    }
    mote_effect_destroy(explosion);
    return example_finish(gpu, window);
}
