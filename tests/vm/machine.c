#include "machine.h"

#include "support/gpu.h"
#include "wgsl/splice.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = sizeof(item) / 4,
    MAX_PARTS = 512
};

static const char *const ports[] = {"a", "b", "n", "out", "bits"};

static char text[1 << 22];
static size_t text_length;
static mt_wgsl *module;

void clear_text(void) {
    text[text_length = 0] = '\0';
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_length += vsnprintf(text + text_length, sizeof text - text_length, format, arguments);
    va_end(arguments);
    assert_true(text_length < sizeof text);
}

const char *said(void) {
    return text;
}

mote_status try_checking(const char *own, bool with_library) {
    static mote_part parts[MAX_PARTS];
    size_t count = 0;
    for (; with_library && count < mote_library_count(); count++) {
        parts[count] = MOTE_LIBRARY(mote_library_at(count)->name);
    }
    parts[count++] =
        MOTE_TEXT("ports", "var<private> a: vec4f; var<private> b: vec4f; var<private> n: vec4u;"
                           "var<private> out: vec4f; var<private> bits: vec4u;");
    parts[count++] = MOTE_TEXT("main.wgsl", own);
    mt_wgsl_free(module);
    MOTE_TRY(mt_wgsl_parse((mote_parts){parts, count}, NULL, &module));
    return mt_wgsl_check_bodies(module);
}

const mt_wgsl *checked(void) {
    return module;
}

mote_status try_compiling(const char *function, mt_vm_code **out) {
    return mt_vm_compile(module, &(mt_vm_desc){function, ports, MOTE_COUNT_OF(ports)}, NULL, out);
}

void fill_items(item *items, size_t count, uint32_t seed) {
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (item){0};
        for (uint32_t k = 0; k < 4; k++) {
            items[i].a[k] = mote_random_unit(mote_random(seed, i, k, 0));
            items[i].b[k] = mote_random_unit(mote_random(seed, i, k, 1)) * 2 - 1;
            items[i].n[k] = mote_random(seed, i, k, 2);
        }
    }
}

// Whatever is not an input holds rubbish, which must not matter.
static uint32_t run_block(const mt_vm_code *code, const void *shared, uint32_t lanes, item *items,
                          size_t count) {
    static uint32_t words[COLUMNS][MT_VM_BLOCK];
    const uint8_t *uses = mt_vm_column_uses(code);
    void *scratch = aligned_alloc(64, mt_vm_scratch_size(code));
    void *columns[COLUMNS];
    memset(scratch, (int)(lanes * 37), mt_vm_scratch_size(code));
    memset(words, (int)(lanes * 91), sizeof words);
    for (size_t k = 0; k < COLUMNS; k++) {
        columns[k] = uses[k] ? words[k] : NULL;
        for (size_t i = 0; i < count && uses[k] & MT_VM_READS; i++) {
            memcpy(&words[k][i], (char *)&items[i] + k * 4, 4);
        }
    }
    const uint32_t cut = mt_vm_run(code, shared, scratch, lanes, columns, count);
    for (size_t k = 0; k < COLUMNS; k++) {
        for (size_t i = 0; i < count && uses[k] & MT_VM_WRITES; i++) {
            memcpy((char *)&items[i] + k * 4, &words[k][i], 4);
        }
    }
    free(scratch);
    return cut;
}

uint32_t run_on_cpu(const char *function, const mt_vm_binding *bindings, item *items,
                    size_t count) {
    // Short blocks skip more branches, and must not differ for that.
    static const uint32_t widths[][2] = {{4, MT_VM_BLOCK}, {1, 3}, {8, 17}, {16, 200}};
    mt_vm_code *code = NULL;
    assert_ok(try_compiling(function, &code));
    void *shared = aligned_alloc(64, mt_vm_shared_size(code));
    mt_vm_prepare(code, bindings, shared);
    const size_t size = count * sizeof *items;
    item *given = memcpy(malloc(size), items, size), *other = malloc(size);
    uint32_t cut = 0;
    for (size_t w = 0; w < MOTE_COUNT_OF(widths) && widths[w][0] <= mote_emitter_max_lanes(); w++) {
        item *own = w ? memcpy(other, given, size) : items;
        for (size_t first = 0; first < count; first += widths[w][1]) {
            const size_t length = count - first < widths[w][1] ? count - first : widths[w][1];
            const uint32_t token = run_block(code, shared, widths[w][0], own + first, length);
            cut = cut ? cut : token;
        }
        assert_memory_equal(own, items, size);
    }
    free(given);
    free(other);
    free(shared);
    mt_vm_free(code);
    return cut ? mt_wgsl_position(module, module->tokens[cut].offset).line : 0;
}

static void write_as_guest(mt_writer *out) {
    for (mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        mt_wgsl_mark_reached(module, at, 1);
    }
    mt_wgsl_splice(module, &(mt_splice){"", 1, 0, {"0u", "0u"}, (uint32_t[]){0}, 1}, out);
    mt_print(out,
             "@group(2) @binding(0) var<uniform> emitter_table: array<vec4u, 4>;"
             "fn emitter_within(count: i32, i: i32) -> u32 { return u32(i); }"
             "fn emitter_is_cut(turns: ptr<function, u32>, code: u32) -> bool { return false; }");
}

mote_shader make_shader(const char *main, size_t count, bool as_guest) {
    mt_writer own = {0};
    if (as_guest) {
        write_as_guest(&own);
    } else {
        mt_print(&own, "%s fn emitter_reset() {}", mt_wgsl_text(module));
    }
    assert_ok(own.status);
    char entry[1024];
    snprintf(entry, sizeof entry,
             "struct Item { a: vec4f, b: vec4f, n: vec4u, out: vec4f, bits: vec4u }"
             "@group(0) @binding(0) var<storage, read_write> items: array<Item>;"
             "@compute @workgroup_size(16) fn entry(@builtin(global_invocation_id) id: vec3u) {"
             "  if id.x >= arrayLength(&items) { return; }"
             "  emitter_reset(); a = items[id.x].a; b = items[id.x].b; n = items[id.x].n;"
             "  main(id.x / %zuu);"
             "  items[id.x] = Item(a, b, n, out, bits); }",
             count);
    const mote_shader shader = mote_shader_create_from(
        test_gpu(),
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_TEXT("checked", own.text), MOTE_TEXT("main", main),
                                        MOTE_TEXT("entry", entry))));
    assert_ok(mote_check(shader.id));
    mote_release(NULL, own.text);
    return shader;
}

void run_on_gpu(mote_shader shader, item *items, size_t count) {
    assert_ok(mote_shader_set(shader, "items", mote_bytes(items, count * sizeof *items)));
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.items = (uint32_t)count)));
    assert_ok(mote_buffer_read_wait(mote_shader_buffer(shader, "items"), 0, items,
                                    count * sizeof *items));
    mote_shader_destroy(shader);
}
