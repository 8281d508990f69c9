// Corners of WGSL where a GPU's compiler is wrong, or free to choose. Each case leaves three
// numbers, worked out by hand, in the particle's position.
#include "rig.h"

#define ONE "'name': 'e', 'rate': 0, 'speed': 0, 'life': 10, 'bursts': [[0, 1, 0, 0]], "

static void assert_gives(void **state, const char *declarations, const char *body, double x,
                         double y, double z) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE CODE("%s fn update(dt: f32) { let one = f32(particle.id + 1); %s }") "}",
                  declarations, body);
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 1, DT);
    assert_at(the_particle(instance, NULL).position, x, y, z, 1e-5);
    mote_world_destroy(world);
}

static void a_function_changes_any_part_that_it_is_pointed_to(void **state) {
    assert_gives(state,
                 "struct Pair { a: f32, list: array<f32, 3> }"
                 "fn add(to: ptr<function, f32>, x: f32) -> f32 { *to += x; return *to; }"
                 "fn twice(pair: ptr<function, Pair>) { add(&(*pair).a, 1); add(&pair.a, 1); }"
                 "fn pass_on(pair: ptr<function, Pair>) { twice(pair); }"
                 "fn put(to: ptr<private, vec3f>, pair: Pair) { (*to).x = pair.a; to.y = "
                 "pair.list[1]; }",
                 "var pair: Pair; pass_on(&pair); let second = &pair.list[u32(one)];"
                 "particle.position.z = add(second, 3) + add(&pair.list[1], 4);"
                 "put(&particle.position, pair);",
                 2, 7, 10);
}

static void the_right_of_and_and_or_runs_only_when_it_decides(void **state) {
    assert_gives(
        state, "var<private> calls: f32; fn counted(x: bool) -> bool { calls += 1; return x; }",
        "if one < 0 && counted(true) { calls = 100; }"
        "if one > 0 || counted(true) { particle.position.x = calls + 1; }"
        "var turns = 0.0; while turns < 3 && counted(true) { turns += 1; }"
        "particle.position.y = calls;"
        "if one < 0 { calls = 100; } else if counted(false) || (counted(true) && one > 0) {"
        "  particle.position.z = calls; }",
        1, 3, 5);
}

static void operands_are_worked_out_from_the_left(void **state) {
    assert_gives(state, "var<private> x = 1.0; fn grown() -> f32 { x *= 10; return x; }",
                 "x += grown(); particle.position.x = x;"
                 "x = 1; particle.position.y = x + grown() - x * 0.5;"
                 "var list = array(0.0, 0.0); x = 0.1; list[i32(grown())] += grown();"
                 "particle.position.z = list[1];",
                 11, 6, 10);
}

static void any_function_may_make_a_constant(void **state) {
    assert_gives(
        state,
        "const HALF = mix(0, 1, 0.5); const EASED = smoothstep(0, 4, 4 * HALF) + HALF;"
        "const TURN = transpose(mat2x2(0, 1, -1, 0)) * 2.0; var<private> start = EASED;"
        "const BITS = bitcast<u32>(1.0f) >> 23; const TINY = 1e-40f;",
        "const SIDE = (TURN * vec2(1, 0)).y; const WHOLE = dot(vec2(1, 2), vec2(3, 4));"
        "particle.position = vec3f(start + TINY, SIDE + WHOLE, f32(BITS) + f32(-2147483648 "
        "- i32(one) * -2147483647));",
        1, 9, 126);
}

static void every_statement_means_what_it_says(void **state) {
    assert_gives(
        state,
        "const TABLE = array(vec2(1, 2), vec2(3, 4)); alias Count = u32;"
        "fn first_over(limit: i32) -> i32 { var i = 0; loop { i++; if i > limit { return i; "
        "} } }",
        "var sum: Count; for (var i = 0u; i < 6; i++) { var fresh: u32; fresh += i;"
        "  switch i { case 1, 2 { continue; } case 4: { break; } case 5, default { fresh <<= "
        "1; } }"
        "  sum += fresh; }"
        "var n = 0; loop { let step = 2; continuing { n += step; break if n > 4; } }"
        "{ var n = 50; n--; } _ = sum; const_assert 1 < 2; let split = modf(one * 2.5);"
        "particle.position = vec3f(f32(sum), f32(n + first_over(2)), "
        "f32(TABLE[i32(one)].y) + split.fract);",
        20, 9, 4.5);
}

static void what_wgsl_leaves_open_is_the_same_on_both(void **state) {
    assert_gives(state, "",
                 "let zero = one - 1; particle.position = vec3f(pow(-2 * one, 3), "
                 "atan2(vec2f(zero, one), vec2f(zero)));",
                 8, 0, 1.57079633);
}

static void a_name_of_ones_own_changes_nothing_in_the_library(void **state) {
    assert_gives(state,
                 "const floor = 3.0; var<private> sqrt = 4.0; fn fract(x: f32) -> f32 { return 5; }"
                 "fn random_unit() -> f32 { return 6; }"
                 "struct instance { step: f32 }",
                 "let noise = simplex2(vec2f(one * 0.3)); particle.position = vec3f("
                 "floor + sqrt + fract(0) + random_unit() + instance(2).step,"
                 "length(random_direction()), f32(abs(noise) < 1 && noise != 0));",
                 20, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_function_changes_any_part_that_it_is_pointed_to),
        ON_BOTH(the_right_of_and_and_or_runs_only_when_it_decides),
        ON_BOTH(operands_are_worked_out_from_the_left),
        ON_BOTH(any_function_may_make_a_constant),
        ON_BOTH(every_statement_means_what_it_says),
        ON_BOTH(what_wgsl_leaves_open_is_the_same_on_both),
        ON_BOTH(a_name_of_ones_own_changes_nothing_in_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
