// Programs that deposit and search, from C: their mistakes, and that their results repeat.
#include "subject.h"

#include "support/gpu.h"

#include <stdlib.h>

#define WGSL(text) MOTE_PARTS(MOTE_TEXT("own.wgsl", text))
#define UPDATE "fn update(dt: f32) "
#define LOOP(search, body)                                                                         \
    UPDATE "{ var near = " search "; while next_neighbour(&near) { " body " } }"
#define DEPOSITS UPDATE "{ deposit(vec3f(), vec4f(1)); }"

// Beside a child named "prey".
static mote_status try_program(const char *text, const char *settings_text, const char *childs) {
    const mote_emitter_settings settings = settings_from(settings_text),
                                own = settings_from(childs);
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.name = "fox", .wgsl = WGSL(text), .settings = &settings, .child_count = 1,
                     .children =
                         MOTE_EMITTER(.name = "prey", .settings = &own,
                                      .wgsl = WGSL(
                                          "struct Attributes { health: f32 } fn spawn() {}"))));
    const mote_status status = mote_check(emitter.id);
    mote_emitter_destroy(emitter);
    return status;
}

TEST(mistakes_are_refused_by_line) {
    static const char *const cases[][2] = {
        {"fn spawn() {\n deposit(vec3f(), vec4f()); }",
         "own.wgsl:2:2: 'deposit' is only for update"},
        {"fn appear() {\n var near = neighbours(1); }", "2:13: 'neighbours' is only for update"},
        {"fn spawn() { var near = neighbours_in(prey, 1); }", "1:25: 'neighbours_in' is only for"},
        {"fn spawn() {\n particle.size = deposited(vec3f()).x; }", "2:18: This would always be 0"},
        {UPDATE "{ deposit(vec3f(), 1); }", "own.wgsl:1:"},
        {LOOP("\nneighbours_in(pray, 1)", ""),
         "2:15: No emitter is named 'pray'. There are: fox, prey"},
        {LOOP("\nneighbours_in(1, 1)", ""), "2:1: Give the name of an emitter"},
        {"const prey = 1u;" LOOP("\nneighbours_in(prey, 1)", ""), "2:15: Expected the name of an"},
        {LOOP("\nneighbours_in(dt, 1)", ""), "2:15: Expected the name of an emitter"},
        {LOOP("\nneighbours(particle.size)", ""), "2:1: The radius must be the same for all"},
        {LOOP("\nneighbours(random())", ""), "2:1: The radius must be the same"},
        {LOOP("neighbours(1)", "\n_ = near.speed;"), "2:10: Neighbour has no member 'speed'"},
        {LOOP("neighbours_in(prey, 1)", "\n_ = near.attributes.health;"),
         "2:10: A neighbour's `attributes` need a struct"},
        {"struct NeighbourAttributes { wealth: f32 }" LOOP("neighbours_in(prey, 1)",
                                                           "\n_ = near.attributes.wealth;"),
         "2:21: No emitter that this program searches has 'wealth'"},
        {"struct Attributes { health: u32 }" LOOP("neighbours_in(prey, 1)",
                                                  "\n_ = near.attributes.health;"),
         "2:21: Here 'health' is u32, but in the emitter 'prey' it is f32."},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(try_program(cases[i][0], "", ""), MOTE_ERROR_SHADER, cases[i][1]);
        assert_null(strstr(mote_error(), "emitter_"));
    }
    assert_fails(
        try_program(UPDATE "{ _ = neighbours(1); _ = neighbours_in(a, 1); _ = neighbours_in(b, 1);"
                           "_ = neighbours_in(c, 1);\n_ = neighbours_in(d, 1); }",
                    "", ""),
        MOTE_ERROR_LIMIT, "2:19: The number of emitters that a program searches");
    assert_fails(try_program("struct\nNeighbourAttributes { many: array<f32, 65> }" LOOP(
                                 "neighbours(1)", "_ = near.attributes;"),
                             "", ""),
                 MOTE_ERROR_LIMIT, "2:1: The count of numbers");
    assert_fails(try_program(DEPOSITS, "deposit_extent=0", ""), MOTE_ERROR_ARGUMENT,
                 "'deposit_extent'");
    assert_fails(try_program(DEPOSITS, "deposit_resolution=162", ""), MOTE_ERROR_LIMIT,
                 "162 x 162 x 162 cells");
    assert_fails(try_program(DEPOSITS, "", "deposit_decay=3"), MOTE_ERROR_ARGUMENT,
                 "Give them to 'fox'");
}

