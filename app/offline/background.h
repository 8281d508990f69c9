// What lies behind the picture: the scene's `background`, and those of its layers.
#ifndef APP_BACKGROUND_H
#define APP_BACKGROUND_H

#include "plan.h"

// Settles whether the plan is transparent. `options` becomes a copy of the plan's, whose settings
// then start with those that clear each background, so that a --set still wins. Free its
// `settings`, even on failure.
mote_status app_plan_background(app_plan *plan, const mote_param_table *table,
                                app_options *options);

// A .mov, like a picture, keeps the alpha of a scene whose own background is not opaque.
void app_plan_follow_background(app_plan *plan, mote_scene scene);

#endif
