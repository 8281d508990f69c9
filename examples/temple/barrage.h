// Torches, rockets, explosions and embers: four effect files, played in one world.
#ifndef BARRAGE_H
#define BARRAGE_H

#include "scene.h"

#include <mote/world.h>

enum {
    MAX_ROCKETS = 128
};

typedef struct rocket {
    mote_vec3 position, velocity;
    float size;
    mote_color tint;
    uint32_t seed;
    mote_instance trail; // zeroed once it has landed
} rocket;

typedef struct barrage {
    mote_world world;
    mote_effect torch, rocket, explosion, embers;
    mote_instance marks;
    rocket rockets[MAX_ROCKETS];
    uint32_t launched, landed;
    float reload; // seconds left
} barrage;

mote_status barrage_start(barrage *all, mote_renderer gpu, const scene *temple);
void barrage_destroy(barrage *all);

// Before each step of the world. Explosions light the temple.
void barrage_update(barrage *all, scene *temple, float dt);

#endif
