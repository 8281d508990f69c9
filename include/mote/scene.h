// Scenes. A scene owns modules and records a frame; its host (a window, a file, a canvas) owns the
// renderer, the target and the clock. The ready ones are in mote/scenes.h.
#ifndef MOTE_SCENE_H
#define MOTE_SCENE_H

#include <mote/checkpoint.h>
#include <mote/files.h>
#include <mote/loop.h>
#include <mote/owner.h>
#include <mote/params.h>

typedef struct mote_scene {
    mote_id id;
} mote_scene;

typedef struct mote_scene_type mote_scene_type;

typedef struct mote_setting {
    const char *name;
    const char *value; // as it would be typed
} mote_setting;

typedef struct mote_scene_desc {
    size_t struct_size;
    uint32_t seed;
    bool offline; // run every step, in lockstep with any worker, so that pictures repeat
    const mote_setting *settings;
    size_t setting_count;
    const mote_files *files; // copied; may be NULL
    // Take checkpoints for seeking, in at most this much memory, the CPU's and the GPU's together.
    // With 0, none are taken until a seek has to go back; the cap is then MOTE_CHECKPOINT_BYTES.
    size_t checkpoint_bytes;
} mote_scene_desc;
#define MOTE_SCENE(...) MOTE_DESC(mote_scene_desc, __VA_ARGS__)
#define MOTE_CHECKPOINT_BYTES (256U << 20)

// `type` must outlive the scene. `desc` may be NULL.
MOTE_API mote_scene mote_scene_create(mote_renderer gpu, const mote_scene_type *type,
                                      const mote_scene_desc *desc);
MOTE_API void mote_scene_destroy(mote_scene scene);

// Runs the steps up to `time` (seconds; finite, never going back) and draws. The first call starts
// the scene's clock, and runs no step. It records into the open frame, or else makes its own.
MOTE_API mote_status mote_scene_render(mote_scene scene, mote_target target, double time);

// The same without the picture, to skip ahead. Later frames are as if this one had been drawn.
MOTE_API mote_status mote_scene_advance(mote_scene scene, mote_target target, double time);

// Makes the next frame the one of that number, at that time of the scene, earlier or later. It is
// the frame that a run from the start would show, with today's values and the pointer away. The
// next render or advance does the work, and starts the clock anew; it may submit the open frame in
// several parts. A type with no `update` jumps there; any other runs on from where it is, from a
// checkpoint or from the start.
MOTE_API mote_status mote_scene_seek(mote_scene scene, double time, uint64_t index);
#define MOTE_SEEK_MAX_STEPS (1U << 22) // from the start: 19 hours, at 60 a second

typedef struct mote_checkpoint_stats {
    uint32_t count;
    uint64_t bytes;
    double last;        // the time of the latest, in seconds
    double longest_gap; // between two, in seconds
} mote_checkpoint_stats;

// Zeros on failure.
MOTE_API mote_checkpoint_stats mote_scene_checkpoint_stats(mote_scene scene);

// Compiles ahead the pipelines for drawing to such a target.
MOTE_API mote_status mote_scene_compile(mote_scene scene, mote_target target);

// Changing a parameter that is not live starts the scene again. A failure changes nothing, and
// also fails the next render, as a shader's does.
MOTE_API mote_status mote_scene_set(mote_scene scene, const char *name, mote_value value);
MOTE_API mote_status mote_scene_get(mote_scene scene, const char *name, char *text, size_t size);

// A parameter that has been found once, to be set often. It needs no destroying, and lasts as long
// as its scene. If it was not found, it carries the error: see mote_check(slot.id).
typedef struct mote_scene_slot {
    mote_id id;
    uint32_t rows[8]; // private
} mote_scene_slot;

MOTE_API mote_scene_slot mote_scene_find_slot(mote_scene scene, const char *name);

// As mote_scene_set, with no search. In an effect, it takes no longer for more emitters.
MOTE_API mote_status mote_scene_set_slot(mote_scene scene, mote_scene_slot slot, mote_value value);

// Starts the scene again from a seed.
MOTE_API mote_status mote_scene_reseed(mote_scene scene, uint32_t seed);

