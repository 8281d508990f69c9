// The way back to a parameter that has been found once.
#ifndef MT_PARAMS_PLACE_H
#define MT_PARAMS_PLACE_H

#include <mote/params.h>

// The place that has these `rows`, with no search. False, with an error, if there is none.
bool mt_params_follow(const mote_param_table *table, const uint32_t *rows, mote_param_place *place);

#endif
