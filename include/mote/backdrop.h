// The backdrop: a living background, under glass. See docs/backdrop.md.
//
// Inside a frame, call mote_backdrop_update and mote_backdrop_prepare with no pass open, and then
// mote_backdrop_draw in a pass of yours. Lengths are logical pixels.
#ifndef MOTE_BACKDROP_H
#define MOTE_BACKDROP_H

#include <mote/backdrop_sim.h>
#include <mote/owner.h>
#include <mote/params.h>
#include <mote/pass.h>
#include <mote/scene.h>

#define MOTE_BACKDROP_MAX_GLASS 8

typedef struct mote_backdrop {
    mote_id id;
} mote_backdrop;

typedef enum mote_backdrop_mode {
    MOTE_BACKDROP_MODE_PARTICLES,
    MOTE_BACKDROP_MODE_CONTOURS,
    MOTE_BACKDROP_MODE_FLOW,
    MOTE_BACKDROP_MODE_FLUID,
    MOTE_BACKDROP_MODE_LINKS
} mote_backdrop_mode;

typedef enum mote_backdrop_theme {
    MOTE_BACKDROP_THEME_DARK,
    MOTE_BACKDROP_THEME_LIGHT
} mote_backdrop_theme;

typedef enum mote_backdrop_simulation {
    MOTE_BACKDROP_SIMULATION_CPU,     // on its own thread; inline if offline, or with no threads
    MOTE_BACKDROP_SIMULATION_GPU,     // in compute shaders
    MOTE_BACKDROP_SIMULATION_INLINE,  // on the CPU, inside mote_backdrop_update
    MOTE_BACKDROP_SIMULATION_EXTERNAL // by you: see mote_backdrop_take_input
} mote_backdrop_simulation;

// `mote params backdrop` describes each. All but `simulation` and `count` can change while running.
typedef struct mote_backdrop_settings {
    size_t struct_size;
    mote_backdrop_mode mode;
    mote_backdrop_theme theme;
    mote_backdrop_simulation simulation;
    uint32_t count;
    uint32_t palette_count;
    mote_color palette[MOTE_BACKDROP_MAX_COLORS];
    mote_color dark_background, light_background;
    float intensity, glow, transition;
    float speed, max_distance, dot_size, line_width;
    uint32_t levels, interval;
    float pointer_radius, pointer_force, click_radius, click_speed;
    uint32_t glass_count;
    mote_rect glass[MOTE_BACKDROP_MAX_GLASS];
    uint32_t glass_radius_count;
    float glass_radius[MOTE_BACKDROP_MAX_GLASS]; // the last also serves the panes after it
    float glass_tint, glass_distortion;
    float blur, bloom, aberration;
} mote_backdrop_settings;

MOTE_API const mote_param_table *mote_backdrop_table(void);

MOTE_INLINE mote_backdrop_settings mote_backdrop_defaults(void) {
    mote_backdrop_settings settings;
    mote_params_init(mote_backdrop_table(), &settings, sizeof settings);
    return settings;
}

typedef struct mote_backdrop_mode_type mote_backdrop_mode_type;

typedef struct mote_backdrop_desc {
    size_t struct_size;
    const mote_backdrop_settings *settings; // copied; NULL for the defaults
    uint32_t seed;
    bool offline; // simulate in lockstep with the frames, so that pictures repeat
} mote_backdrop_desc;
#define MOTE_BACKDROP(...) MOTE_DESC(mote_backdrop_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_backdrop mote_backdrop_create(mote_renderer gpu, const mote_backdrop_desc *desc);

// Joins the worker, and frees everything.
MOTE_API void mote_backdrop_destroy(mote_backdrop backdrop);

// A new mode fades in, once any fade in progress has ended, and a new theme is eased to. While the
// steps are paused, both change at once. On failure nothing changes.
MOTE_API mote_status mote_backdrop_set_settings(mote_backdrop backdrop,
                                                const mote_backdrop_settings *settings);

// Each change from up to down counts as a click.
MOTE_API mote_status mote_backdrop_set_pointer(mote_backdrop backdrop, mote_pointer pointer);

