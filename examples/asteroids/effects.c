#include "effects.h"

#include "../example.h"

#include <mote/io.h>

#include <math.h>

mote_status effects_load(effects *all, mote_renderer gpu) {
    all->world = mote_world_create(gpu, MOTE_WORLD(.up = {0, -1, 0}));
    all->blast = mote_effect_load(EXAMPLES "/asteroids/blast.json", NULL);
    all->thruster = mote_effect_load(EXAMPLES "/asteroids/thruster.json", NULL);
    MOTE_TRY(mote_world_preload(all->world, all->blast, 16));
    return mote_world_preload(all->world, all->thruster, 4);
}

void effects_destroy(effects *all) {
    mote_world_destroy(all->world);
    mote_effect_destroy(all->blast);
    mote_effect_destroy(all->thruster);
}

static void follow_ship(effects *all, const body *ship) {
    // The file is made for a ship of radius 1 that points up. This one points right at angle 0.
    const mote_transform pose =
        mote_transform_2d(ship->position, ship->angle + (float)MOTE_PI / 2, ship->radius);
    const bool wrapped =
        hypotf(ship->position.x - all->ship_was.x, ship->position.y - all->ship_was.y) > 30;
    if (mote_instance_is_done(all->exhaust)) {
        all->exhaust = mote_world_play(all->world, all->thruster,
                                       MOTE_PLAY(.transform = &pose, .layer = LAYER_SKY));
    } else if (wrapped) {
        mote_instance_teleport(all->exhaust, pose);
    } else {
        mote_instance_move(all->exhaust, pose);
    }
    all->ship_was = ship->position;
}

void effects_follow(effects *all, const game *play) {
    for (const body *rock = play->blasts; rock < play->blasts + play->blast_count; rock++) {
        mote_world_play(all->world, all->blast,
                        MOTE_PLAY(.position = {rock->position.x, rock->position.y, 0},
                                  .scale = rock->radius, .seed = ++all->blasts,
                                  .layer = LAYER_BODIES));
    }
    if (play->thrusting) {
        follow_ship(all, &play->ship);
    } else {
        mote_instance_stop(all->exhaust); // it fades, and then frees itself
        all->exhaust = (mote_instance){0};
    }
}
