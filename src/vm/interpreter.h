// Runs instructions, for one vector width.
#ifndef MT_VM_INTERPRETER_H
#define MT_VM_INTERPRETER_H

#include "vm/code.h"
#include "vm/ops.h"

#define VECTOR_BYTES ((size_t)LANES * 4)

// A page downloads this code, and one lane at a time is only for tests.
#if defined(__wasm__) || LANES == 1
#define UNROLLED_SHORT
#define HAS_COMMON_LOOPS 0
#else
#define HAS_COMMON_LOOPS 1
#define UNROLLED_SHORT _Pragma("GCC unroll 4")
#endif

#define UNROLLED_LONG

#define OPERAND(k) load((const float *)(in##k + at))
#define OPERANDS_1 OPERAND(0)
#define OPERANDS_2 OPERANDS_1, OPERAND(1)
#define OPERANDS_3 OPERANDS_2, OPERAND(2)
#define OPERANDS_4 OPERANDS_3, OPERAND(3)

#define BEGIN(k)                                                                                   \
    const char *in##k = bases[step->in[k].base] + step->in[k].offset;                              \
    const size_t stride##k = step->in[k].stride
#define BEGIN_1 BEGIN(0)
#define BEGIN_2                                                                                    \
    BEGIN_1;                                                                                       \
    BEGIN(1)
#define BEGIN_3                                                                                    \
    BEGIN_2;                                                                                       \
    BEGIN(2)
#define BEGIN_4                                                                                    \
    BEGIN_3;                                                                                       \
    BEGIN(3)

#define NEXT_1 in0 += stride0
#define NEXT_2 NEXT_1, in1 += stride1
#define NEXT_3 NEXT_2, in2 += stride2
#define NEXT_4 NEXT_3, in3 += stride3

#define EACH_VECTOR(operands, length, result)                                                      \
    {                                                                                              \
        BEGIN_##operands;                                                                          \
        do {                                                                                       \
            UNROLLED_##length for (size_t at = 0; at < MT_STEP_BYTES; at += VECTOR_BYTES) {        \
                store((float *)(out + at), result);                                                \
            }                                                                                      \
            NEXT_##operands;                                                                       \
        } while ((out += MT_STEP_BYTES) < end);                                                    \
    }                                                                                              \
    break;

