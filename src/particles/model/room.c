// How much room an emitter takes when it is given no capacity.
#include "emitter.h"

#define MOST_BYTES 0x1p31
#define LEAST_ROOM 1024
#define MOST_FIRST_ROOM 0x1p20

uint32_t mt_automatic_capacity(const mt_emitter *self) {
    return (uint32_t)(MOST_BYTES / (double)mt_particle_size(self));
}

static uint32_t rounded_up(double count, uint32_t most) {
    return (uint32_t)fmin(fmax(ceil(count / LEAST_ROOM), 1) * LEAST_ROOM, most);
}

// Enough for what its settings say, so that most emitters never have to grow.
uint32_t mt_first_room(const mt_emitter *self) {
    const mote_emitter_settings *settings = &self->setup.settings;
    if (settings->capacity) {
        return settings->capacity;
    }
    const double stay = settings->life.max + fminf(mt_drain_time(self), settings->life.max) + 0.1;
    double count = settings->rate * stay;
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        const double times = burst.interval > 0 ? ceil(stay / burst.interval) : 1;
        count += burst.count * (burst.times > 0 ? fmin(times, burst.times) : times);
    }
    return rounded_up(self->parent ? 0 : fmin(1.2 * count, MOST_FIRST_ROOM), self->capacity);
}

uint32_t mt_grown_room(double needed, uint32_t most) {
    return rounded_up(1.5 * needed, most);
}