TEST(a_program_may_give_those_names_other_meanings) {
    assert_ok(try_program("fn deposit() {} fn neighbours() {} struct Neighbour { a: f32 }"
                          "fn spawn() { deposit(); neighbours(); _ = Neighbour(); }",
                          "", ""));
    assert_ok(
        try_program("fn floor() {} fn length() {} fn deposited() {} struct Neighbour { a: f32 }"
                    "fn unused() { _ = neighbours(particle.size); }" LOOP(
                        "neighbours_in(fox, time + 1)", "deposit(near.offset, vec4f(1));"),
                    "", ""));
}

static mote_emitter_desc swarm_desc(void) {
    static const mote_part program = {
        "own.wgsl", UPDATE "{ deposit(particle.position, vec4f(particle.velocity * dt, 0));"
                           "  particle.velocity += sin(deposited(particle.position).yzx * 99);"
                           "  var near = neighbours(0.05);"
                           "  while next_neighbour(&near) { particle.velocity -= near.offset + "
                           "near.velocity / 99; } }"};
    return *MOTE_EMITTER(.wgsl = mote_parts_of(&program, 1));
}

static uint64_t hash_with(uint32_t lanes, mote_jobs jobs, bool looks) {
    const mote_emitter_settings settings = settings_from(
        "rate=0; bursts=0,17000,0,0; shape=sphere; prewarm=0.02; deposit_resolution=32");
    mote_emitter_desc desc = swarm_desc();
    desc.settings = &settings;
    desc.lanes = lanes;
    desc.jobs = jobs;
    const mote_emitter emitter = mote_emitter_create(&desc);
    assert_true(!looks || counts_of(emitter).alive == 17000);
    advance(emitter, 2, DT);
    const uint64_t hash = mote_emitter_hash(emitter);
    mote_emitter_destroy(emitter);
    return hash;
}

TEST(neither_threads_nor_lanes_nor_an_early_look_change_a_bit) {
    const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = 3));
    const uint64_t expected = hash_with(0, (mote_jobs){0}, false);
    assert_int_equal(hash_with(4, mote_pool_jobs(pool), false), expected);
    assert_int_equal(hash_with(1, (mote_jobs){0}, true), expected);
    mote_pool_destroy(pool);
}

TEST(the_field_is_saved_restored_and_reset_with_its_emitter) {
    const mote_emitter_desc desc = swarm_desc();
    const char *const text = "rate=900; spread=3; deposit_resolution=8";
    const mote_emitter first = subject_of(state, text, &desc),
                       second = subject_of(state, text, &desc);
    advance(first, 5, DT);
    const size_t size = mote_emitter_save_size(first);
    void *saved = malloc(size);
    assert_ok(mote_emitter_save(first, saved, size));
    assert_ok(mote_emitter_restore(second, saved, size));
    advance(first, 5, DT);
    advance(second, 5, DT);
    const uint64_t expected = mote_emitter_hash(first);
    assert_int_equal(mote_emitter_hash(second), expected);
    assert_ok(mote_emitter_reset(first));
    advance(first, 10, DT);
    assert_int_equal(mote_emitter_hash(first), expected);
    const mote_emitter finer = subject_of(state, "deposit_resolution=9", &desc);
    assert_fails(mote_emitter_restore(finer, saved, size), MOTE_ERROR_ARGUMENT, "deposits");
    free(saved);
    mote_emitter_destroy(first);
    mote_emitter_destroy(second);
    mote_emitter_destroy(finer);
}

static void a_reset_empties_the_field(void **state) {
    const mote_emitter emitter = subject_of(
        state, "speed=0; deposit_extent=1; deposit_resolution=1; deposit_decay=0",
        MOTE_EMITTER(.wgsl = WGSL(DEPOSITS
                                  "fn appear() { particle.rotation = deposited(vec3f()).x; }")));
    for (int steps = 5; steps > 0; steps -= 2) {
        assert_ok(mote_emitter_emit(emitter, 1));
        advance(emitter, steps, DT);
        assert_near(the_particle(emitter).rotation, steps, 1e-5);
        assert_ok(mote_emitter_reset(emitter));
    }
    mote_emitter_destroy(emitter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_refused_by_line),
        cmocka_unit_test(a_program_may_give_those_names_other_meanings),
        cmocka_unit_test(neither_threads_nor_lanes_nor_an_early_look_change_a_bit),
        cmocka_unit_test(the_field_is_saved_restored_and_reset_with_its_emitter),
        ON_BOTH(a_reset_empties_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