// The scene's own stepper, for pause, time scale and single steps.
MOTE_API mote_stepper mote_scene_stepper(mote_scene scene);

// Births that found no room since the scene started.
typedef struct mote_dropped {
    uint64_t births;
    // Of the emitter that dropped the most:
    char emitter[64];
    uint32_t capacity;
    bool automatic; // it was given no `capacity`, and has grown as far as it can
} mote_dropped;

// Waits for the GPU, so not inside a frame, nor in a browser.
MOTE_API mote_status mote_scene_dropped_wait(mote_scene scene, mote_dropped *dropped);

// How many of something a scene has.
typedef struct mote_scene_count {
    const char *noun; // "live particles", "sprites"
    const char *name; // of the emitter or the pass that has them; may be NULL
    uint64_t count;
} mote_scene_count;

// The text lasts until it returns. A failure ends the counting.
typedef mote_status (*mote_scene_counter)(const mote_scene_count *count, void *user);

// Calls `counter` for each thing that the scene counts. It waits for the GPU, as above.
MOTE_API mote_status mote_scene_count_wait(mote_scene scene, mote_scene_counter counter,
                                           void *user);

// In logical pixels from the target's top left.
typedef struct mote_pointer {
    float x, y;
    bool inside; // over the target
    bool down;   // its main button is held
} mote_pointer;

// Each change from up to down counts as a click in the next frame.
MOTE_API mote_status mote_scene_set_pointer(mote_scene scene, mote_pointer pointer);

// The rest is for writing scenes.

typedef struct mote_scene_context {
    const mote_scene_type *type;
    mote_renderer gpu;
    mote_owner owner;   // give it everything that the scene makes
    void *state;        // zeroed, of the type's state_size
    const void *values; // the struct of its parameter table
    uint32_t seed;
    bool offline;
    const mote_files *files; // never NULL, nor are its functions
    mote_stepper stepper;
    const void *changed; // in `changed`, the member of `values` that did; otherwise NULL
} mote_scene_context;

typedef struct mote_scene_frame {
    mote_target target;
    const mote_target_info *size; // never empty
    const mote_steps *steps;
    double time; // of the scene, following pause and time scale: steps->time + steps->ahead
    double dt;   // since the last frame, likewise
    uint64_t index;
    bool drawn; // whether `draw` will follow `update`
    mote_pointer pointer;
    uint32_t clicks;
    mote_texture beneath; // the picture of the layers under this one; zeroed if it is no layer
} mote_scene_frame;

// Only `name` and `draw` are required. A frame is open, and no pass, in `update` and `draw`.
struct mote_scene_type {
    size_t struct_size;
    const char *name;
    const char *help; // one line
    const mote_param_table *params;
    size_t state_size;
    double step; // default 1/60
    const void *user;
    mote_status (*create)(const mote_scene_context *scene);
    // A live parameter changed. If it fails, the old value returns, and it is called again.
    mote_status (*changed)(const mote_scene_context *scene);
    mote_status (*compile)(const mote_scene_context *scene, mote_target target);
    // Runs the frame's steps, and all else that later frames depend on. Without it, hosts jump
    // straight to the frame that they want.
    mote_status (*update)(const mote_scene_context *scene, const mote_scene_frame *frame);
    // Fills the whole target.
    mote_status (*draw)(const mote_scene_context *scene, const mote_scene_frame *frame);
    // For a scene with emitters. `dropped` starts as zeros.
    mote_status (*dropped_wait)(const mote_scene_context *scene, mote_dropped *dropped);
    // Saves or restores what `update` carries from frame to frame: see mote/checkpoint.h. It is
    // called after a frame. Without it, a seek back starts the scene again.
    mote_status (*keep)(const mote_scene_context *scene, mote_checkpoint *checkpoint);
    // Says what the scene has, as `mote render --stats` shows it.
    mote_status (*count_wait)(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user);
    mote_id effect; // set in a type that an effect gave out
};

// The scene's type, state, values and seed, until it is next changed; NULL on failure.
MOTE_API const mote_scene_context *mote_scene_get_context(mote_scene scene);

#endif
