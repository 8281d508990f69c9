// A world's colliders: the same bits on the CPU, and kernels that the browser's compiler takes.
#include "report.h"

#include <stdio.h>

static mote_status rain_on_tiles(mote_world world, mote_compute_pass pass, double rate,
                                 mote_instance *rain) {
    mote_collider solids[12];
    for (size_t i = 0; i < MOTE_COUNT_OF(solids); i++) {
        solids[i] = mote_collider_defaults();
        solids[i].shape = (mote_collider_shape)(i % 4);
        solids[i].center = (mote_vec3){(float)i - 6, i % 4 ? -2 : -4, 0};
        solids[i].orientation.z = (float)i;
    }
    mote_emitter_settings drops = mote_emitter_defaults();
    drops.rate = rate;
    drops.gravity.y = -40;
    drops.particle_radius = 0.1f;
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &drops), .emitter_count = 1));
    MOTE_TRY(mote_world_set_colliders(world, solids, MOTE_COUNT_OF(solids)));
    *rain = mote_world_play(world, effect, MOTE_PLAY(.position = {0.3f, 1, 0}));
    mote_effect_destroy(effect);
    MOTE_TRY(mote_check(rain->id));
    for (int step = 0; step < (rate > 1000 ? 1 : 30); step++) {
        solids[6].orientation.z += 0.05f;
        MOTE_TRY(mote_world_move_collider(world, 6, &solids[6]));
        MOTE_TRY(mote_world_step(world, pass, 1.0 / 30));
    }
    return MOTE_OK;
}

mote_status report_colliders(mote_renderer gpu) {
    const mote_world on_cpu = mote_world_create_cpu(NULL);
    mote_instance rain;
    static mote_particle drops[128];
    size_t count = 0;
    MOTE_TRY(rain_on_tiles(on_cpu, (mote_compute_pass){0}, 100, &rain));
    MOTE_TRY(mote_instance_read_wait(rain, NULL, drops, MOTE_COUNT_OF(drops), &count));
    mote_world_destroy(on_cpu);
    double heights = 0;
    for (size_t i = 0; i < count; i++) {
        heights += drops[i].position.y;
    }
    printf("%zu drops among colliders, at %.9f\n", count, heights);

    // A large emitter has a kernel of its own.
    const mote_world on_gpu = mote_world_create(gpu, MOTE_WORLD(.simulation = MOTE_SIMULATION_GPU));
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "colliders");
    const mote_status status = rain_on_tiles(on_gpu, pass, 100, &rain);
    return mote_compute_pass_finish(
        pass, status == MOTE_OK ? rain_on_tiles(on_gpu, pass, 1e5, &rain) : status);
}
