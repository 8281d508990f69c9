// Seeded random programs give the same results on the CPU as on the GPU's driver. Their floats are
// kept to small multiples of 1/16, where every operation is exact, so that branches agree too.
// MOTE_VM_PROGRAMS asks for more of them.
#include "machine.h"

#include <mote/random.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    HELPERS = 2, // in a program
    ITEMS = 64
};

typedef struct writer {
    uint32_t seed, draws;
    uint32_t callable; // helpers
    uint32_t loops;    // around here; each has a counter
    bool may_break, may_jump, in_helper;
} writer;

static uint32_t pick(writer *w, uint32_t count) {
    return mote_random(w->seed, w->draws++, 0, 0) % count;
}

#define ONE_OF(w, ...)                                                                             \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[pick(w, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

static void write_form(writer *w, const char *form, int depth);

static void write_whole(writer *w, int depth) {
    if (depth > 0) {
        write_form(w,
                   ONE_OF(w, "(U + U)", "(U - U)", "(U * U)", "(U ^ U)", "(U & U)", "(U | U)",
                          "(~U)", "(U / U)", "(U % U)", "(U >> (U & 31u))", "(U << (U & 31u))",
                          "(U >> 7u)", "u32(i32(U) / i32(U))", "u32(i32(U) >> 3u)",
                          "select(U, U, B)", "u32(B)", "min(U, U)", "u32(max(i32(U), i32(U)))",
                          "u32(abs(F) * 16.0)", "t[U % 5u]", "s.m[U % 2u][U % 3u]", "LIST[U % 7u]",
                          "v[U % 3u]", "dot(v, vec3(U, U, 3u))", "countOneBits(U)",
                          "firstLeadingBit(U)", "given.list[U % 3u][U & 3u]", "(U % 8u)", "U"),
                   depth - 1);
    } else if (w->loops && pick(w, 3) == 0) {
        say("i%u", pick(w, w->loops));
    } else {
        say("%s", ONE_OF(w, "x", "y", "z", "n.x", "n.y", "bits.x", "given.k.x", "given.k.y", "s.k",
                         "t[1]", "v.y", "given.k.z"));
    }
}

static void write_real(writer *w, int depth) {
    write_form(w,
               depth > 0 ? ONE_OF(w, "(F + F)", "(F - F)", "(-F)", "min(F, F)", "select(F, F, B)",
                                  "(floor(F) * fract(F))", "f32(U % 9u)", "abs(F)", "step(F, F)",
                                  "(f * round(F) - sign(F) * g)", "(ceil(F) + trunc(F) * 0.5)")
                         : ONE_OF(w, "f", "g", "out.x", "given.r", "(floor(b.x * 64.0) / 16.0)"),
               depth - 1);
}

static void write_condition(writer *w, int depth) {
    write_form(w,
               depth > 0 ? ONE_OF(w, "((U) < U)", "((U & 3u) == 1u)", "(F <= F)", "(B && B)",
                                  "(B || B)", "(!B)", "(i32(U) >= i32(U))", "((U & 15u) != 0u)",
                                  "any(v == vec3(U))", "B", "B")
                         : ONE_OF(w, "((U & 1u) == 0u)", "((U & 7u) == 2u)", "(given.k.x == 2u)",
                                  "(given.k.y == 2u)", "(a.x > 0.9)", "(a.y > 0.5)", "flag"),
               depth - 1);
}

static void write_block(writer *w, int depth);

static void write_loop(writer *w, int depth) {
    const writer outer = *w;
    const uint32_t i = w->loops, kind = pick(w, 3);
    const char *limit = ONE_OF(w, "3u", "given.k.x", "given.k.y", "(n.z & 3u)", "(n.w % 5u)");
    say("{ var i%u = 0u; ", i);
    if (kind == 0) {
        say("for (; i%u < %s; i%u++) { ", i, limit, i);
    } else if (kind == 1) {
        say("while i%u < %s { i%u += 1u; ", i, limit, i);
    } else {
        say("loop { let first = x; ");
    }
    w->loops++;
    w->may_break = w->may_jump = true;
    write_block(w, depth);
    if (kind == 2) {
        say("continuing { y ^= first; i%u++; break if i%u >= %s; }", i, i, limit);
    }
    say("} z += i%u; }\n", i);
    w->loops = outer.loops;
    w->may_break = outer.may_break;
    w->may_jump = outer.may_jump;
}

static void write_jump(writer *w) {
    const uint32_t kind = pick(w, 5);
    if (kind < 2 && w->may_break) {
        say("break; ");
    } else if (kind < 4 && w->may_jump) {
        say("continue; ");
    } else {
        write_form(w, w->in_helper ? "return U; " : "bits.y += x + y + z; return; ", 1);
    }
}

