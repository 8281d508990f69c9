// How particles are born, and what is kept of each.
#ifndef MT_PARTICLES_BIRTHS_H
#define MT_PARTICLES_BIRTHS_H

#include "particles/source/source.h"
#include "vec3.h"

#include <mote/emitter.h>
#include <mote/random.h>

// The settings that a particle's form is drawn from.
typedef struct mt_forms {
    mote_interval size, size_y, rotation, spin;
} mt_forms;

static inline mt_forms mt_forms_of(const mote_emitter_settings *settings) {
    return (mt_forms){settings->size, settings->size_y, settings->rotation, settings->spin};
}

// What an emitter's births have in common. Laid out as birth.wgsl reads it.
typedef struct mt_births {
    mote_transform frame; // its origin is the emitter's position at the start of the step
    mote_vec3 travel;     // of the emitter, through the step
    float inherit_velocity;
    mote_vec3 velocity; // inherited from the emitter
    float height;
    mote_vec3 extent;
    float radius;
    mote_vec3 direction;
    float cap; // 1 - cos(spread); if planar, spread / pi
    mote_interval speed, life;
    uint32_t shape, hollow, outward, planar;
    uint32_t color_count, distinct_colors, inherit_color, source_line;
    mt_forms forms;
    mote_color colors[MOTE_EMITTER_MAX_COLORS];
    mt_held_source *source; // if its shape has one; `extent` is then a picture's own size
} mt_births;

// A mote_birth in the particles' space. Laid out as birth.wgsl reads it.
typedef struct mt_listed_birth {
    mote_vec3 position;
    float size;
    mote_vec3 velocity;
    uint32_t color; // 0 for the emitter's
} mt_listed_birth;

// An instance's way through a step. Its particles are kept in the space that it ends in. Laid out
// as birth.wgsl reads it.
typedef struct mt_journey {
    mote_transform origin; // where it set out from, in that space
    float from, to;        // the part of the way that this piece of the step starts and ends at
    float pace;            // 1 over the seconds that the whole way takes
    float resize;          // what sizes must be multiplied by to stay as they are in the world
} mt_journey;

// Causes of births, after those of mote_trigger_event.
enum {
    MT_NO_EVENT = MOTE_ON_EVENT + 1,
    MT_LISTED
};

// Some births of one emitter, with ids in a row.
typedef struct mt_run {
    const mt_births *births;
    const mt_journey *journey; // NULL if the instance stands still
    const mt_listed_birth *list;
    uint32_t cause;
    float dt;
    float start, spacing; // birth k is at the part start + spacing * (k / group) of the step
    uint32_t group;       // births for each moment, event or item of the list
    uint32_t first_id, count;
    uint32_t event_key;
    bool reformed; // their forms are not their recipe's `first_forms`, and must be stored
} mt_run;

// The random numbers of a particle. slots.wgsl has the same.
enum {
    MT_DRAW_PLACE = 0, // five of them
    MT_DRAW_TILT = 5,
    MT_DRAW_TURN,
    MT_DRAW_SPEED,
    MT_DRAW_LIFE,
    MT_DRAW_COLOR,
    MT_DRAW_MOMENT,
    MT_DRAW_SIZE,
    MT_DRAW_ROTATION,
    MT_DRAW_SPIN,
    MT_DRAW_FRAME
};

#define MT_DRAW_STRIDE 0x9e3779b9U

static inline float mt_draw(uint32_t particle_key, uint32_t purpose) {
    return mote_random_unit(mote_mix(particle_key + purpose * MT_DRAW_STRIDE));
}

static inline float mt_draw_between(mote_interval range, uint32_t particle_key, uint32_t purpose) {
    return lerp(range.min, range.max, mt_draw(particle_key, purpose));
}

// What a particle draws at birth, and keeps whatever its emitter's settings become. Its id gives it
// again, so it is stored only if those had changed. slots.wgsl has the same.
typedef struct mt_form {
    float size;
    float size_y; // below 0 if it has its dot's or image's shape; stored as 0 if the id gives all
    float rotation, spin;
} mt_form;

#define MT_FORM_WORDS 4

static inline mt_form mt_draw_form(const mt_forms *forms, uint32_t particle_key) {
    const float height = mt_draw_between(forms->size_y, particle_key, MT_DRAW_SIZE);
    return (mt_form){mt_draw_between(forms->size, particle_key, MT_DRAW_SIZE),
                     forms->size_y.max == 0 ? -1
                     : height > 1e-30f      ? height
                                            : 1e-30f,
                     mt_draw_between(forms->rotation, particle_key, MT_DRAW_ROTATION),
                     mt_draw_between(forms->spin, particle_key, MT_DRAW_SPIN)};
}

// One particle as it is stored. An emitter keeps only those of these that it needs.
typedef struct mt_stored {
    mote_vec3 position;
    float age;
    mote_vec3 velocity;
    float life; // of the dead, the age at which they died; negated where they lie among the living
    uint32_t id, color;
    // Among colliders:
    float bounced; // its age at its last impact
    float spun;    // seconds of its spin; of the dead, the part of their life that they reached
    // With children too:
    mote_vec3 contact; // the place of that impact
    // On the CPU, if impacts are reported:
    mote_vec3 normal, impact;
    float collider;
    // Once a list has given sizes, or its instance has changed its scale:
    float size; // its width; below 0, a factor of the emitter's; or 0
} mt_stored;

// Numbers of four bytes in those forms, without the size.
enum {
    MT_PLAIN_WORDS = 10,
    MT_COLLIDING_WORDS = 12,
    MT_PARENT_WORDS = 15,
    MT_REPORTING_WORDS = 22
};

// Birth `index` of a run, or of those that one event of `parent` causes, ready to be launched.
mt_stored mt_conceive(const mt_run *run, uint32_t key, uint32_t index, const mt_stored *parent);

// Takes one that was launched back to where its instance was at that moment.
void mt_birth_on_journey(const mt_run *run, float age, mote_vec3 *position, mote_vec3 *velocity);

#endif
