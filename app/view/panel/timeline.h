// The time slider, along the bottom of the window.
#ifndef APP_PANEL_TIMELINE_H
#define APP_PANEL_TIMELINE_H

#include "app.h"

class Timeline {
  public:
    // With its bottom left corner there. Fails if the scene refuses the time that the user chose.
    mote_status lay_out(app_show &show, float left, float bottom, float width);
    static float height();

  private:
    double held = 0; // the time under the pointer, while the slider is dragged
};

#endif
