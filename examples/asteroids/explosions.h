// Explosions and the ship's exhaust: one particle system, in the game's own coordinates.
#ifndef EXPLOSIONS_H
#define EXPLOSIONS_H

#include "game.h"

#include <mote/atlas.h>
#include <mote/particle_system.h>

mote_particle_system explosions_create(mote_renderer gpu, mote_sprite rubble);

// Sets off what happened in the game's last step.
void explosions_follow(mote_particle_system system, const game *play);

#endif
