// What the corners of billboards and of ribbons share: a particle as appearance.wgsl finds it.
#ifndef MT_PARTICLES_CORNERS_H
#define MT_PARTICLES_CORNERS_H

#include "dot_image.h"
#include "mesher.h"

#include "particles/cpu/cpu.h"
#include "particles/model/ramps.h"

#include <mote/maths.h>

#include <float.h>
#include <string.h>

// In pixels. Anything thinner is drawn this wide and fainter, so that it does not flicker.
#define LEAST_RADIUS 1.25f

#define BATCH 64 // particles

// What all the particles of an emitter have in common.
typedef struct emitter_work {
    mt_lens lens;
    const mt_emitter *self;
    const mote_emitter_settings *settings;
    const mt_forms *forms; // its first
    mote_look look;
    mt_packed_place place;
    mote_transform to_world;
    mt_quad_list list;
    uint32_t source;
    mt_lap_order laps; // zeros unless it loops
    bool has_image, turns, recolors;
    float opacity, pace;                // the second is as mt_ribbon_pace
    float tallness, covering;           // 0 for added light
    mote_vec2 frame_size, frame_margin; // in uv
    mote_vec2 frame_trim;               // the part of its quad that is drawn
    // Of the columns in hand:
    mt_particle_block block;
    const mt_columns *columns;
    mt_words words; // of the first
    bool collides;
    // Where a program or a stored form has a say in their look, these are some of them from
    // `first_shown` on.
    mt_runner *appear;
    mote_particle *shown;
    size_t first_shown;
} emitter_work;

typedef struct particle {
    mote_vec3 position, velocity; // as stored
    mote_vec2 size;
    mote_color color; // as a vertex has it
    float age, part;  // at the time offset: in seconds, and of its life
    uint32_t key;
    mote_vec3 shift; // how far `appear` moved it
} particle;

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float saturate(float value) {
    return least(most(value, 0), 1);
}

