// Programs from C: their parameters, their mistakes, and what they leave behind.
#include "subject.h"

#include "support/gpu.h"

#include <stdio.h>
#include <stdlib.h>

#define WGSL(text) MOTE_PARTS(MOTE_TEXT("own.wgsl", text))
#define UNIFORM "@group(1) @binding(0) var<uniform> "
#define UPDATE "fn update(dt: f32) "

static mote_status try_on(void **state, const mote_emitter_desc *desc) {
    const mote_emitter emitter =
        *state ? mote_emitter_create_gpu(test_gpu(), desc) : mote_emitter_create(desc);
    const mote_status status = mote_check(emitter.id);
    mote_emitter_destroy(emitter);
    return status;
}

static void mistakes_are_refused_at_load_in_the_users_own_words(void **state) {
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf// é\r\n" UPDATE "{\r\n  particle.velocty.x = 1; }", "own.wgsl:3:12: "},
        {UPDATE "{ particle.velocty.x = 1; }", "'velocity'"},
        {UPDATE "{ particle.position = 1.0; }", "own.wgsl:1:"},
        {"fn update() {}", "own.wgsl:1:4: Mote calls 'update'. Declare it as: fn update(dt: f32)"},
        {"fn shade(uv: vec2f) -> vec3f { return vec3f(); }", "fn shade(uv: vec2f) -> vec4f"},
        {"fn shade(uv: vec2<i32>) -> vec4f { return vec4f(); }", "own.wgsl:1:4:"},
        {"fn Update(dt: f32) {}", "own.wgsl: A program declares at least one"},
        {"", "at least one"},
        {"void main() {}", "GLSL"},
        {"struct Particle { a: f32 } fn spawn() {}",
         "own.wgsl:1:8: In a program, the name 'Particle'"},
        {"alias vec3f = vec4<f32>; fn spawn() {}", "own.wgsl:1:7: 'vec3f' is one of"},
        {"fn spawn() { attributes.home = 1; }", "own.wgsl:1:14: A particle's `attributes` need"},
        {"fn spawn() { particle.size = parent.size; }",
         "own.wgsl:1:30: Only the program of a child"},
        {"fn hide() { kill(); } fn appear() { hide(); }", "own.wgsl:1:13: 'kill' is only for"},
        {"fn spawn() { raise(1); }", "own.wgsl:1:14: 'raise' is only for update"},
        {UPDATE "{ particle.color = sprite; }", "'sprite' is only for shade"},
        {"fn spawn() {\n particle.id++; }", "own.wgsl:2:2: 'particle.id' can only be read"},
        {"fn spawn() { let p = &particle; (*p).id++; }",
         "own.wgsl:1:4: 'spawn' changes particle.id"},
        {"fn spawn() {\n time = 1; }", "own.wgsl:2:2: 'time' can only be read"},
        {"fn spawn() { let p = &time; *p = 1; }", "own.wgsl:1:23: 'time' can only be read"},
        {"fn spawn() { instance.to_world[0].x += 1; }", "own.wgsl:1:14: 'instance' can only be"},
        {"fn spawn() { var time = 1; time++; pointer.over = true; }", "1:36: 'pointer' can only"},
        {"fn spawn() { particle.size = pointer.pos.x; }", "`pointer` has no member 'pos'"},
        {"fn spawn() { particle.size = instance; }", "is `instance`; expected f32"},
        {"fn spawn() { particle.position = curl(vec3f()); }", "Did you mean 'curl3'?"},
        {UNIFORM "n: array<f32, 4>; fn spawn() {}", "Use vec4f elements."},
        {UNIFORM "n: array<vec4f>; fn spawn() {}", "give its array a length"},
        {UPDATE "{ workgroupBarrier(); }", "own.wgsl:1:22:"},
        {UPDATE "{ particle.size = dpdx(dt); }", "own.wgsl:1:38:"},
        {"@group(1) @binding(0) var<storage, read_write> n: atomic<u32>;\n" UPDATE
         "{ atomicAdd(&n, 1); }",
         "own.wgsl:"},
        {"@group(1) @binding(0) var<storage> n: f32; fn spawn() {}",
         "own.wgsl:1:36: A program cannot bind 'n'"},
        {"@group(0) @binding(0) var<uniform> n: f32; fn spawn() {}", "@group(1)"},
        {"override n = 1.0; fn spawn() {}", "own.wgsl:1:10: A program has no overrides"},
        {UNIFORM "n: f32; fn spawn() { let p = &n; }", "own.wgsl:1:65: A program cannot point"},
        {UNIFORM "n: f32; // @default many\nfn spawn() {}", "own.wgsl:1:"},
        {"fn spawn() { particle.size = box(vec3f(), vec3f()); }", "Call it sdf"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(try_on(state, MOTE_EMITTER(.wgsl = WGSL(cases[i][0]))), MOTE_ERROR_SHADER,
                     cases[i][1]);
        assert_null(strstr(mote_error(), "emitter_"));
    }
}

