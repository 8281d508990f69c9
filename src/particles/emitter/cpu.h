// The particles of an emitter on the CPU: columns, with the living first and no gaps.
#ifndef MT_EMITTER_CPU_H
#define MT_EMITTER_CPU_H

#include "emitter.h"

// In the order of mt_stored.
enum {
    MT_COLUMN_POSITION = 0,
    MT_COLUMN_AGE = 3,
    MT_COLUMN_VELOCITY = 4,
    MT_COLUMN_LIFE = 7,
    MT_COLUMN_ID,
    MT_COLUMN_COLOR,
    MT_COLUMNS
};

typedef struct mt_columns {
    void *memory;
    void *columns[MT_COLUMNS]; // of four bytes a particle
    mt_marks *marks;
    mote_vec3 *trails;
} mt_columns;

static inline mt_stored mt_stored_at(const mote_emitter_state *state, size_t i) {
    return (mt_stored){
        .position = {state->position[0][i], state->position[1][i], state->position[2][i]},
        .age = state->age[i],
        .velocity = {state->velocity[0][i], state->velocity[1][i], state->velocity[2][i]},
        .life = state->life[i],
        .id = state->id[i],
        .color = state->color[i],
    };
}

#endif
