// What must have the same bits in wasm: the emitter, the backdrop's snapshot, and messages.
#include "report.h"

#include "../../../tests/backdrop/inputs.h"

#include <math.h>
#include <stdio.h>

static const char PROGRAM[] =
    "struct Attributes { way: vec3f }\n"
    "fn spawn() { attributes.way = random_direction(); }\n"
    "fn update(dt: f32) {\n"
    "    let p = particle.position;\n"
    "    for (var i = 0u; i < particle.id % 3; i++) { attributes.way = tanh(attributes.way.yzx); "
    "}\n"
    "    particle.velocity += (attributes.way * exp(-particle.age) + curl3(p)) * dt;\n"
    "    particle.color = vec4f(atan2(p.x, p.y), pow(p.y, 1.5), log(p.x), max(sqrt(p.z), 0.5));\n"
    "    if random() < 0.01 { kill(); }\n"
    "}";

static mote_status report_emitter(uint32_t lanes) {
    const mote_setting given[] = {
        {"capacity", "20000"},    {"rate", "20000"},     {"shape", "sphere"},
        {"spread", "2"},          {"speed", "1,4"},      {"life", "0.2,0.6"},
        {"gravity", "0,-9.81,0"}, {"position", "0,1,0"}, {"colors", "red, hsl(200 80% 50%)"},
        {"trail_points", "4"}};
    mote_emitter_settings settings = mote_emitter_defaults();
    for (size_t i = 0; i < MOTE_COUNT_OF(given); i++) {
        MOTE_TRY(mote_params_set(mote_emitter_table(), &settings, given[i].name,
                                 mote_string(given[i].value)));
    }
    const mote_field fields[] = {mote_field_drag(0.3f), mote_field_turbulence(0.7f, 2),
                                 mote_field_radial((mote_vec3){0, 4, 0}, -2),
                                 mote_field_vortex((mote_vec3){4, 0, 0}, (mote_vec3){0, 2, 1}, 3)};
    const mote_collider ground = mote_collider_defaults();
    const mote_trigger trigger = mote_trigger_defaults();
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.settings = &settings, .fields = fields, .field_count = MOTE_COUNT_OF(fields),
                     .colliders = &ground, .collider_count = 1, .seed = 5, .lanes = lanes,
                     .children = MOTE_EMITTER(.trigger = &trigger,
                                              .wgsl = MOTE_PARTS(MOTE_TEXT("own", PROGRAM))),
                     .child_count = 1));
    for (int step = 0; step < 40; step++) {
        MOTE_TRY(mote_emitter_step(emitter, 1.0 / 60));
    }
    printf("emitter %016llx of %llu\n", (unsigned long long)mote_emitter_hash(emitter),
           (unsigned long long)mote_emitter_get_state(emitter)->counts.alive);
    mote_emitter_destroy(emitter);
    return MOTE_OK;
}

static uint32_t hash_words(uint32_t hash, const void *data, size_t count) {
    const uint32_t *words = data;
    for (size_t i = 0; i < count; i++) {
        hash = mote_random(hash, words[i], 0, 0);
    }
    return hash;
}

static mote_status report_backdrop(void) {
    mote_backdrop_input input = typical_input(500);
    input.step = 90;
    input.width = 1280;
    input.height = 720;
    input.pointer = (mote_vec2){400, 300};
    input.pointer_force = 160;
    const size_t capacity = mote_backdrop_snapshot_capacity(input.count);
    mote_backdrop_snapshot *snapshot = mote_allocate(NULL, 1, capacity);
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    const mote_status status = mote_backdrop_sim_run(sim, &input, snapshot, capacity);
    if (status == MOTE_OK) {
        printf("backdrop %08x with %u edges\n", hash_words(0, snapshot, snapshot->size / 4),
               snapshot->edge_count);
    }
    mote_backdrop_sim_destroy(sim);
    mote_release(NULL, snapshot);
    return status;
}

// In the package, JavaScript words these.
static void report_messages(void) {
    const double numbers[] = {0,    1,      -2.7, 100,     0.0001,   0.00001234, 999999.7,
                              1e21, 1e-300, 0.1f, 1234567, INFINITY, -INFINITY,  NAN};
    for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        const double number = numbers[i];
        mote_fail(MOTE_ERROR_ARGUMENT, "%zu %g %.10g %.*g %.0f", i, number, number, 17, number,
                  fmin(number, 1e15));
        printf("message %s\n", mote_error());
    }
    mote_fail(MOTE_ERROR_ARGUMENT, "%d %u %llu %lld %02x U+%04X %c %% '%.4s' '%.*s' [%.0zu]", -7,
              UINT32_MAX, (unsigned long long)UINT64_MAX, -5000000000LL, 10U, 0xe9U, 'q', "déjà", 2,
              "%sx", (size_t)0);
    printf("message %s\n", mote_error());
}

mote_status report_cpu(void) {
    MOTE_TRY(report_emitter(1));
    MOTE_TRY(report_emitter(4));
    report_messages();
    return report_backdrop();
}
