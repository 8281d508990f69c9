// Past a stated limit, a call is refused before it takes much memory or time. The limits of WGSL,
// images and particles are tested with those.
#include "support/gpu.h"
#include "support/scratch.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MEMORY_CAP_KB = 96 << 10, // with the inputs themselves, and a sanitizer's needs
    CPU_CAP_SECONDS = 30
};

#ifdef __SANITIZE_ADDRESS__
// By default, the sanitizer holds on to more freed memory than the cap allows.
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "quarantine_size_mb=8";
}
#endif

static long peak_kb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static mote_renderer gpu;
static long peak_at_start;

static void begin(void) {
    assert_int_equal(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_CAP_SECONDS, CPU_CAP_SECONDS}), 0);
    gpu = mote_recording_create(NULL);
    peak_at_start = peak_kb();
}

static void end(void) {
    mote_renderer_destroy(gpu);
    assert_true(peak_kb() - peak_at_start < MEMORY_CAP_KB);
}

// Valid until the next call. Single quotes become double ones.
static const char *repeat(const char *before, const char *item, size_t count, const char *after) {
    static char text[8 << 20];
    assert_true(strlen(before) + count * strlen(item) + strlen(after) < sizeof text);
    char *at = stpcpy(text, before);
    for (size_t i = 0; i < count; i++) {
        at = stpcpy(at, item);
    }
    stpcpy(at, after);
    for (at = text; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return text;
}

static mote_status load(const char *json) {
    const mote_scene scene = mote_scene_load(gpu, scratch_write("effect.json", json), NULL);
    const mote_status status = mote_check(scene.id);
    mote_scene_destroy(scene);
    return status;
}

TEST(json_is_refused_before_it_is_parsed) {
    begin();
    const char *path = scratch_write("huge.json", "");
    assert_int_equal(truncate(path, MOTE_FILE_MAX_SIZE), 0);
    const mote_atlas atlas = mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 16));
    assert_fails(mote_check(mote_tree_load(path, NULL).id), MOTE_ERROR_LIMIT, "33554432 bytes");
    assert_fails(mote_atlas_register_sheet(atlas, path, NULL), MOTE_ERROR_LIMIT, "huge.json");
    assert_fails(mote_check(mote_font_load_baked(atlas, path, NULL).id), MOTE_ERROR_LIMIT, "huge");
    assert_fails(load(repeat("[", "{ },", MOTE_TREE_MAX_VALUES - 1, "0]")), MOTE_ERROR_LIMIT,
                 "1048576 values");
    assert_fails(load(repeat("", "[", 1000000, "")), MOTE_ERROR_FORMAT, "depth");
    // What is inside a string does not count.
    assert_ok(load(repeat("{'mote': 1, 'scene': 'galaxy', 'description': '\\'", ",0",
                          MOTE_TREE_MAX_VALUES, "'}")));
    end();
}

TEST(each_list_of_an_effect_holds_its_limit_and_no_more) {
    static const struct {
        const char *before, *item, *after;
        size_t limit;
    } lists[] = {
        {"'emitters': [", "{'capacity': 1}", "]", MOTE_PARTICLE_SYSTEM_MAX_EMITTERS},
        {"'emitters': [{'fields': [", "{'type': 'drag'}", "]}]", MOTE_EMITTER_MAX_FIELDS},
        {"'emitters': [{'colliders': [", "{}", "]}]", MOTE_EMITTER_MAX_COLLIDERS},
        {"'emitters': [{'children': [", "{'capacity': 1}", "]}]", MOTE_EMITTER_MAX_CHILDREN},
        {"'emitters': [{'bursts': [", "[0, 1, 1, 1]", "]}]", MOTE_EMITTER_MAX_BURSTS},
        {"'emitters': [{'colors': [", "'red'", "]}]", MOTE_EMITTER_MAX_COLORS},
        {"'emitters': [{'color_ramp': [", "[0, 'red']", "]}]", MOTE_EMITTER_MAX_STOPS},
        {"'scene': 'backdrop', 'params': {'glass': [", "[0, 0, 1, 1]", "]}",
         MOTE_BACKDROP_MAX_GLASS},
        {"'passes': [",
         "{'wgsl': {'code': '@fragment fn f() -> @location(0) vec4f { return vec4f(); }'}}", "]",
         MOTE_SKETCH_MAX_PASSES},
    };
    begin();
    for (size_t i = 0; i < MOTE_COUNT_OF(lists); i++) {
        char before[128], item[128], after[128];
        snprintf(before, sizeof before, "{'mote': 1, %s%s", lists[i].before, lists[i].item);
        snprintf(item, sizeof item, ",%s", lists[i].item);
        snprintf(after, sizeof after, "%s}", lists[i].after);
        assert_ok(load(repeat(before, item, lists[i].limit - 1, after)));
        for (size_t count = lists[i].limit; count < 10000; count *= 100) {
            const mote_status status = load(repeat(before, item, count, after));
            assert_fails(status, status == MOTE_ERROR_LIMIT ? status : MOTE_ERROR_FORMAT,
                         "effect.json: ");
        }
    }
    end();
}

