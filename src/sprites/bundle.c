// Bundles of images, and the sprites that loading one makes.
#include "sprites/bundle.h"

#include "base/handles.h"

#include <mote/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_IMAGE_PIXELS = 1 << 28 // as for a file: a sheet or a cropped image may exceed a page
};

#define DEFAULT_DURATION 0.1f
#define MIN_SCALE 0.001f

// What a load holds until it is done; one of each for each entry.
typedef struct loading {
    mt_entry **by_path;
    mt_cutout *cutouts;
    mote_pack_box *boxes;
    char what[96];
} loading;

static const mote_kind sprite_kind = {"sprite", NULL};

const mt_sprite *mt_sprite_state(mote_sprite sprite) {
    return mote_object_state(sprite.id, &sprite_kind);
}

const mote_sprite_info *mote_sprite_get_info(mote_sprite sprite) {
    const mt_sprite *state = mt_sprite_state(sprite);
    return state ? &state->info : NULL;
}

mote_vec2 mote_sprite_anchor(mote_sprite sprite) {
    const mt_sprite *state = mt_object_find(sprite.id, &sprite_kind);
    return state ? state->info.anchor : (mote_vec2){0.5f, 0.5f};
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const mt_entry *)a)->source.name, ((const mt_entry *)b)->source.name);
}

static int compare_paths(const void *a, const void *b) {
    const char *first = (*(mt_entry *const *)a)->source.path;
    const char *second = (*(mt_entry *const *)b)->source.path;
    return strcmp(first ? first : "", second ? second : "");
}

const mt_entry *mt_bundle_entry(const mt_bundle *bundle, const char *name) {
    const mt_entry key = {.source.name = name};
    return bsearch(&key, bundle->entries, bundle->count, sizeof key, compare_names);
}

// Among the bundles that are loaded, or among those that are not.
static const mt_entry *find_entry(const mt_atlas *atlas, const char *name, bool loaded,
                                  const mt_bundle **holder) {
    for (const mt_bundle *bundle = atlas->bundles; bundle; bundle = bundle->next) {
        const mt_entry *found = mt_bundle_entry(bundle, name);
        if (found && bundle->loaded == loaded) {
            *holder = bundle;
            return found;
        }
    }
    return NULL;
}

static mote_status refuse_sprite(const mt_atlas *atlas, const char *name) {
    const mt_bundle *bundle = NULL;
    if (find_entry(atlas, name, false, &bundle)) {
        return mote_fail(MOTE_ERROR_NOT_FOUND,
                         "The sprite '%s' is in the bundle '%s', which is not loaded.", name,
                         bundle->name);
    }
    mote_names names = {.given = name};
    for (bundle = atlas->bundles; bundle; bundle = bundle->next) {
        for (size_t i = 0; i < bundle->count; i++) {
            mote_names_add(&names, bundle->entries[i].source.name);
        }
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no sprite '%s'. %s",
                     mote_object_label(atlas->owner.id), name, mote_names_hint(&names));
}

mote_sprite mote_atlas_find(mote_atlas atlas, const char *name) {
    const mt_atlas *state = mt_atlas_state(atlas);
    if (!state) {
        return (mote_sprite){mote_object_finish(0, mote_error_status())};
    }
    const mt_bundle *bundle = NULL;
    name = name ? name : "";
    const mt_entry *found = find_entry(state, name, true, &bundle);
    return found ? found->sprite : (mote_sprite){mote_object_finish(0, refuse_sprite(state, name))};
}

static mt_bundle **link_to(mt_atlas *atlas, const char *name) {
    mt_bundle **link = &atlas->bundles;
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

mt_bundle *mt_bundle_find(mt_atlas *atlas, const char *name) {
    if (!atlas) {
        return NULL;
    }
    name = name ? name : "";
    mt_bundle *found = *link_to(atlas, name);
    if (!found) {
        mote_names names = {.given = name};
        for (const mt_bundle *bundle = atlas->bundles; bundle; bundle = bundle->next) {
            mote_names_add(&names, bundle->name);
        }
        mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no bundle '%s'. %s",
                  mote_object_label(atlas->owner.id), name, mote_names_hint(&names));
    }
    return found;
}

// Also takes it off the list, given the link to it.
static void free_bundle(const mt_atlas *atlas, mt_bundle **link) {
    mt_bundle *bundle = *link;
    *link = bundle->next;
    for (size_t i = 0; i < bundle->count; i++) {
        const mote_bundle_image *source = &bundle->entries[i].source;
        mote_release(&atlas->allocator, (void *)source->name);
        mote_release(&atlas->allocator, (void *)source->path);
        mote_release(&atlas->allocator, source->image.pixels);
    }
    mt_animations_free(atlas, bundle);
    mote_release(&atlas->allocator, bundle->entries);
    mote_release(&atlas->allocator, bundle->name);
    mote_release(&atlas->allocator, bundle);
}

