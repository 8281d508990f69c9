// The viewer's C side, for C++.
#ifndef APP_PANEL_APP_H
#define APP_PANEL_APP_H

// First, because they declare templates, which cannot have C linkage.
#include <mote/io.h>
#include <mote/wgsl.h>
#include <mote/window.h>

#include <cstdio>

extern "C" {
#include "../orbit.h"
#include "../panel.h"
#include "../screenshot.h"
}

#endif
