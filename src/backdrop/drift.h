// How the particles move. drift.wgsl is the same on the GPU.
#ifndef MT_DRIFT_H
#define MT_DRIFT_H

#include <mote/backdrop_sim.h>

// A particle's velocity is its own, plus that of a current which all share.
typedef struct mt_drifter {
    mote_vec2 position, own_velocity;
} mt_drifter;

// Each takes input->count drifters.
void mt_drift_scatter(mt_drifter *drifters, const mote_backdrop_input *input);
void mt_drift_kick(mt_drifter *drifters, const mote_backdrop_input *input);
void mt_drift_step(mt_drifter *drifters, const mote_backdrop_input *given, uint32_t step);
void mt_drift_report(const mt_drifter *drifters, const mote_backdrop_input *input,
                     mote_backdrop_particle *particles);

// Starts the particles of a click, past the first input->count and the `added` that came before.
void mt_drift_add(mt_drifter *drifters, const mote_backdrop_input *input, uint32_t added);

#endif
