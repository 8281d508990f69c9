// How many slots an emitter on the GPU needs, worked out without waiting for the GPU: from the
// births that it was sent, the most that its parent can have caused, and now and then a count.
#ifndef MT_EMITTER_CENSUS_H
#define MT_EMITTER_CENSUS_H

#include "particles/model/emitter.h"

#include <mote/renderer.h>

#define MT_CENSUS_MARKS 64

typedef struct mt_census_mark {
    double time, births; // that it was sent, by then
} mt_census_mark;

typedef struct mt_census {
    double births;
    mt_census_mark marks[MT_CENSUS_MARKS]; // the oldest first
    uint32_t last_mark;
    double horizon; // the furthest back that anyone has looked
    double dt;      // the longer of the last two steps
    float last_dt, longest_life;
    // The most births that its trigger has had for each of these events of a parent.
    double once, each_step, each_impact;

    // A family is counted all at once.
    bool wants_count, counted;
    mote_readback readback;
    mt_census_mark asked, count_mark;
    uint32_t arrived, count; // slots in use
} mt_census;

void mt_census_note_births(const mt_emitter *self, const mt_births *births);
void mt_census_note_step(const mt_emitter *self, float dt);

// The slots that may be in use, with the births that were noted.
double mt_census_needed(const mt_emitter *self);

// A guess at the particles that are alive.
double mt_census_likely(const mt_emitter *self);

// For a root, after its family's step: collects a count, or asks for one.
void mt_census_follow(const mt_emitter *self);

#endif
