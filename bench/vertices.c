// mote_world_vertices alone, on about COUNT quads in instances of 1,000 each.
#include "cases.h"

#define QUADS_EACH 1000
#define TRAIL_POINTS 11

typedef struct workload {
    mote_world world;
    mote_camera_matrices camera;
    mote_vertices mesh;
} workload;

static mote_effect make_effect(mote_look_blend blend, bool ribbons) {
    mote_emitter_settings settings = mote_emitter_defaults();
    mote_look look = mote_look_defaults();
    settings.rate = ribbons ? QUADS_EACH / (TRAIL_POINTS - 1.0) : QUADS_EACH;
    settings.life = (mote_interval){0.75f, 1.25f};
    settings.prewarm = 1.5f;
    settings.size = (mote_interval){0.01f, 0.05f};
    settings.size_ramp = (mote_size_ramp){2, {{0, 1}, {1, 2}}};
    settings.color_ramp =
        (mote_color_ramp){3, {{0, {1, 1, 1, 1}}, {0.5f, {1, 0.5f, 0, 1}}, {1, {1, 0, 0, 0}}}};
    settings.spin = blend == MOTE_LOOK_ALPHA ? (mote_interval){-2, 2} : (mote_interval){0};
    settings.trail_points = ribbons ? TRAIL_POINTS : 0;
    look.blend = blend;
    look.size = ribbons ? 0 : 1;
    return mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings, .look = &look),
                    .emitter_count = 1));
}

static mote_status make_vertices(void *user, uint32_t round) {
    (void)round;
    workload *work = user;
    return mote_world_vertices(
        work->world,
        MOTE_VERTICES(.camera = &work->camera, .width = BENCH_WIDTH, .height = BENCH_HEIGHT),
        &work->mesh);
}

static mote_status play_and_time(workload *work, mote_effect effect, uint32_t count,
                                 double *milliseconds) {
    const uint32_t instances = (count + QUADS_EACH - 1) / QUADS_EACH;
    MOTE_TRY(mote_orbit_camera_get_matrices(NULL, BENCH_WIDTH, BENCH_HEIGHT, &work->camera));
    for (uint32_t i = 1; i <= instances; i++) {
        const float along = 2 * (float)i / (float)instances - 1;
        MOTE_TRY(mote_check(mote_world_play(work->world, effect,
                                            MOTE_PLAY(.position = {along, 0, along}, .seed = i))
                                .id));
    }
    MOTE_TRY(bench_time(make_vertices, work, milliseconds));
    const uint32_t quads = work->mesh.vertex_count / 4;
    return quads > 0.9 * count ? MOTE_OK
                               : mote_fail(MOTE_ERROR_STATE,
                                           "There are %u quads; expected about %u.", quads, count);
}

static mote_status time_vertices(mote_effect effect, uint32_t count, double *milliseconds) {
    workload work = {mote_world_create_cpu(NULL)};
    const mote_status status = play_and_time(&work, effect, count, milliseconds);
    mote_world_destroy(work.world);
    mote_effect_destroy(effect);
    return status;
}

mote_status bench_vertices(uint32_t count, double *milliseconds) {
    return time_vertices(make_effect(MOTE_LOOK_ADD, false), count, milliseconds);
}

mote_status bench_vertices_alpha(uint32_t count, double *milliseconds) {
    return time_vertices(make_effect(MOTE_LOOK_ALPHA, false), count, milliseconds);
}

mote_status bench_vertices_ribbons(uint32_t count, double *milliseconds) {
    return time_vertices(make_effect(MOTE_LOOK_ADD, true), count, milliseconds);
}
