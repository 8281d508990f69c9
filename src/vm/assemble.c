// Turns a pruned graph into instructions. A register is used again as soon as its value is dead.
#include "vm/code.h"

enum {
    CACHE_BYTES = 28 * 1024, // that registers and columns should fit in
    SHORTEST_RUN = 64
};

typedef struct home {
    mt_value last;              // the last operation that needs it
    mt_value merged;            // a carried value whose register it takes over, or 0
    mt_value dying, next_dying; // the list of values whose last use is here
    uint32_t column;            // 1 + the column that it is written straight to, or 0
    uint32_t number;            // of its register or its place; of a region, its instruction
} home;

// Registers for uniform values, and for varying ones.
typedef struct pool {
    uint32_t *unused;
    uint32_t unused_count, count;
} pool;

typedef struct assembly {
    mt_graph *g;
    mt_vm_code *code;
    home *homes;
    pool pools[2];
} assembly;

static bool has_register(const mt_op *op) {
    return op->uses && op->rate > MT_SHARED && op->code != MT_OP_INPUT && op->code < MT_OP_SKIP;
}

// The first value that a loop carries, or the loop. They stand just before it.
static mt_value first_carried(const mt_graph *g, mt_value loop) {
    while (g->ops[loop - 1].code == MT_OP_CARRIED) {
        loop--;
    }
    return loop;
}

// A value from before a loop is needed until the loop ends. `loops` has each region's innermost.
static void note_use(assembly *a, const mt_value *loops, mt_value value, mt_value at) {
    const mt_op *ops = a->g->ops;
    const mt_value own = ops[value].code == MT_OP_CARRIED ? ops[value].in[2] : value;
    for (mt_value loop = loops[ops[at].region]; loop > own; loop = loops[ops[loop].region]) {
        at = ops[loop].number;
    }
    a->homes[value].last = at > a->homes[value].last ? at : a->homes[value].last;
}

// Where it can, the next turn's value is worked out straight into the carried one's register.
static void merge_carried(assembly *a, const mt_value *loops, mt_value carried) {
    const mt_op *ops = a->g->ops;
    const mt_value next = ops[carried].in[1], loop = ops[carried].in[2];
    home *own = &a->homes[carried], *other = &a->homes[next];
    const mt_value end = loop ? ops[loop].number : 0;
    if (loop && next > loop && own->last <= next && !other->merged &&
        ops[next].rate == ops[carried].rate && ops[next].code != MT_OP_CARRIED &&
        loops[ops[next].region] == loop) {
        other->merged = carried;
        own->last = other->last;
    }
    own->last = end > own->last ? end : own->last;
}

static void find_last_uses(assembly *a, mt_value *loops) {
    const mt_op *ops = a->g->ops;
    for (mt_value i = 1; i < a->g->op_count; i++) {
        const mt_op *op = &ops[i];
        loops[i] = op->code == MT_OP_LOOP ? i : loops[op->region];
    }
    for (mt_value i = 1; i < a->g->op_count; i++) {
        const mt_op *op = &ops[i];
        const mt_value loop = op->code == MT_OP_CARRIED ? op->in[2]
                              : op->code == MT_OP_LOOP  ? i
                                                        : 0;
        for (int k = 0; op->uses && k < (loop ? 2 : 4); k++) {
            note_use(a, loops, op->in[k], loop && k == 1 ? ops[loop].number : i);
        }
    }
    for (mt_value i = 1; i < a->g->op_count; i++) {
        if (ops[i].uses && ops[i].code == MT_OP_CARRIED) {
            merge_carried(a, loops, i);
        }
    }
}

