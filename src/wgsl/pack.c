// Moves numbers into and out of WGSL's layout.
#include "wgsl/syntax.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// Rounds to the nearest, ties to even. The number is within range.
static uint16_t to_half(double number) {
    const uint32_t sign = signbit(number) ? 0x8000 : 0;
    int exponent = 0;
    frexp(fmax(fabs(number), 0x1p-14), &exponent);
    // The leading bit, and any carry from rounding, add into the exponent's field.
    const uint32_t significand = (uint32_t)rint(ldexp(fabs(number), 11 - exponent));
    return (uint16_t)(sign | (((uint32_t)(exponent + 13) << 10) + significand));
}

static double from_half(uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    double magnitude = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) {
        magnitude = fraction ? NAN : INFINITY;
    }
    return bits & 0x8000 ? -magnitude : magnitude;
}

// Visits the numbers of a type in order, until `count` of them have been done.
typedef struct walk {
    void (*visit)(struct walk *walk, mote_scalar scalar, size_t offset);
    size_t done, count;
    mote_value value;
    unsigned char *destination;
    const unsigned char *source;
    double *numbers;
    const char *expected; // what the number at `done` should have been
} walk;

static void walk_type(walk *state, const mote_wgsl_type *type, size_t offset) {
    if (type->kind == MOTE_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->member_count && state->done < state->count; i++) {
            walk_type(state, type->members[i]->type, offset + type->members[i]->offset);
        }
    } else if (type->kind == MOTE_TYPE_ARRAY) {
        for (size_t i = 0; (i < type->length || !type->length) && state->done < state->count; i++) {
            walk_type(state, type->element, offset + i * type->stride);
        }
    } else {
        const size_t width = type->scalar == MOTE_SCALAR_F16 ? 2 : 4;
        for (size_t column = 0; column < type->columns; column++) {
            for (size_t row = 0; row < type->rows && state->done < state->count; row++) {
                state->visit(state, type->scalar, offset + column * type->stride + row * width);
            }
        }
    }
}

static void check_number(walk *state, mote_scalar scalar, size_t offset) {
    static const struct {
        double lowest, highest;
        const char *expected;
    } ranges[] = {
        {-FLT_MAX, FLT_MAX, "a finite f32"},
        {-65504, 65504, "an f16, from -65504 to 65504"},
        {INT32_MIN, INT32_MAX, "an i32, a whole number from -2147483648 to 2147483647"},
        {0, UINT32_MAX, "a u32, a whole number from 0 to 4294967295"},
        {0, 1, "0 or 1"},
    };
    (void)offset;
    const double number = mote_value_number(state->value, state->done);
    if (number >= ranges[scalar].lowest && number <= ranges[scalar].highest &&
        (scalar <= MOTE_SCALAR_F16 || number == (double)(int64_t)number)) {
        state->done++;
    } else {
        state->expected = ranges[scalar].expected;
        state->count = 0;
    }
}

static void write_number(walk *state, mote_scalar scalar, size_t offset) {
    const double number = mote_value_number(state->value, state->done++);
    if (scalar == MOTE_SCALAR_F32) {
        const float single = (float)number;
        memcpy(state->destination + offset, &single, sizeof single);
    } else if (scalar == MOTE_SCALAR_F16) {
        const uint16_t half = to_half(number);
        memcpy(state->destination + offset, &half, sizeof half);
    } else {
        const uint32_t bits = (uint32_t)(int64_t)number;
        memcpy(state->destination + offset, &bits, sizeof bits);
    }
}

static void read_number(walk *state, mote_scalar scalar, size_t offset) {
    union {
        float f32;
        uint16_t f16;
        int32_t i32;
        uint32_t u32;
    } read;
    double *number = &state->numbers[state->done++];
    memcpy(&read, state->source + offset, scalar == MOTE_SCALAR_F16 ? 2 : 4);
    if (scalar == MOTE_SCALAR_F32) {
        *number = read.f32;
    } else if (scalar == MOTE_SCALAR_F16) {
        *number = from_half(read.f16);
    } else {
        *number = scalar == MOTE_SCALAR_I32 ? (double)read.i32 : (double)read.u32;
    }
}

static bool is_plain_copy(const mote_wgsl_type *type, mote_value value) {
    return value.type == MOTE_VALUE_FLOATS && mt_type_of(type)->plain_floats;
}

static bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= fabsf(numbers[i]) <= FLT_MAX;
    }
    return finite;
}

