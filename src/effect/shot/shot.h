// The scene of an effect: its layers, played by its tracks and laid over each other.
#ifndef MT_EFFECT_SHOT_H
#define MT_EFFECT_SHOT_H

#include "effect/tracks.h"

// What a picture's numbers are. compose.wgsl has the same.
typedef enum mt_encoding {
    MT_LINEAR,
    MT_ENCODED_PAINT, // for display, and then multiplied by alpha
    MT_ENCODED_LIGHT  // as it shows over black
} mt_encoding;

// A picture, and where it goes. Lengths are device pixels.
typedef struct mt_placed {
    mote_texture texture;
    mt_encoding encoding;
    mote_vec2 size;
    mt_layer_settings settings;
    float turned; // radians of its rotation that the picture has already
} mt_placed;

// What a layer draws on. The first to do so clears it.
typedef struct mt_canvas {
    mote_target target;
    bool linear, begun;
    mote_color background;
    mote_texture behind; // for a layer that refracts: a copy of what lies beneath it
} mt_canvas;

// One of the pictures that a frame is made of while its shutter is open.
typedef struct mt_moment {
    const mote_scene_frame *frame;
    double offset; // seconds from the frame's time
    double time;   // on the effect's clock, which a loop takes back to 0
} mt_moment;

typedef struct mt_shot mt_shot;

// Layers whose particles are sorted together run as the lowest of them.
typedef struct mt_running_layer {
    const mt_layer *layer;
    const struct mt_layer_calls *calls; // NULL for one that is joined to the one below
    void *state;
    uint32_t first_track, end_track;
    bool refracts;
    mote_post post; // none until it needs one
} mt_running_layer;

// Only `state_size` and `draw` are required.
typedef struct mt_layer_calls {
    size_t (*state_size)(const mt_effect *effect, const mt_layer *layer);
    mote_status (*create)(mt_shot *shot, mt_running_layer *self);
    // One of its parameters, at that offset of `shot->now`.
    mote_status (*changed)(mt_shot *shot, mt_running_layer *self, size_t offset);
    mote_status (*compile)(mt_shot *shot, mt_running_layer *self, mote_target target);
    mote_status (*update)(mt_shot *shot, mt_running_layer *self, const mote_scene_frame *frame);
    // `placed` starts as the canvas, where the layer's settings put it. It may change that.
    mote_status (*draw)(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                        mt_canvas *canvas, mt_placed *placed);
    mote_status (*keep)(mt_shot *shot, mt_running_layer *self, mote_checkpoint *checkpoint);
    mote_status (*dropped_wait)(mt_shot *shot, mt_running_layer *self, mote_dropped *dropped);
    mote_status (*count_wait)(mt_shot *shot, mt_running_layer *self, mote_scene_counter counter,
                              void *user);
} mt_layer_calls;

extern const mt_layer_calls mt_particle_calls, mt_nested_calls, mt_footage_calls, mt_title_calls,
    mt_solid_calls;

// Each is made when it is first needed.
typedef struct mt_compositor {
    mote_shader shader;
    mote_target own;     // a layer's picture
    mote_target beneath; // a copy of the canvas
    mote_target moment;  // the canvas, while the shutter is open
} mt_compositor;

struct mt_shot {
    const mt_effect *effect;
    mote_scene_context scene;
    char *now; // the scene's values, as its tracks leave them
    mt_ear ear;
    mt_envelope *envelopes;
    bool restored; // from a checkpoint, so its layers may not have the values of `now`
    mote_post post;
    mt_compositor compositor;
    mt_running_layer layers[];
};

static inline void *mt_shot_part(const mt_shot *shot, uint32_t row) {
    return shot->now + shot->effect->parts[row].offset;
}

// Not if it is joined to another, or has shaders that its device cannot run.
static inline bool mt_layer_runs(const mt_shot *shot, const mt_running_layer *self) {
    return self->calls &&
           !(self->calls == &mt_nested_calls && mote_renderer_get_info(shot->scene.gpu)->max_quads);
}

// scene.c

// NULL, with no error, for a scene that is not one of these.
mt_shot *mt_shot_of(const mote_scene_context *scene);

// From the scene's clock to the effect's.
double mt_shot_time(const mt_shot *shot, double time);

// These set what has a track: all that a layer's step reads, or all that a picture does.
mote_status mt_shot_play_step(mt_shot *shot, const mt_running_layer *layer, double time);
mote_status mt_shot_play(mt_shot *shot, double frame, double time);

// particles.c

// That of a layer of emitters.
mote_status mt_layer_camera(const mt_shot *shot, const mt_running_layer *self, const mt_moment *now,
                            mote_camera_matrices *matrices);

// footage.c

// The lowest video layer that is of the same file as the effect's sound, or NULL.
const mt_footage *mt_shot_clip_of_sound(const mt_shot *shot);

// When the last of its videos ends; 0 if it has none.
double mt_shot_end_of_videos(const mt_shot *shot);

// compose.c

// The pass in which to draw on a canvas.
mote_render_pass_desc mt_canvas_pass(mt_canvas *canvas, const char *name);

// One of the compositor's, as large as `like`.
mote_status mt_fit_target(mt_shot *shot, mote_target *target, mote_target like);

// A layer's opacity, blend and transform. One that shares its particles has its opacity in those.
const mt_layer_settings *mt_settings_of(const mt_shot *shot, const mt_layer *layer);

// Where a point of the frame lies in a layer of the frame's size. Both are in pixels.
mote_vec2 mt_into_layer(const mt_layer_settings *settings, mote_vec2 size, mote_vec2 point);

// Makes a projection draw where the layer's transform would move its picture.
void mt_place_projection(const mt_layer_settings *settings, mote_vec2 size, float projection[16]);

// Lays one layer over a canvas.
mote_status mt_compose_layer(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                             mt_canvas *canvas);

// Replaces a target's picture with a canvas's.
mote_status mt_compose_copy(mt_shot *shot, mt_canvas *canvas, mote_target target);

mote_status mt_compose_compile(mt_shot *shot, mote_target target);
mote_status mt_compose_frame(mt_shot *shot, const mote_scene_frame *frame);

#endif