void mt_bundles_free(mt_atlas *atlas) {
    while (atlas->bundles) {
        free_bundle(atlas, &atlas->bundles);
    }
}

static mote_status copy_source(const mt_atlas *atlas, const mote_bundle_image *from,
                               mote_bundle_image *to) {
    const char *name = from->name ? from->name : from->path;
    const mote_image *image = &from->image;
    if (!name || !from->path == !image->pixels) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The image '%s' needs a name, and a path or pixels.",
                         name ? name : "");
    }
    *to = (mote_bundle_image){.frame = from->frame,
                              .scale = from->scale != 0 ? from->scale : 1,
                              .anchor = from->has_anchor ? from->anchor : (mote_vec2){0.5f, 0.5f},
                              .duration = from->duration != 0 ? from->duration : DEFAULT_DURATION};
    if (!(to->scale >= MIN_SCALE && to->duration > 0 &&
          isfinite(to->scale + to->duration + to->anchor.x + to->anchor.y))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The image '%s' has scale %g, duration %g and anchor %g, %g; expected "
                         "finite numbers, a scale of %g or more, and a positive duration.",
                         name, to->scale, to->duration, to->anchor.x, to->anchor.y, MIN_SCALE);
    }
    to->name = mote_copy_text(&atlas->allocator, name);
    if (from->path) {
        to->path = mote_copy_text(&atlas->allocator, from->path);
        return to->name && to->path ? MOTE_OK : MOTE_ERROR_MEMORY;
    }
    if ((uint64_t)image->width * image->height > MAX_IMAGE_PIXELS) {
        return mote_fail(MOTE_ERROR_LIMIT, "The image '%s' is %u x %u; the limit is %d pixels.",
                         name, image->width, image->height, MAX_IMAGE_PIXELS);
    }
    uint8_t *pixels = mote_allocate(&atlas->allocator, image->height, (size_t)image->width * 4);
    to->image = (mote_image){image->width, image->height, pixels};
    if (!to->name || !pixels) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(pixels, image->pixels, (size_t)image->width * image->height * 4);
    return MOTE_OK;
}

static mote_status copy_bundle(const mt_atlas *atlas, const mote_bundle_desc *desc,
                               mt_bundle *bundle) {
    bundle->crop = desc->crop;
    bundle->name = mote_copy_text(&atlas->allocator, desc->name);
    bundle->entries = mote_allocate(&atlas->allocator, desc->image_count, sizeof(mt_entry));
    if (!bundle->name || !bundle->entries) {
        return MOTE_ERROR_MEMORY;
    }
    bundle->count = desc->image_count;
    for (size_t i = 0; i < bundle->count; i++) {
        MOTE_TRY(copy_source(atlas, &desc->images[i], &bundle->entries[i].source));
    }
    qsort(bundle->entries, bundle->count, sizeof(mt_entry), compare_names);
    for (size_t i = 1; i < bundle->count; i++) {
        if (compare_names(&bundle->entries[i - 1], &bundle->entries[i]) == 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The bundle '%s' has two images called '%s'.",
                             bundle->name, bundle->entries[i].source.name);
        }
    }
    return mt_animations_copy(atlas, desc, bundle);
}

mote_status mote_atlas_register(mote_atlas atlas, const mote_bundle_desc *bundle) {
    mt_atlas *state = mt_atlas_state(atlas);
    if (!state) {
        return mote_error_status();
    }
    mote_bundle_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, bundle, "mote_bundle_desc"));
    if (!desc.name || (!desc.images && desc.image_count > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A bundle needs a name and images.");
    }
    if (desc.image_count > MOTE_PACK_MAX_BOXES) {
        return mote_fail(MOTE_ERROR_LIMIT, "The bundle '%s' has %zu images, past the limit of %d.",
                         desc.name, desc.image_count, MOTE_PACK_MAX_BOXES);
    }
    mt_bundle **link = link_to(state, desc.name);
    if (*link) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has a bundle '%s' already.",
                         mote_object_label(atlas.id), desc.name);
    }
    *link = mote_allocate(&state->allocator, 1, sizeof **link);
    if (!*link) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_status status = copy_bundle(state, &desc, *link);
    if (status != MOTE_OK) {
        free_bundle(state, link);
    }
    return status;
}

static mote_status read_image(const mt_atlas *atlas, const char *path, mote_image *image) {
    mote_release(&atlas->allocator, image->pixels);
    *image = (mote_image){0};
    if (!atlas->files.read_image) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "Cannot read '%s': make the atlas with .files, such as mote_io_files().",
                         path);
    }
    return atlas->files.read_image(path, &atlas->allocator, image, atlas->files.user);
}

