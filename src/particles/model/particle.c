// One particle: how it is born (as in birth.wgsl), and how it looks (as in appearance.wgsl).
#include "emitter.h"

static uint32_t to_byte(float value) {
    return value > 0 ? value < 1 ? (uint32_t)(value * 255 + 0.5f) : 255 : 0;
}

static uint32_t birth_color(const mt_births *births, uint32_t key, const mt_stored *parent) {
    const uint32_t last = births->color_count - 1;
    const float along = mt_draw(key, MT_DRAW_COLOR) * (float)(last + births->distinct_colors);
    const uint32_t index = (uint32_t)along < last ? (uint32_t)along : last;
    mote_color color = births->colors[index];
    if (!births->distinct_colors && index < last) {
        color = color_lerp(color, births->colors[index + 1], along - (float)index);
    }
    if (parent && births->inherit_color) {
        color = color_multiply(color, color_unpack(parent->color));
    }
    return to_byte(color.r) | to_byte(color.g) << 8 | to_byte(color.b) << 16 |
           to_byte(color.a) << 24;
}

// When a parent's event was, as the part of the step before it, and where.
static float parent_event(const mt_births *births, uint32_t index, uint32_t key,
                          const mt_stored *parent, mote_vec3 *place) {
    if (births->event == MOTE_ON_STEP) {
        const float moment = ((float)index + mt_draw(key, MT_DRAW_MOMENT)) / (float)births->group;
        const float back = (1 - moment) * births->dt, straight = parent->age - parent->bounced;
        *place = vec3_subtract(parent->position,
                               vec3_scale(parent->velocity, back < straight ? back : straight));
        return moment;
    }
    const bool died = births->event == MOTE_ON_DEATH;
    *place = died ? parent->position : parent->contact;
    return 1 - (parent->age - (died ? parent->life : parent->bounced)) / births->dt;
}

static float within_step(float moment) {
    return moment > 0 ? moment < 1 ? moment : 1 : 0;
}

mt_stored mt_conceive(const mt_births *births, uint32_t index, const mt_stored *parent) {
    const uint32_t id =
        index + (parent ? mote_random_keyed(births->event_key, parent->id) : births->first_id);
    const uint32_t key = mote_random_keyed(births->key, id);

    float moment;
    mote_vec3 offset, inherited = births->velocity;
    if (parent) {
        moment = within_step(parent_event(births, index, key, parent, &offset));
        inherited = vec3_scale(parent->velocity, births->inherit_velocity);
    } else {
        const uint32_t group = births->group > 1 ? index / births->group : index;
        moment = within_step(births->start + births->spacing * (float)group);
        offset = vec3_scale(births->travel, moment);
    }
    return (mt_stored){
        .position = offset,
        .age = 0 - moment * births->dt,
        .velocity = inherited,
        .id = id,
        .color = birth_color(births, key, parent),
    };
}

// How far `at` has come from one stop to the next.
static float between(float from, float to, float at) {
    return at >= to ? 1 : (at - from) / (to - from);
}

static float size_at(const mote_size_ramp *ramp, float at) {
    float size = ramp->count ? ramp->stops[0].size : 1;
    for (uint32_t i = 1; i < ramp->count && at >= ramp->stops[i - 1].at; i++) {
        const mote_size_stop from = ramp->stops[i - 1], to = ramp->stops[i];
        size = lerp(from.size, to.size, between(from.at, to.at, at));
    }
    return size;
}

static mote_color color_at(const mote_color_ramp *ramp, float at) {
    mote_color color = ramp->count ? ramp->stops[0].color : (mote_color){1, 1, 1, 1};
    for (uint32_t i = 1; i < ramp->count && at >= ramp->stops[i - 1].at; i++) {
        const mote_color_stop from = ramp->stops[i - 1], to = ramp->stops[i];
        color = color_lerp(from.color, to.color, between(from.at, to.at, at));
    }
    return color;
}

mote_particle mt_particle_of(const mt_emitter *self, const mt_transform *to_world,
                             const mt_stored *stored) {
    const mote_emitter_settings *settings = &self->setup.settings;
    const uint32_t key = mote_random_keyed(self->setup.key, stored->id);
    const float at = stored->age / stored->life;
    const float spun = self->words > MT_PLAIN_WORDS ? stored->spun : stored->age;
    return (mote_particle){
        .position = transform_point(to_world, stored->position),
        .velocity = transform_vector(to_world, stored->velocity),
        .color = color_multiply(color_unpack(stored->color), color_at(&settings->color_ramp, at)),
        .size = mt_draw_between(settings->size, key, MT_DRAW_SIZE) *
                size_at(&settings->size_ramp, at) * (float)vec3_length(to_world->columns[0].xyz),
        .rotation = mt_draw_between(settings->rotation, key, MT_DRAW_ROTATION) +
                    mt_draw_between(settings->spin, key, MT_DRAW_SPIN) * spun,
        .age = stored->age,
        .life = stored->life,
        .id = stored->id,
    };
}
