// Any text is refused with a message, or each of its functions that takes no arguments runs, and
// gives an item the same bits alone as among others.
#include "fuzz.h"

#include "vm/vm.h"
#include "wgsl/syntax.h"

#include <stdlib.h>

enum {
    COLUMNS = 12,
    ITEMS = 16,
    MOST_RUN = 3 // functions
};

static const uint32_t words[32] = {3, 0x3f800000, 0xffffffff, 0x7f800000, 0x7fc00001, 0x80000000,
                                   1, 0xc0200000, 0x3e000000, 0x4f000000, 7};

static void run(const mt_vm_code *code, const mt_vm_binding *bindings) {
    uint32_t values[2][COLUMNS][ITEMS];
    void *shared = aligned_alloc(64, mt_vm_shared_size(code));
    void *scratch = aligned_alloc(64, mt_vm_scratch_size(code));
    mt_vm_prepare(code, bindings, shared);
    for (size_t alone = 0; alone < 2; alone++) {
        void *columns[COLUMNS];
        for (size_t k = 0; k < COLUMNS; k++) {
            columns[k] = memcpy(values[alone][k], words + k, sizeof values[alone][k]);
        }
        memset(scratch, alone ? 0x7f : 0xc1, mt_vm_scratch_size(code));
        mt_vm_run(code, shared, scratch, 4, columns, alone ? 1 : ITEMS - 3);
    }
    for (size_t k = 0; k < COLUMNS; k++) {
        require(values[0][k][0] == values[1][k][0]);
    }
    free(scratch);
    free(shared);
}

static void require_refusal(mote_status status) {
    require(status == MOTE_ERROR_SHADER || status == MOTE_ERROR_LIMIT);
}

static void run_functions(const mt_wgsl *module) {
    static const char *const ports[] = {"n", "a", "out"};
    static mt_vm_binding bindings[MOTE_WGSL_MAX_ITEMS];
    for (uint32_t i = 0; i < module->reflection.binding_count; i++) {
        const mote_binding_kind kind = module->reflection.bindings[i]->kind;
        bindings[i] = kind == MOTE_BINDING_TEXTURE
                          ? (mt_vm_binding){.texture = {words, 3, 2, i % 2}}
                      : kind == MOTE_BINDING_SAMPLER
                          ? (mt_vm_binding){.sampler = {i % 2, (mt_vm_wrap)(i % 3)}}
                          : (mt_vm_binding){.buffer = {words, sizeof words}};
    }
    int count = 0;
    for (const mt_declaration *at = module->declarations; at && count < MOST_RUN; at = at->next) {
        if (at->kind != MT_FN || at->fields || at->dropped) {
            continue;
        }
        mt_vm_code *code = NULL;
        const mt_vm_desc desc = {mt_token_text(module, at->name), ports, MOTE_COUNT_OF(ports)};
        const mote_status status = mt_vm_compile(module, &desc, NULL, &code);
        if (status == MOTE_OK) {
            run(code, bindings);
        } else {
            require_refusal(status);
        }
        mt_vm_free(code);
        count++;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    const mote_part ports = MOTE_TEXT(
        "ports", "var<private> n: vec4u; var<private> a: vec4f; var<private> out: vec4f;");
    mt_wgsl *module = NULL;
    mote_status status = mt_wgsl_parse(MOTE_PARTS(ports, MOTE_TEXT("input", text)), NULL, &module);
    free(text);
    status = status == MOTE_OK ? mt_wgsl_check_bodies(module) : status;
    if (status == MOTE_OK) {
        run_functions(module);
    } else {
        require_refusal(status);
    }
    mt_wgsl_free(module);
    return 0;
}