TEST(what_is_too_large_is_refused_by_line) {
    static const char *const cases[][2] = {
        {"struct Attributes { many: array<f32, 65> } fn spawn() {}",
         "own.wgsl:1:8: The count of numbers"},
        {UNIFORM "n: array<vec4f, 1025>; fn spawn() {}",
         "own.wgsl:1:36: The size of a program's uniforms"},
        {"@group(1) @binding(0) var a: sampler; @group(1) @binding(1) var b: sampler;\n"
         "@group(1) @binding(2) var c: sampler; @group(1) @binding(3) var d: sampler;\n"
         "@group(1) @binding(4) var e: sampler; fn spawn() {}",
         "own.wgsl:3:27: The number"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(try_on(state, MOTE_EMITTER(.wgsl = WGSL(cases[i][0]))), MOTE_ERROR_LIMIT,
                     cases[i][1]);
    }
}

// With too many arguments, the complaint is about those and not about the name.
TEST(each_function_of_the_library_is_at_hand) {
    size_t tried = 0;
    for (size_t i = 0; i < mote_library_count(); i++) {
        for (const char *const *signature = mote_library_at(i)->signatures; *signature;
             signature++, tried++) {
            char text[256];
            snprintf(text, sizeof text, "fn spawn() { %.*s(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1); }",
                     (int)strcspn(*signature + 3, "("), *signature + 3);
            assert_int_equal(try_on(state, MOTE_EMITTER(.wgsl = WGSL(text))), MOTE_ERROR_SHADER);
            assert_null(strstr(mote_error(), "not declared"));
        }
    }
    assert_true(tried > 200);
}

static void uniforms_and_textures_are_set_by_name(void **state) {
    const mote_image grey = {1, 1, (uint8_t[]){51, 51, 51, 255}},
                     white = {1, 1, (uint8_t[]){255, 255, 255, 255}};
    const mote_emitter emitter = subject_of(
        state, "speed=0; life=9",
        MOTE_EMITTER(.wgsl = WGSL(UNIFORM
                                  "speed: f32; // @range 0 10\n"
                                  "@group(1) @binding(1) var<uniform> far: array<vec4f, 1000>;\n"
                                  "@group(1) @binding(2) var map: texture_2d<f32>;\n" UPDATE
                                  "{ particle.position = vec3f(speed, textureLoad(map, vec2(0), "
                                  "0).r, far[particle.id + 2].w); }"),
                     .params =
                         (mote_program_param[]){{"speed", MOTE_FLOATS(3)}, {"map", .image = &grey}},
                     .param_count = 2));
    assert_ok(mote_emitter_emit(emitter, 1));
    advance(emitter, 1, DT);
    assert_vec3(the_particle(emitter).position, 3, 0.2, 0, 1e-6);

    assert_ok(mote_emitter_set(emitter, "speed", mote_string("7")));
    assert_ok(mote_emitter_set(emitter, "far", MOTE_FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5)));
    assert_ok(mote_emitter_set_param(emitter, MOTE_PROGRAM_PARAM("map", .image = &white)));
    assert_fails(mote_emitter_set(emitter, "speed", MOTE_FLOATS(11)), MOTE_ERROR_ARGUMENT, "speed");
    assert_fails(mote_emitter_set_param(emitter, MOTE_PROGRAM_PARAM("sped", MOTE_FLOATS(1))),
                 MOTE_ERROR_NOT_FOUND, "'speed'");
    assert_fails(mote_emitter_set_param(emitter, MOTE_PROGRAM_PARAM("map", MOTE_FLOATS(1))),
                 MOTE_ERROR_ARGUMENT, "`image`");
    assert_fails(
        mote_emitter_set_param(emitter, MOTE_PROGRAM_PARAM("map", .image = &(mote_image){0})),
        MOTE_ERROR_ARGUMENT, "0 x 0");
    advance(emitter, 1, DT);
    assert_vec3(the_particle(emitter).position, 7, 1, 5, 1e-6);
    assert_near(mote_emitter_get_settings(emitter)->speed.max, 0, 0);
    mote_emitter_destroy(emitter);
}

TEST(a_texture_with_no_image_is_named) {
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.wgsl = WGSL("@group(1) @binding(2) var map: texture_2d<f32>;\n" UPDATE
                                  "{ particle.color = textureLoad(map, vec2(0), 0); }")));
    assert_fails(mote_emitter_step(emitter, 1), MOTE_ERROR_STATE, "texture 'map' has no image");
    mote_emitter_destroy(emitter);
}

