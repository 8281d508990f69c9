// What splice.c and its two helpers share.
//
// Bodies are written from the checked tree, not copied. Each expression becomes a `let` of its own,
// named after its node, in the order in which the CPU works them out, and each constant a literal
// of a stated type. So nothing is left to a GPU's compiler to decide, or to get wrong.
#ifndef MT_WGSL_SPLICER_H
#define MT_WGSL_SPLICER_H

#include "wgsl/facts.h"
#include "wgsl/splice.h"

typedef struct mt_splicer {
    const mt_wgsl *module;
    const mt_node *nodes;
    const mt_fact *facts;
    const mt_splice *how;
    mt_writer *out;
    uint32_t global_count; // their symbols come before those of locals
    const mt_declaration *function;
} mt_splicer;

// Writes `format`, where '$' and a letter stand for the next argument, which is a node's:
//   $v its value, once worked out; $p the place that it names; $t its type; $o its own token
// or $T a type, $n a declaration's name, $d a number.
void mt_spell(mt_splicer *self, const char *format, ...);

// Writes the statements that work out an expression; or those for the indices in a place.
void mt_splice_value(mt_splicer *self, uint32_t node);
void mt_splice_indices(mt_splicer *self, uint32_t node);

void mt_splice_function(mt_splicer *self, const mt_declaration *function);

bool mt_is_guest(const mt_splicer *self, const mt_declaration *declaration);
bool mt_has_loop(const mt_wgsl *module, const mt_declaration *declaration);

#endif
