// Turns fields into the forces that the kernels read.
#include "field_kinds.h"
#include "pools.h"

#include <mote/random.h>

static void fill_own(mt_force *force, const mote_field *field, const mt_held_source *held) {
    mote_vec3 size = {0};
    for (const mt_field_fill *fill = mt_field_kinds[field->type].fills; fill->kind; fill++) {
        union {
            uint32_t word;
            float number;
            bool truth;
            mote_vec3 vector;
        } value = {.vector = {0}};
        if (fill->kind < MT_FILL_POINTER) {
            memcpy(&value, (const char *)field + fill->from, fill->words * sizeof value.word);
        }
        if (fill->kind == MT_FILL_TOGGLE) {
            value.word = value.truth;
        } else if (fill->kind == MT_FILL_KEY) {
            value.word = mote_random_key(value.word, 0, 0);
        } else if (fill->kind == MT_FILL_DIRECTION) {
            value.vector = vec3_unit(value.vector);
        } else if (held && fill->kind == MT_FILL_SIZE) {
            value.vector = size = mt_source_size(held->source, value.vector, 0);
        } else if (held && fill->kind == MT_FILL_SOURCE) {
            value.word = held->line;
        } else if (held && fill->kind == MT_FILL_REACH) {
            value.number = mt_source_reach(held->source, size);
        } else if (held && fill->kind == MT_FILL_IS_IMAGE) {
            value.word = held->source->kind == MT_SOURCE_IMAGE;
        }
        memcpy(force->own + fill->word, &value, fill->words * sizeof value.word);
    }
}

mt_force mt_whole_force(const mote_field *field, const mt_held_source *held) {
    mt_force force = {
        .type = field->type,
        .strength = field->type == MOTE_FIELD_CUSTOM ? field->strength : 1,
        .bounded = field->volume != MOTE_VOLUME_NONE,
        .sharp = field->volume != MOTE_VOLUME_NONE && field->falloff == 0,
        .volume_center = field->volume_center,
        .falloff = field->falloff > 1e-20f ? field->falloff : 1e-20f,
    };
    if (field->volume == MOTE_VOLUME_SPHERE) {
        force.volume_radius = field->volume_radius;
    } else {
        force.volume_half = vec3_scale(field->volume_size, 0.5f);
    }
    fill_own(&force, field, held);
    return force;
}

// The integral of a smoothstep from 0 to `fade`.
static double risen(double time, double fade) {
    const double part = time > 0 && time < fade ? time / fade : 0;
    return time >= fade ? time - fade / 2 : fade * part * part * part * (1 - part / 2);
}

// Its mean through a step, so that a field gives the same impulse wherever the steps fall.
static double mean_rise(double time, double dt, double fade) {
    dt = fmax(dt, 1e-7);
    return time >= fade ? 1 : fmin((risen(time + dt, fade) - risen(time, fade)) / dt, 1);
}

static double presence_of(double start, double duration, double fade, double time, double dt) {
    const double since = time - start;
    // As with an emitter's births, no start at all takes in the prewarm.
    const double begun = start + fade > 0 ? mean_rise(since, dt, fade) : 1;
    const double ended = duration > 0 ? mean_rise(since - duration, dt, fade) : 0;
    return fmax(begun - ended, 0);
}

// In a loop it begins to end when the lap does, if not before, and fades on into the next.
static double presence_in_loop(const mote_field *field, double period, double time, double dt) {
    const double rest = period - field->start, fade = fmin(field->fade, period);
    const double duration = field->duration > 0 ? fmin(field->duration, rest) : rest;
    return rest > 0 ? fmin(presence_of(field->start, duration, fade, time, dt) +
                               presence_of(field->start, duration, fade, time + period, dt),
                           1)
                    : 0;
}

static void fade_force(mt_force *force, const mote_field *field, double period, double time,
                       double dt) {
    const float presence =
        (float)(period > 0 && mt_field_is_timed(field)
                    ? presence_in_loop(field, period, time, dt)
                    : presence_of(field->start, field->duration, field->fade, time, dt));
    if (field->type != MOTE_FIELD_RADIAL) {
        force->strength *= presence;
        return;
    }
    // Its potential must fade with its push.
    mt_field_radial own = mt_own_radial(force);
    own.strength *= presence;
    own.tight_energy *= presence;
    memcpy(force->own, &own, sizeof own);
}

mt_force mt_force_of(const mote_field *field, double time) {
    const mt_held_source held = {
        .source = mt_field_kinds[field->type].sources ? mt_source_find(field->source) : NULL};
    mt_force force = mt_whole_force(field, held.source ? &held : NULL);
    fade_force(&force, field, 0, time, 0);
    return force;
}

static void point_force(mt_force *force, const mt_emitter *self, const mt_piece *piece) {
    // There is none in a prewarm.
    mt_pointer pointer = piece->whole > 0 ? mt_pointer_for(self) : (mt_pointer){0};
    pointer.position =
        vec3_add(pointer.position, vec3_scale(pointer.velocity, (float)-piece->left));
    for (const mt_field_fill *fill = mt_field_kinds[force->type].fills; fill->kind; fill++) {
        if (fill->kind == MT_FILL_POINTER) {
            memcpy(force->own + fill->word, (const char *)&pointer + fill->from,
                   fill->words * sizeof(uint32_t));
        }
    }
}

// Two unrelated patterns scroll half a lap apart, and each goes back to its start while it has no
// weight. The squares of the weights add up to 1, so the sum is always as strong as one pattern.
static void weigh_layers(mt_force *force, double period, double time) {
    mt_field_turbulence own = mt_own_turbulence(force);
    const double angle = MOTE_PI * time / period;
    own.strength *= (float)fabs(mote_cos(angle));
    own.other_strength *= (float)mote_sin(angle);
    own.lag = time < period / 2 ? 0 : (float)period;
    memcpy(force->own, &own, sizeof own);
}

void mt_forces_follow(const mt_emitter *self, const mt_piece *piece, const mt_force *from,
                      mt_force *to) {
    const mt_recipe *recipe = self->recipe;
    const double clock = mt_clock_time(self);
    memmove(to, from, recipe->field_count * sizeof *to);
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        fade_force(&to[i], &recipe->fields[i], recipe->period, clock, piece->dt);
        if (mt_field_laps(&recipe->fields[i], recipe->period)) {
            weigh_layers(&to[i], recipe->period, clock + piece->dt / 2);
        }
        if (mt_field_is(to[i].type, MT_FIELD_POINTED)) {
            point_force(&to[i], self, piece);
        }
    }
}

void mt_fields_order(const mote_field *fields, uint32_t count, uint32_t *order) {
    for (int last = 0; last < 2; last++) {
        for (uint32_t i = 0; i < count; i++) {
            if (mt_field_is(fields[i].type, MT_FIELD_LAST) == last) {
                *order++ = i;
            }
        }
    }
}
