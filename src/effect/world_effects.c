// Loads effects into a world, with their images, and unloads them.
#include "effect/palette.h"
#include "effect/programs.h"
#include "effect/sources.h"
#include "effect/world.h"

#include <string.h>

static mote_status measure_image(const mt_world *world, const mote_files *files,
                                 mt_world_image *image) {
    if (!files->read_image) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "'%s' cannot be read: the effect was given no way to read images.",
                         image->path);
    }
    const mote_allocator *allocator = &world->pools.memory.allocator;
    mote_image read = {0};
    MOTE_TRY(files->read_image(image->path, allocator, &read, files->user));
    mote_release(allocator, read.pixels);
    image->file.size[0] = read.width;
    image->file.size[1] = read.height;
    return MOTE_OK;
}

// A file is read again for an effect that replaces a destroyed one, since it may have changed too.
static const mt_world_image *find_image(const mt_world *world, const mt_design *design,
                                        const char *path) {
    const mt_world_image *found = NULL;
    for (const mt_world_image *image = world->images; image < world->images + world->image_count;
         image++) {
        if (strcmp(image->path, path) == 0 && mote_alive(image->design->source)) {
            found = found && found->design == design ? found : image;
        }
    }
    return found;
}

static const mt_world_image *need_image(mt_world *world, const mt_design *design,
                                        const mt_effect *effect, const char *path) {
    const mote_allocator *allocator = &world->pools.memory.allocator;
    const mt_world_image *found = world->image_count ? find_image(world, design, path) : NULL;
    if (found && found->design == design) {
        return found;
    }
    mt_world_image image = found ? *found : (mt_world_image){0};
    image.design = design;
    image.path = mote_copy_text(allocator, path);
    mote_status status = image.path
                             ? mote_reserve(allocator, &world->images, &world->image_capacity,
                                            world->image_count + 1, sizeof image)
                             : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK && !found) {
        status = world->graphics
                     ? world->graphics->load_image(world, mt_effect_files(effect), &image)
                     : measure_image(world, mt_effect_files(effect), &image);
    }
    if (status != MOTE_OK) {
        mote_release(allocator, image.path);
        return NULL;
    }
    world->images[world->image_count] = image;
    return &world->images[world->image_count++];
}

mote_status mt_world_dress(mt_world *world, const mt_design *design, const mt_effect *effect,
                           const char *path, mote_look *look, mt_image_file *file) {
    *file = (mt_image_file){0};
    if (*path) {
        const mt_world_image *image = need_image(world, design, effect, path);
        if (!image) {
            return mote_error_status();
        }
        *file = image->file;
        file->path = image->path;
        look->image = image->texture;
        look->premultiplied = true; // by loading
    }
    return world->graphics ? world->graphics->take_look(world, look, file) : MOTE_OK;
}

void mt_world_drop_images(mt_world *world, const mt_design *design) {
    for (size_t i = world->image_count; i-- > 0;) {
        const mt_world_image image = world->images[i];
        if (image.design != design) {
            continue;
        }
        world->images[i] = world->images[--world->image_count];
        mote_release(&world->pools.memory.allocator, image.path);
        bool shared = false;
        for (size_t k = 0; k < world->image_count; k++) {
            shared = shared || world->images[k].texture.id == image.texture.id;
        }
        if (world->graphics && !shared) {
            world->graphics->drop_image(world, image.texture);
        }
    }
}

static void unload(mt_world *world, mt_design *design) {
    mt_world_drop_images(world, design);
    mt_animation_free(&world->pools, design);
    mt_design_destroy(&world->pools, design);
}

void mt_world_tidy(mt_world *world) {
    for (mt_design *design = world->pools.designs, *next; design; design = next) {
        next = design->next;
        if (design->instances == 0 && !mote_alive(design->source)) {
            unload(world, design);
        }
    }
}

