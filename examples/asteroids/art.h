// The pictures. They are drawn by code here; yours would be MOTE_IMAGES({"ship", "ship.png"}).
#ifndef ART_H
#define ART_H

#include <mote/atlas.h>

enum {
    ROCK_KINDS = 4
};

// A failure travels in these handles, and shows at the first frame.
typedef struct art {
    mote_sprite ship, sky, rocks[ROCK_KINDS];
} art;

art art_load(mote_atlas atlas);

#endif
