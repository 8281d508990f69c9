// Effects: documents that describe layers and their tracks, and never change once made.
// See docs/effects.md for the format. This header works on trees of values and on C structs,
// everywhere; mote/io.h loads and saves the files, each in one call.
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include <mote/camera.h>
#include <mote/emitter.h>
#include <mote/scene.h>
#include <mote/sound.h>
#include <mote/tree.h>

// The newest version of the format: the value of "mote".
#define MOTE_EFFECT_VERSION 1

typedef struct mote_effect {
    mote_id id;
} mote_effect;

// Give a tree, or emitters.
typedef struct mote_effect_desc {
    size_t struct_size;
    mote_tree tree; // copied
    // Where it came from: messages start with it, and its own paths are relative to its folder.
    // May be NULL.
    const char *path;
    // Copied; may be NULL. They read its WGSL files now, and its images and fonts when a
    // world plays it. A scene reads those with the scene's files.
    const mote_files *files;
    mote_allocator allocator;

    // Copied with all that they point to, but for textures and a field's `user`, which are
    // borrowed. Names differ, and have 1 to 32 bytes; by default they are emitter1, emitter2...
    const mote_emitter_desc *emitters;
    size_t emitter_count;
    const mote_orbit_camera *camera; // for its scene; may be NULL
    uint32_t seed;
} mote_effect_desc;
#define MOTE_EFFECT(...) MOTE_DESC(mote_effect_desc, __VA_ARGS__)

// It needs no GPU. A wrong value in a tree fails with MOTE_ERROR_FORMAT and
// "PATH: emitters[0].rate: ...".
MOTE_API mote_effect mote_effect_create(const mote_effect_desc *desc);

// A new copy of a file of effects/, such as "fountain", with the parameters of that ready scene.
MOTE_API mote_effect mote_effect_ready(const char *name);

// After the scenes made from it.
MOTE_API void mote_effect_destroy(mote_effect effect);

// The seed that the effect asks for; 0 if none, or on failure.
MOTE_API uint32_t mote_effect_get_seed(mote_effect effect);

// A parameter of an effect of emitters, found once. It needs no destroying, and lasts as long as
// its effect. If it was not found, it carries the error: see mote_check(slot.id).
typedef struct mote_effect_slot {
    mote_id id;
    uint32_t rows[8]; // private
} mote_effect_slot;

// By a name that `mote params` lists: "sparks.rate", "sparks.look_brightness".
MOTE_API mote_effect_slot mote_effect_find(mote_effect effect, const char *name);

// Whether the parameter of that name follows a track. If so, it cannot be set.
MOTE_API bool mote_effect_has_track(mote_effect effect, const char *name);

// An effect can name any scene, so a program that calls one of the rest links them all.

// For mote_scene_create: a type whose parameters default to the effect's values. NULL on failure.
MOTE_API const mote_scene_type *mote_effect_scene_type(mote_effect effect);

// The tree that makes this effect again; destroy it when done. It fails for what a file cannot
// hold: a look's texture, a mote_source, a custom field with no WGSL, or the `seed` of a
// mote_emitter_desc.
MOTE_API mote_tree mote_effect_to_tree(mote_effect effect);

// Both steps in one: a scene that owns its effect. `scene` may be NULL; its `files` serve the
// effect too, and a `seed` of 0 takes the effect's.
MOTE_API mote_scene mote_scene_create_from_tree(mote_renderer gpu, mote_tree tree, const char *path,
                                                const mote_scene_desc *scene);

// The effect that makes this scene again, with its seed and its parameters as they are now.
// The scene is one of mote/scenes.h, or was made from an effect, whose keys, their order and the
// spelling of unchanged values are kept. Destroy the tree when done.
MOTE_API mote_tree mote_scene_to_tree(mote_scene scene);

// The `path` of the effect that a scene was made from, or NULL.
MOTE_API const char *mote_scene_get_path(mote_scene scene);

typedef struct mote_timeline {
    double duration;   // in seconds: the effect's, or else its sound's or its videos'; or 0
    bool loops;        // time `duration` is the same picture as time 0
    const char *audio; // the sound's file, until the scene is next changed; or NULL
    double audio_start, audio_trim; // at `audio_start`, it plays from `audio_trim` seconds on
} mote_timeline;

// Zeros for a scene that is not an effect's, or on failure.
MOTE_API mote_timeline mote_scene_timeline(mote_scene scene);

// The sound that its tracks follow from now on, in place of any "audio" file; NULL goes back to
// that. Give it in each frame, from a mote_analyser. A scene that is not an effect's ignores it.
MOTE_API mote_status mote_scene_set_sound(mote_scene scene, const mote_sound *sound);

// For an effect with "loop": fails, and names the layer, if a shader or a ready scene there draws
// another picture at the end than at the start. It waits for the GPU, so not inside a frame, nor
// in a browser.
MOTE_API mote_status mote_scene_check_loop_wait(mote_scene scene);

// The JSON Schema of the format, from the parameter tables. `allocator` may be NULL.
MOTE_API mote_tree mote_effect_schema(const mote_allocator *allocator);

#endif