// Goes by path, so that each sheet is decoded once, into `decoded`.
static mote_status cut_out_all(const mt_atlas *atlas, const mt_bundle *bundle, loading *load,
                               mote_image *decoded) {
    for (size_t i = 0; i < bundle->count; i++) {
        load->by_path[i] = &bundle->entries[i];
    }
    qsort(load->by_path, bundle->count, sizeof(void *), compare_paths);
    uint64_t area = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        const mote_bundle_image *source = &load->by_path[i]->source;
        const mt_bundle *other = NULL;
        if (find_entry(atlas, source->name, true, &other)) {
            return mote_fail(MOTE_ERROR_STATE,
                             "Cannot load %s: the loaded bundle '%s' has a sprite '%s' too.",
                             load->what, other->name, source->name);
        }
        if (source->path &&
            (!decoded->pixels || compare_paths(&load->by_path[i - 1], &load->by_path[i]) != 0)) {
            MOTE_TRY(read_image(atlas, source->path, decoded));
        }
        MOTE_TRY(mt_cutout_make(atlas, source, source->path ? decoded : &source->image,
                                bundle->crop, &load->cutouts[i]));
        load->boxes[i] = load->cutouts[i].box;
        area += (uint64_t)load->boxes[i].width * load->boxes[i].height;
        if (area > (uint64_t)atlas->page_size * atlas->page_size * atlas->max_layers) {
            return mt_atlas_refuse_full(atlas, load->what);
        }
    }
    return MOTE_OK;
}

// Rounded down, but not for the error in a scale such as 0.1.
static uint32_t whole_pixels(float length) {
    return (uint32_t)fmax(length * (1 + 1e-6), 1);
}

static mote_status make_sprite(mt_atlas *atlas, uint32_t tenant, const mt_cutout *cutout,
                               const mote_pack_box *box, mt_entry *item) {
    mt_sprite *sprite = mote_object_create(
        MOTE_OBJECT(.kind = &sprite_kind, .state_size = sizeof *sprite, .name = item->source.name,
                    .parent = atlas->owner.id, .allocator = &atlas->allocator),
        &item->sprite.id);
    if (!sprite) {
        return mote_error_status();
    }
    const float side = (float)atlas->page_size;
    const uint32_t x = box->x + (box->width - cutout->width) / 2;
    const uint32_t y = box->y + (box->height - cutout->height) / 2;
    const mote_rect kept = {cutout->left, cutout->top, cutout->width, cutout->height};
    const mote_rect uv = {x / side, y / side, kept.width / side, kept.height / side};
    const float scale = item->source.scale;
    const mote_vec2 size = {cutout->full_width / scale, cutout->full_height / scale};
    *sprite = (mt_sprite){
        .info = {.width = whole_pixels(size.x),
                 .height = whole_pixels(size.y),
                 .layer = box->page,
                 .uv = uv,
                 .kept = {kept.x / scale, kept.y / scale, kept.width / scale, kept.height / scale},
                 .size = size,
                 .scale = scale,
                 .anchor = item->source.anchor,
                 .duration = item->source.duration},
        .whole = {0, 0, cutout->full_width, cutout->full_height},
        .kept = kept,
        .corner = {x - kept.x, y - kept.y},
        .atlas = atlas,
        .tenant = tenant,
    };
    return mt_atlas_write(atlas, box, cutout->pixels);
}

// Another loaded bundle that has sprites of this one.
static const mt_bundle *find_sharer(const mt_atlas *atlas, const mt_bundle *bundle) {
    const mt_bundle *other = atlas->bundles;
    while (other && (other == bundle || !other->loaded || other->tenant != bundle->tenant)) {
        other = other->next;
    }
    return other;
}

static void unload(mt_atlas *atlas, mt_bundle *bundle) {
    bundle->loaded = false;
    const mt_bundle *sharer = find_sharer(atlas, bundle);
    for (size_t i = 0; i < bundle->count; i++) {
        const mt_bundle *holder = NULL;
        if (!sharer || !find_entry(atlas, bundle->entries[i].source.name, true, &holder)) {
            mote_destroy(bundle->entries[i].sprite.id);
        }
        bundle->entries[i].sprite = (mote_sprite){0};
    }
    if (!sharer) {
        mt_atlas_dismiss(atlas, bundle->tenant);
    }
}

static bool is_same_source(const mote_bundle_image *a, const mote_bundle_image *b) {
    const mote_sheet_frame *p = &a->frame;
    const mote_sheet_frame *q = &b->frame;
    if (p->x != q->x || p->y != q->y || p->width != q->width || p->height != q->height ||
        p->rotated != q->rotated || p->left != q->left || p->top != q->top ||
        p->full_width != q->full_width || p->full_height != q->full_height ||
        a->scale != b->scale || a->anchor.x != b->anchor.x || a->anchor.y != b->anchor.y ||
        a->duration != b->duration) {
        return false;
    }
    if (a->path || b->path) {
        return a->path && b->path && strcmp(a->path, b->path) == 0;
    }
    return a->image.width == b->image.width && a->image.height == b->image.height &&
           memcmp(a->image.pixels, b->image.pixels, (size_t)a->image.width * a->image.height * 4) ==
               0;
}