#define SHORT_CASE(name, operands)                                                                 \
    case MT_OP_##name:                                                                             \
        EACH_VECTOR(operands, SHORT, op_##name(OPERANDS_##operands))
#define LONG_CASE(name, operands)                                                                  \
    case MT_OP_##name:                                                                             \
        EACH_VECTOR(operands, LONG, op_##name(OPERANDS_##operands))

// `uniforms` has a bit for each operand.
#define KEEP(k)                                                                                    \
    const char *in##k = bases[step->in[k].base] + step->in[k].offset;                              \
    const floats kept##k = load((const float *)in##k)
#define KEEP_2                                                                                     \
    KEEP(0);                                                                                       \
    KEEP(1)
#define KEEP_3                                                                                     \
    KEEP_2;                                                                                        \
    KEEP(2)
#define KEEP_4                                                                                     \
    KEEP_3;                                                                                        \
    KEEP(3)

#define KEPT(k) (uniforms >> (k)&1 ? kept##k : OPERAND(k))
#define KEPT_2 KEPT(0), KEPT(1)
#define KEPT_3 KEPT_2, KEPT(2)
#define KEPT_4 KEPT_3, KEPT(3)

#define COMMON_CASE(name, operands, second, other)                                                 \
    case MT_COMMON_LOOP(MT_COMMON_##name, second, other): {                                        \
        const int uniforms = (second) << 1 | (other) << MT_OTHER_OPERAND(operands);                \
        KEEP_##operands;                                                                           \
        for (size_t first = 0; first < size; first += MT_STEP_BYTES) {                             \
            UNROLLED_SHORT for (size_t k = 0; k < MT_STEP / LANES; k++) {                          \
                const size_t at = first + k * VECTOR_BYTES;                                        \
                store((float *)(out + at), op_##name(KEPT_##operands));                            \
            }                                                                                      \
        }                                                                                          \
    } break;
#define COMMON_PAIR(name, operands, second)                                                        \
    COMMON_CASE(name, operands, second, 0) COMMON_CASE(name, operands, second, 1)
#define COMMON_CASES(name, operands) COMMON_PAIR(name, operands, 0) COMMON_PAIR(name, operands, 1)

INLINE bool any_lane(char *const *bases, const mt_instruction *step, size_t size) {
    BEGIN_1;
    const char *end = in0 + (stride0 ? size : VECTOR_BYTES);
    ints any = {0};
    for (size_t at = 0; in0 + at < end; at += VECTOR_BYTES) {
        any |= (ints)OPERAND(0);
    }
    return lane_bits(any) != 0;
}

INLINE uint32_t largest_word(const uint32_t *words, size_t count) {
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = words[i] > largest ? words[i] : largest;
    }
    return largest;
}

INLINE void fill(uint32_t *words, size_t first, size_t end, uint32_t word) {
    for (size_t i = first; i < end; i++) {
        words[i] = word;
    }
}

static TARGET __attribute__((noinline)) void fetch(const mt_run *run, const mt_instruction *step,
                                                   char *out, const char *end) {
    char *const *bases = run->bases;
    const uint32_t *second = (const uint32_t *)(bases[step->in[1].base] + step->in[1].offset);
    switch (step->code) {
    case MT_OP_LOAD:
        EACH_VECTOR(1, LONG, op_load(run->bindings[step->number].buffer, OPERAND(0), *second))
    case MT_OP_TEXEL:
        EACH_VECTOR(1, LONG, op_texel(&run->bindings[step->number].texture, OPERAND(0), *second))
    case MT_OP_SUM:
        EACH_VECTOR(3, LONG, op_sum(run->bindings[step->number].sums, OPERANDS_3))
    default:
        EACH_VECTOR(1, LONG, op_table(run->table + step->number, OPERAND(0), *second))
    }
}

TARGET uint32_t INTERPRET(const mt_run *run) {
    char *const *const bases = run->bases;
    const size_t size = (run->count + MT_STEP - 1) / MT_STEP * MT_STEP_BYTES;
    const mt_instruction *const last = run->instructions + run->end;
    uint32_t reported = 0;
    for (const mt_instruction *next = run->instructions + run->first; next < last;) {
        const mt_instruction *const step = next++;
        char *out = bases[step->out.base] + step->out.offset;
        const char *const end = step->out.stride ? out + size : out;
        switch (HAS_COMMON_LOOPS ? step->loop : step->code) {
#if HAS_COMMON_LOOPS
            MT_COMMON_OPS(COMMON_CASES)
#endif
            MT_ARITHMETIC_OPS(SHORT_CASE)
            MT_EXACT_OPS(SHORT_CASE)
            MT_LONG_OPS(LONG_CASE)
        case MT_OP_CONSTANT:
            fill((uint32_t *)out, 0, MT_STEP, step->number);
            break;
        case MT_OP_MEASURE:
            fill((uint32_t *)out, 0, MT_STEP,
                 measure_binding(&run->bindings[step->number],
                                 *(const uint32_t *)(bases[MT_BASE_SHARED] + step->in[0].offset)));
            break;
        case MT_OP_ITEMS:
            memset(out, 0xff, run->count * 4);
            memset(out + run->count * 4, 0, size - run->count * 4);
            break;
        case MT_OP_SKIP:
        case MT_OP_LOOP:
            next = any_lane(bases, step, size) ? next : run->instructions + step->number;
            break;
        case MT_OP_END:
            next = run->instructions + step->number;
            break;
        case MT_OP_REPORT:
            reported = largest_word(
                (const uint32_t *)(bases[step->in[0].base] + step->in[0].offset), run->count);
            break;
        default:
            fetch(run, step, out, end);
        }
    }
    return reported;
}

#endif
