// Effects in a game. A world plays any number of instances of effects (mote/effect.h), steps them
// together, and draws them into a pass that you opened. See docs/game.md.
//
// It owns no camera, target or clock, and never waits for the GPU. A call that is refused changes
// nothing. Use one world from one thread at a time.
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include <mote/effect.h>
#include <mote/instance.h>
#include <mote/particle_system.h>
#include <mote/transform.h>

typedef struct mote_world {
    mote_id id;
} mote_world;

typedef struct mote_world_desc {
    size_t struct_size;
    const char *name;           // for messages
    mote_simulation simulation; // where the particles live, if there is a renderer
    // Effects are made with y up, and are turned so that it points this way: 0, 0, 1 if z is up,
    // or 0, -1, 0 among sprites. Default 0, 1, 0.
    mote_vec3 up;
    uint32_t max_instances;   // default 65,536; past it, a play fails with MOTE_ERROR_LIMIT
    uint32_t max_events;      // that can wait to be polled; default 1,024, and at most 1,048,576
    mote_jobs jobs;           // threads for large emitters on the CPU
    mote_allocator allocator; // with no renderer; otherwise the renderer's is used
} mote_world_desc;
#define MOTE_WORLD(...) MOTE_DESC(mote_world_desc, __VA_ARGS__)

// `desc` may be NULL. Destroying the renderer destroys the world too. With a zeroed `gpu` it is
// mote_world_create_cpu.
MOTE_API mote_world mote_world_create(mote_renderer gpu, const mote_world_desc *desc);

// A world on the CPU alone, for another renderer to draw.
MOTE_API mote_world mote_world_create_cpu(const mote_world_desc *desc);
MOTE_API void mote_world_destroy(mote_world world);

// Reads an effect's images, makes its shaders, and keeps room for that many instances of it, so
// that playing it never stalls. Otherwise its first play does this.
MOTE_API mote_status mote_world_preload(mote_world world, mote_effect effect, uint32_t instances);

// Compiles ahead the pipelines that the effects loaded so far need in such a pass. `depth` is the
// one that shots will give, or a zeroed handle.
MOTE_API mote_status mote_world_compile(mote_world world, const mote_render_pass_desc *pass,
                                        mote_texture depth);

// Another value for one of an effect's live parameters.
typedef struct mote_override {
    mote_effect_slot slot; // from mote_effect_find
    mote_value value;
} mote_override;

typedef struct mote_play_desc {
    size_t struct_size;
    mote_vec3 position;
    mote_quat rotation;
    float scale;                     // default 1
    const mote_transform *transform; // in place of those three; it may stretch and mirror
    mote_color tint;                 // multiplies every colour, and may pass 1; zeros for none
    uint32_t seed;                   // 0 takes the effect's
    float speed;                     // of its clock; default 1
    int32_t layer;                   // greater is drawn later, whatever its depth
    bool keep;                       // it is not done until it is stopped, even with no births left
    bool report_collisions, report_deaths; // as events
    bool report_raised;                    // likewise, each call that a program makes to raise()
    const char *report_from;               // only the emitter of this name; NULL for all
    const mote_override *overrides;
    size_t override_count;
} mote_play_desc;
#define MOTE_PLAY(...) MOTE_DESC(mote_play_desc, __VA_ARGS__)

// `desc` may be NULL. The world keeps what it needs of the effect: if that is destroyed, its
// instances play on to their end.
MOTE_API mote_instance mote_world_play(mote_world world, mote_effect effect,
                                       const mote_play_desc *desc);

// Through the next step it travels there, and leaves an even trail. A teleport leaves none. Either
// way, particles stay behind unless their emitter's `space` is local. Before its first step, and
// while it is paused, a move is a teleport.
// A transform that is not finite, or that flattens space, is refused.
MOTE_API mote_status mote_instance_move(mote_instance instance, mote_transform transform);
MOTE_API mote_status mote_instance_teleport(mote_instance instance, mote_transform transform);

MOTE_API mote_status mote_instance_set_tint(mote_instance instance, mote_color tint);
MOTE_API mote_status mote_instance_set_speed(mote_instance instance, float speed); // 0 to 1,000
MOTE_API mote_status mote_instance_set_paused(mote_instance instance, bool paused);
MOTE_API mote_status mote_instance_set(mote_instance instance, mote_effect_slot slot,
                                       mote_value value);