// Each file of a sheet in several brings the frames of all, and a program may load each.
static bool share_sprites(const mt_atlas *atlas, mt_bundle *bundle) {
    const mt_bundle *lender = NULL;
    if (bundle->count == 0 || !find_entry(atlas, bundle->entries[0].source.name, true, &lender)) {
        return false;
    }
    for (size_t i = 0; i < bundle->count; i++) {
        const mt_entry *lent = mt_bundle_entry(lender, bundle->entries[i].source.name);
        if (!lent || !is_same_source(&lent->source, &bundle->entries[i].source)) {
            return false;
        }
    }
    for (size_t i = 0; i < bundle->count; i++) {
        bundle->entries[i].sprite = mt_bundle_entry(lender, bundle->entries[i].source.name)->sprite;
    }
    bundle->tenant = lender->tenant;
    bundle->loaded = true;
    return true;
}

static mote_status move_in(mt_atlas *atlas, mt_bundle *bundle, const loading *load) {
    MOTE_TRY(mt_atlas_admit(atlas, &bundle->tenant));
    mote_status status =
        mt_atlas_rent(atlas, bundle->tenant, load->boxes, bundle->count, load->what);
    for (size_t i = 0; i < bundle->count && status == MOTE_OK; i++) {
        status = make_sprite(atlas, bundle->tenant, &load->cutouts[i], &load->boxes[i],
                             load->by_path[i]);
    }
    bundle->loaded = true;
    if (status != MOTE_OK) {
        unload(atlas, bundle);
    }
    return status;
}

static mote_status load_images(mt_atlas *atlas, mt_bundle *bundle) {
    const mote_allocator *allocator = &atlas->allocator;
    loading load = {
        .by_path = mote_allocate(allocator, bundle->count, sizeof(void *)),
        .cutouts = mote_allocate(allocator, bundle->count, sizeof *load.cutouts),
        .boxes = mote_allocate(allocator, bundle->count, sizeof *load.boxes),
    };
    snprintf(load.what, sizeof load.what, "the bundle '%.80s'", bundle->name);
    mote_image decoded = {0};
    mote_status status = load.by_path && load.cutouts && load.boxes
                             ? cut_out_all(atlas, bundle, &load, &decoded)
                             : MOTE_ERROR_MEMORY;
    mote_release(allocator, decoded.pixels);
    if (status == MOTE_OK) {
        status = move_in(atlas, bundle, &load);
    }
    for (size_t i = 0; load.cutouts && i < bundle->count; i++) {
        mote_release(allocator, load.cutouts[i].pixels);
    }
    mote_release(allocator, load.by_path);
    mote_release(allocator, load.cutouts);
    mote_release(allocator, load.boxes);
    return status;
}

mote_status mote_atlas_load(mote_atlas atlas, const char *bundle) {
    mt_atlas *state = mt_atlas_state(atlas);
    mt_bundle *found = mt_bundle_find(state, bundle);
    if (!found || found->loaded) {
        return found ? MOTE_OK : mote_error_status();
    }
    if (!share_sprites(state, found)) {
        MOTE_TRY(load_images(state, found));
    }
    mt_animations_load(found);
    return MOTE_OK;
}

mote_status mote_atlas_add(mote_atlas atlas, const mote_bundle_desc *bundle) {
    MOTE_TRY(mote_atlas_register(atlas, bundle));
    const mote_status status = mote_atlas_load(atlas, bundle->name);
    if (status != MOTE_OK) {
        mote_atlas_remove(atlas, bundle->name);
    }
    return status;
}

mote_status mote_atlas_unload(mote_atlas atlas, const char *bundle) {
    mt_atlas *state = mt_atlas_state(atlas);
    mt_bundle *found = mt_bundle_find(state, bundle);
    if (!found || !found->loaded) {
        return found ? MOTE_OK : mote_error_status();
    }
    if (state->tenants[found->tenant].users > 0) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The bundle '%s' is in use. First clear or destroy the batches and nodes "
                         "that hold its sprites: there are %zu.",
                         bundle, state->tenants[found->tenant].users);
    }
    unload(state, found);
    return MOTE_OK;
}

mote_status mote_atlas_remove(mote_atlas atlas, const char *bundle) {
    MOTE_TRY(mote_atlas_unload(atlas, bundle));
    mt_atlas *state = mt_atlas_state(atlas);
    mt_bundle **link = link_to(state, bundle ? bundle : "");
    if (*link) {
        free_bundle(state, link);
    }
    return MOTE_OK;
}
