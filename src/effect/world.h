// A world: pools, the effects that are loaded into them, and with a renderer a drawer.
#ifndef MT_EFFECT_WORLD_H
#define MT_EFFECT_WORLD_H

#include "effect/tracks.h"
#include "particles/draw/mesher.h"

#include <mote/world.h>

// An image file that a design uses. Designs share the texture of a path.
typedef struct mt_world_image {
    const mt_design *design;
    char *path;
    mote_texture texture; // none with no renderer
    mt_image_file file;
} mt_world_image;

typedef struct mt_world mt_world;

// What a renderer adds. A world with none links none of it.
typedef struct mt_world_graphics {
    // Fills in the texture, and all of `file` but its path.
    mote_status (*load_image)(mt_world *world, const mote_files *files, mt_world_image *image);
    void (*drop_image)(mt_world *world, mote_texture texture);
    // Checks the image of a look, and notes its size if it is not a file's.
    mote_status (*take_look)(mt_world *world, const mote_look *look, mt_image_file *file);
    void (*before_step)(mt_world *world);
    void (*destroy)(mt_world *world);
} mt_world_graphics;

struct mt_world {
    mt_pools pools;
    const mt_world_graphics *graphics; // NULL with no renderer
    struct mt_drawer *drawer;
    struct mt_triangles *triangles; // what draws in its place, on some devices; or NULL
    mt_mesher mesher;
    mt_world_image *images;
    size_t image_count, image_capacity;
    mt_ear ear;
    double time; // for its ear: all that it has been stepped by
};

// NULL, with an error, if it is not alive.
mt_world *mt_world_find(mote_world world);

// Makes one whose pools have yet to be opened. `allocator`, if not NULL, replaces the descriptor's.
// On failure it gives NULL; `id` may still need destroying.
mt_world *mt_world_begin(const mote_world_desc *given, mote_id parent,
                         const mote_allocator *allocator, mote_world_desc *desc, mote_id *id);

// A world for a scene: it plays one instance of these emitters for ever.
mote_world mt_world_create_single(mote_renderer gpu, const mote_particle_system_desc *desc);

// The design of an effect, which is loaded if it is new; NULL, with an error, on failure.
mt_design *mt_world_load(mt_world *world, const mt_effect *effect);

// Gives a look the image at `path`, which may be "". A look with its own texture keeps that.
mote_status mt_world_dress(mt_world *world, const mt_design *design, const mt_effect *effect,
                           const char *path, mote_look *look, mt_image_file *file);

// For a world with a renderer.
mote_status mt_world_load_texture(mt_world *world, const mote_files *files, mt_world_image *image);

// Unloads the effects that were destroyed, once their last instances are done.
void mt_world_tidy(mt_world *world);
void mt_world_drop_images(mt_world *world, const mt_design *design);

// Leaves `instance` NULL, and succeeds, if it is done.
mote_status mt_instance_find(mote_instance handle, mt_instance **instance);

// The first, with a NULL name. NULL, with an error, if there is none.
mt_emitter *mt_emitter_named(mt_instance *instance, const char *name);

// Before the instance is admitted. The first call makes the world's queue.
mote_status mt_ask_for_events(mt_instance *instance, const mote_play_desc *desc);

// Sets a whole part of an emitter. `part` is a struct of that kind, which is not an image or a
// source. The emitter keeps the sources that it has.
mote_status mt_set_part(mt_emitter *emitter, mt_part_kind kind, uint32_t index, const void *part);

#endif
