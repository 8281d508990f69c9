#include "wgsl/parse.h"

#include <mote/random.h>

#include <stdio.h>

TEST(types_have_the_layout_of_the_specification) {
    static const struct {
        const char *type;
        uint32_t align, size;
    } cases[] = {
        {"f32", 4, 4},
        {"i32", 4, 4},
        {"atomic<u32>", 4, 4},
        {"f16", 2, 2},
        {"vec2u", 8, 8},
        {"vec3i", 16, 12},
        {"vec4f", 16, 16},
        {"vec2h", 4, 4},
        {"vec3h", 8, 6},
        {"vec4<f16>", 8, 8},
        {"mat2x2f", 8, 16},
        {"mat3x2f", 8, 24},
        {"mat4x2f", 8, 32},
        {"mat2x3f", 16, 32},
        {"mat3x3f", 16, 48},
        {"mat4x3f", 16, 64},
        {"mat2x4f", 16, 32},
        {"mat3x4f", 16, 48},
        {"mat4x4<f32>", 16, 64},
        {"mat3x2h", 4, 12},
        {"mat3x3h", 8, 24},
        {"mat2x4h", 8, 16},
        {"array<vec3f, 3>", 16, 48},
        {"array<array<f16, 3>, 2>", 2, 12},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_ok(try_text("enable f16;" STORAGE "u: %s;", cases[i].type));
        assert_int_equal(find("u").type->align, cases[i].align);
        assert_int_equal(find("u").type->size, cases[i].size);
    }
}

#define STYLE                                                                                      \
    "struct Shadow { blur: f32, offset: vec2f } struct Light { on: u32, color: vec3f }"            \
    "struct Style { m: mat3x3f, shadow: Shadow, @size(20) wide: i32, @align(64) late: f32,"        \
    "lights: array<Light, 3> }" UNIFORM "style: Style;"                                            \
    "struct Trail { count: u32, points: array<vec3f> }"                                            \
    "@group(0) @binding(1) var<storage> trail: Trail;"

TEST(paths_lead_to_members_elements_columns_and_lanes) {
    static const struct {
        const char *path, *type;
        uint32_t offset;
    } cases[] = {
        {"style.m[2]", "vec3f", 32},
        {"style.m[1][2]", "f32", 24},
        {"style.shadow.offset", "vec2f", 56},
        {"shadow.offset.y", "f32", 60},
        {"style.wide", "i32", 64},
        {"style.late", "f32", 128},
        {"style.lights[2].color.b", "f32", 232},
        {"trail.points[1000]", "vec3f", 16016},
    };
    reflect(STYLE);
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_int_equal(find(cases[i].path).offset, cases[i].offset);
        assert_string_equal(find(cases[i].path).type->name, cases[i].type);
    }
}

TEST(wrong_paths_say_what_is_right) {
    mt_wgsl_place place;
    const mt_wgsl *module = (reflect(STYLE), parsed());
    assert_fails(mt_wgsl_find(module, "stile", &place), MOTE_ERROR_NOT_FOUND, "mean 'style'?");
    assert_fails(mt_wgsl_find(module, "style.shadow.x", &place), MOTE_ERROR_NOT_FOUND,
                 "blur, offset");
    assert_fails(mt_wgsl_find(module, "style.lights.on", &place), MOTE_ERROR_NOT_FOUND, "an index");
    assert_fails(mt_wgsl_find(module, "style.lights[3]", &place), MOTE_ERROR_ARGUMENT, "0 to 2");
    assert_fails(mt_wgsl_find(module, "points[99999999999999999999]", &place), MOTE_ERROR_ARGUMENT,
                 "past the end");
    assert_fails(mt_wgsl_find(module, "style.lights[-1]", &place), MOTE_ERROR_ARGUMENT,
                 "not a path");
    assert_fails(mt_wgsl_find(module, "style.late[0]", &place), MOTE_ERROR_ARGUMENT, "no index");
}

static uint8_t packed[1 << 16];
static size_t packed_size;

static mote_status pack(const char *path, mote_value value) {
    const mote_wgsl_type *type = find(path).type;
    MOTE_TRY(mt_wgsl_check(type, value, path, &packed_size));
    memset(packed, 0, sizeof packed);
    mt_wgsl_pack(type, value, packed);
    return MOTE_OK;
}

TEST(numbers_are_converted_and_padded) {
    reflect(STYLE);
    assert_ok(pack("m", MOTE_FLOATS(1, 2, 3, 4, 5, 6, 7, 8, 9)));
    assert_memory_equal(packed, ((float[]){1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0}), 48);
    assert_ok(pack("wide", MOTE_DOUBLES(-7)));
    assert_memory_equal(packed, &(int32_t){-7}, 4);
    assert_ok(pack("trail", MOTE_INTS(0, 1, 2, 3, 4, 5, 6)));
    assert_int_equal(packed_size, 48);
    assert_memory_equal(packed, ((float[]){0, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6, 0}), 48);

    assert_fails(pack("m", MOTE_FLOATS(1, 2)), MOTE_ERROR_ARGUMENT,
                 "expected 9 numbers, but was given 2");
    assert_fails(pack("wide", MOTE_FLOATS(0.5f)), MOTE_ERROR_ARGUMENT, "a whole number");
    assert_fails(pack("count", MOTE_INTS(-1)), MOTE_ERROR_ARGUMENT, "a u32");
    assert_fails(pack("late", MOTE_FLOATS(NAN)), MOTE_ERROR_ARGUMENT, "a finite f32");
    assert_fails(pack("points", MOTE_FLOATS(1, 2, 3, 4)), MOTE_ERROR_ARGUMENT, "for each element");
    assert_fails(pack("late", mote_string("red")), MOTE_ERROR_ARGUMENT, "given text");

    reflect("enable f16;" STORAGE "h: array<f16>;");
    assert_ok(pack("h", MOTE_DOUBLES(1, -2, 65504, 0x1p-24, 1 + 0x1p-11, 1 + 0x3p-11, 0)));
    assert_memory_equal(packed, ((uint16_t[]){0x3c00, 0xc000, 0x7bff, 1, 0x3c00, 0x3c02, 0}), 14);
    assert_fails(pack("h", MOTE_DOUBLES(70000)), MOTE_ERROR_ARGUMENT, "an f16");
}

