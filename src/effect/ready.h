// Effect files that are built in, as the steps that make their trees.
#ifndef MT_EFFECT_READY_H
#define MT_EFFECT_READY_H

#include <mote/effect.h>

typedef struct mt_ready_effect {
    const char *name;
    // Terminated texts, up to an empty one. Each is a letter and a key: Map, List, End, True,
    // False, Number (the next of `numbers`) or String (the next text).
    const char *steps;
    const double *numbers;
} mt_ready_effect;

// The last has no name.
extern const mt_ready_effect mt_ready_effects[];

// In any letter case; or NULL, with no error.
const mt_ready_effect *mt_ready_effect_find(const char *name);

mote_tree mt_ready_effect_tree(const mt_ready_effect *ready, const mote_allocator *allocator);

#endif
