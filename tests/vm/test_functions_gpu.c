// Each built-in function, and each of the library, gives what the GPU's driver gives.
#include "machine.h"

#include "support/gpu.h"
#include "wgsl/facts.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ITEMS = 64,
    MAX_CASES = 400
};

static const char *names[MAX_CASES];
static uint32_t case_count;

static void begin_case(const char *name) {
    assert_true(case_count < MAX_CASES);
    names[case_count] = name;
    say("fn case%u() { ", case_count++);
}

static mote_shader make_cases(bool with_library, bool as_guest) {
    static char main[MAX_CASES * 40];
    // Not a switch, which the software driver nests too deeply for itself.
    size_t length = (size_t)sprintf(main, "fn main(which: u32) {");
    for (uint32_t i = 0; i < case_count; i++) {
        length += (size_t)sprintf(main + length, "if which == %uu { case%u(); }", i, i);
    }
    sprintf(main + length, "}");
    assert_ok(try_checking(said(), with_library));
    return make_shader(main, ITEMS, as_guest);
}

// Where WGSL leaves a result undefined, the driver gives NaN or an infinity.
static bool agree(const item *cpu, const item *gpu, double tolerance) {
    bool same = memcmp(cpu->bits, gpu->bits, sizeof cpu->bits) == 0;
    for (int k = 0; k < 4; k++) {
        same &= !isfinite(gpu->out[k]) ||
                fabsf(cpu->out[k] - gpu->out[k]) <= tolerance * (1 + fabsf(gpu->out[k]));
    }
    return same;
}

