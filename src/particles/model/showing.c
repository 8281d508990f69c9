// How particles look, as in appearance.wgsl.
#include "pools.h"
#include "ramps.h"

#include <string.h>

mt_form mt_form_of(const mt_emitter *self, uint32_t id, mt_words words) {
    const float *at = words.form;
    const size_t stride = words.stride;
    return at && at[stride] != 0
               ? (mt_form){at[0], at[stride], at[2 * stride], at[3 * stride]}
               : mt_draw_form(&self->recipe->first_forms, mote_random_keyed(self->key, id));
}

float mt_own_size(mt_form form, mt_words words) {
    return mt_given_size(form.size, words.own ? *words.own : 0);
}

float mt_own_rotation(const mt_emitter *self, mt_form form, mt_words words) {
    const size_t word = words.own ? mt_layout_of(self->recipe).rotation : 0;
    return word ? words.own[word * words.stride] : form.rotation;
}

mote_color mt_own_color(const mt_emitter *self, uint32_t packed, mt_words words) {
    const size_t stride = words.stride, word = words.own ? mt_layout_of(self->recipe).color : 0;
    if (!word) {
        return color_unpack(packed);
    }
    const float *at = words.own + word * stride;
    return (mote_color){at[0], at[stride], at[2 * stride], at[3 * stride]};
}

static mote_particle show_one(const mt_emitter *self, float offset, const mt_stored *it,
                              mt_words words) {
    const mote_emitter_settings *settings = &self->recipe->settings;
    const mt_form form = mt_form_of(self, it->id, words);
    const bool collides = mt_collides(self);
    const float age = it->age + offset;
    const float at = it->life >= 0 ? fminf(fmaxf(age / it->life, 0), 1) : collides ? it->spun : 1;
    const float speed = (float)vec3_length(it->velocity);
    mote_vec2 size = mt_size_of(settings, form, words.own ? *words.own : 0, at);
    mote_color color = color_multiply(mt_own_color(self, it->color, words),
                                      mt_color_at(&settings->color_ramp, at));
    if (mt_shows_speed(settings)) {
        mt_show_speed(settings, speed, &color, &size);
    }
    const float turning = collides ? fminf(speed / self->recipe->around.roll_speed, 1) : 1;
    // Never further back than its last impact, which would be in the solid.
    const float ahead = offset < 0 ? fmaxf(offset, fminf(it->bounced - it->age, 0)) : offset;
    return (mote_particle){.position = vec3_add(it->position, vec3_scale(it->velocity, ahead)),
                           .velocity = it->velocity,
                           .color = color,
                           .size = size.x,
                           .size_y = size.y,
                           .rotation = mt_own_rotation(self, form, words) +
                                       form.spin * (it->spun + offset * turning),
                           .age = age,
                           .life = fabsf(it->life),
                           .id = it->id};
}

// A mote_particle starts with the numbers of a program's `particle`, up to its id.
_Static_assert(offsetof(mote_particle, id) == 4 * (size_t)MT_PORT_ID, "See program.h.");

static void run_appear(mt_runner *appear, const float *own, size_t stride, size_t count,
                       mote_particle *shown) {
    const mt_program *program = appear->program;
    void *columns[MT_MOST_PORTS];
    for (uint32_t port = 0; port < MT_PORT_ATTRIBUTES + program->attribute_words; port++) {
        float *column = columns[port] = mt_runner_spare(appear, 0, port);
        if (port >= MT_PORT_ATTRIBUTES) {
            memcpy(column, own + (program->own.attributes + port - MT_PORT_ATTRIBUTES) * stride,
                   4 * count);
        } else if (port > MT_PORT_ID) {
            memset(column, 0, 4 * count);
        }
        for (size_t i = 0; port <= MT_PORT_ID && i < count; i++) {
            memcpy(column + i, (char *)&shown[i] + 4 * (size_t)port, 4);
        }
    }
    mt_runner_run(appear, 0, columns, count);
    for (size_t i = 0; i < count; i++) {
        const mote_particle before = shown[i];
        for (size_t port = 0; port < MT_PORT_AGE; port++) {
            memcpy((char *)&shown[i] + 4 * port, (float *)columns[port] + i, 4);
        }
        shown[i].size = shown[i].size > 0 ? shown[i].size : 0;
        shown[i].size_y =
            before.size > 0 ? before.size_y * (shown[i].size / before.size) : shown[i].size;
    }
}

void mt_show(const mt_emitter *self, mt_runner *appear, float offset, const mt_stored *stored,
             mt_words words, size_t count, mote_particle *shown) {
    for (size_t i = 0; i < count; i++) {
        shown[i] = show_one(self, offset, &stored[i], mt_words_after(words, i));
    }
    if (appear) {
        run_appear(appear, words.own, words.stride, count, shown);
    }
}

mote_particle mt_particle_in_world(const mt_emitter *self, const mote_transform *space,
                                   mote_particle shown) {
    const float scale = mt_transform_scale(space);
    shown.position = transform_point(space, shown.position);
    shown.velocity = transform_vector(space, shown.velocity);
    shown.color = color_multiply(shown.color, mt_instance_of(self)->tint);
    shown.size *= scale;
    shown.size_y *= scale;
    return shown;
}
