// The rules. They know nothing of windows or the GPU.
#ifndef GAME_H
#define GAME_H

#include <mote/maths.h>

enum {
    MAX_BODIES = 64,
    MAX_BLASTS = 8
};

typedef struct body {
    mote_vec2 position, velocity;
    float radius, angle, spin, age;
    uint32_t number; // picks its picture
} body;

typedef struct bodies {
    body items[MAX_BODIES];
    size_t count;
} bodies;

typedef struct controls {
    float turn; // -1 to 1, clockwise
    bool thrust, fire;
} controls;

typedef struct game {
    mote_vec2 size; // things that leave at one edge come back at the other
    body ship;
    bodies rocks, shots;
    body blasts[MAX_BLASTS]; // what blew up in the last step
    size_t blast_count;
    uint32_t score, lives, wave, dice;
    float reload, shield; // seconds left
    bool thrusting;
} game;

void game_start(game *play, mote_vec2 size);
void game_step(game *play, controls input, float dt);

// Plays until a person does.
controls game_autopilot(const game *play);

#endif
