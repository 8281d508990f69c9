// A particle's size, colour and angle through its life, and at its speed. appearance.wgsl has the
// same.
#ifndef MT_PARTICLES_RAMPS_H
#define MT_PARTICLES_RAMPS_H

#include "births.h"

// How far `at` has come from one stop to the next.
static inline float mt_between_stops(float from, float to, float at) {
    return at >= to ? 1 : (at - from) / (to - from);
}

static inline float mt_size_at(const mote_size_ramp *ramp, float at) {
    float size = ramp->count ? ramp->stops[0].size : 1;
    for (uint32_t i = 1; i < ramp->count && at >= ramp->stops[i - 1].at; i++) {
        const mote_size_stop from = ramp->stops[i - 1], to = ramp->stops[i];
        size = lerp(from.size, to.size, mt_between_stops(from.at, to.at, at));
    }
    return size;
}

static inline mote_color mt_color_at(const mote_color_ramp *ramp, float at) {
    mote_color color = ramp->count ? ramp->stops[0].color : (mote_color){1, 1, 1, 1};
    for (uint32_t i = 1; i < ramp->count && at >= ramp->stops[i - 1].at; i++) {
        const mote_color_stop from = ramp->stops[i - 1], to = ramp->stops[i];
        color = color_lerp(from.color, to.color, mt_between_stops(from.at, to.at, at));
    }
    return color;
}

static inline float mt_largest_factor(const mote_size_ramp *ramp) {
    float most = ramp->count ? 0 : 1;
    for (uint32_t i = 0; i < ramp->count; i++) {
        most = fmaxf(most, ramp->stops[i].size);
    }
    return most;
}

static inline bool mt_shows_speed(const mote_emitter_settings *settings) {
    return settings->size_by_speed.count || settings->color_by_speed.count;
}

static inline void mt_show_speed(const mote_emitter_settings *settings, float speed,
                                 mote_color *color, mote_vec2 *size) {
    const float at = mt_between_stops(settings->speed_range.min, settings->speed_range.max, speed);
    const float growth = mt_size_at(&settings->size_by_speed, at);
    *color = color_multiply(*color, mt_color_at(&settings->color_by_speed, at));
    *size = (mote_vec2){size->x * growth, size->y * growth};
}

// The width of one that drew that size. `given` is the `size` of mt_stored.
static inline float mt_given_size(float drawn, float given) {
    return given > 0 ? given : given < 0 ? drawn * -given : drawn;
}

// Its width and height, `at` that part of its life.
static inline mote_vec2 mt_size_of(const mote_emitter_settings *settings, mt_form form, float given,
                                   float at) {
    const float width = mt_given_size(form.size, given);
    const float height =
        form.size_y > 0 ? form.size_y * (form.size > 0 ? width / form.size : 1) : width;
    const float growth = mt_size_at(&settings->size_ramp, at);
    return (mote_vec2){
        width * growth,
        height * (settings->size_y_ramp.count ? mt_size_at(&settings->size_y_ramp, at) : growth)};
}

#endif
