// A ready scene in a window. With a path, or with no display, it writes a picture instead.
#include <mote/scenes.h>
#include <mote/window.h>

#include <stdio.h>

int main(int argc, char **argv) {
    const mote_setting settings[] = {{"count", "1000000"}};
    const mote_status status =
        mote_window_run(mote_scene_flow(), MOTE_SCENE(.settings = settings, .setting_count = 1),
                        MOTE_WINDOW(.picture = argc > 1 ? argv[1] : NULL,
                                    .fallback_picture = "flow.png", .picture_time = 4));
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
        return 1;
    }
    return 0;
}