static void assign_registers(assembly *a) {
    const mt_op *ops = a->g->ops;
    for (mt_value i = 1; i < a->g->op_count; i++) {
        home *own = &a->homes[i];
        for (mt_value dead = own->dying; dead; dead = a->homes[dead].next_dying) {
            pool *from = &a->pools[ops[dead].rate == MT_VARYING];
            from->unused[from->unused_count++] = a->homes[dead].number;
        }
        if (own->merged) {
            own->number = a->homes[own->merged].number;
        } else if (has_register(&ops[i]) && !own->column) {
            pool *from = &a->pools[ops[i].rate == MT_VARYING];
            own->number = from->unused_count ? from->unused[--from->unused_count] : from->count++;
            own->next_dying = a->homes[own->last].dying;
            a->homes[own->last].dying = i;
        }
    }
}

// The scratch holds the bases, then the uniform registers, then the varying ones.
static size_t register_offset(const assembly *a, bool varies, size_t number) {
    const size_t bases = (MT_BASE_COLUMNS + a->code->column_count) * sizeof(char *);
    return (bases / MT_STEP_BYTES + 1 + (varies ? a->pools[0].count : number)) * MT_STEP_BYTES +
           (varies ? number * a->code->run_length * 4 : 0);
}

static mt_operand operand_of(const assembly *a, mt_value value) {
    const mt_op *op = &a->g->ops[value];
    const uint32_t number = a->homes[value].number;
    const uint32_t column = a->homes[value].column;
    if (op->code == MT_OP_INPUT || op->code == MT_OP_OUTPUT || column) {
        return (mt_operand){(uint16_t)(MT_BASE_COLUMNS + (column ? column - 1 : op->number)),
                            MT_STEP_BYTES};
    }
    if (op->rate <= MT_SHARED) {
        return (mt_operand){MT_BASE_SHARED, 0, (uint32_t)(number * MT_STEP_BYTES)};
    }
    const bool varies = op->rate == MT_VARYING;
    return (mt_operand){MT_BASE_SCRATCH, varies ? MT_STEP_BYTES : 0,
                        (uint32_t)register_offset(a, varies, number)};
}

static uint32_t loop_of(const mt_instruction *step) {
    static const uint8_t common[][2] = {
#define ROW(name, operands) {MT_OP_##name, operands},
        MT_COMMON_OPS(ROW)};
    for (uint32_t i = 0; i < MT_COMMON_COUNT && step->out.stride; i++) {
        const int operands = common[i][1];
        if (common[i][0] == step->code && (operands == 2 || step->in[0].stride) &&
            (operands < 4 || step->in[2].stride)) {
            return MT_COMMON_LOOP(i, !step->in[1].stride,
                                  !step->in[MT_OTHER_OPERAND(operands)].stride);
        }
    }
    return step->code;
}

static uint32_t add(assembly *a, mt_instruction instruction) {
    mt_vm_code *code = a->code;
    if (!mt_graph_reserve(a->g, &code->instructions, &code->capacity, code->count + 1,
                          sizeof instruction)) {
        return 0;
    }
    instruction.loop = loop_of(&instruction);
    code->instructions[code->count] = instruction;
    return (uint32_t)code->count++;
}

static uint32_t add_op(assembly *a, mt_value value) {
    const mt_op *op = &a->g->ops[value];
    mt_instruction instruction = {op->code, op->number};
    for (int i = 0; i < (op->code < MT_OP_CARRIED ? 4 : 1); i++) {
        instruction.in[i] = operand_of(a, op->in[i]);
    }
    if (op->code == MT_OP_OUTPUT || op->code == MT_OP_CARRIED) {
        instruction.code = MT_OP_copy;
    }
    if (instruction.code < MT_OP_SKIP) {
        instruction.out = operand_of(a, value);
    }
    return add(a, instruction);
}