static mote_status refuse_count(const mote_wgsl_type *type, mote_value value, const char *path,
                                uint32_t fixed, uint32_t each) {
    const char *unit = value.type == MOTE_VALUE_BYTES ? "byte" : "number";
    char expected[128];
    if (each == 0) {
        snprintf(expected, sizeof expected, "%u %s%s", fixed, unit, fixed == 1 ? "" : "s");
    } else if (type->length) {
        snprintf(expected, sizeof expected, "%u %s%s for each of up to %u elements", each, unit,
                 each == 1 ? "" : "s", type->length);
    } else if (fixed) {
        snprintf(expected, sizeof expected, "%u %s%s, then %u for each element", fixed, unit,
                 fixed == 1 ? "" : "s", each);
    } else {
        snprintf(expected, sizeof expected, "%u %ss for each element", each, unit);
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s: expected %s, but was given %zu.", path,
                     type->name, expected, value.count);
}

// Checks how many numbers or bytes there are.
static mote_status check_count(const mote_wgsl_type *type, mote_value value, const char *path,
                               size_t *size) {
    const mt_type *layout = mt_type_of(type);
    const bool is_bytes = value.type == MOTE_VALUE_BYTES;
    const mote_wgsl_type *array = type->kind == MOTE_TYPE_ARRAY ? type : layout->tail;
    if (!array) {
        // A C struct may lack the padding at the end.
        const bool fits = is_bytes ? value.count >= layout->extent && value.count <= type->size
                                   : value.count == layout->numbers;
        *size = is_bytes ? value.count : type->size;
        return fits ? MOTE_OK
                    : refuse_count(type, value, path, is_bytes ? type->size : layout->numbers, 0);
    }
    const uint32_t start = array == type ? 0 : layout->tail_offset;
    const uint32_t fixed = is_bytes || array == type ? start : layout->numbers;
    const uint32_t each = is_bytes ? array->stride : mt_type_of(array->element)->numbers;
    const size_t elements = (value.count - fixed) / each;
    if (value.count < fixed || (value.count - fixed) % each != 0 ||
        (array->length && elements > array->length)) {
        return refuse_count(type, value, path, fixed, each);
    }
    if (elements > (PTRDIFF_MAX - (uint64_t)start) / array->stride) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' was given %zu elements, more than memory can hold.", path, elements);
    }
    *size = start + elements * array->stride;
    return MOTE_OK;
}

mote_status mt_wgsl_check(const mote_wgsl_type *type, mote_value value, const char *path,
                          size_t *size) {
    if (!mote_value_is_numbers(value) && value.type != MOTE_VALUE_BYTES) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s: expected numbers, but was given %s.",
                         path, type->name, value.type == MOTE_VALUE_TEXT ? "text" : "no value");
    }
    if (!value.data && value.count > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The data for '%s' is NULL.", path);
    }
    MOTE_TRY(check_count(type, value, path, size));
    if (value.type == MOTE_VALUE_BYTES || value.count == 0 ||
        (is_plain_copy(type, value) && all_finite(value.data, value.count))) {
        return MOTE_OK;
    }
    walk state = {.visit = check_number, .count = value.count, .value = value};
    walk_type(&state, type, 0);
    if (!state.expected) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s: number %zu is %.10g; expected %s.", path,
                     type->name, state.done + 1, mote_value_number(value, state.done),
                     state.expected);
}

void mt_wgsl_pack(const mote_wgsl_type *type, mote_value value, void *bytes) {
    if (value.count == 0) {
        return;
    }
    if (is_plain_copy(type, value)) {
        memcpy(bytes, value.data, value.count * sizeof(float));
    } else if (value.type == MOTE_VALUE_BYTES) {
        memcpy(bytes, value.data, value.count);
    } else {
        walk state = {
            .visit = write_number, .count = value.count, .value = value, .destination = bytes};
        walk_type(&state, type, 0);
    }
}

// How many of a type's numbers lie wholly within its first `size` bytes.
static size_t numbers_within(const mote_wgsl_type *type, size_t size) {
    const mt_type *layout = mt_type_of(type);
    if (!layout->tail && size >= layout->extent) {
        return layout->numbers;
    }
    if (type->element) {
        const size_t stride = type->stride ? type->stride : type->element->size;
        return size / stride * mt_type_of(type->element)->numbers +
               numbers_within(type->element, size % stride);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < type->member_count && type->members[i]->offset < size; i++) {
        count += numbers_within(type->members[i]->type, size - type->members[i]->offset);
    }
    return count;
}

size_t mt_wgsl_unpack(const mote_wgsl_type *type, const void *bytes, size_t size, double *numbers,
                      size_t capacity) {
    const size_t count = numbers_within(type, size);
    walk state = {.visit = read_number,
                  .count = count < capacity ? count : capacity,
                  .source = bytes,
                  .numbers = numbers};
    walk_type(&state, type, 0);
    return count;
}
