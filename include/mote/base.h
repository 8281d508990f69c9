// The version, and the macros that every other header uses.
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION "0.2.0"

#if defined(__GNUC__)
#define MOTE_EXPORT __attribute__((visibility("default")))
#define MOTE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define MOTE_EXPORT
#define MOTE_PRINTF(format_index)
#endif

// Fields that are left out are zero on purpose. Each compiler is told so in its own way, for
// these macros alone: Clang by pragmas, G++ by where they are defined, and GCC by a designator.
#if defined(__clang__)
#define MOTE_REST_ZERO(...)                                                                        \
    _Pragma("clang diagnostic push")                                                               \
        _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"")                       \
            __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define MOTE_REST_ZERO(...) __VA_ARGS__
#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC system_header
#endif
#endif

// MOTE_DESC(type, .field = value, ...) is a pointer to a descriptor with its size filled in, and
// MOTE_ARRAY(type, items...) a pointer to the items; MOTE_NUMBERS is that and their count, with
// each converted. In C they last to the end of the block; in C++ to the end of the statement, and
// the fields must be in the order declared.
#ifdef __cplusplus
#include <initializer_list>
#define MOTE_API extern "C" MOTE_EXPORT
template <typename T> const T *mote_address_of(const T &temporary) {
    return &temporary;
}
template <typename T> const T *mote_first_of(const std::initializer_list<T> &items) {
    return items.begin();
}
template <typename T> struct mote_converted {
    template <typename Any> mote_converted(Any given) : value(static_cast<T>(given)) {
    }
    T value;
};
#define MOTE_DESC(type, ...)                                                                       \
    mote_address_of(MOTE_REST_ZERO(type{.struct_size = sizeof(type), __VA_ARGS__}))
#define MOTE_ARRAY(type, ...) MOTE_REST_ZERO(mote_first_of<type>({__VA_ARGS__}))
#define MOTE_ARRAY_LENGTH(type, ...)                                                               \
    (MOTE_REST_ZERO(std::initializer_list<type>{__VA_ARGS__}).size())
#define MOTE_NUMBERS(type, ...)                                                                    \
    &MOTE_ARRAY(mote_converted<type>, __VA_ARGS__)->value,                                         \
        MOTE_ARRAY_LENGTH(mote_converted<type>, __VA_ARGS__)
#else
#define MOTE_API MOTE_EXPORT
#define MOTE_DESC(type, ...)                                                                       \
    (&MOTE_REST_ZERO((const type){.struct_size = sizeof(type), __VA_ARGS__}))
#define MOTE_ARRAY(type, ...) (MOTE_REST_ZERO((const type[]){[0] = __VA_ARGS__}))
#define MOTE_ARRAY_LENGTH(type, ...) (sizeof MOTE_ARRAY(type, __VA_ARGS__) / sizeof(type))
#define MOTE_NUMBERS(type, ...) MOTE_ARRAY(type, __VA_ARGS__), MOTE_ARRAY_LENGTH(type, __VA_ARGS__)
#endif

#define MOTE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The version of the library that is linked, such as "0.2.0".
MOTE_API const char *mote_version(void);

// A function that is defined in its header. libmote also exports each, for other languages.
#ifndef MOTE_INLINE
#define MOTE_INLINE static inline
#endif

#endif
