// A field of torches, each with a flame, sparks and blended smoke: about 200 particles. The merged
// case has the same particles over the same ground, from one instance.
#include "cases.h"

#include <math.h>

#define DT (1.0 / 60)
#define SETTLING_STEPS 150
#define PARTICLES_EACH (60 * 0.65 + 80 * 1.25 + 30 * 2.0)

typedef enum way {
    APART,
    MERGED,
    MOVING,
    ON_CPU
} way;

typedef struct field {
    way way;
    uint32_t count, columns;
    mote_world world;
    mote_instance *instances;
    mote_camera_matrices camera;
} field;

static mote_effect make_torch(const field *all) {
    static const char *const names[] = {"flame", "sparks", "smoke"};
    static const struct {
        float rate, spread;
        mote_interval life, speed, size;
        mote_color color;
    } kinds[] = {{60, 0.4f, {0.5f, 0.8f}, {0.2f, 0.4f}, {0.1f, 0.16f}, {1, 0.5f, 0.1f, 0.4f}},
                 {80, 0.9f, {1, 1.5f}, {0.4f, 1}, {0.02f, 0.03f}, {1, 0.8f, 0.4f, 1}},
                 {30, 0.3f, {1.5f, 2.5f}, {0.2f, 0.3f}, {0.16f, 0.24f}, {0.4f, 0.4f, 0.4f, 0.3f}}};
    const mote_field fields[] = {mote_field_drag(0.6f), mote_field_turbulence(2, 0.3f)};
    mote_emitter_settings settings[3];
    mote_look looks[3];
    mote_emitter_desc emitters[3];
    for (size_t i = 0; i < 3; i++) {
        settings[i] = mote_emitter_defaults();
        settings[i].rate = kinds[i].rate * (all->way == MERGED ? all->count : 1.0);
        settings[i].shape = all->way == MERGED ? MOTE_EMIT_BOX : MOTE_EMIT_POINT;
        settings[i].extent = (mote_vec3){all->columns, 0, (float)all->count / all->columns};
        settings[i].spread = kinds[i].spread;
        settings[i].life = kinds[i].life;
        settings[i].speed = kinds[i].speed;
        settings[i].size = kinds[i].size;
        settings[i].gravity.y = i == 1 ? -0.6f : 0.2f;
        settings[i].color_ramp = (mote_color_ramp){2, {{0, kinds[i].color}, {1, {0.5f, 0, 0, 0}}}};
        looks[i] = mote_look_defaults();
        looks[i].stretch = i == 1 ? 0.05f : 0;
        looks[i].blend = i == 2 ? MOTE_LOOK_ALPHA : MOTE_LOOK_ADD;
        emitters[i] = *MOTE_EMITTER(.name = names[i], .settings = &settings[i], .fields = fields,
                                    .field_count = i == 2 ? 2 : 1, .look = &looks[i]);
    }
    return mote_effect_create(MOTE_EFFECT(.emitters = emitters, .emitter_count = 3));
}

static mote_vec3 place_of(const field *all, uint32_t index) {
    const uint32_t row = index / all->columns;
    const float x = index % all->columns + 0.5f - all->columns / 2.0f;
    const float z = row + 0.5f - (float)all->count / all->columns / 2;
    return all->way == MERGED ? (mote_vec3){0} : (mote_vec3){x, 0, z};
}

static mote_status step(const field *all, mote_compute_pass pass, uint32_t round) {
    const float sway = 0.2f * sinf((float)round / 10);
    for (uint32_t i = 0; all->way == MOVING && i < all->count; i++) {
        mote_vec3 place = place_of(all, i);
        place.x += sway;
        MOTE_TRY(mote_instance_move(all->instances[i], mote_transform_at(place)));
    }
    return mote_world_step(all->world, pass, DT);
}

static mote_status step_on_cpu(void *user, uint32_t round) {
    return step(user, (mote_compute_pass){0}, round);
}

