// The values of constant expressions.
#ifndef MT_WGSL_CONSTANT_H
#define MT_WGSL_CONSTANT_H

#include "wgsl/module.h"

// The first five are those of mote_scalar.
typedef enum mt_number_type {
    MT_F32,
    MT_F16,
    MT_I32,
    MT_U32,
    MT_BOOL,
    MT_ABSTRACT_INT,
    MT_ABSTRACT_FLOAT
} mt_number_type;

typedef union mt_lane {
    int64_t whole; // of integers and bools
    double real;
} mt_lane;

// A scalar or a vector; or, with `items`, an array, a matrix or a struct. A value that is not
// known still has its type, since an override's type may come from it.
typedef struct mt_constant {
    bool known;
    uint8_t type;
    uint32_t count; // of lanes or of items
    const struct mt_constant *items;
    union {
        mt_lane lanes[4];
        const struct mt_declaration *structure; // that `items` fill; otherwise NULL
    };
} mt_constant;

typedef struct mt_evaluator {
    const mt_wgsl *module;
    mt_wgsl *builder;        // the same module, while it may still allocate; otherwise NULL
    const double *overrides; // a value for each, or NaN; NULL if none is known
} mt_evaluator;

// evaluate.c
void mt_evaluate(const mt_evaluator *evaluator, uint32_t node, mt_constant *out);
// Converts to the type that `type_node` names, if there is one.
void mt_evaluate_as(const mt_evaluator *evaluator, uint32_t node, uint32_t type_node,
                    mt_constant *out);
bool mt_evaluate_integer(const mt_evaluator *evaluator, uint32_t node, int64_t *out);

// constant.c. Operations leave their result in the first operand.
void mt_constant_parse(const char *text, size_t length, mt_constant *out);
void mt_constant_of(double number, mt_number_type type, mt_constant *out);
double mt_constant_number(const mt_constant *value); // NaN unless it is a known scalar
void mt_constant_convert(mt_constant *value, mt_number_type type);
void mt_constant_unify(mt_constant *a, mt_constant *b);
void mt_constant_unary(int operation, mt_constant *value);
void mt_constant_binary(int operation, mt_constant *a, mt_constant *b);

// builtins.c
void mt_constant_call(const char *name, mt_constant *arguments, uint32_t count);

// What an abstract number becomes where nothing else decides.
static inline mt_number_type mt_concrete(mt_number_type type) {
    return type == MT_ABSTRACT_INT ? MT_I32 : type == MT_ABSTRACT_FLOAT ? MT_F32 : type;
}

static inline bool mt_is_real(int type) {
    return type == MT_F32 || type == MT_F16 || type == MT_ABSTRACT_FLOAT;
}

#endif
