// Runs that must give the same bits however they are carried out.
#ifndef TESTS_EMITTER_HASHES_H
#define TESTS_EMITTER_HASHES_H

#include "samples.h"

// Of the busy sample with seed 1, on every platform, so that replays travel.
#define BUSY_HASH 0xf4639962073582b7

static inline uint64_t hash_with(uint32_t lanes, mote_jobs jobs, uint32_t seed) {
    busy sample;
    describe_busy(&sample, 30000);
    sample.child_settings.capacity = 3000;
    sample.settings.bursts = (mote_bursts){1, {{0, 15000}}};
    sample.desc.lanes = lanes;
    sample.desc.jobs = jobs;
    sample.desc.seed = seed;
    sample.fields[4].volume = MOTE_VOLUME_SPHERE;
    sample.fields[4].volume_radius = 2;
    uint64_t hash = 0;
    // Without colliders, other kernels do the work.
    for (int round = 0; round < 2; round++, sample.desc.collider_count = 0) {
        const mote_emitter emitter = mote_emitter_create(&sample.desc);
        run(emitter, 10, 0.04);
        assert_true(counts_of(emitter).alive > 17000);
        hash ^= mote_emitter_hash(emitter);
        mote_emitter_destroy(emitter);
    }
    return hash;
}

static inline uint64_t hash_of_program(uint32_t lanes, mote_jobs jobs) {
    const mote_emitter_settings settings = settings_from("rate=200000; shape=sphere; life=1");
    mote_field field = mote_field_custom("swirl");
    field.wgsl = MOTE_PARTS(MOTE_TEXT(
        "swirl", "fn swirl(p: vec3f, v: vec3f, t: f32) -> vec3f { return sin(p.yzx + t) - v; }"));
    const mote_emitter emitter = mote_emitter_create(MOTE_EMITTER(
            .settings = &settings, .lanes = lanes, .jobs = jobs, .fields = &field, .field_count = 1,
            .wgsl = MOTE_PARTS(MOTE_TEXT(
                "own", "struct Attributes { way: vec3f }\n"
                       "fn spawn() { attributes.way = random_direction(); if random() < 0.1 { "
                       "kill(); } }\n"
                       "fn update(dt: f32) {\n"
                       "    for (var i = 0u; i < particle.id % 3; i++) { attributes.way = "
                       "tanh(attributes.way.yzx * 1.5); }\n"
                       "    particle.velocity += attributes.way * exp(-particle.age) * dt;\n"
                       "    particle.color.g = atan2(particle.position.x, particle.position.y);\n"
                       "    if random() < 0.02 { kill(); }\n"
                       "}"))));
    run(emitter, 4, 0.03);
    assert_true(counts_of(emitter).alive > 17000);
    const uint64_t hash = mote_emitter_hash(emitter);
    mote_emitter_destroy(emitter);
    return hash;
}

#endif
