// A module of your own, run as a scene. test.c checks it with no GPU.
#include "boids.h"

#include <mote/window.h>

#include <stdio.h>

int main(int argc, char **argv) {
    const mote_status status =
        mote_window_run(boids_scene(), NULL,
                        MOTE_WINDOW(.samples = 4, .picture = argc > 1 ? argv[1] : NULL,
                                    .fallback_picture = "boids.png", .picture_time = 3));
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
    }
    return status == MOTE_OK ? 0 : 1;
}
