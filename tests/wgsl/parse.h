// Short ways to parse WGSL in a test.
#ifndef TEST_WGSL_PARSE_H
#define TEST_WGSL_PARSE_H

#include "support/check.h"
#include "wgsl/module.h"

// Parses the parts, or one text called "main.wgsl". The module lasts until the next call.
mote_status try_parts(mote_parts parts);
mote_status try_text(const char *format, ...) MOTE_PRINTF(1);
const mt_wgsl *parsed(void);

// The same, where it must succeed.
const mote_reflection *reflect(const char *text);
mt_wgsl_place find(const char *path);

// Text that grows, in a buffer that lasts until the next text_clear().
void text_clear(void);
void text_add(const char *format, ...) MOTE_PRINTF(1);
void text_repeat(const char *piece, size_t count);
char *text_get(void);

#define UNIFORM "@group(0) @binding(0) var<uniform> "
#define STORAGE "@group(0) @binding(0) var<storage, read_write> "

#endif
