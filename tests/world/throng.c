#include "throng.h"

double length_of(mote_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

double distance_between(mote_vec3 a, mote_vec3 b) {
    return length_of((mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}

static mote_vec3 plus_part(mote_vec3 sum, mote_vec3 v, size_t count) {
    const float part = 1 / (float)count;
    return (mote_vec3){sum.x + v.x * part, sum.y + v.y * part, sum.z + v.z * part};
}

throng throng_of(mote_instance instance, const char *emitter) {
    throng all = {.slowest = INFINITY};
    const mote_particle *particles = particles_in(instance, emitter, 0, &all.count);
    assert_true(all.count > 0);
    all.low = all.high = particles[0].position;
    for (size_t i = 0; i < all.count; i++) {
        const mote_vec3 at = particles[i].position;
        const double speed = length_of(particles[i].velocity);
        assert_true(isfinite(speed + length_of(at)));
        all.middle = plus_part(all.middle, at, all.count);
        all.velocity = plus_part(all.velocity, particles[i].velocity, all.count);
        all.low =
            (mote_vec3){fminf(all.low.x, at.x), fminf(all.low.y, at.y), fminf(all.low.z, at.z)};
        all.high =
            (mote_vec3){fmaxf(all.high.x, at.x), fmaxf(all.high.y, at.y), fmaxf(all.high.z, at.z)};
        all.slowest = fmin(all.slowest, speed);
        all.fastest = fmax(all.fastest, speed);
        all.speed += speed * speed / (double)all.count;
    }
    all.speed = sqrt(all.speed);
    return all;
}

double closest_pair(mote_instance instance, const char *emitter) {
    size_t count = 0;
    const mote_particle *particles = particles_in(instance, emitter, 0, &count);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            least = fmin(least, distance_between(particles[i].position, particles[k].position));
        }
    }
    return least;
}

void run_for(mote_world world, double seconds) {
    advance(world, (int)lround(seconds / DT), DT);
}