// An instance gives no births past its effect's duration, so that it comes to an end.
static void end_births(const mt_effect *effect, char *values) {
    for (size_t i = 0; effect->duration > 0 && !effect->loops && i < effect->emitter_count; i++) {
        mote_emitter_settings *settings =
            (void *)(values + mt_effect_offset(effect, i, MT_PART_SETTINGS));
        const float left = (float)effect->duration - settings->start;
        if (effect->emitters[i].generation > 0) {
            continue;
        }
        if (left <= 0) {
            settings->rate = settings->distance_rate = 0;
            settings->bursts.count = 0;
        } else if (settings->duration == 0 || settings->duration > left) {
            settings->duration = left;
        }
    }
}

static mt_design *make_design(mt_pools *pools, const mt_effect *effect) {
    const mote_allocator *allocator = &pools->memory.allocator;
    void *loaded =
        mt_effect_load_sources(effect, effect->values, 0, (uint32_t)effect->emitter_count,
                               mt_effect_files(effect), allocator);
    if (!loaded) {
        return NULL;
    }
    mote_emitter_desc descs[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    end_births(effect, loaded);
    mt_effect_describe(effect, loaded, descs);
    mt_design *design = mt_design_create(pools, descs, effect->root_count, false);
    mt_effect_free_sources(effect, loaded, allocator);
    if (design &&
        mt_dress_programs(effect, effect->values, mt_effect_files(effect), design->recipes, 0,
                          design->count, pools->renderer) != MOTE_OK) {
        mt_design_destroy(pools, design);
        return NULL;
    }
    return design;
}

mt_design *mt_world_load(mt_world *world, const mt_effect *effect) {
    for (mt_design *design = world->pools.designs; design; design = design->next) {
        if (design->source == effect->id) {
            return design;
        }
    }
    if (!mt_effect_has_emitters(effect)) {
        mote_fail(MOTE_ERROR_UNSUPPORTED,
                  "The %s is made of passes or of a scene. A world plays effects of \"emitters\".",
                  mote_object_label(effect->id));
        return NULL;
    }
    mt_design *design = make_design(&world->pools, effect);
    if (!design) {
        return NULL;
    }
    design->source = effect->id;
    if (mt_animation_attach(&world->pools, design, effect, 0, &world->ear, &world->time) !=
        MOTE_OK) {
        unload(world, design);
        return NULL;
    }
    for (uint32_t i = 0; i < design->count; i++) {
        mt_recipe *recipe = design->recipes[i];
        const uint32_t row = effect->layers[effect->emitters[i].layer].row;
        const mt_layer_settings *layer = (void *)(effect->values + effect->parts[row].offset);
        recipe->fade = row ? layer->opacity : 1;
        if (mt_world_dress(world, design, effect, mt_effect_image(effect, i), &recipe->look,
                           &recipe->image) != MOTE_OK) {
            unload(world, design);
            return NULL;
        }
    }
    mt_recolor_design(design, mt_effect_palette(effect, effect->values));
    design->reach = mt_reach_of(design->recipes, design->count, &design->center);
    return design;
}

mote_status mote_world_preload(mote_world handle, mote_effect source, uint32_t instances) {
    mt_world *world = mt_world_find(handle);
    const mt_effect *effect = world ? mt_effect_find(source) : NULL;
    mt_design *design = effect ? mt_world_load(world, effect) : NULL;
    if (!design) {
        return mote_error_status();
    }
    // The room that instances took stays, once they are gone, and so does that for events.
    mt_pools *pools = &world->pools;
    const mt_instance *last = pools->last;
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; i < instances && status == MOTE_OK; i++) {
        mt_instance *instance = mt_instance_create(pools, design, &pools->basis, 0);
        status = instance ? mt_ask_for_events(instance, MOTE_PLAY(.report_deaths = true))
                          : mote_error_status();
        status = status == MOTE_OK ? mt_instance_admit(instance) : status;
    }
    while (pools->last != last) {
        mt_instance_remove(pools->last);
    }
    return status;
}
