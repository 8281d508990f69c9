// What lies behind the picture: the scene's `background`, and those of its layers.
#ifndef APP_BACKGROUND_H
#define APP_BACKGROUND_H

#include "plan.h"

// Settles whether the plan is transparent. `options` becomes a copy of the plan's, whose settings
// then start with those that clear each background, so that a --set still wins. Free its
// `settings`, even on failure.
mote_status app_plan_background(app_plan *plan, const mote_param_table *table,
                                app_options *options);

#endif
