// What round.c, which plans a round, shares with record.c.
#ifndef MT_PARTICLES_ROUND_H
#define MT_PARTICLES_ROUND_H

#include "gpu.h"

// A dispatch's stage is one of these, and this many more for each generation.
enum {
    CARRY,
    BIRTH,
    MOVE,
    STAGES
};

#endif