// Compiles ahead the pipelines for the present mode, and for drawing in such a pass.
MOTE_API mote_status mote_backdrop_compile(mote_backdrop backdrop,
                                           const mote_render_pass_desc *pass);

// Moves on to the time of `steps`, on a canvas of the target's size. It never waits for the worker.
// The first call makes a whole picture. While the size is empty, these three do nothing.
MOTE_API mote_status mote_backdrop_update(mote_backdrop backdrop, mote_target target,
                                          const mote_steps *steps);

// Draws the mode, and its blur, offscreen: at the target's pixel ratio, or 2 if that is less.
MOTE_API mote_status mote_backdrop_prepare(mote_backdrop backdrop);

// Replaces all that the pass has drawn so far.
MOTE_API mote_status mote_backdrop_draw(mote_backdrop backdrop, mote_render_pass pass);

// With simulation=external, you carry inputs to mote_backdrop_sim_run, and snapshots back. Until
// the first comes, the backdrop shows the particles standing at their start.

// Gives the input to run next, or MOTE_PENDING if it has not changed since it was last taken. It
// changes in mote_backdrop_update. Set input->struct_size first.
MOTE_API mote_status mote_backdrop_take_input(mote_backdrop backdrop, mote_backdrop_input *input);

// Checks and copies a snapshot, from `size` bytes, for the next update. One that is out of date,
// as from before a new seed or count, is dropped with no error.
MOTE_API mote_status mote_backdrop_put_snapshot(mote_backdrop backdrop,
                                                const mote_backdrop_snapshot *snapshot,
                                                size_t size);

// The backdrop that a `backdrop` scene holds. It changes when the scene starts again.
MOTE_API mote_backdrop mote_backdrop_of_scene(mote_scene scene);

// The rest is for writing modes. Those built in are written with it too.

// Offsets in the `draws` buffer, of indirect draws with an instance for each item. That of
// triangles has three vertices; the others have four, for a triangle strip.
enum {
    MOTE_BACKDROP_DRAW_PARTICLES = 0,
    MOTE_BACKDROP_DRAW_EDGES = 16,
    MOTE_BACKDROP_DRAW_TRIANGLES = 32,
    MOTE_BACKDROP_DRAW_LINKS = 48,
    MOTE_BACKDROP_DRAW_WITH_ADDED = 64 // the particles, and those that clicks have added
};

// What modes draw from, laid out as in a snapshot.
typedef struct mote_backdrop_buffers {
    mote_buffer frame; // the uniform `backdrop`
    mote_buffer particles, density, velocity, edges, triangles, draws, links;
} mote_backdrop_buffers;

typedef struct mote_backdrop_mode_context {
    const mote_backdrop_mode_type *type;
    mote_renderer gpu;
    mote_owner owner; // give it everything that the mode makes
    void *state;      // zeroed, of the type's state_size
    mote_pass pass;   // add the mode's draws, of premultiplied colour; it starts transparent
    const mote_backdrop_buffers *buffers;
} mote_backdrop_mode_context;

// A mode is made when it is switched to, and destroyed when it has faded out.
struct mote_backdrop_mode_type {
    size_t struct_size;
    const char *name;
    uint32_t parts; // what it needs built: MOTE_BACKDROP_MESH and the like
    size_t state_size;
    const void *user;
    mote_status (*create)(const mote_backdrop_mode_context *mode);
    // Optional. Runs once a frame, with no pass open, given how many steps (60 a second) are due.
    mote_status (*update)(const mote_backdrop_mode_context *mode, uint32_t steps);
};

// Shows a mode of your own, which must outlive the backdrop, in place of the setting `mode`.
// NULL goes back to that. If it cannot be made, the next update says why, and the old one stays.
MOTE_API mote_status mote_backdrop_set_custom_mode(mote_backdrop backdrop,
                                                   const mote_backdrop_mode_type *type);

// A shader that the mode owns: `source`, after the declarations listed in docs/backdrop.md, with
// the buffers bound. They use group 0.
MOTE_API mote_shader mote_backdrop_mode_shader(const mote_backdrop_mode_context *mode,
                                               mote_part source);

#endif
