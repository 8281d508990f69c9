// A value to set by name: numbers, which are converted to the declared type; raw bytes; or text.
// It only points at its data, which the call that takes it copies.
#ifndef MOTE_VALUE_H
#define MOTE_VALUE_H

#include <mote/base.h>

typedef enum mote_value_type {
    MOTE_VALUE_FLOATS = 1,
    MOTE_VALUE_DOUBLES = 2,
    MOTE_VALUE_INTS = 3,  // int32_t
    MOTE_VALUE_UINTS = 4, // uint32_t
    MOTE_VALUE_BYTES = 5, // already in the layout of the destination
    MOTE_VALUE_TEXT = 6   // a terminated string
} mote_value_type;

typedef struct mote_value {
    mote_value_type type;
    size_t count; // of numbers, or of bytes
    const void *data;
} mote_value;

MOTE_INLINE mote_value mote_value_of(mote_value_type type, const void *data, size_t count) {
    const mote_value value = {type, count, data};
    return value;
}

MOTE_INLINE mote_value mote_floats(const float *numbers, size_t count) {
    return mote_value_of(MOTE_VALUE_FLOATS, numbers, count);
}

MOTE_INLINE mote_value mote_doubles(const double *numbers, size_t count) {
    return mote_value_of(MOTE_VALUE_DOUBLES, numbers, count);
}

MOTE_INLINE mote_value mote_ints(const int32_t *numbers, size_t count) {
    return mote_value_of(MOTE_VALUE_INTS, numbers, count);
}

MOTE_INLINE mote_value mote_uints(const uint32_t *numbers, size_t count) {
    return mote_value_of(MOTE_VALUE_UINTS, numbers, count);
}

MOTE_INLINE mote_value mote_bytes(const void *bytes, size_t size) {
    return mote_value_of(MOTE_VALUE_BYTES, bytes, size);
}

MOTE_INLINE mote_value mote_string(const char *text) {
    return mote_value_of(MOTE_VALUE_TEXT, text, 1);
}

// Numbers written in place: MOTE_FLOATS(0.9f, 0.3f, 0.4f, 1).
#define MOTE_FLOATS(...) mote_floats(MOTE_NUMBERS(float, __VA_ARGS__))
#define MOTE_DOUBLES(...) mote_doubles(MOTE_NUMBERS(double, __VA_ARGS__))
#define MOTE_INTS(...) mote_ints(MOTE_NUMBERS(int32_t, __VA_ARGS__))
#define MOTE_UINTS(...) mote_uints(MOTE_NUMBERS(uint32_t, __VA_ARGS__))

// Whether the value holds numbers, and one of them.
MOTE_INLINE bool mote_value_is_numbers(mote_value value) {
    return value.type >= MOTE_VALUE_FLOATS && value.type <= MOTE_VALUE_UINTS;
}

MOTE_INLINE double mote_value_number(mote_value value, size_t index) {
    switch (value.type) {
    case MOTE_VALUE_FLOATS:
        return ((const float *)value.data)[index];
    case MOTE_VALUE_DOUBLES:
        return ((const double *)value.data)[index];
    case MOTE_VALUE_INTS:
        return ((const int32_t *)value.data)[index];
    case MOTE_VALUE_UINTS:
        return ((const uint32_t *)value.data)[index];
    default:
        return 0;
    }
}

#endif
