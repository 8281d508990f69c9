// Emitters with a uniform field, drag and a vortex. peers/cases/emitter.ts does the same work.
#include "cases.h"

#include <math.h>

#define DT (1.0 / 60)
#define MEAN_LIFE 2.0
#define SETTLING_STEPS 180

typedef struct workload {
    bool births; // steady births and deaths, instead of particles that last
    bool turbulence;
    bool attractor; // in place of the vortex
    bool colliders; // gravity drops the particles onto a floor and a ball
    bool program;   // the three forces, in place of the fields
    uint32_t lanes, threads;
} workload;

static const mote_part forces = {
    "forces.wgsl", "@group(1) @binding(0) var<uniform> pull: vec3f;   // @default 0 -1 0\n"
                   "@group(1) @binding(1) var<uniform> drag: f32;     // @default 0.3\n"
                   "@group(1) @binding(2) var<uniform> center: vec3f;\n"
                   "@group(1) @binding(3) var<uniform> axis: vec3f;   // @default 0 1 0\n"
                   "@group(1) @binding(4) var<uniform> swirl: f32;    // @default 3\n"
                   "@group(1) @binding(5) var<uniform> nearest: f32;  // @default 0.1\n"
                   "fn update(dt: f32) {\n"
                   "    let q = cross(axis, particle.position - center);\n"
                   "    let d = length(q);\n"
                   "    let vortex = q * select(0.0, swirl / (d * max(d, nearest)), d > 1e-10);\n"
                   "    particle.velocity += (pull + vortex - drag * particle.velocity) * dt;\n"
                   "}\n"};

typedef struct description {
    mote_emitter_settings settings;
    mote_field fields[3];
    mote_collider colliders[2];
    mote_emitter_desc desc;
} description;

static void describe(description *out, workload work, uint32_t count) {
    mote_emitter_settings *settings = &out->settings;
    *settings = mote_emitter_defaults();
    settings->capacity = work.births ? count + count / 50 + 64 : count;
    settings->rate = work.births ? count / MEAN_LIFE : 0;
    settings->life = work.births ? (mote_interval){1.5f, 2.5f} : (mote_interval){1e6f, 1e6f};
    settings->shape = MOTE_EMIT_SPHERE;
    settings->outward = true;
    settings->speed = (mote_interval){1, 3};
    settings->size = (mote_interval){0.008f, 0.016f}; // about two pixels of 1080
    settings->colors = (mote_emitter_colors){2, {{1, 0.5f, 0.2f, 1}, {0.2f, 0.5f, 1, 1}}};
    settings->color_ramp = (mote_color_ramp){2, {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}};
    out->fields[0] = work.turbulence ? mote_field_turbulence(0.5f, 2)
                                     : mote_field_uniform((mote_vec3){0, -1, 0});
    out->fields[1] = mote_field_drag(0.3f);
    out->fields[2] = work.attractor ? mote_field_radial((mote_vec3){0}, -3)
                                    : mote_field_vortex((mote_vec3){0}, (mote_vec3){0, 1, 0}, 3);
    for (size_t i = 0; i < MOTE_COUNT_OF(out->colliders); i++) {
        out->colliders[i] = mote_collider_defaults();
        out->colliders[i].shape = i ? MOTE_COLLIDER_SPHERE : MOTE_COLLIDER_PLANE;
        out->colliders[i].center = (mote_vec3){(float)i * 2, -2, 0};
        out->colliders[i].friction = 0.1f;
    }
    settings->gravity.y = work.colliders ? -9 : 0;
    const uint32_t most_lanes = mote_emitter_max_lanes();
    out->desc = *MOTE_EMITTER(.settings = settings, .fields = out->fields,
                              .field_count = work.program ? 0 : 3, .wgsl = {&forces, work.program},
                              .colliders = out->colliders, .collider_count = work.colliders ? 2 : 0,
                              .lanes = work.lanes < most_lanes ? work.lanes : most_lanes);
}

static mote_status check_alive(mote_emitter emitter, uint32_t count) {
    mote_emitter_counts counts;
    MOTE_TRY(mote_emitter_counts_wait(emitter, &counts));
    if (fabs((double)counts.alive - count) > 0.02 * count + 64) {
        return mote_fail(MOTE_ERROR_STATE, "%llu particles are alive; expected about %u.",
                         (unsigned long long)counts.alive, count);
    }
    return MOTE_OK;
}

static mote_status step_on_cpu(void *user, uint32_t round) {
    (void)round;
    return mote_emitter_step(*(const mote_emitter *)user, DT);
}