static void bad_numbers_do_no_harm(void **state) {
    const mote_emitter emitter = subject_of(
        state, "speed=0; life=9; size=1",
        MOTE_EMITTER(.wgsl = WGSL(UNIFORM "zero: i32;\n" UPDATE "{\n"
                                          "    var list = array(1.0, 2.0, 3.0);\n"
                                          "    let nan = bitcast<f32>(0x7fc00000 + zero);\n"
                                          "    switch particle.id {\n"
                                          "        case 0: { particle.position = vec3f(f32(7 / "
                                          "zero), f32(7 % zero), min(list[zero + 1000], 3)); }\n"
                                          "        case 1: { particle.life = nan; }\n"
                                          "        case 2: { particle.age = nan; }\n"
                                          "        case 3: { particle.velocity.x = nan; }\n"
                                          "        case 4: { particle.size = nan; }\n"
                                          "        default: { particle.life = -1; }\n"
                                          "    }\n"
                                          "}")));
    assert_ok(mote_emitter_emit(emitter, 6));
    advance(emitter, 2, DT);
    size_t count = 0;
    const mote_particle *left = living(emitter, &count);
    assert_int_equal(count, 2);
    assert_vec3(left[0].position, 7, 0, 3, 0);
    assert_near(left[1].size, 0, 1e-20);
    mote_emitter_destroy(emitter);
}

static const char WANDERS[] =
    "struct Attributes { way: vec3f }\n" UNIFORM "gain: f32; // @default 1\n"
    "fn spawn() { attributes.way = random_direction(); }\n" UPDATE
    "{ particle.velocity += attributes.way * gain * dt; particle.color.r = random(); }";

TEST(a_replay_keeps_attributes_and_uniforms) {
    const mote_emitter_settings settings = settings_from("rate=500; life=0.5");
    const mote_emitter emitter =
        mote_emitter_create(MOTE_EMITTER(.settings = &settings, .wgsl = WGSL(WANDERS)));
    const mote_emitter plain = mote_emitter_create(MOTE_EMITTER(.settings = &settings));
    run(emitter, 20, DT);
    const size_t size = mote_emitter_save_size(emitter);
    void *bytes = malloc(size);
    assert_ok(mote_emitter_save(emitter, bytes, size));
    run(emitter, 20, DT);
    const uint64_t expected = mote_emitter_hash(emitter);
    assert_ok(mote_emitter_set(emitter, "gain", MOTE_FLOATS(5)));
    assert_ok(mote_emitter_restore(emitter, bytes, size));
    run(emitter, 20, DT);
    assert_int_equal(mote_emitter_hash(emitter), expected);
    assert_fails(mote_emitter_restore(plain, bytes, size), MOTE_ERROR_ARGUMENT, "program");
    free(bytes);
    mote_emitter_destroy(emitter);
    mote_emitter_destroy(plain);
}

TEST(it_takes_its_memory_once_and_survives_having_none) {
    const mote_emitter_settings settings = settings_from("rate=500; capacity=1000");
    mote_field field = mote_field_custom("spring");
    field.wgsl = WGSL("fn spring(p: vec3f, v: vec3f, t: f32) -> vec3f { return -p; }");
    mote_status status = MOTE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MOTE_OK; fail_at++) {
        counting_allocator counts = {.fail_at = fail_at};
        const mote_emitter emitter = mote_emitter_create(
            MOTE_EMITTER(.settings = &settings, .wgsl = WGSL(WANDERS), .fields = &field,
                         .field_count = 1, .allocator = counting_hooks(&counts)));
        status = mote_check(emitter.id);
        assert_true(status == MOTE_OK ? counts.made < fail_at : status == MOTE_ERROR_MEMORY);
        if (status == MOTE_OK) {
            const size_t made = counts.made;
            run(emitter, 10, DT);
            assert_int_equal(counts.made, made);
        }
        mote_emitter_destroy(emitter);
        assert_int_equal(counts.live, 0);
    }
}

TEST(a_field_in_wgsl_can_be_sampled_and_checked) {
    mote_field field = mote_field_custom("lean");
    field.strength = 2;
    field.wgsl =
        WGSL("fn lean(p: vec3f, v: vec3f, t: f32) -> vec3f { return vec3f(p.y, v.z, t); }");
    double out[3];
    assert_ok(mote_field_sample(&field, (double[]){1, 2, 3}, (double[]){4, 5, 6}, 7, out));
    assert_vec3((mote_vec3){out[0], out[1], out[2]}, 4, 12, 14, 0);
    assert_ok(mote_field_check(&field));
    field.wgsl = WGSL("fn lean(p: vec3f) -> vec3f { return p; }");
    assert_fails(mote_field_check(&field), MOTE_ERROR_SHADER,
                 "(own.wgsl) to declare: fn lean(position");
    field.wgsl = WGSL("fn lean(p: vec3f, v: vec3f, t: f32) -> vec3f { loop {} }");
    assert_fails(mote_field_check(&field), MOTE_ERROR_LIMIT, "own.wgsl:1:48: This loop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(mistakes_are_refused_at_load_in_the_users_own_words),
        cmocka_unit_test(what_is_too_large_is_refused_by_line),
        cmocka_unit_test(each_function_of_the_library_is_at_hand),
        ON_BOTH(uniforms_and_textures_are_set_by_name),
        cmocka_unit_test(a_texture_with_no_image_is_named),
        ON_BOTH(bad_numbers_do_no_harm),
        cmocka_unit_test(a_replay_keeps_attributes_and_uniforms),
        cmocka_unit_test(it_takes_its_memory_once_and_survives_having_none),
        cmocka_unit_test(a_field_in_wgsl_can_be_sampled_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
