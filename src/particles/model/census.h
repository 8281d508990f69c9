// How many slots an emitter on the GPU needs once its instance has changed it, worked out without
// waiting for the GPU: from the births that it was sent, the most that its parent can have caused,
// and now and then a count.
#ifndef MT_PARTICLES_CENSUS_H
#define MT_PARTICLES_CENSUS_H

#include "births.h"

#define MT_CENSUS_MARKS 64

// A particle can bounce in every step, but few do. Room is kept for this many impacts of each.
#define MT_LIKELY_IMPACTS 8

typedef struct mt_census_mark {
    double time, births; // that it was sent, by then
} mt_census_mark;

typedef struct mt_census {
    double births;
    uint32_t runs;                         // of births, that it was sent
    mt_census_mark marks[MT_CENSUS_MARKS]; // the oldest first
    uint32_t last_mark;
    double most_in_use; // slots that can ever have been, at once
    double horizon;     // the furthest back that anyone has looked
    double dt;          // the longer of the last two steps
    float last_dt, longest_life;
    // The most births that its trigger has had for each of these events of a parent.
    double once, each_step, each_impact;

    // A family is counted all at once.
    uint32_t serial; // a count from before a reset is of no use
    bool wants_count, counted;
    double asked_at;
    mt_census_mark count_mark;
    uint32_t count; // slots in use
} mt_census;

struct mt_emitter;

// For an emitter that has just been given its own recipe, and may have been running without.
void mt_census_begin(const struct mt_emitter *self);

// `count` of its births were sent.
void mt_census_note_births(const struct mt_emitter *self, const mt_run *run, uint32_t count);
void mt_census_note_step(const struct mt_emitter *self, float dt);

// The slots that may be in use, with the births that were noted. It has `room` now.
double mt_census_needed(const struct mt_emitter *self, uint32_t room);

// A guess at the particles that are alive.
double mt_census_likely(const struct mt_emitter *self);

// Whether a root's family should be counted now.
bool mt_census_is_due(const struct mt_emitter *root);

#endif
