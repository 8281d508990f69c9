// Particles bounce off the walls, and the current is the curl of a stream function that is zero on
// them. Neither squeezes anything, so an even spread stays even.
#include "backdrop/drift.h"

#include <mote/random.h>

#include <math.h>

enum {
    EDDY_SIZES = 3
};

enum {
    RANDOM_X,
    RANDOM_Y,
    RANDOM_HEADING,
    RANDOM_DEPTH,
    RANDOM_HUE,
    RANDOM_EDDY
};

static const float DT = 1.0f / MOTE_BACKDROP_STEP_RATE;
static const float SETTLING = 1.2f; // the rate at which a particle returns to its own speed

// A chessboard of eddies.
typedef struct eddies {
    mote_vec2 frequency, strength;
} eddies;

// Near sin(2π × turns), for turns from 0 on.
static inline float wave(float turns) {
    const float t = 1 - 2 * (turns - (float)(int32_t)turns);
    const float parabola = 4 * t * (1 - fabsf(t));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

static inline float random_unit(uint32_t seed, uint32_t id, uint32_t purpose) {
    return mote_random_unit(mote_random(seed, id, 0, purpose));
}

static inline float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static void find_eddies(eddies *all, const mote_backdrop_input *input, uint32_t step) {
    static const mote_vec2 sizes[EDDY_SIZES] = {{1100, 620}, {610, 1000}, {390, 370}};
    for (uint32_t k = 0; k < EDDY_SIZES; k++) {
        const mote_vec2 frequency = {(floorf(input->width / sizes[k].x) + 1) / (2 * input->width),
                                     (floorf(input->height / sizes[k].y) + 1) /
                                         (2 * input->height)};
        // The phase wraps as an integer, so it is as fine after a month as at the start.
        const uint32_t phase = mote_random(input->seed, k, 0, RANDOM_EDDY) / 8 +
                               (k + 1) * 0x50000000U + step * (700001 + 270001 * k);
        const float strength = input->speed * wave(mote_random_unit(phase)) /
                               sqrtf(frequency.x * frequency.x + frequency.y * frequency.y);
        all[k] = (eddies){frequency, {strength * frequency.y, -strength * frequency.x}};
    }
}

static inline mote_vec2 find_velocity(const eddies *all, const mt_drifter *drifter) {
    mote_vec2 velocity = drifter->own_velocity;
    for (int k = 0; k < EDDY_SIZES; k++) {
        const float x = drifter->position.x * all[k].frequency.x;
        const float y = drifter->position.y * all[k].frequency.y;
        // As a loop, the four become one vector.
        float waves[4] = {x, y + 0.25f, x + 0.25f, y};
        for (int i = 0; i < 4; i++) {
            waves[i] = wave(waves[i]);
        }
        velocity.x += all[k].strength.x * waves[0] * waves[1];
        velocity.y += all[k].strength.y * waves[2] * waves[3];
    }
    return velocity;
}

// Nearer particles are faster, and more opaque.
static inline float own_speed(const mote_backdrop_input *input, uint32_t id) {
    return input->speed * (0.2f + 0.4f * random_unit(input->seed, id, RANDOM_DEPTH));
}

// Adds up to `amount` away from a centre, fading to nothing at the radius.
static inline void push(mt_drifter *drifter, mote_vec2 centre, float radius, float amount) {
    const float x = drifter->position.x - centre.x, y = drifter->position.y - centre.y;
    const float distance = sqrtf(x * x + y * y);
    if (distance < radius && distance > 1e-3f) {
        const float scale = amount * (1 - distance / radius) / distance;
        drifter->own_velocity.x += x * scale;
        drifter->own_velocity.y += y * scale;
    }
}

static inline void bounce(float *position, float *velocity, float wall) {
    if (*position < 0 || *position > wall) {
        *velocity = *position < 0 ? fabsf(*velocity) : -fabsf(*velocity);
        *position = clamp(*position < 0 ? -*position : 2 * wall - *position, 0, wall);
    }
}

void mt_drift_scatter(mt_drifter *drifters, const mote_backdrop_input *input) {
    for (uint32_t id = 0; id < input->count; id++) {
        const float heading = random_unit(input->seed, id, RANDOM_HEADING);
        const float speed = own_speed(input, id);
        drifters[id] = (mt_drifter){{input->width * random_unit(input->seed, id, RANDOM_X),
                                     input->height * random_unit(input->seed, id, RANDOM_Y)},
                                    {speed * wave(heading + 0.25f), speed * wave(heading)}};
    }
}

void mt_drift_kick(mt_drifter *drifters, const mote_backdrop_input *input) {
    for (uint32_t id = 0; id < input->count; id++) {
        push(&drifters[id], input->click, input->click_radius, input->click_speed);
    }
}

void mt_drift_add(mt_drifter *drifters, const mote_backdrop_input *input, uint32_t added) {
    const mote_vec2 at = {clamp(input->click.x, 0, input->width),
                          clamp(input->click.y, 0, input->height)};
    for (uint32_t i = 0; i < MOTE_BACKDROP_ADDED_BY_CLICK; i++) {
        const uint32_t id = input->count + (added + i) % MOTE_BACKDROP_MAX_ADDED;
        const float heading = ((float)i + random_unit(input->seed, id, RANDOM_HEADING)) /
                              MOTE_BACKDROP_ADDED_BY_CLICK;
        const float speed = 0.25f * input->click_speed;
        drifters[id] = (mt_drifter){at, {speed * wave(heading + 0.25f), speed * wave(heading)}};
    }
}

void mt_drift_step(mt_drifter *drifters, const mote_backdrop_input *given, uint32_t step) {
    const mote_backdrop_input input = *given; // a copy, which the stores below cannot alias
    eddies all[EDDY_SIZES];
    find_eddies(all, &input, step);
    // Linked particles gather in a ring about the pointer, since a knot would hide their links.
    const bool rings = input.parts & MOTE_BACKDROP_LINKS && input.pointer_force > 0;
    for (uint32_t id = 0; id < input.count; id++) {
        mt_drifter drifter = drifters[id];
        mote_vec2 *own = &drifter.own_velocity;
        // The nudge gives a heading to a particle at rest.
        own->x += input.speed * (id & 1 ? 1e-6f : -1e-6f);
        own->y += input.speed * (id & 2 ? 1e-6f : -1e-6f);
        const float speed = sqrtf(own->x * own->x + own->y * own->y) + 1e-6f;
        const float scale = 1 + (own_speed(&input, id) / speed - 1) * (SETTLING * DT);
        *own = speed > 1.001e-6f ? (mote_vec2){own->x * scale, own->y * scale} : (mote_vec2){0, 0};
        push(&drifter, input.pointer, input.pointer_radius, -input.pointer_force * DT);
        if (rings) {
            push(&drifter, input.pointer, 0.75f * input.pointer_radius,
                 3 * input.pointer_force * DT);
        }

        const mote_vec2 velocity = find_velocity(all, &drifter);
        drifter.position.x += velocity.x * DT;
        drifter.position.y += velocity.y * DT;
        bounce(&drifter.position.x, &own->x, input.width);
        bounce(&drifter.position.y, &own->y, input.height);
        drifters[id] = drifter;
    }
}

static mote_color blend_palette(const mote_backdrop_input *input, float place) {
    const float along = clamp(place, 0, 1) * (float)(input->color_count - 1);
    const uint32_t index = (uint32_t)along;
    const mote_color a = input->colors[index];
    const mote_color b = input->colors[index + 1 < input->color_count ? index + 1 : index];
    const float t = along - (float)index;
    return (mote_color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                        a.a + (b.a - a.a) * t};
}

void mt_drift_report(const mt_drifter *drifters, const mote_backdrop_input *input,
                     mote_backdrop_particle *particles) {
    eddies all[EDDY_SIZES];
    find_eddies(all, input, input->step);
    for (uint32_t id = 0; id < input->count; id++) {
        const mote_vec2 at = drifters[id].position, velocity = find_velocity(all, &drifters[id]);
        // The palette runs along the diagonal, with some scatter.
        const float diagonal = (at.x + at.y) / (input->width + input->height);
        mote_color color = blend_palette(
            input, 1.3f * diagonal - 0.3f + 0.3f * random_unit(input->seed, id, RANDOM_HUE));
        color.a *= 0.4f + 0.6f * random_unit(input->seed, id, RANDOM_DEPTH);
        particles[id] = (mote_backdrop_particle){at.x, at.y, velocity.x, velocity.y, color};
    }
}