static mote_status step_on_gpu(field *all) {
    const mote_compute_pass pass = mote_compute_pass_begin(bench_gpu(), "instances");
    MOTE_TRY(mote_compute_pass_finish(pass, step(all, pass, 0)));
    return mote_renderer_wait(bench_gpu());
}

static mote_status record_frame(void *user, uint32_t round) {
    const field *all = user;
    const mote_compute_pass compute = mote_compute_pass_begin(bench_gpu(), "instances");
    MOTE_TRY(step(all, compute, round));
    MOTE_TRY(mote_world_prepare(all->world, compute,
                                MOTE_SHOT(.target = bench_target(), .camera = &all->camera)));
    MOTE_TRY(mote_compute_pass_end(compute));
    const mote_render_pass pass =
        mote_render_pass_begin(bench_gpu(), MOTE_RENDER_PASS(.target = bench_target()));
    return mote_render_pass_finish(pass, mote_world_draw(all->world, pass));
}

static mote_status check_counts(field *all) {
    mote_world_count(all->world);
    MOTE_TRY(all->way == ON_CPU ? MOTE_OK : step_on_gpu(all));
    const mote_world_counts counts = mote_world_count(all->world);
    const double expected = PARTICLES_EACH * all->count;
    if (fabs((double)counts.alive - expected) > 0.02 * expected + 20 || counts.dropped ||
        (all->way != ON_CPU && counts.visible != counts.instances)) {
        return mote_fail(MOTE_ERROR_STATE,
                         "%llu particles are alive, of about %.0f, and %u instances are seen.",
                         (unsigned long long)counts.alive, expected, counts.visible);
    }
    return MOTE_OK;
}

static mote_status run(field *all, mote_effect torch, double *milliseconds) {
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.pitch = 1;
    camera.distance = 1.0f * all->columns + 2;
    MOTE_TRY(mote_orbit_camera_get_matrices(&camera, BENCH_WIDTH, BENCH_HEIGHT, &all->camera));
    for (uint32_t i = 0; i < (all->way == MERGED ? 1 : all->count); i++) {
        all->instances[i] =
            mote_world_play(all->world, torch, MOTE_PLAY(.position = place_of(all, i), .seed = i));
        MOTE_TRY(mote_check(all->instances[i].id));
    }
    for (uint32_t i = 0; i < SETTLING_STEPS; i++) {
        MOTE_TRY(all->way == ON_CPU ? step_on_cpu(all, 0) : step_on_gpu(all));
    }
    MOTE_TRY(all->way == ON_CPU ? bench_time(step_on_cpu, all, milliseconds)
                                : bench_time_frames(record_frame, all, milliseconds));
    return check_counts(all);
}

static mote_status time_field(way how, uint32_t count, double *milliseconds) {
    field all = {how, count, (uint32_t)ceil(sqrt(1.6 * count))};
    all.world = mote_world_create(how == ON_CPU ? (mote_renderer){0} : bench_gpu(),
                                  MOTE_WORLD(.max_instances = count));
    all.instances = mote_allocate(NULL, count, sizeof(mote_instance));
    const mote_effect torch = make_torch(&all);
    const mote_status status = all.instances ? run(&all, torch, milliseconds) : MOTE_ERROR_MEMORY;
    mote_world_destroy(all.world);
    mote_effect_destroy(torch);
    mote_release(NULL, all.instances);
    return status;
}

mote_status bench_instances(uint32_t count, double *milliseconds) {
    return time_field(APART, count, milliseconds);
}

mote_status bench_instances_merged(uint32_t count, double *milliseconds) {
    return time_field(MERGED, count, milliseconds);
}

mote_status bench_instances_moving(uint32_t count, double *milliseconds) {
    return time_field(MOVING, count, milliseconds);
}

mote_status bench_instances_cpu(uint32_t count, double *milliseconds) {
    return time_field(ON_CPU, count, milliseconds);
}
