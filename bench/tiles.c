// A hundred fountains of sparks in a map of tiles. A larger map only goes on further from them.
#include "cases.h"

#include <math.h>

#define DT (1.0 / 60)
#define SETTLING_STEPS 130
#define FOUNTAINS 100
#define PARTICLES 100000
#define LIFE 2

typedef struct level {
    mote_world world;
    mote_collider *tiles;
    uint32_t count;
} level;

// Floors that are four units apart, with a step up at every fifth tile.
static void lay_tiles(const level *map) {
    const uint32_t columns = (uint32_t)ceil(2 * sqrt(map->count));
    for (uint32_t i = 0; i < map->count; i++) {
        const uint32_t column = i % columns, row = i / columns;
        mote_collider *tile = &map->tiles[i];
        *tile = mote_collider_defaults();
        tile->shape = MOTE_COLLIDER_BOX;
        tile->center = (mote_vec3){(float)column, (float)(4 * row + (column % 5 == 0)), 0};
        tile->size = (mote_vec3){1, 1, 10};
        tile->friction = 0.1f;
    }
}

static mote_status set_tiles(void *user, uint32_t round) {
    (void)round;
    const level *map = user;
    return mote_world_set_colliders(map->world, map->tiles, map->count);
}

static mote_status step_on_cpu(void *user, uint32_t round) {
    (void)round;
    return mote_world_step(((const level *)user)->world, (mote_compute_pass){0}, DT);
}

static mote_status step_on_gpu(void *user, uint32_t round) {
    (void)round;
    const mote_compute_pass pass = mote_compute_pass_begin(bench_gpu(), "tiles");
    return mote_compute_pass_finish(pass, mote_world_step(((const level *)user)->world, pass, DT));
}

static mote_status play_fountains(mote_world world) {
    mote_emitter_settings sparks = mote_emitter_defaults();
    sparks.rate = (double)PARTICLES / FOUNTAINS / LIFE;
    sparks.life = (mote_interval){LIFE, LIFE};
    sparks.speed = (mote_interval){2, 6};
    sparks.spread = 1.5f;
    sparks.planar = true;
    sparks.gravity.y = -9;
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &sparks), .emitter_count = 1));
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; i < FOUNTAINS && status == MOTE_OK; i++) {
        const uint32_t floor = i / 10;
        const mote_vec3 place = {(float)(10 + i % 10 * 4), (float)(4 * floor + 2), 0};
        status = mote_check(
            mote_world_play(world, effect, MOTE_PLAY(.position = place, .seed = i + 1)).id);
    }
    mote_effect_destroy(effect);
    return status;
}

static mote_status time_steps(level *map, bool on_gpu, double *milliseconds) {
    MOTE_TRY(set_tiles(map, 0));
    MOTE_TRY(play_fountains(map->world));
    for (uint32_t i = 0; i < SETTLING_STEPS; i++) {
        MOTE_TRY(on_gpu ? step_on_gpu(map, i) : step_on_cpu(map, i));
    }
    MOTE_TRY(on_gpu ? mote_renderer_wait(bench_gpu()) : MOTE_OK);
    return on_gpu ? bench_time_frames(step_on_gpu, map, milliseconds)
                  : bench_time(step_on_cpu, map, milliseconds);
}

static mote_status time_level(uint32_t count, bool on_gpu, bool steps, double *milliseconds) {
    level map = {mote_world_create(
                     on_gpu ? bench_gpu() : (mote_renderer){0},
                     MOTE_WORLD(.simulation = on_gpu ? MOTE_SIMULATION_GPU : MOTE_SIMULATION_CPU)),
                 mote_allocate(NULL, count, sizeof(mote_collider)), count};
    mote_status status = MOTE_ERROR_MEMORY;
    if (map.tiles) {
        lay_tiles(&map);
        status = steps ? time_steps(&map, on_gpu, milliseconds)
                       : bench_time(set_tiles, &map, milliseconds);
    }
    mote_world_destroy(map.world);
    mote_release(NULL, map.tiles);
    return status;
}

mote_status bench_tiles_cpu(uint32_t count, double *milliseconds) {
    return time_level(count, false, true, milliseconds);
}

mote_status bench_tiles_gpu(uint32_t count, double *milliseconds) {
    return time_level(count, true, true, milliseconds);
}

mote_status bench_tiles_set(uint32_t count, double *milliseconds) {
    return time_level(count, false, false, milliseconds);
}
