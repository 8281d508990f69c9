// Makes the textures of a world's image files. One draw can bind only a few, so past the first
// ones they become layers of five arrays, by size. Any number can then be sorted together.
#include "effect/world.h"
#include "particles/draw/drawer.h"

// This leaves bindings for the host's own textures.
#define MOST_PLAIN_TEXTURES 6

#define SMALLEST_SIDE 128
#define LARGEST_SIDE 2048

static size_t count_plain_textures(const mt_world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->image_count; i++) {
        bool first = !world->images[i].file.side;
        for (size_t k = 0; first && k < i; k++) {
            first = world->images[k].texture.id != world->images[i].texture.id;
        }
        count += first;
    }
    return count;
}

static bool is_taken(const mt_world *world, mote_texture array, uint32_t layer) {
    bool taken = false;
    for (size_t i = 0; i < world->image_count; i++) {
        taken = taken ||
                (world->images[i].texture.id == array.id && world->images[i].file.layer == layer);
    }
    return taken;
}

// An array of that side with a layer that is free, or can be added; or else a zeroed handle.
static mote_texture find_layer(const mt_world *world, uint32_t side, uint32_t *layer) {
    const uint32_t most = mote_renderer_get_info(world->drawer->gpu)->max_texture_layers;
    mote_texture full = {0};
    for (size_t i = 0; i < world->image_count; i++) {
        const mote_texture array = world->images[i].texture;
        if (world->images[i].file.side != side || array.id == full.id) {
            continue;
        }
        for (*layer = 0; *layer < most; ++*layer) {
            if (!is_taken(world, array, *layer)) {
                return array;
            }
        }
        full = array;
    }
    *layer = 0;
    return (mote_texture){0};
}

static mote_status empty_layer(const mt_world *world, mote_texture array,
                               const mt_image_file *file) {
    const mote_texture_info *info = mote_texture_get_info(array);
    if (!info) {
        return mote_error_status();
    }
    if (file->layer == info->layers) {
        return mote_texture_add_layers(array, 1);
    }
    const mote_allocator *allocator = &world->pools.memory.allocator;
    const size_t size = (size_t)file->side * file->side * 4;
    void *zeros = mote_allocate(allocator, size, 1);
    const mote_region *whole =
        MOTE_REGION(.width = file->side, .height = file->side, .layer = file->layer);
    const mote_status status =
        zeros ? mote_texture_write(array, whole, zeros, size) : MOTE_ERROR_MEMORY;
    mote_release(allocator, zeros);
    return status;
}

static mote_status fill_layer(const mt_world *world, mote_texture array,
                              const mt_world_image *image) {
    const mt_image_file *file = &image->file;
    MOTE_TRY(empty_layer(world, array, file));
    MOTE_TRY(mote_texture_copy(array, MOTE_REGION(.layer = file->layer), image->texture,
                               MOTE_REGION(.width = file->size[0], .height = file->size[1])));
    return mote_texture_make_mipmaps(array);
}

static mote_status move_to_array(const mt_world *world, mt_world_image *image, uint32_t side) {
    const mote_texture found = find_layer(world, side, &image->file.layer);
    mote_texture array = found;
    mote_status status = MOTE_OK;
    if (!found.id) {
        array = mote_texture_create(
            world->drawer->gpu,
            MOTE_TEXTURE(.name = "particle images", .width = side, .height = side,
                         .dimension = MOTE_DIMENSION_2D_ARRAY, .levels = MOTE_ALL_LEVELS));
        status = mote_owner_take(world->drawer->owner, array.id);
    }
    image->file.side = side;
    status = status == MOTE_OK ? fill_layer(world, array, image) : status;
    mote_texture_destroy(image->texture);
    image->texture = array;
    if (status != MOTE_OK && !found.id) {
        mote_texture_destroy(array);
    }
    return status;
}

mote_status mt_world_load_texture(mt_world *world, const mote_files *files, mt_world_image *image) {
    image->texture = mote_texture_load_from(world->drawer->gpu, files, image->path,
                                            MOTE_TEXTURE(.levels = MOTE_ALL_LEVELS));
    MOTE_TRY(mote_owner_take(world->drawer->owner, image->texture.id));
    const mote_texture_info *info = mote_texture_get_info(image->texture);
    image->file = (mt_image_file){.size = {info->width, info->height}};
    uint32_t side = SMALLEST_SIDE;
    while (side < info->width || side < info->height) {
        side *= 2;
    }
    return side > LARGEST_SIDE || world->triangles ||
                   count_plain_textures(world) < MOST_PLAIN_TEXTURES
               ? MOTE_OK
               : move_to_array(world, image, side);
}
