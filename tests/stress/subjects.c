#include "subjects.h"

#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

// Single quotes become double ones.
#define EMITTERS                                                                                   \
    "'post': {'bloom': 1}, 'emitters': [{'capacity': 64, 'rate': 300, 'trail_points': 3,"          \
    " 'look': {'image': 'dot.png'}, 'fields': [{'type': 'drag'}], 'colliders': [{}],"              \
    " 'children': [{'capacity': 64, 'trigger': {'on': 'step'}, 'look': {'method': 'splat',"        \
    " 'blend': 'add'}}]}]"

const subject subjects[] = {
    {"'scene': 'flow', 'params': {'count': 100, 'trails': 0.2, 'draw': 'quads'}",
     "draw",
     {"splat", "auto", "splat", "quads"}},
    {"'scene': 'galaxy', 'params': {'count': 10}", "post_bloom", {"1", "0", "0.5", "0"}},
    {"'scene': 'sprites', 'params': {'count': 5, 'counter': false}",
     "count",
     {"40", "0", "9", "5"}},
    {"'scene': 'tiles', 'params': {'image': 'dot.png'}", "post_bloom", {"1", "0", "0.5", "0"}},
    {"'scene': 'backdrop', 'params': {'count': 12, 'transition': 0.1, 'glass': [[2, 2, 9, 9]]}",
     "mode",
     {"fluid", "contours", "flow", "particles"}},
    {"'scene': 'backdrop', 'params': {'count': 12, 'transition': 0.1, 'simulation': 'gpu'}",
     "mode",
     {"contours", "fluid", "flow", "particles"}},
    {"'simulation': 'cpu', " EMITTERS, "post_bloom", {"0", "2", "0", "1"}},
    {"'simulation': 'gpu', " EMITTERS, "post_bloom", {"0", "2", "0", "1"}},
    {"'params': {'picture': 'dot.png'}, 'passes': [{'items': 4, 'wgsl': ['hash/pcg', {'code': ["
     "'override gain: f32 = 1; @group(0) @binding(0) var<storage, read_write> items: array<u32>;',"
     "'@group(0) @binding(1) var picture: texture_2d<f32>;',"
     "'@compute @workgroup_size(1) fn step() { items[0] = pcg(items[0]); }',"
     "'@fragment fn f() -> @location(0) vec4f { return gain * textureLoad(picture, vec2(0), 0); }'"
     "]}]}]",
     "gain",
     {"2", "3", "4", "1"}},
};

const size_t subject_count = MOTE_COUNT_OF(subjects);

const char *subject_write(const subject *which) {
    uint8_t pixels[2 * 2 * 4];
    memset(pixels, 200, sizeof pixels);
    assert_ok(mote_image_write_png(scratch_path("dot.png"), &(mote_image){2, 2, pixels}));
    char text[1024];
    snprintf(text, sizeof text, "{'mote': 1, %s}", which->json);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return scratch_write("subject.json", text);
}

bool stress_is_long(void) {
    return getenv("MOTE_STRESS_LONG") != NULL;
}

size_t stress_stride(void) {
#ifdef __SANITIZE_ADDRESS__
    return stress_is_long() ? 1 : 7;
#else
    return 1;
#endif
}
