#include "wgsl/parse.h"

#include <stdio.h>

static mt_wgsl *module;
static char built[MOTE_WGSL_MAX_SIZE + 4096];
static size_t built_length;

mote_status try_parts(mote_parts parts) {
    mt_wgsl_free(module);
    return mt_wgsl_parse(parts, NULL, &module);
}

mote_status try_text(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    assert_true(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    va_end(arguments);
    return try_parts(MOTE_PARTS(MOTE_TEXT("main.wgsl", text)));
}

const mt_wgsl *parsed(void) {
    return module;
}

const mote_reflection *reflect(const char *text) {
    assert_ok(try_parts(MOTE_PARTS(MOTE_TEXT("main.wgsl", text))));
    return mt_wgsl_reflection(module);
}

mt_wgsl_place find(const char *path) {
    mt_wgsl_place place = {0};
    assert_ok(mt_wgsl_find(module, path, &place));
    return place;
}

void text_clear(void) {
    built_length = 0;
    built[0] = 0;
}

void text_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    built_length += vsnprintf(built + built_length, sizeof built - built_length, format, arguments);
    va_end(arguments);
    assert_true(built_length < sizeof built);
}

void text_repeat(const char *piece, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add("%s", piece);
    }
}

char *text_get(void) {
    return built;
}
