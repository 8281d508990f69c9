#include "vm/code.h"

mote_status mt_vm_compile(const mt_wgsl *module, const mt_vm_desc *desc,
                          const mote_allocator *allocator, mt_vm_code **out) {
    *out = NULL;
    mt_graph g;
    mt_graph_start(&g, module, allocator);
    mt_graph_lower(&g, desc, NULL);
    mt_graph_prune(&g, 12, 2);
    mt_vm_code *code = NULL;
    if (g.status == MOTE_OK) {
        code = mote_allocate(allocator, 1, sizeof *code + g.column_count);
        g.status = code ? MOTE_OK : MOTE_ERROR_MEMORY;
    }
    if (code) {
        *code = (mt_vm_code){g.allocator, .table = g.table, .loops = g.loops,
                             .column_uses = (uint8_t *)(code + 1), .column_count = g.column_count};
        g.table = g.loops = NULL;
        mt_graph_fuse(&g);
        mt_assemble(&g, code);
    }
    mt_graph_free(&g);
    if (g.status != MOTE_OK) {
        mt_vm_free(code);
        return g.status;
    }
    *out = code;
    return MOTE_OK;
}

void mt_vm_free(mt_vm_code *code) {
    if (code) {
        const mote_allocator allocator = code->allocator;
        mote_release(&allocator, code->instructions);
        mote_release(&allocator, code->table);
        mote_release(&allocator, code->loops);
        mote_release(&allocator, code);
    }
}

const uint8_t *mt_vm_column_uses(const mt_vm_code *code) {
    return code->column_uses;
}

size_t mt_vm_shared_size(const mt_vm_code *code) {
    return code->shared_size;
}

size_t mt_vm_scratch_size(const mt_vm_code *code) {
    return code->scratch_size;
}

void mt_vm_prepare(const mt_vm_code *code, const mt_vm_binding *bindings, void *shared) {
    *(const mt_vm_binding **)shared = bindings;
    mt_interpret_4(&(mt_run){code->instructions, 0, code->prepare_count, (char *[]){shared},
                             bindings, code->table, 1});
}

float mt_vm_noted(const mt_vm_code *code, const void *shared, uint32_t index) {
    float value;
    memcpy(&value, (const char *)shared + code->notes[index], sizeof value);
    return value > 0 ? value : 0;
}

static uint32_t interpret(uint32_t lanes, const mt_run *run) {
#if defined(__x86_64__)
    if (lanes >= 8) {
        return lanes == 16 ? mt_interpret_16(run) : mt_interpret_8(run);
    }
#endif
#if !defined(__wasm__)
    if (lanes == 1) {
        return mt_interpret_1(run);
    }
#endif
    (void)lanes;
    return mt_interpret_4(run);
}

uint32_t mt_vm_run(const mt_vm_code *code, const void *shared, void *scratch, uint32_t lanes,
                   void *const *columns, size_t count) {
    char **bases = scratch;
    bases[MT_BASE_SHARED] = (char *)shared;
    bases[MT_BASE_SCRATCH] = scratch;
    mt_run run = {code->instructions,
                  code->prepare_count,
                  code->count,
                  bases,
                  *(const mt_vm_binding *const *)shared,
                  code->table};
    uint32_t cut = 0;
    for (size_t first = 0; first < count; first += code->run_length) {
        for (uint32_t i = 0; i < code->column_count; i++) {
            bases[MT_BASE_COLUMNS + i] =
                code->column_uses[i] ? (char *)columns[i] + first * 4 : NULL;
        }
        run.count = count - first < code->run_length ? count - first : code->run_length;
        const uint32_t own = interpret(lanes, &run);
        cut = own > cut ? own : cut;
    }
    return cut ? code->loops[cut & 0xffff] : 0;
}