// Replaces a source by one that is already made. `name` is as a parameter's: "logo.source", which
// also sets the emitter's shape to match, or "logo.target_source".
MOTE_API mote_status mote_instance_set_source(mote_instance instance, const char *name,
                                              mote_source source);

// Births in the emitter of that name (NULL for the first), at the next step or prepare.
MOTE_API mote_status mote_instance_emit(mote_instance instance, const char *emitter,
                                        const mote_emit_desc *desc);

// Stopping ends its births once it has got where it was sent. It is done when the last particle has
// died. Killing removes it now.
MOTE_API mote_status mote_instance_stop(mote_instance instance);
MOTE_API mote_status mote_instance_kill(mote_instance instance);
MOTE_API mote_status mote_world_clear(mote_world world); // kills them all

// Known from its clock, with no word from the GPU: at the latest, when its longest life is over.
MOTE_API bool mote_instance_is_done(mote_instance instance);

MOTE_API mote_bounds mote_instance_bounds(mote_instance instance);

// Copies colliders that all instances meet from the next step on, in place of any earlier ones.
// They are in the world's own axes, whatever its `up`. See docs/colliders.md for the limits.
MOTE_API mote_status mote_world_set_colliders(mote_world world, const mote_collider *colliders,
                                              size_t count);

// Change one of them, cheaply. Moved, it travels there through the next step, and pushes what is in
// its way. Teleported, it is there at once.
MOTE_API mote_status mote_world_move_collider(mote_world world, size_t index,
                                              const mote_collider *collider);
MOTE_API mote_status mote_world_teleport_collider(mote_world world, size_t index,
                                                  const mote_collider *collider);

// As mote_emitter_set_pointer, for all instances. It is in the world's own axes.
MOTE_API mote_status mote_world_set_pointer(mote_world world, mote_vec3 position,
                                            mote_pointer_state state);

// The sound that tracks follow from now on (mote/sound.h); NULL for silence. A world reads no
// effect's "audio" file.
MOTE_API mote_status mote_world_set_sound(mote_world world, const mote_sound *sound);

// Moves every instance on by `dt` seconds. On the CPU, `pass` may be a zeroed handle.
MOTE_API mote_status mote_world_step(mote_world world, mote_compute_pass pass, double dt);

// After a frame's steps, once for each camera: culls, lists and sorts. Give each camera its own
// `view` in the shot, or else draw one before you prepare the next.
MOTE_API mote_status mote_world_prepare(mote_world world, mote_compute_pass pass,
                                        const mote_shot *shot);

// Draws view 0, in all its layers.
MOTE_API mote_status mote_world_draw(mote_world world, mote_render_pass pass);

// Draws the layers of a view from `first` to `last`, which may be INT32_MIN and INT32_MAX.
MOTE_API mote_status mote_world_draw_view(mote_world world, mote_render_pass pass, uint32_t view,
                                          int32_t first, int32_t last);

// Takes up to `capacity` of the events that have arrived, oldest first, and gives their number.
// From the GPU they arrive a frame or two late. While `max_events` wait, newer ones are lost.
MOTE_API size_t mote_world_poll_events(mote_world world, mote_particle_event *events,
                                       size_t capacity);

typedef struct mote_world_counts {
    uint32_t instances;   // playing
    uint32_t visible;     // of those, in the last prepare
    uint64_t alive;       // particles
    uint64_t dropped;     // births that found no room, in all
    uint64_t lost_events; // in all
} mote_world_counts;

// The GPU starts counting at the first of these calls, and its numbers are a frame or two old.
// An instance's counts leave `visible` and `lost_events` at 0. Zeros on failure.
MOTE_API mote_world_counts mote_world_count(mote_world world);
MOTE_API mote_world_counts mote_instance_count(mote_instance instance);

// As mote_emitter_bind (mote/program.h), for one emitter (NULL for the first). Once the instance is
// done, it binds nothing and there are no slots.
MOTE_API mote_status mote_instance_bind(mote_instance instance, const char *emitter,
                                        mote_shader shader, uint32_t *slots);

// Likewise, as mote_emitter_bind_slice.
MOTE_API mote_status mote_instance_bind_slice(mote_instance instance, const char *emitter,
                                              uint32_t slice, mote_shader shader, uint32_t *slots);

// For tests and tools, as mote_emitter_read_wait: the particles of one emitter (NULL for the
// first), in the world's space. On the GPU it waits.
MOTE_API mote_status mote_instance_read_wait(mote_instance instance, const char *emitter,
                                             mote_particle *particles, size_t capacity,
                                             size_t *count);

#endif