static inline float length_of(mote_vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline mote_color color_scale(mote_color color, float factor) {
    return color_multiply(color, (mote_color){factor, factor, factor, factor});
}

static inline uint32_t word_at(const float *column, size_t index) {
    uint32_t word;
    memcpy(&word, column + index, sizeof word);
    return word;
}

static inline void read_particle(const emitter_work *work, size_t i, particle *it) {
    const mt_particle_block *block = &work->block;
    const float life = block->life[i];
    it->position = (mote_vec3){block->position[0][i], block->position[1][i], block->position[2][i]};
    it->velocity = (mote_vec3){block->velocity[0][i], block->velocity[1][i], block->velocity[2][i]};
    it->color = color_unpack(word_at(block->color, i));
    it->age = block->age[i] + work->place.time_offset;
    it->part = life >= 0 ? saturate(it->age / life) : work->collides ? block->spun[i] : 1;
    it->key = mote_random_keyed(work->self->key, word_at(block->id, i));
    it->shift = (mote_vec3){0};
}

// Never further back than its last impact, which would be in the solid.
static inline mote_vec3 position_at_offset(const emitter_work *work, size_t i, const particle *it) {
    const float bounced = work->collides ? work->block.bounced[i] : 0;
    const float offset = most(work->place.time_offset, bounced - work->block.age[i]);
    return vec3_add(it->position, vec3_scale(it->velocity, offset));
}

static inline void show_batch(emitter_work *work, size_t first, size_t count) {
    if (work->shown) {
        work->first_shown = first;
        mt_show_columns(work->self, work->appear, work->place.time_offset, work->columns, first,
                        count, work->shown);
    }
}

// Gives it its size and its colour. False if it shows nothing.
static inline bool dress_particle(const emitter_work *work, size_t i, particle *it) {
    mote_color color;
    mote_vec2 size;
    if (work->shown) {
        const mote_particle *shown = &work->shown[i - work->first_shown];
        const mote_color own = shown->color;
        color = (mote_color){most(own.r, 0), most(own.g, 0), most(own.b, 0), own.a};
        size = (mote_vec2){shown->size, shown->size_y};
        it->shift = vec3_subtract(shown->position, position_at_offset(work, i, it));
    } else {
        color = color_multiply(it->color, mt_color_at(&work->settings->color_ramp, it->part));
        size = mt_size_of(work->settings, mt_draw_form(work->forms, it->key),
                          work->words.own ? work->words.own[i] : 0, it->part);
        if (mt_shows_speed(work->settings)) {
            mt_show_speed(work->settings, (float)vec3_length(it->velocity), &color, &size);
        }
    }
    if (work->recolors) {
        color = mt_recolored(&work->self->recipe->recoloring, color,
                             mote_random_unit(mote_mix(~it->key)));
    }
    color = color_multiply(color, work->place.tint);
    if (work->lens.linear_light) {
        color = (mote_color){mote_decode_srgb(color.r), mote_decode_srgb(color.g),
                             mote_decode_srgb(color.b), color.a};
    }
    const float alpha = least(color.a, 1) * work->opacity, light = alpha * work->look.brightness;
    it->color =
        (mote_color){color.r * light, color.g * light, color.b * light, alpha * work->covering};
    it->size = (mote_vec2){size.x * work->place.scale, size.y * work->place.scale};
    return it->age >= 0 && alpha > 0 && size.x > 0;
}

// The length of a pixel at a point in view space; below 0 behind the camera.
static inline float pixel_at(const mt_lens *lens, mote_vec3 at) {
    const float *p = lens->sight.projection;
    return (p[3] * at.x + p[7] * at.y + p[11] * at.z + p[15]) * lens->pixel;
}

// A vector at a point in view space, as the camera sees it.
static inline mote_vec2 seen_from_camera(const mt_lens *lens, mote_vec3 at, mote_vec3 vector) {
    const float recedes = lens->sight.projection[11] == 0 || at.z == 0 ? 0 : vector.z / at.z;
    return (mote_vec2){vector.x - at.x * recedes, vector.y - at.y * recedes};
}

static inline mote_vec3 in_world(const mt_lens *lens, mote_vec2 v) {
    return vec3_add(vec3_scale(lens->right, v.x), vec3_scale(lens->up, v.y));
}

// A root's ids count up to its next, and wrap. A child's are hashes.
static inline uint32_t seniority_of(const emitter_work *work, size_t i) {
    const uint32_t id = word_at(work->block.id, i);
    const bool is_child = work->self->recipe->generation;
    if (work->laps.pace > 0) {
        return mt_lap_seniority(work->laps, is_child, id, work->block.age[i]);
    }
    return is_child ? id : id - work->self->next_id;
}

// `depth` is its z in view space.
static inline mote_vertex *add_quad(emitter_work *work, size_t i, float depth) {
    mt_quad_list *list = &work->list;
    if (list->order) {
        const uint32_t bits = depth == 0 ? 0 : word_at(&depth, 0);
        list->order[list->count] = mt_key(bits >> 31 ? ~bits : bits | 1U << 31, list->count);
        list->origins[list->count] = (mt_quad_origin){work->source, seniority_of(work, i)};
    }
    return list->quads[list->count++].corners;
}

static inline mote_rect dot_cell(uint32_t dot) {
    const float texel = 1.0f / MOTE_DOT_IMAGE_SIZE, side = 2 * MT_DOT_RADIUS * texel;
    const uint32_t left = dot % MT_DOT_COLUMNS * MT_DOT_CELL,
                   top = dot / MT_DOT_COLUMNS * MT_DOT_CELL;
    return (mote_rect){((float)left + 0.5f) * texel, ((float)top + 0.5f) * texel, side, side};
}

// Its place in the flipbook, in frames. One that blends is at the last only when it dies.
static inline float frame_of(const emitter_work *work, const particle *it) {
    const mote_look *look = &work->look;
    const float count = (float)(look->frames[0] * look->frames[1]);
    const float played = least(it->age * look->frame_rate, 0x1p31f);
    if (look->random_frame) {
        return played + (float)(uint32_t)(mt_draw(it->key, MT_DRAW_FRAME) * count);
    }
    return look->frame_rate == 0 ? least(it->part * (count - (float)look->blend_frames), count - 1)
                                 : played;
}

static inline mote_rect frame_cell(const emitter_work *work, uint32_t frame) {
    const mote_look *look = &work->look;
    const uint32_t index = frame % (look->frames[0] * look->frames[1]);
    const uint32_t column = index % look->frames[0], row = index / look->frames[0];
    const mote_vec2 size = work->frame_size, margin = work->frame_margin;
    return (mote_rect){look->uv.x + size.x * (float)column + margin.x,
                       look->uv.y + size.y * (float)row + margin.y, size.x - 2 * margin.x,
                       size.y - 2 * margin.y};
}

// A host samples one place, so the next frame takes over from the last quad as another on top of
// it.
static inline void blend_last_quad(emitter_work *work, size_t i, float depth, float frame) {
    const float part = frame - (float)(uint32_t)frame;
    if (!work->look.blend_frames || part == 0) {
        return;
    }
    const mote_rect cell = frame_cell(work, (uint32_t)frame),
                    next = frame_cell(work, (uint32_t)frame + 1);
    mote_vertex *first = work->list.quads[work->list.count - 1].corners;
    mote_vertex *second = add_quad(work, i, depth);
    for (int k = 0; k < 4; k++) {
        second[k] =
            (mote_vertex){first[k].position,
                          {first[k].uv.x - cell.x + next.x, first[k].uv.y - cell.y + next.y},
                          color_scale(first[k].color, part)};
        first[k].color = color_scale(first[k].color, 1 - part);
    }
}

static inline void take_columns(emitter_work *work, const mt_columns *columns) {
    work->block = mt_block_at(columns, 0, columns->count);
    work->columns = columns;
    work->words = mt_words_at(work->self->recipe, columns, 0);
    work->collides = columns->words > MT_PLAIN_WORDS;
}

// Each gives how many quads the list then has. As one function, with its own copy of the work, it
// keeps a particle in registers.
uint32_t mt_add_billboards(emitter_work work);
uint32_t mt_add_ribbons(emitter_work work);

#endif
