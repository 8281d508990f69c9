// Flocks, liquids and programs that sense other particles, at the same density and depth whatever
// their count. On the GPU a round is a whole frame of the scene; on the CPU it is one step, on one
// thread. Each is 1/60 s.
#include "cases.h"

#include <math.h>

#define FLOCK_RADIUS 0.5f // the default
#define NEIGHBOURS 30
#define SPACING 0.05f
#define LEVEL 2 // once it is at rest

typedef struct crowd {
    mote_emitter_settings settings;
    mote_field field;
    mote_collider tank;
    mote_look look;
    mote_orbit_camera camera;
    const mote_part *program; // in place of the field; or NULL
} crowd;

static crowd crowd_of(uint32_t count, mote_field_type type) {
    crowd it = {mote_emitter_defaults(), mote_field_defaults(type), mote_collider_defaults(),
                mote_look_defaults(), mote_orbit_camera_defaults()};
    it.settings.capacity = count;
    it.settings.rate = 0;
    it.settings.bursts = (mote_bursts){1, {{.count = count, .times = 1}}};
    it.settings.life = (mote_interval){1e4f, 1e4f};
    return it;
}

// A ball of birds that starts with that many neighbours each, drawn as dots of a pixel or two.
static crowd flock(uint32_t count) {
    crowd it = crowd_of(count, MOTE_FIELD_FLOCK);
    const float radius = FLOCK_RADIUS * cbrtf((float)count / NEIGHBOURS);
    it.settings.shape = MOTE_EMIT_SPHERE;
    it.settings.radius = radius;
    it.settings.spread = (float)MOTE_PI;
    it.settings.size = (mote_interval){radius / 400, radius / 400};
    mote_field_set(&it.field, "roam", MOTE_FLOATS(radius));
    it.look.brightness = 1e5f / (float)count;
    it.camera.distance = 3 * radius;
    return it;
}

// A dam break, from one half of a tank that is twice as long as it is wide.
static crowd liquid(uint32_t count) {
    crowd it = crowd_of(count, MOTE_FIELD_LIQUID);
    const float width = sqrtf((float)count * SPACING * SPACING * SPACING / (2 * LEVEL));
    it.settings.shape = MOTE_EMIT_BOX;
    it.settings.extent = (mote_vec3){width, 2 * LEVEL, width};
    it.settings.position = (mote_vec3){-width / 2, LEVEL, 0};
    it.settings.speed = (mote_interval){0};
    it.settings.gravity = (mote_vec3){0, -9.8f, 0};
    mote_field_set(&it.field, "spacing", MOTE_FLOATS(SPACING));
    it.tank.shape = MOTE_COLLIDER_BOX;
    it.tank.inside = true;
    it.tank.size = (mote_vec3){2 * width, 10 * LEVEL, width};
    it.tank.center.y = 5 * LEVEL;
    it.look.surface = true;
    it.camera.look_at.y = LEVEL / 2.0f;
    it.camera.pitch = 0.5f;
    it.camera.distance = 1.9f * fmaxf(width, 2 * LEVEL);
    return it;
}

// The flock's birds, each of which takes on the velocity of those around it.
static crowd aligning(uint32_t count) {
    static const mote_part program = {
        "align.wgsl", "fn update(dt: f32) {\n"
                      "    var sum = vec3f();\n"
                      "    var near = neighbours(0.5);\n"
                      "    while next_neighbour(&near) { sum += near.velocity - near.offset; }\n"
                      "    particle.velocity += (sum / 30 - particle.velocity) * dt;\n"
                      "}"};
    crowd it = flock(count);
    it.program = &program;
    return it;
}

