// What the parts of the backdrop share.
#ifndef MT_BACKDROP_COMMON_H
#define MT_BACKDROP_COMMON_H

#include <mote/backdrop.h>

// As in frame.wgsl. What changes in every frame comes first, to keep the upload short.
typedef struct mt_backdrop_frame {
    float time, step_fraction;
    mote_vec2 pointer, pointer_velocity, click;
    float click_age, light;
    mote_vec2 size;
    float pixel, speed, max_distance, dot_size, line_width, levels, pointer_radius, click_radius;
    uint32_t count, seed, color_count;
    float lead; // seconds to move particles on by, for each step_fraction
    mote_color colors[MOTE_BACKDROP_MAX_COLORS];
} mt_backdrop_frame;

typedef struct mt_backdrop_common {
    mote_renderer gpu;
    mote_owner owner;
    mote_backdrop_settings settings;
    mote_backdrop_buffers buffers;
    mt_backdrop_frame frame;
    mote_backdrop_input input; // what the simulation should do next
} mt_backdrop_common;

// These make an object that the backdrop owns. A failure is carried by the handle.
mote_buffer mt_backdrop_buffer(const mt_backdrop_common *common, const char *name, uint64_t size);
mote_target mt_backdrop_target(const mt_backdrop_common *common, const char *name,
                               mote_format format);
mote_shader mt_backdrop_shader(const mt_backdrop_common *common, const mote_part *source);

// Binds the named variables to buffers; the list ends with a NULL name.
typedef struct mt_binding {
    const char *name;
    mote_buffer buffer;
} mt_binding;

mote_status mt_bind_buffers(mote_shader shader, const mt_binding *bindings);

// Writes the vertex counts of the indirect draws, with a snapshot's counts of instances.
mote_status mt_backdrop_set_draws(const mt_backdrop_common *common,
                                  const mote_backdrop_snapshot *counts);

bool mt_is_same_input(const mote_backdrop_input *a, const mote_backdrop_input *b);

#endif
