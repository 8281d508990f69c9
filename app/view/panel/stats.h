// The table of where a frame goes.
#ifndef APP_PANEL_STATS_H
#define APP_PANEL_STATS_H

#include "app.h"

#include <imgui.h>

void lay_out_stats(const app_stats &stats, bool timed, ImVec4 heading_color);

#endif
