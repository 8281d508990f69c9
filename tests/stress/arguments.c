// The monkey's arguments.
#include "monkey.h"

#include <float.h>
#include <stdio.h>

uint32_t any_u32(uint32_t usual) {
    static const uint32_t extremes[] = {0,     1,     3,        255,        257,
                                        65535, 65537, 1U << 31, UINT32_MAX, UINT32_MAX - 3};
    return wild() ? extremes[below(MOTE_COUNT_OF(extremes))] : usual;
}

uint64_t any_u64(uint64_t usual) {
    static const uint64_t extremes[] = {1ULL << 32,     1ULL << 63,       UINT64_MAX,
                                        UINT64_MAX - 3, UINT64_MAX - 255, UINT64_MAX / 16 + 2};
    return wild() ? extremes[below(MOTE_COUNT_OF(extremes))] : any_u32(usual);
}

uint32_t any_work(uint32_t usual) {
    return on_real_driver() ? usual : any_u32(usual);
}

int any_enum(uint32_t limit) {
    return (int)(wild() ? limit : any_u32(below(limit)));
}

double any_double(double limit) {
    static const double extremes[] = {0,     -1,      1e-30,    1e30,      -1e30,    FLT_MAX,
                                      1e300, DBL_MIN, INFINITY, -INFINITY, 0x1p-149, NAN};
    return wild() ? extremes[below(MOTE_COUNT_OF(extremes))] : limit * (1 + below(1000)) / 1000;
}

float any_float(float limit) {
    return (float)any_double(limit);
}

mote_vec2 any_vec2(float limit) {
    return (mote_vec2){any_float(limit), any_float(limit)};
}

mote_vec3 any_vec3(float limit) {
    return (mote_vec3){any_float(limit), any_float(limit), any_float(limit)};
}

mote_rect any_rect(float limit) {
    return (mote_rect){any_float(limit), any_float(limit), any_float(limit), any_float(limit)};
}

mote_color any_color(void) {
    return (mote_color){any_float(1), any_float(1), any_float(1), any_float(1)};
}

mote_pointer any_pointer(void) {
    return (mote_pointer){any_float(40), any_float(40), one_in(2), one_in(2)};
}

const char *any_text(const char *usual) {
    static char long_text[3000];
    static const char *const odd[] = {NULL,           "",       "%s%n", "\xff\xc3", "u.",
                                      "[4294967296]", long_text};
    // Two bytes each, so that cutting it short may split one.
    for (size_t i = 0; !long_text[sizeof long_text - 3]; i += 2) {
        long_text[i] = '\xc3';
        long_text[i + 1] = '\xa9';
    }
    return wild() ? odd[below(MOTE_COUNT_OF(odd))] : usual;
}

static char *next_text(void) {
    static char texts[16][256];
    static size_t count;
    return texts[count++ % MOTE_COUNT_OF(texts)];
}

static const char *pick_word(const char *words) {
    char *word = next_text();
    for (uint32_t seen = 1; words; seen++) {
        const int length = strcspn(words, "|");
        if (one_in(seen)) {
            snprintf(word, 256, "%.*s", length, words);
        }
        words = words[length] ? words + length + 1 : NULL;
    }
    return word;
}

const char *any_of(const char *words) {
    return any_text(pick_word(words));
}

void *any_memory(void) {
    static _Alignas(16) uint8_t playground[PLAYGROUND_SIZE];
    return playground;
}

size_t any_size(size_t usual) {
    const size_t size = any_u32(usual);
    return size < PLAYGROUND_SIZE ? size : PLAYGROUND_SIZE;
}

mote_value any_value(size_t count) {
    static double doubles[4][64];
    static float floats[4][64];
    static size_t turn;
    if (wild()) {
        return mote_value_of(any_enum(MOTE_VALUE_TEXT), OR_NULL(any_memory()), any_size(count) / 8);
    }
    turn = (turn + 1) % 4;
    for (size_t i = 0; i < count; i++) {
        doubles[turn][i] = round(any_double(4));
        floats[turn][i] = (float)doubles[turn][i];
    }
    return wild()      ? mote_string(any_text("1, 2"))
           : one_in(2) ? mote_floats(floats[turn], count)
                       : mote_doubles(doubles[turn], count);
}

static mote_param_place any_place(const mote_param_table *table) {
    mote_param_place place = {0};
    size_t count = 0;
    while (table && mote_params_at(table, count, &place)) {
        count++;
    }
    if (count > 0) {
        mote_params_at(table, below(count), &place);
    }
    return place;
}

