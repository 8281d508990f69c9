// Loops. A family that loops starts its clock, its ids and its counts of steps again with each lap,
// so every lap has the same births and forces. It opens once it has run for as long as anything in
// it can last, and from then on every lap has the same particles too.
#ifndef MT_PARTICLES_LOOP_H
#define MT_PARTICLES_LOOP_H

#include "particles/program/program.h"

#include <math.h>

// In seconds.
#define MT_SHORTEST_LOOP 0.02
#define MT_LONGEST_LOOP 3600
#define MT_LONGEST_PREROLL 120

// Where a root is in its loop.
typedef struct mt_lap {
    double clock;       // up to the period, where it stays until the next piece of a step
    uint32_t ids;       // that the last lap gave out
    uint32_t early_ids; // that the first half of a lap does
} mt_lap;

// Ids repeat in a loop, so this tells which particle is the newer. Laid out as listing.wgsl reads
// it.
typedef struct mt_lap_order {
    uint32_t early_ids, ids;
    float phase, pace; // the part of its lap that is over, and that a second is
} mt_lap_order;

// The step with which every lap is the same, to the bit: the nearest to 1/60 s that divides it.
double mt_loop_step(double period);

// These two need no pools, and say why something cannot loop.
mote_status mt_check_period(double period);

// `longest_life` is as in mt_recipe, and `program` may be NULL. `lives` holds the seconds that the
// emitter's ancestors live in all, and is left with what its children must be given.
mote_status mt_check_loop(const mote_emitter_settings *settings, const mt_program *program,
                          const mote_field *fields, size_t field_count, double longest_life,
                          bool is_child, double *lives);

// Times that are this near the end of a lap are at it.
static inline double mt_lap_slack(double period) {
    return 1e-7 * period;
}

struct mt_emitter;

// Readies a root that is about to open, in a design that loops.
mote_status mt_enter_loop(struct mt_emitter *root);

// How long its family must have run for its last lap to leave what any later one would.
double mt_preroll_of(const struct mt_emitter *root);

// Before a piece: starts the next lap if this one is over, and says so. And after the piece.
bool mt_begin_lap(struct mt_emitter *root);
void mt_advance_lap(const struct mt_emitter *root, double dt);

mt_lap_order mt_lap_order_of(const struct mt_emitter *self);

// Greater for the newer of a root's. A child's ids are hashes, and it only tells their twins apart.
static inline uint32_t mt_lap_seniority(mt_lap_order order, bool is_child, uint32_t id, float age) {
    // The id says in which half of its lap it was born, so no rounding can put it in another lap.
    const float laps = age * order.pace - order.phase + (id < order.early_ids ? 0.75f : 1.25f);
    const uint32_t whole = laps > 0 ? (uint32_t)fminf(laps, 1e9f) : 0;
    return (is_child ? id << 4 : id) - (whole + 1) * order.ids;
}

#endif
