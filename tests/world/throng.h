// Measures of many particles at once.
#ifndef TEST_WORLD_THRONG_H
#define TEST_WORLD_THRONG_H

#include "rig.h"

#define AT_ONCE(count) "'rate': 0, 'life': 1000, 'bursts': [[0, " #count ", 0, 1]]"
#define FALLING "'speed': 0, 'gravity': [0, -9.8, 0]"

// Its floor is at y = 0.
#define TANK(width, depth)                                                                         \
    "{'shape': 'box', 'inside': true, 'center': [0, 4, 0], 'size': [" #width ", 8, " #depth "]}"

typedef struct throng {
    size_t count;
    mote_vec3 middle, velocity; // the means
    mote_vec3 low, high;
    double slowest, fastest, speed; // the last is the root of the mean square
} throng;

// All its numbers must be finite.
throng throng_of(mote_instance instance, const char *emitter);

// The least distance between two of them.
double closest_pair(mote_instance instance, const char *emitter);

double length_of(mote_vec3 v);
double distance_between(mote_vec3 a, mote_vec3 b);

// Steps for that long, at 60 Hz.
void run_for(mote_world world, double seconds);

#endif
