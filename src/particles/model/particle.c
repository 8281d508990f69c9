// How one particle is born, as in birth.wgsl.
#include "pools.h"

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
    return color_pack(color);
}

// When a parent's event was, as the part of the step before it, and where.
static float parent_event(const mt_run *run, uint32_t index, uint32_t key, const mt_stored *parent,
                          mote_vec3 *place) {
    if (run->cause == MOTE_ON_STEP) {
        const float moment = ((float)index + mt_draw(key, MT_DRAW_MOMENT)) / (float)run->group;
        const float back = (1 - moment) * run->dt, straight = parent->age - parent->bounced;
        *place = vec3_subtract(parent->position,
                               vec3_scale(parent->velocity, back < straight ? back : straight));
        return moment;
    }
    if (run->cause == MOTE_ON_EVENT) {
        *place = parent->position;
        return 1;
    }
    const bool died = run->cause == MOTE_ON_DEATH;
    *place = died ? parent->position : parent->contact;
    return 1 - (parent->age - (died ? parent->life : parent->bounced)) / run->dt;
}

static float within_step(float moment) {
    return moment > 0 ? moment < 1 ? moment : 1 : 0;
}

mt_stored mt_conceive(const mt_run *run, uint32_t emitter_key, uint32_t index,
                      const mt_stored *parent) {
    const mt_births *births = run->births;
    const uint32_t id =
        index + (parent ? mote_random_keyed(run->event_key, parent->id) : run->first_id);
    const uint32_t key = mote_random_keyed(emitter_key, id);
    const uint32_t group = run->group > 1 ? index / run->group : index;
    uint32_t color = birth_color(births, key, parent);

    float moment = 0, size = 0;
    mote_vec3 offset, inherited = births->velocity;
    if (parent) {
        moment = within_step(parent_event(run, index, key, parent, &offset));
        inherited = vec3_scale(parent->velocity, births->inherit_velocity);
    } else if (run->list) {
        const mt_listed_birth *listed = &run->list[group];
        offset = listed->position;
        inherited = listed->velocity;
        color = listed->color ? listed->color : color;
        size = listed->size;
    } else {
        moment = within_step(run->start + run->spacing * (float)group);
        offset = vec3_scale(births->travel, moment);
    }
    return (mt_stored){.position = offset,
                       .age = 0 - moment * run->dt,
                       .velocity = inherited,
                       .id = id,
                       .color = color,
                       .size = size};
}

void mt_birth_on_journey(const mt_run *run, float age, mote_vec3 *position, mote_vec3 *velocity) {
    const mt_journey *journey = run->journey;
    const float part = lerp(journey->from, journey->to, -age / run->dt);
    const mote_vec3 start = transform_point(&journey->origin, *position);
    const mote_vec3 aim = transform_vector(&journey->origin, *velocity);
    const float speed = lerp((float)vec3_length(aim), (float)vec3_length(*velocity), part);
    const mote_vec3 inherited =
        vec3_scale(vec3_subtract(*position, start), journey->pace * run->births->inherit_velocity);
    *velocity =
        vec3_add(vec3_scale(vec3_unit(vec3_toward(aim, *velocity, part)), speed), inherited);
    *position = vec3_toward(start, *position, part);
}