TEST(a_count_too_large_for_the_gpu_is_refused) {
    begin();
    const char *const effects[] = {
        "'scene': 'flow', 'params': {'count': 4000000000}}",
        "'scene': 'vortex', 'params': {'capacity': 268435456}}",
        "'passes': [{'items': 4000000000, 'wgsl': {'code': '@group(0) @binding(0) var<storage, "
        "read_write> a: array<u32>; @compute @workgroup_size(1) fn f() { a[0] = 1; }"
        "@fragment fn g() -> @location(0) vec4f { return vec4f(); }'}}]}"};
    for (size_t i = 0; i < MOTE_COUNT_OF(effects); i++) {
        const mote_status status = load(repeat("{'mote': 1, ", "", 0, effects[i]));
        assert_fails(status, status == MOTE_ERROR_MEMORY ? status : MOTE_ERROR_LIMIT, "");
    }
    end();
}

// The counts are far larger than the arrays, so a call that reads before it checks would crash.
TEST(geometry_is_refused_by_its_counts) {
    begin();
    mote_pack_box box = {1, 1};
    assert_fails(mote_pack(MOTE_PACK(.page_width = 8, .page_height = 8), &box, 131073),
                 MOTE_ERROR_LIMIT, "131072");
    const float values[4] = {0};
    const mote_contours contours = mote_contours_create(NULL);
    const mote_contour_map *map = NULL;
    assert_fails(mote_contours_trace(contours, MOTE_GRID(.columns = 2, .rows = 2), values, values,
                                     MOTE_CONTOURS_MAX_LEVELS + 1, &map),
                 MOTE_ERROR_LIMIT, "4096");
    mote_contours_destroy(contours);
    end();
}

TEST(sprites_and_text_are_refused_by_their_sizes) {
    begin();
    const mote_atlas atlas =
        mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 128, .files = mote_io_files()));
    const mote_label label = mote_label_at(mote_font_create(atlas, NULL),
                                           repeat("a", "b", MOTE_LABEL_MAX_SIZE, ""), 0, 0, 9);
    mote_label_metrics metrics;
    assert_fails(mote_label_measure(&label, &metrics), MOTE_ERROR_LIMIT, "1048576");
    uint8_t pixel[4] = {0};
    const mote_bundle_image image = {"a", .image = {1, 1, pixel}};
    assert_fails(
        mote_atlas_add(atlas, MOTE_BUNDLE(.name = "b", .images = &image, .image_count = 131073)),
        MOTE_ERROR_LIMIT, "131072");
    assert_fails(
        mote_atlas_add(
            atlas, MOTE_BUNDLE(.name = "c", MOTE_IMAGES({"c", .image = {60000, 60000, pixel}}))),
        MOTE_ERROR_LIMIT, "60000");
    assert_fails(mote_check(mote_target_create(gpu, MOTE_TARGET(.width = 8193, .height = 8192)).id),
                 MOTE_ERROR_LIMIT, "8192");
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_refused_before_it_is_parsed),
        cmocka_unit_test(each_list_of_an_effect_holds_its_limit_and_no_more),
        cmocka_unit_test(a_count_too_large_for_the_gpu_is_refused),
        cmocka_unit_test(geometry_is_refused_by_its_counts),
        cmocka_unit_test(sprites_and_text_are_refused_by_their_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