// A second account of the layout rules, which lists where each number of a type goes.
typedef struct model {
    char name[128];
    uint32_t align, size, count;
    uint32_t offsets[1024];
} model;

static uint32_t draws;

static uint32_t below(uint32_t limit) {
    return limit ? mote_random(3, draws++, 0, 0) % limit : 0;
}

static uint32_t round_up(uint32_t size, uint32_t align) {
    return (size + align - 1) & ~(align - 1);
}

static void add_copy(model *whole, const model *part, uint32_t offset) {
    for (uint32_t i = 0; i < part->count; i++) {
        whole->offsets[whole->count++] = offset + part->offsets[i];
    }
}

static void random_matrix(model *out) {
    const uint32_t width = below(2) ? 4 : 2;
    const uint32_t rows = 1 + below(4);
    const uint32_t columns = rows > 1 ? 1 + below(4) : 1;
    const char *scalar = width == 2 ? "f16" : (const char *[]){"f32", "i32", "u32"}[below(3)];
    if (columns > 1) {
        snprintf(out->name, sizeof out->name, "mat%ux%u<f%u>", columns, rows, width * 8);
    } else if (rows > 1) {
        snprintf(out->name, sizeof out->name, "vec%u<%s>", rows, scalar);
    } else {
        snprintf(out->name, sizeof out->name, "%s", scalar);
    }
    out->align = width * (rows == 3 ? 4 : rows);
    out->size = columns > 1 ? columns * out->align : rows * width;
    for (uint32_t i = 0; i < rows * columns; i++) {
        out->offsets[out->count++] = i / rows * out->align + i % rows * width;
    }
}

static void random_type(uint32_t depth, model *out) {
    *out = (model){.align = 1};
    model part;
    const uint32_t length = 1 + below(3);
    if (depth == 0 || below(4) == 0) {
        random_matrix(out);
    } else if (below(3) == 0) {
        random_type(depth - 1, &part);
        snprintf(out->name, sizeof out->name, "array<%.100s, %u>", part.name, length);
        out->align = part.align;
        for (uint32_t i = 0; i < length; i++, out->size += round_up(part.size, part.align)) {
            add_copy(out, &part, out->size);
        }
    } else {
        char members[512];
        int used = 0;
        for (uint32_t i = 0; i < length; i++) {
            random_type(depth - 1, &part);
            const uint32_t align = part.align << below(2);
            const uint32_t size = part.size + 4 * below(2);
            used += snprintf(members + used, sizeof members - used, "@align(%u) @size(%u) m%u: %s,",
                             align, size, i, part.name);
            add_copy(out, &part, round_up(out->size, align));
            out->size = round_up(out->size, align) + size;
            out->align = align > out->align ? align : out->align;
        }
        out->size = round_up(out->size, out->align);
        snprintf(out->name, sizeof out->name, "S%u", draws++);
        text_add("struct %s { %s }", out->name, members);
    }
}

TEST(random_types_pack_where_the_rules_say_and_read_back) {
    for (int round = 0; round < 300; round++) {
        model expected;
        text_clear();
        text_add("enable f16;");
        random_type(3, &expected);
        text_add(STORAGE "u: %s;", expected.name);
        reflect(text_get());
        const mote_wgsl_type *type = find("u").type;
        assert_true(type->size == expected.size && type->align == expected.align);

        double given[1024];
        double read[1024];
        for (uint32_t i = 0; i < expected.count; i++) {
            given[i] = i + 1;
        }
        assert_ok(pack("u", mote_doubles(given, expected.count)));
        assert_int_equal(mt_wgsl_unpack(type, packed, packed_size, read, 1024), expected.count);
        assert_memory_equal(read, given, expected.count * sizeof *read);

        // One number that is not zero must land in the bytes that the model gives it.
        const uint32_t chosen = below(expected.count);
        memset(given, 0, sizeof given);
        given[chosen] = 1;
        assert_ok(pack("u", mote_doubles(given, expected.count)));
        uint32_t first = 0;
        while (!packed[first]) {
            first++;
        }
        assert_uint_in_range(first, expected.offsets[chosen], expected.offsets[chosen] + 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_have_the_layout_of_the_specification),
        cmocka_unit_test(paths_lead_to_members_elements_columns_and_lanes),
        cmocka_unit_test(wrong_paths_say_what_is_right),
        cmocka_unit_test(numbers_are_converted_and_padded),
        cmocka_unit_test(random_types_pack_where_the_rules_say_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
