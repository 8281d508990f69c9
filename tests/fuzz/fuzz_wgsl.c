// Any text is refused with a message, or has sound layouts and joins to text that parses alike.
#include "fuzz.h"

#include <stdlib.h>

static mote_status check_field(const mote_wgsl_field *field, void *visits) {
    require(field->type->align > 0 && field->path[0]);
    require((uint64_t)field->offset + field->size <= field->binding->type->size);
    // Structs that each hold the last one twice have more fields than can be listed.
    return ++*(size_t *)visits < 1000 ? MOTE_OK : MOTE_PENDING;
}

static void check(mote_wgsl wgsl) {
    const mote_reflection *found = mote_wgsl_reflection(wgsl);
    size_t visits = 0;
    mote_reflection_visit(found, check_field, &visits);
    for (uint32_t i = 0; i < found->entry_count; i++) {
        for (uint32_t j = 0; j < found->entries[i]->binding_count; j++) {
            require(found->entries[i]->bindings[j] < found->binding_count);
        }
    }
    const mote_wgsl again =
        mote_wgsl_create(MOTE_WGSL(.parts = MOTE_PARTS(MOTE_TEXT("joined", mote_wgsl_text(wgsl)))));
    const mote_reflection *same = mote_wgsl_reflection(again);
    require(same && same->binding_count == found->binding_count);
    require(same->entry_count == found->entry_count);
    mote_wgsl_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    const mote_wgsl wgsl = mote_wgsl_create(
        MOTE_WGSL(.parts = MOTE_PARTS(MOTE_LIBRARY("hash/pcg"), MOTE_TEXT("input", text))));
    free(text);
    const mote_status status = mote_check(wgsl.id);
    if (status == MOTE_OK) {
        check(wgsl);
    } else {
        require(status == MOTE_ERROR_SHADER || status == MOTE_ERROR_LIMIT);
    }
    mote_wgsl_destroy(wgsl);
    return 0;
}