// Each smells in two places and deposits once. A cell is a unit wide.
static crowd mould(uint32_t count) {
    static const mote_part program = {
        "mould.wgsl",
        "fn update(dt: f32) {\n"
        "    let ahead = particle.position + particle.velocity / 8;\n"
        "    let left = vec3f(-particle.velocity.y, particle.velocity.x, 0) / 16;\n"
        "    let side = sign(deposited(ahead + left).x - deposited(ahead - left).x);\n"
        "    particle.velocity = normalize(particle.velocity + left * side * 3) * 40;\n"
        "    deposit(particle.position, vec4f(dt, 0, 0, 0));\n"
        "}"};
    crowd it = flock(count);
    const float side = fminf(ceilf(sqrtf((float)count / 4)), 2048);
    it.program = &program;
    it.settings.planar = it.settings.deposit_wrap = true;
    it.settings.shape = MOTE_EMIT_BOX;
    it.settings.extent = it.settings.deposit_extent = (mote_vec3){side, side, 0};
    it.settings.size = (mote_interval){side / 800, side / 800};
    it.settings.deposit_resolution = (uint32_t)side;
    it.settings.deposit_diffusion = it.settings.deposit_decay = 4;
    it.camera.distance = 1.3f * side;
    it.camera.far_plane = 2 * side;
    return it;
}

static mote_emitter_desc emitter_of(const crowd *it) {
    return *MOTE_EMITTER(.settings = &it->settings, .look = &it->look, .fields = &it->field,
                         .field_count = !it->program, .wgsl = {it->program, it->program != NULL},
                         .colliders = &it->tank, .collider_count = it->tank.inside);
}

static mote_status time_scene(crowd it, double *milliseconds) {
    const mote_emitter_desc emitter = emitter_of(&it);
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = &emitter, .emitter_count = 1, .camera = &it.camera));
    const mote_status status = bench_time_effect(effect, 1, milliseconds);
    mote_effect_destroy(effect);
    return status;
}

typedef struct replay {
    mote_emitter emitter;
    void *saved;
    size_t size;
} replay;

// Always the same step, or a small crowd would be timed later in its life than a large one.
static mote_status step_again(void *user, uint32_t round) {
    (void)round;
    const replay *it = user;
    MOTE_TRY(mote_emitter_restore(it->emitter, it->saved, it->size));
    return mote_emitter_step(it->emitter, 1.0 / 60);
}

static mote_status time_replay(replay *it, double *milliseconds) {
    MOTE_TRY(mote_emitter_step(it->emitter, 0.1));
    it->size = mote_emitter_save_size(it->emitter);
    it->saved = mote_allocate(NULL, 1, it->size);
    MOTE_TRY(it->saved ? mote_emitter_save(it->emitter, it->saved, it->size) : MOTE_ERROR_MEMORY);
    return bench_time(step_again, it, milliseconds);
}

static mote_status time_steps(crowd it, double *milliseconds) {
    const mote_emitter_desc desc = emitter_of(&it);
    replay run = {mote_emitter_create(&desc)};
    const mote_status status = time_replay(&run, milliseconds);
    mote_release(NULL, run.saved);
    mote_emitter_destroy(run.emitter);
    return status;
}

mote_status bench_flock(uint32_t count, double *milliseconds) {
    return time_scene(flock(count), milliseconds);
}

mote_status bench_flock_cpu(uint32_t count, double *milliseconds) {
    return time_steps(flock(count), milliseconds);
}

mote_status bench_liquid(uint32_t count, double *milliseconds) {
    return time_scene(liquid(count), milliseconds);
}

mote_status bench_liquid_cpu(uint32_t count, double *milliseconds) {
    return time_steps(liquid(count), milliseconds);
}

mote_status bench_program_neighbours(uint32_t count, double *milliseconds) {
    return time_scene(aligning(count), milliseconds);
}

mote_status bench_program_neighbours_cpu(uint32_t count, double *milliseconds) {
    return time_steps(aligning(count), milliseconds);
}

mote_status bench_deposits(uint32_t count, double *milliseconds) {
    return time_scene(mould(count), milliseconds);
}

mote_status bench_deposits_cpu(uint32_t count, double *milliseconds) {
    return time_steps(mould(count), milliseconds);
}
