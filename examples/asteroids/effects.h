// Explosions and the ship's exhaust: effect files, played in the game's own coordinates.
#ifndef EFFECTS_H
#define EFFECTS_H

#include "game.h"

#include <mote/world.h>

// In each, the particles lie over the sprites.
enum {
    LAYER_SKY,
    LAYER_BODIES
};

typedef struct effects {
    mote_world world;
    mote_effect blast, thruster;
    mote_instance exhaust; // done, unless the ship is thrusting
    mote_vec2 ship_was;
    uint32_t blasts;
} effects;

mote_status effects_load(effects *all, mote_renderer gpu);
void effects_destroy(effects *all);

// Plays what happened in the game's last step.
void effects_follow(effects *all, const game *play);

#endif
