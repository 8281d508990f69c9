// The modes that are built in.
#ifndef MT_MODES_H
#define MT_MODES_H

#include <mote/backdrop.h>

extern const mote_backdrop_mode_type mt_particles_mode, mt_contours_mode, mt_flow_mode,
    mt_fluid_mode, mt_links_mode;

#endif