// The ends of a range are where the mistakes are. Whole numbers stay small, as they count work.
static double number_for(const mote_param *param) {
    const bool is_whole = param->type == MOTE_PARAM_INT || param->type == MOTE_PARAM_UINT;
    const double most = is_whole ? fmin(param->max, 300) : param->max;
    if (wild() || param->min == param->max) {
        return is_whole ? any_u32(below(4)) : any_double(2);
    }
    return one_in(3) ? param->min : one_in(2) ? most : round((param->min + most) / 2);
}

mote_setting any_setting(const mote_param_table *table) {
    const mote_param_place place = any_place(table);
    char *name = memcpy(next_text(), place.name, sizeof place.name);
    char *value = next_text();
    const mote_param_type type = place.param ? place.param->type : MOTE_PARAM_TEXT;
    if (type == MOTE_PARAM_CHOICE) {
        return (mote_setting){name, any_of(place.param->choices)};
    }
    if (type > MOTE_PARAM_UINT) {
        return (mote_setting){name, any_of("true|false|red|#0000|red,blue|0,1,1,0|1,2,30,20|")};
    }
    snprintf(value, 256, "%.9g", number_for(place.param));
    return (mote_setting){any_text(name), any_text(value)};
}

void disturb(const mote_param_table *table, void *values) {
    for (uint32_t i = table ? below(4) : 0; i > 0; i--) {
        const mote_setting setting = any_setting(table);
        mote_params_set(table, values, setting.name, mote_string(setting.value));
        const mote_param_place place = any_place(table);
        if (wild() && place.param->type != MOTE_PARAM_BOOL) {
            const uint32_t bits = one_in(2) ? UINT32_MAX : 0x7f800000;
            memcpy((char *)values + place.offset, &bits, sizeof bits);
        }
    }
}

#define DECLARATIONS                                                                               \
    "struct U { color: vec4f, turn: mat3x3f, list: array<vec4f, 4>, count: u32, time: f32 }\n"     \
    "@group(0) @binding(0) var<uniform> u: U;\n"                                                   \
    "@group(1) @binding(0) var picture: texture_2d<f32>;\n"                                        \
    "@group(1) @binding(1) var picture_sampler: sampler;\n"                                        \
    "override gain = 1.0;\n"
#define READ_ITEMS "@group(0) @binding(1) var<storage> items: array<vec4f>;\n"
#define WRITE_ITEMS "@group(0) @binding(1) var<storage, read_write> items: array<vec4f>;\n"

mote_parts any_wgsl(void) {
    static const char *const texts[] = {
        DECLARATIONS READ_ITEMS
        "@fragment fn paint() -> @location(0) vec4f { return u.color * gain; }",
        DECLARATIONS READ_ITEMS
        "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
        "    return textureSample(picture, picture_sampler, uv) + items[0]; }",
        DECLARATIONS READ_ITEMS
        "@vertex fn place(@location(0) position: vec2f) -> @builtin(position) vec4f {\n"
        "    return vec4f(position * gain, 0, 1); }\n"
        "@fragment fn paint() -> @location(0) vec4f { return u.color; }",
        DECLARATIONS WRITE_ITEMS
        "@compute @workgroup_size(8) fn run(@builtin(global_invocation_id) id: vec3u) {\n"
        "    items[id.x] = u.color * gain; }",
        DECLARATIONS WRITE_ITEMS
        "@group(2) @binding(0) var canvas: texture_storage_2d<rgba8unorm, write>;\n"
        "@compute @workgroup_size(1) fn run() {\n"
        "    textureStore(canvas, vec2u(), textureLoad(picture, vec2u(), 0)); }",
        DECLARATIONS READ_ITEMS
        "struct Out { @location(0) a: vec4f, @location(1) b: vec4f, @builtin(frag_depth) z: f32 }\n"
        "@fragment fn paint() -> Out { return Out(u.color, u.list[u.count], 0.5); }"};
    static mote_part parts[2];
    const char *text = wild() ? "@compute @workgroup_size(1) fn run() { let x: u32 = 1.5; }"
                              : texts[below(MOTE_COUNT_OF(texts))];
    parts[0] = MOTE_TEXT(any_text("made.wgsl"), any_text(text));
    parts[1] = wild() ? MOTE_FILE(any_text("absent.wgsl")) : MOTE_LIBRARY(any_text("hash/pcg"));
    return mote_parts_of(OR_NULL(parts), wild() ? 0 : 1 + one_in(4));
}