// An item on the very edge of a cell may fall on either side, so each case may have `spared`.
static void compare_cases(mote_shader shader, const mt_vm_binding *bindings, double tolerance,
                          size_t spared) {
    static item cpu[MAX_CASES][ITEMS], gpu[MAX_CASES][ITEMS];
    for (uint32_t i = 0; i < case_count; i++) {
        fill_items(cpu[i], ITEMS, i);
    }
    memcpy(gpu, cpu, sizeof gpu);
    run_on_gpu(shader, gpu[0], (size_t)case_count * ITEMS);
    size_t failures = 0;
    for (uint32_t i = 0; i < case_count; i++) {
        char function[32];
        snprintf(function, sizeof function, "case%u", i);
        run_on_cpu(function, bindings, cpu[i], ITEMS);
        size_t differing = 0, last = 0;
        for (size_t k = 0; k < ITEMS; k++) {
            if (!agree(&cpu[i][k], &gpu[i][k], tolerance)) {
                differing++;
                last = k;
            }
        }
        if (differing > spared) {
            const item *own = &cpu[i][last], *other = &gpu[i][last];
            print_error("%s differs for %zu items, as in %g and %x against %g and %x.\n", names[i],
                        differing, own->out[0], own->bits[0], other->out[0], other->bits[0]);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

static void begin_cases(void) {
    clear_text();
    case_count = 0;
}

static void add_cases(const char *const *statements, size_t count) {
    for (size_t i = 0; i < count; i++) {
        begin_case(statements[i]);
        say("let i = bitcast<vec4i>(n); let m = mat4x4f(a, b, a.yzwx * b, b.wzyx); %s; }\n",
            statements[i]);
    }
}

TEST(built_in_functions_agree) {
    static const char *const statements[] = {
        "out = abs(b) + sign(b) + step(a, b)",
        "out = acos(b) + asin(b.yzwx) * 2",
        "out = acosh(a * 9 + 1) + asinh(b * 9) + atanh(b * 0.9)",
        "out = atan(b * 9) + atan2(b, b.yzwx)",
        "out = ceil(b * 9) + floor(b * 5) * 3 + round(b * 7) * 5 + trunc(b * 4) + fract(b * 3)",
        "out = clamp(b, a - 1, a) + saturate(b * 2) + min(a, b) - max(a, b)",
        "out = cos(b * 9) + sin(b * 7) + tan(b)",
        "out = cosh(b * 3) + sinh(b * 2) + tanh(b * 4)",
        "out = degrees(b) + radians(a * 90)",
        "out = exp(b * 3) + exp2(b) + log(a + 0.1) + log2(a + 0.2) + pow(a, b + 1)",
        "out = fma(a, b, a.wzyx) + mix(a, b, a.x) + mix(a, b, b.wzyx)",
        "out = sqrt(a) + inverseSqrt(a + 0.1) + smoothstep(a - 1, a + 0.1, b)",
        "out = (b * 9) % (a + 0.5)",
        "out = ldexp(b, i >> vec4(28u))",
        "let f = frexp(b * 99); out = f.fract; bits = bitcast<vec4u>(f.exp)",
        "let f = modf(b * 9); out = f.fract + f.whole * 2",
        "out = quantizeToF16(b * 99)",
        "out = vec4(cross(a.xyz, b.xyz), distance(a, b) + length(b.x) + dot(a.xy, b.zw))",
        "out = faceForward(a, b, b.wzxy) + reflect(a, b) + normalize(b)",
        "out = refract(normalize(a), normalize(b), a.x * 2)",
        "out = vec4(determinant(m), determinant(mat3x3(a.xyz, b.xyz, b.wxy)), "
        "determinant(mat2x2(a.xy, b.xy)), 0)",
        "out = m * b + a * m + (m * transpose(m) - m * 2)[n.x & 3]",
        "let w = mat2x3(a.xyz, b.xyz); out = vec4(w * a.zw, 1) + (b.xyz * w).xyxy + (transpose(w) "
        "* w)[1].xxyy",
        "bits = vec4(u32(all(a > b)), u32(any(a < b)), u32(b.x != 0), u32(bool(n.x & 1)))",
        "bits = select(n, ~n, a > b) + select(n, n.yzwx, a.x > 0.5)",
        "bits = countLeadingZeros(n >> (n.yzwx & vec4(31))) + countTrailingZeros(n << (n.yzwx & "
        "vec4(31))) * 64 + countOneBits(n) * 4096",
        "bits = bitcast<vec4u>(firstLeadingBit(i >> (n.yzwx & vec4(31)))) + firstTrailingBit(n & "
        "n.yzwx & vec4(6)) * 64",
        "bits = reverseBits(n)",
        "bits = extractBits(n, n.x % 40, n.y % 40) ^ bitcast<vec4u>(extractBits(i, n.z % 40, n.w % "
        "40))",
        "bits = insertBits(n, n.wzyx, n.x % 40, n.y % 40)",
        "bits = bitcast<vec4u>(abs(i) + sign(i) + clamp(i, vec4(-99999), vec4(1 << 30)) + i / "
        "(i.yzwx >> vec4(29u)))",
        "bits = n / (n.yzwx & vec4(3)) + n % (n.yzwx & vec4(3)) + n % 16",
        "bits = vec4u(a * 4e9) ^ bitcast<vec4u>(vec4i(b * 3e9)) ^ vec4u(b * 9)",
        "bits = bitcast<vec4u>(vec4f(n)) ^ bitcast<vec4u>(vec4f(i.yzwx))",
        "bits = vec4(pack4x8snorm(b * 2), pack4x8unorm(b * 2), pack2x16snorm(b.xy), "
        "pack2x16unorm(a.xy))",
        "bits = vec4(pack4xI8(i), pack4xU8(n), pack4xI8Clamp(i >> vec4(23u)), pack4xU8Clamp(n >> "
        "vec4(23u)))",
        "bits = vec4(dot4U8Packed(n.x, n.y), u32(dot4I8Packed(n.x, n.y)), pack2x16float(b.xy * "
        "999), pack2x16float(b.zw * 1e-4))",
        "out = unpack4x8snorm(n.x) + unpack4x8unorm(n.y) + vec4(unpack2x16snorm(n.z), "
        "unpack2x16unorm(n.w))",
        "bits = unpack4xU8(n.x) + bitcast<vec4u>(unpack4xI8(n.y)) * 256; out = "
        "unpack2x16float(n.z).xyxy",
    };
    begin_cases();
    add_cases(statements, MOTE_COUNT_OF(statements));
    compare_cases(make_cases(false, false), NULL, 5e-4, 0);
    compare_cases(make_cases(false, true), NULL, 5e-4, 0);
}

TEST(textures_agree) {
    static const char *const statements[] = {
        "out = textureSampleLevel(image, how, b.xy * 2.5, 0)",
        "out = textureSampleLevel(image, how, b.xy, 0, vec2(2, -1))",
        "out = textureSampleGrad(image, how, b.xy, vec2(0.0), vec2(0.0))",
        "out = textureGather(2, image, how, b.xy * 2)",
        "out = textureLoad(image, n.xy % vec2(5, 3), 0)",
        "bits = vec4(textureDimensions(image), textureNumLevels(image), 0)",
    };
    uint8_t texels[3][5][4];
    for (uint32_t i = 0; i < sizeof texels; i++) {
        ((uint8_t *)texels)[i] = (uint8_t)mote_random(1, i, 0, 0);
    }
    const mote_texture image =
        mote_texture_create(test_gpu(), MOTE_TEXTURE(.width = 5, .height = 3, .pixels = texels,
                                                     .pixels_size = sizeof texels));
    static const mote_wrap wraps[] = {MOTE_WRAP_CLAMP, MOTE_WRAP_REPEAT, MOTE_WRAP_MIRROR};
    for (int mode = 0; mode < 6; mode++) {
        const mt_vm_binding bindings[] = {{.texture = {texels, 5, 3}},
                                          {.sampler = {mode % 2, (mt_vm_wrap)(mode / 2)}}};
        begin_cases();
        say("@group(1) @binding(0) var image: texture_2d<f32>; @group(1) @binding(1) var how: "
            "sampler;");
        add_cases(statements, MOTE_COUNT_OF(statements));
        const mote_shader shader = make_cases(false, mode % 3 == 0);
        assert_ok(mote_shader_set_texture(shader, "image", image));
        assert_ok(mote_shader_set_sampler(
            shader, "how",
            MOTE_SAMPLER(.filter = mode % 2 ? MOTE_FILTER_NEAREST : MOTE_FILTER_LINEAR,
                         .wrap_x = wraps[mode / 2], .wrap_y = wraps[mode / 2])));
        compare_cases(shader, bindings, 0.01, 1);
    }
    mote_texture_destroy(image);
}

static void say_argument(const mote_wgsl_type *type, uint32_t *used) {
    if (type->kind != MOTE_TYPE_SCALAR) {
        say("%s(", type->name);
        for (uint32_t i = 0; i < mt_part_count(type); i++) {
            say_argument(mt_part_type(type, i), used);
            say(",");
        }
        say(")");
    } else if (type->scalar == MOTE_SCALAR_F32) {
        const uint32_t k = (*used)++;
        say("fract(%c[%u] + %u.0 / 8)", "ab"[k / 4 % 2], k % 4, k / 8);
    } else {
        say("%s(n[%u] %% 5 + 2)", type->name, (*used)++ % 4);
    }
}

static void say_result(const mote_wgsl_type *type, const char *path, uint32_t *used) {
    if (type->kind == MOTE_TYPE_SCALAR) {
        const bool is_real = type->scalar == MOTE_SCALAR_F32;
        say(is_real ? "out[%u] += %s;" : "bits[%u] += u32(%s);", (*used)++ % 4, path);
        return;
    }
    for (uint32_t i = 0; i < mt_part_count(type); i++) {
        char part[128];
        if (type->members) {
            snprintf(part, sizeof part, "%s.%s", path, type->members[i]->name);
        } else {
            snprintf(part, sizeof part, "%s[%u]", path, i);
        }
        say_result(mt_part_type(type, i), part, used);
    }
}

static void add_library_case(const mt_wgsl *module, const mt_declaration *function) {
    static char kept[MAX_CASES][64];
    uint32_t used = 0;
    snprintf(kept[case_count], sizeof *kept, "%s", mt_token_text(module, function->name));
    begin_case(kept[case_count]);
    for (uint32_t field = function->fields; field; field = module->nodes[field].next) {
        const mote_wgsl_type *type = module->facts[field].type;
        say("var p%u = ", field);
        say_argument(type->kind == MT_TYPE_POINTER ? type->element : type, &used);
        say(";");
    }
    say("let result = %s(", kept[case_count - 1]);
    for (uint32_t field = function->fields; field; field = module->nodes[field].next) {
        say("%sp%u,", module->facts[field].type->kind == MT_TYPE_POINTER ? "&" : "", field);
    }
    say(");");
    say_result(module->facts[function->type_node].type, "result", &used);
    say("}\n");
}

TEST(every_function_of_the_library_agrees) {
    begin_cases();
    assert_ok(try_checking("", true));
    for (const mt_declaration *at = checked()->ordered; at; at = at->next_ordered) {
        if (at->kind == MT_FN) {
            add_library_case(checked(), at);
        }
    }
    assert_true(case_count >= mote_library_count());
    compare_cases(make_cases(true, false), NULL, 2e-3, 2);
    compare_cases(make_cases(true, true), NULL, 2e-3, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_functions_agree),
        cmocka_unit_test(textures_agree),
        cmocka_unit_test(every_function_of_the_library_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