static void write_statement(writer *w, int depth) {
    const uint32_t kind = pick(w, depth > 0 ? 12 : 6);
    if (kind == 0 && w->callable) {
        say("{ let r = helper%u(&%s, ", pick(w, w->callable), ONE_OF(w, "x", "y"));
        write_form(w, "U); z ^= r; }\n", 1);
    } else if (kind < 6) {
        write_form(w,
                   ONE_OF(w, "x = U;\n", "y += U;\n", "z ^= U;\n", "bits.x += U;\n", "x++;\n",
                          "t[U % 5u] = U;\n", "s.m[U % 2u][U % 3u] -= U;\n", "v = v.zxy + U;\n",
                          "f = clamp(F, -8.0, 8.0);\n", "g = clamp(F, -8.0, 8.0);\n", "flag = B;\n",
                          "out.x = clamp(F, -8.0, 8.0);\n", "{ let old = x; x = y; y = old; }\n",
                          "{ let p = &t[U % 5u]; *p += U; }\n", "s.k = 5u;\n", "y = given.k.z;\n",
                          "n = n.yxzw;\n"),
                   (int)pick(w, 3));
    } else if (kind < 9) {
        write_form(w,
                   ONE_OF(w, "if B { S}\n", "if B { S} else { S}\n", "if B { SJ}\n", "if B { J}\n",
                          "if B { S} else if B { J} else { S}\n", "if B { S} else { SJ}\n"),
                   depth - 1);
    } else if (kind == 9) {
        const bool may_break = w->may_break;
        w->may_break = true;
        write_form(w, "switch U % 5u { case 0u, 3u { S} default { S} case 1u { SJ} }\n", depth - 1);
        w->may_break = may_break;
    } else {
        write_loop(w, depth - 1);
    }
}

static void write_block(writer *w, int depth) {
    for (uint32_t count = 1 + pick(w, 3); count > 0; count--) {
        write_statement(w, depth);
    }
}

// A capital letter that stands alone in a form is filled in.
static void write_form(writer *w, const char *form, int depth) {
    for (const char *at = form; *at; at++) {
        const size_t name = strspn(at, "abcdefghijklmnopqrstuvwxyz");
        const size_t length = name ? strcspn(at, " ([;.,)") : strncmp(at, "LIST", 4) ? 0 : 4;
        if (length) {
            say("%.*s", (int)length, at);
            at += length - 1;
        } else if (*at == 'U') {
            write_whole(w, depth);
        } else if (*at == 'F') {
            write_real(w, depth);
        } else if (*at == 'B') {
            write_condition(w, depth);
        } else if (*at == 'S') {
            write_block(w, depth);
        } else if (*at == 'J') {
            write_jump(w);
        } else {
            say("%c", *at);
        }
    }
}

static void write_function(writer *w, int depth) {
    say("var y = 7u; var z = n.y; var f = 0.5; var g = floor(a.z * 32.0) / 16.0; var flag = false;"
        "var t = array(1u, 2u, n.z, 4u, 5u); var s: Record; var v = n.xyz;\n");
    write_block(w, depth);
    write_block(w, depth);
    say("bits.z += x + 3u * y + 5u * z + t[0] + t[2] + t[4] + s.k + s.m[0].y + s.m[1].z + v.x;"
        "bits.w += u32(flag); out.y += f; out.z += g;\n");
}

static void write_program(uint32_t seed) {
    writer w = {seed, .in_helper = true};
    for (; w.callable < HELPERS; w.callable++) {
        say("fn helper%u(caller: ptr<function, u32>, first: u32) -> u32 {"
            "var x = first; *caller += 1u;",
            w.callable);
        write_function(&w, 1 + (int)w.callable);
        say("*caller ^= z; return y; }\n");
    }
    w.in_helper = false;
    say("fn program() { var x = n.x; _ = given.r;");
    write_function(&w, 3);
    say("}\n");
}

static void compare(uint32_t seed, bool as_guest) {
    static const struct {
        uint32_t k[3];
        float r;
        uint32_t list[12];
    } given = {{2, 4, 0xdeadbeef}, -1.25f, {9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 11, 12}};
    item cpu[ITEMS], gpu[ITEMS];
    clear_text();
    say("struct Given { k: vec3u, r: f32, list: array<vec4u, 3> }"
        "@group(1) @binding(0) var<uniform> given: Given;"
        "struct Record { k: u32, m: array<vec3u, 2> } const LIST = array(3u, 1, 4, 1, 5, 9, 2);\n");
    write_program(seed);
    fill_items(cpu, ITEMS, seed);
    memcpy(gpu, cpu, sizeof gpu);
    assert_ok(try_checking(said(), false));
    const mote_shader shader = make_shader("fn main(which: u32) { program(); }", ITEMS, as_guest);
    assert_ok(mote_shader_set(shader, as_guest ? "emitter_table" : "given",
                              mote_bytes(&given, sizeof given)));
    run_on_gpu(shader, gpu, ITEMS);
    run_on_cpu("program", &(mt_vm_binding){.buffer = {&given, sizeof given}}, cpu, ITEMS);
    for (size_t k = 0; k < (size_t)ITEMS * 4; k++) {
        const item *own = &cpu[k / 4], *other = &gpu[k / 4];
        if (own->bits[k % 4] != other->bits[k % 4] || own->out[k % 4] != other->out[k % 4] ||
            own->n[k % 4] != other->n[k % 4]) {
            fputs(said(), stderr);
            fail_msg("Program %u differs for item %zu.", seed, k / 4);
        }
    }
}

TEST(random_programs_agree_with_the_gpu) {
    const char *asked = getenv("MOTE_VM_PROGRAMS");
    const uint32_t count = asked ? (uint32_t)strtoul(asked, NULL, 10) : 12;
    for (uint32_t seed = 0; seed < count; seed++) {
        compare(seed, false);
        compare(seed, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_agree_with_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