static mote_status time_steps(mote_emitter emitter, bool births, uint32_t count,
                              double *milliseconds) {
    MOTE_TRY(mote_emitter_emit(emitter, births ? 0 : count));
    for (uint32_t i = 0; births && i < SETTLING_STEPS; i++) {
        MOTE_TRY(step_on_cpu(&emitter, i));
    }
    MOTE_TRY(bench_time(step_on_cpu, &emitter, milliseconds));
    return check_alive(emitter, count);
}

static mote_status time_cpu(workload work, uint32_t count, double *milliseconds) {
    description emitter_of;
    describe(&emitter_of, work, count);
    mote_pool pool = {0};
    if (work.threads > 1) {
        pool = mote_pool_create(MOTE_POOL(.threads = work.threads));
        MOTE_TRY(mote_check(pool.id));
        emitter_of.desc.jobs = mote_pool_jobs(pool);
    }
    const mote_emitter emitter = mote_emitter_create(&emitter_of.desc);
    const mote_status status = time_steps(emitter, work.births, count, milliseconds);
    mote_emitter_destroy(emitter);
    mote_pool_destroy(pool);
    return status;
}

mote_status bench_emitter_cpu(uint32_t count, double *milliseconds) {
    return time_cpu((workload){0}, count, milliseconds);
}

mote_status bench_emitter_program_cpu(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.program = true}, count, milliseconds);
}

mote_status bench_emitter_avx2(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.lanes = 8}, count, milliseconds);
}

mote_status bench_emitter_sse2(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.lanes = 4}, count, milliseconds);
}

mote_status bench_emitter_scalar(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.lanes = 1}, count, milliseconds);
}

mote_status bench_emitter_pair(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.threads = 2}, count, milliseconds);
}

mote_status bench_emitter_births(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.births = true}, count, milliseconds);
}

mote_status bench_turbulence_cpu(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.turbulence = true}, count, milliseconds);
}

mote_status bench_colliders_cpu(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.births = true, .colliders = true}, count, milliseconds);
}

mote_status bench_attractor_cpu(uint32_t count, double *milliseconds) {
    return time_cpu((workload){.births = true, .attractor = true}, count, milliseconds);
}

typedef struct gpu_work {
    mote_particle_system system;
    bool drawn;
} gpu_work;

static mote_status record_frame(void *user, uint32_t round) {
    (void)round;
    const gpu_work *work = user;
    const mote_target target = bench_target();
    const mote_compute_pass compute = mote_compute_pass_begin(bench_gpu(), "emitter");
    MOTE_TRY(mote_particle_system_step(work->system, compute, DT));
    if (!work->drawn) {
        return mote_compute_pass_end(compute);
    }
    MOTE_TRY(mote_particle_system_prepare(work->system, compute, MOTE_SHOT(.target = target)));
    MOTE_TRY(mote_compute_pass_end(compute));
    const mote_render_pass pass =
        mote_render_pass_begin(bench_gpu(), MOTE_RENDER_PASS(.target = target));
    MOTE_TRY(mote_particle_system_draw(work->system, pass));
    return mote_render_pass_end(pass);
}

static mote_status time_gpu(workload kind, bool drawn, uint32_t count, double *milliseconds) {
    description emitter_of;
    kind.births = true;
    describe(&emitter_of, kind, count);
    emitter_of.settings.prewarm = (float)(SETTLING_STEPS * DT);
    mote_look look = mote_look_defaults();
    look.brightness = fminf(2e6f / (float)count, 1);
    emitter_of.desc.look = &look;
    gpu_work work = {.drawn = drawn};
    work.system = mote_particle_system_create(
        bench_gpu(), MOTE_PARTICLE_SYSTEM(.emitters = &emitter_of.desc, .emitter_count = 1));
    MOTE_TRY(bench_time_frames(record_frame, &work, milliseconds));
    return check_alive(mote_particle_system_emitter(work.system, 0), count);
}

mote_status bench_emitter_gpu(uint32_t count, double *milliseconds) {
    return time_gpu((workload){0}, true, count, milliseconds);
}

mote_status bench_emitter_program_gpu(uint32_t count, double *milliseconds) {
    return time_gpu((workload){.program = true}, true, count, milliseconds);
}

mote_status bench_emitter_gpu_step(uint32_t count, double *milliseconds) {
    return time_gpu((workload){0}, false, count, milliseconds);
}

mote_status bench_colliders_gpu(uint32_t count, double *milliseconds) {
    return time_gpu((workload){.colliders = true}, true, count, milliseconds);
}

mote_status bench_attractor_gpu(uint32_t count, double *milliseconds) {
    return time_gpu((workload){.attractor = true}, true, count, milliseconds);
}