static void end_region(assembly *a, mt_value region) {
    const mt_op *ops = a->g->ops;
    const uint32_t start = a->homes[region].number;
    uint32_t exit = start;
    if (ops[region].code == MT_OP_LOOP) {
        exit = add(a, (mt_instruction){MT_OP_SKIP, .in = {operand_of(a, ops[region].in[1])}});
        for (mt_value i = first_carried(a->g, region); i < region; i++) {
            const mt_value next = ops[i].in[1];
            if (ops[i].uses && next != i && a->homes[next].merged != i) {
                add(a, (mt_instruction){MT_OP_copy, 0, operand_of(a, i), {operand_of(a, next)}});
            }
        }
        add(a, (mt_instruction){MT_OP_END, start + 1});
    }
    if (a->g->status == MOTE_OK) {
        a->code->instructions[start].number = a->code->instructions[exit].number =
            (uint32_t)a->code->count;
    }
}

// An output's last operation writes straight to the column, if nothing reads the column later.
static void write_in_place(assembly *a, const mt_value *inputs, mt_value output) {
    const mt_op *ops = a->g->ops;
    const mt_value value = ops[output].in[0], input = inputs[ops[output].number];
    if (has_register(&ops[value]) && ops[value].rate == MT_VARYING && ops[value].uses == 1 &&
        ops[value].code < MT_OP_CONSTANT && !ops[value].region && a->homes[input].last <= value) {
        a->homes[value].column = ops[output].number + 1;
        a->g->ops[output].uses = 0;
    }
}

static void add_instructions(assembly *a) {
    const mt_graph *g = a->g;
    mt_vm_code *code = a->code;
    uint32_t shared_count = 1; // the first place holds the bindings
    for (mt_value i = 0; i < g->op_count; i++) {
        if (g->ops[i].uses && g->ops[i].rate <= MT_SHARED) {
            a->homes[i].number = shared_count++;
            add_op(a, i);
        }
    }
    for (uint32_t i = 0; i < MT_VM_NOTES; i++) {
        code->notes[i] = operand_of(a, g->notes[i]).offset;
    }
    code->shared_size = shared_count * MT_STEP_BYTES;
    code->prepare_count = code->count;
    for (mt_value i = 0; i < g->op_count; i++) {
        const mt_op *op = &g->ops[i];
        if (op->code == MT_OP_END && g->ops[op->number].uses) {
            end_region(a, op->number);
        } else if (op->uses && op->rate > MT_SHARED && op->code != MT_OP_INPUT) {
            const uint32_t index = add_op(a, i);
            a->homes[i].number = op->code >= MT_OP_SKIP ? index : a->homes[i].number;
        }
    }
}

void mt_assemble(mt_graph *g, mt_vm_code *code) {
    assembly a = {g, code, mt_graph_take(g, g->op_count * sizeof *a.homes)};
    mt_value *loops = mt_graph_take(g, g->op_count * sizeof *loops);
    mt_value *inputs = mt_graph_take(g, g->column_count * sizeof *inputs);
    a.pools[0].unused = mt_graph_take(g, g->op_count * sizeof(uint32_t));
    a.pools[1].unused = mt_graph_take(g, g->op_count * sizeof(uint32_t));
    if (g->status != MOTE_OK) {
        return;
    }
    find_last_uses(&a, loops);
    for (mt_value i = 0; i < g->op_count; i++) {
        const mt_op *op = &g->ops[i];
        if (op->code == MT_OP_INPUT) {
            inputs[op->number] = i;
            code->column_uses[op->number] |= op->uses ? MT_VM_READS : 0;
        } else if (op->code == MT_OP_OUTPUT) {
            code->column_uses[op->number] |= MT_VM_WRITES;
            write_in_place(&a, inputs, i);
        }
    }
    assign_registers(&a);
    code->run_length = MT_VM_BLOCK;
    while (code->run_length > SHORTEST_RUN &&
           a.pools[1].count * code->run_length * 4 > CACHE_BYTES) {
        code->run_length /= 2;
    }
    code->scratch_size = register_offset(&a, true, a.pools[1].count);
    if (code->scratch_size > MT_VM_MAX_SCRATCH) {
        mt_graph_refuse(
            g, MOTE_ERROR_LIMIT,
            "The program needs %u numbers at once, which is too many. Use smaller arrays.",
            a.pools[1].count);
    }
    add_instructions(&a);
}
