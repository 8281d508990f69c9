// Turns quads, and copies of them, into instances.
#include "sprites/quad.h"

#include <string.h>

// Either kind of instance, before it is scaled, turned, moved and tinted.
typedef union upright {
    mt_placed placed;
    mt_instance plain;
    mt_custom_instance custom;
} upright;

// Finds the sprite, the texels of it that the quad shows, and the quad's rectangle about its
// anchor.
static const mt_sprite *measure(const mt_atlas *atlas, const mote_quad *quad, mote_sprite handle,
                                mote_rect *region, mote_rect *local) {
    const mt_sprite *sprite = mt_sprite_state(handle);
    if (!sprite) {
        return NULL;
    }
    if (sprite->atlas != atlas) {
        mote_fail(MOTE_ERROR_HANDLE, "The %s is not in the %s, but in another.",
                  mote_object_label(handle.id), mote_object_label(atlas->owner.id));
        return NULL;
    }
    const mote_rect whole = {0, 0, sprite->info.size.x, sprite->info.size.y};
    const mote_rect part = quad->region;
    *region = part.x == 0 && part.y == 0 && part.width == 0 && part.height == 0 ? whole : part;
    if (!(region->x >= 0 && region->y >= 0 && region->width >= 0 && region->height >= 0 &&
          region->x + region->width <= whole.width && region->y + region->height <= whole.height)) {
        mote_fail(MOTE_ERROR_ARGUMENT,
                  "The region is %g x %g at %g, %g; expected it inside the %s, which is %g x %g.",
                  part.width, part.height, part.x, part.y, mote_object_label(handle.id),
                  whole.width, whole.height);
        return NULL;
    }
    const bool has_size = quad->size.x != 0 || quad->size.y != 0;
    const mote_vec2 size = has_size ? quad->size : (mote_vec2){region->width, region->height};
    *local = (mote_rect){-quad->anchor.x * size.x, -quad->anchor.y * size.y, size.x, size.y};
    const float scale = sprite->info.scale;
    *region = (mote_rect){region->x * scale, region->y * scale, region->width * scale,
                          region->height * scale};
    return sprite;
}

static inline mote_status check_finite(mt_affine map, mote_sprite sprite) {
    if (!mt_affine_is_finite(map)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A quad of the %s has a position, rotation, scale, anchor or size that is "
                         "not finite.",
                         mote_object_label(sprite.id));
    }
    return MOTE_OK;
}

mote_status mt_quad_outline(const mt_atlas *atlas, const mote_quad *quad, mt_affine *map) {
    mote_rect region, local;
    if (!measure(atlas, quad, quad->sprite, &region, &local)) {
        return mote_error_status();
    }
    *map = mt_affine_chain(mt_affine_of(quad->position, quad->rotation, quad->scale),
                           mt_affine_onto(local));
    return check_finite(*map, quad->sprite);
}

// The part of `a` that is in `b`. If there is none, it has no area and lies on the edge of `b`.
static mote_rect intersect(mote_rect a, mote_rect b) {
    const float left = fminf(fmaxf(a.x, b.x), b.x + b.width);
    const float top = fminf(fmaxf(a.y, b.y), b.y + b.height);
    return (mote_rect){left, top, fmaxf(fminf(a.x + a.width, b.x + b.width) - left, 0),
                       fmaxf(fminf(a.y + a.height, b.y + b.height) - top, 0)};
}

static mote_rect in_layer(const mt_sprite *sprite, mote_rect part, float unit) {
    return (mote_rect){(sprite->corner.x + part.x) / unit, (sprite->corner.y + part.y) / unit,
                       part.width / unit, part.height / unit};
}

static mote_status make_upright(mt_batch *batch, const mote_quad *quad, mote_sprite handle,
                                const uint32_t *words, upright *out) {
    mote_rect region, local;
    const mt_sprite *sprite = measure(batch->atlas, quad, handle, &region, &local);
    if (!sprite) {
        *out = (upright){0};
        return mote_error_status();
    }
    const mote_rect flips = {quad->flip_x, quad->flip_y, quad->flip_x ? -1 : 1,
                             quad->flip_y ? -1 : 1};
    mt_affine map = mt_affine_chain(mt_affine_onto(local), mt_affine_onto(flips));
    mote_rect kept = region;
    if (sprite->kept.width < sprite->whole.width || sprite->kept.height < sprite->whole.height) {
        kept = intersect(region, sprite->kept);
    }
    if (quad->shader.id) {
        // The shader may paint anywhere on the quad, so cropping does not shrink it.
        out->custom.uv = in_layer(sprite, region, (float)batch->atlas->page_size);
        out->custom.bounds = in_layer(sprite, kept, (float)batch->atlas->page_size);
        memcpy(out->custom.data, words, sizeof out->custom.data);
    } else {
        mt_pack_texels(in_layer(sprite, kept, 1), out->plain.detail);
        mote_rect share = {0};
        if (region.width > 0 && region.height > 0) {
            share =
                (mote_rect){(kept.x - region.x) / region.width, (kept.y - region.y) / region.height,
                            kept.width / region.width, kept.height / region.height};
        }
        map = mt_affine_chain(map, mt_affine_onto(share));
    }
    out->placed = (mt_placed){
        .map = map, .tint = {255, 255, 255, 255}, .layer = (uint16_t)sprite->info.layer};
    MOTE_TRY(check_finite(map, handle));
    return mt_batch_hold(batch, sprite->tenant);
}

static const mt_instance *make_stamp(mt_batch *batch, const mote_quad *quad, mote_sprite sprite) {
    upright made;
    if (make_upright(batch, quad, sprite, NULL, &made) != MOTE_OK) {
        return NULL;
    }
    mt_stamp *stamp = &batch->stamps[sprite.id % MT_STAMP_COUNT];
    *stamp = (mt_stamp){sprite.id,    quad->anchor, quad->size,     quad->region,
                        quad->flip_x, quad->flip_y, batch->filling, made.plain};
    return &stamp->instance;
}

static inline bool same_pair(mote_vec2 a, mote_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// The upright instance of a quad with no shader; NULL on failure.
static inline const mt_instance *stamp_of(mt_batch *batch, const mote_quad *quad,
                                          mote_sprite sprite) {
    const mt_stamp *stamp = &batch->stamps[sprite.id % MT_STAMP_COUNT];
    return mt_stamp_fits(batch, stamp, quad, sprite) ? &stamp->instance
                                                     : make_stamp(batch, quad, sprite);
}

static size_t stride_of_last(const mt_batch *batch) {
    return batch->streams[batch->runs[batch->run_count - 1].stream].stride;
}

// Where the quad starts from: in the batch's stamps, or with a shader in `own`. NULL on failure.
static inline const mt_placed *find_upright(mt_batch *batch, const mote_quad *quad,
                                            mote_sprite sprite, const uint32_t *words,
                                            upright *own) {
    if (quad->shader.id) {
        return make_upright(batch, quad, sprite, words, own) == MOTE_OK ? &own->placed : NULL;
    }
    return (const mt_placed *)stamp_of(batch, quad, sprite);
}

mote_status mt_add_quad(mt_batch *batch, const mt_context *context, const mote_quad *quad,
                        const uint32_t *words) {
    upright own;
    const mt_placed *start = find_upright(batch, quad, quad->sprite, words, &own);
    if (!start) {
        return mote_error_status();
    }
    const mt_affine map = mt_pose(&start->map, quad->scale, mt_quad_turn(quad), quad->position);
    MOTE_TRY(check_finite(map, quad->sprite));
    const mt_style style = {context->layer + quad->layer, quad->blend, false, quad->shader};
    mt_placed *out = mt_batch_append(batch, &style, 1);
    if (!out) {
        return mote_error_status();
    }
    mt_copy_instance(out, start, stride_of_last(batch));
    out->map = mt_affine_chain(context->map, map);
    mt_pack_tint(quad->tint, context->opacity, out->tint);
    return MOTE_OK;
}

static mote_status read_quad(const mote_quad *given, mote_quad *quad, uint32_t *words) {
    *quad = mote_quad_at((mote_sprite){0}, 0, 0);
    MOTE_TRY(mote_desc_read(quad, sizeof *quad, given, "mote_quad"));
    return quad->shader.id || quad->data_count ? mt_quad_shader_pack(quad, words) : MOTE_OK;
}

mote_status mt_add_given_quad(mote_batch handle, const mote_quad *given) {
    mt_batch *batch = mt_batch_state(handle);
    if (!batch) {
        return mote_object_remember(handle.id, mote_error_status());
    }
    mote_quad quad;
    uint32_t words[4 * MOTE_QUAD_DATA_MAX_MEMBERS];
    const bool plain = given && mt_quad_is_plain(given);
    mote_status status = plain ? MOTE_OK : read_quad(given, &quad, words);
    if (status == MOTE_OK) {
        status = mt_add_quad(batch, MT_NO_CONTEXT, plain ? given : &quad, plain ? NULL : words);
    }
    return mote_object_remember(handle.id, status);
}

// One of the caller's arrays, or with a step of 0 the value that stands in for it.
typedef struct column {
    const char *at;
    size_t step;
} column;

static column column_of(const void *items, size_t item_size, size_t stride, const void *otherwise) {
    return items ? (column){items, stride ? stride : item_size} : (column){otherwise, 0};
}

static const void *next_in(column *items) {
    items->at += items->step;
    return items->at - items->step;
}

enum {
    MODEL_COUNT = 32
};

// The instances that copies start from, by sprite id, with the quad's own tint and scale. Unless
// each copy is turned or scaled, they also have its rotation.
typedef struct models {
    mote_id sprites[MODEL_COUNT];
    upright instances[MODEL_COUNT];
    bool turned;
} models;

static mote_status make_model(mt_batch *batch, const mote_quad *quad, mote_sprite sprite,
                              const uint32_t *words, models *all) {
    mote_quad anchored = *quad;
    if (same_pair(quad->anchor, mote_sprite_anchor(quad->sprite))) {
        anchored.anchor = mote_sprite_anchor(sprite);
    }
    upright own;
    const mt_placed *start = find_upright(batch, &anchored, sprite, words, &own);
    if (!start) {
        return mote_error_status();
    }
    const mote_vec2 turn = mt_direction(quad->rotation);
    MOTE_TRY(check_finite(mt_pose(&start->map, quad->scale, turn, quad->position), sprite));
    mt_placed *model = &all->instances[sprite.id % MODEL_COUNT].placed;
    mt_copy_instance(model, start, stride_of_last(batch));
    model->map =
        mt_pose(&start->map, quad->scale, all->turned ? turn : (mote_vec2){1, 0}, (mote_vec2){0});
    mt_pack_tint(quad->tint, 1, model->tint);
    all->sprites[sprite.id % MODEL_COUNT] = sprite.id;
    return MOTE_OK;
}

static mote_status fill_copies(mt_batch *batch, const mote_quad quad, const mote_copies copies,
                               const uint32_t *words, uint8_t *restrict out) {
    const size_t stride = stride_of_last(batch);
    column positions =
        column_of(copies.positions, sizeof(mote_vec2), copies.stride, &(mote_vec2){0});
    column rotations = column_of(copies.rotations, sizeof(float), copies.stride, &(float){0});
    column scales = column_of(copies.scales, sizeof(float), copies.stride, &(float){1});
    column tints = column_of(copies.tints, sizeof(mote_color), copies.stride, NULL);
    column sprites = column_of(copies.sprites, sizeof(mote_sprite), copies.stride, &quad.sprite);
    const bool turned = !copies.rotations && !copies.scales;
    const mote_vec2 shared_turn = mt_direction(quad.rotation);
    models all;
    all.turned = turned;
    for (size_t i = 0; i < MODEL_COUNT; i++) {
        all.sprites[i] = i + 1; // an id that never lands in this slot
    }
    for (size_t i = 0; i < copies.count; i++, out += stride) {
        const mote_sprite sprite = *(const mote_sprite *)next_in(&sprites);
        if (all.sprites[sprite.id % MODEL_COUNT] != sprite.id) {
            MOTE_TRY(make_model(batch, &quad, sprite, words, &all));
        }
        const mt_placed *model = &all.instances[sprite.id % MODEL_COUNT].placed;
        const mote_vec2 *offset = next_in(&positions);
        const mote_vec2 position = {quad.position.x + offset->x, quad.position.y + offset->y};
        mt_placed *placed = (mt_placed *)out;
        mt_copy_instance(out, model, stride);
        if (turned) {
            placed->map.origin =
                (mote_vec2){position.x + model->map.origin.x, position.y + model->map.origin.y};
        } else {
            const float scale = *(const float *)next_in(&scales);
            const float angle = quad.rotation + *(const float *)next_in(&rotations);
            const mote_vec2 turn = copies.rotations ? mt_direction(angle) : shared_turn;
            placed->map = mt_pose(&model->map, (mote_vec2){scale, scale}, turn, position);
        }
        if (tints.at) {
            const mote_color *own = next_in(&tints);
            mt_pack_tint((mote_color){own->r * quad.tint.r, own->g * quad.tint.g,
                                      own->b * quad.tint.b, own->a},
                         quad.tint.a, placed->tint);
        }
    }
    return MOTE_OK;
}

static mote_status add_copies(mt_batch *batch, const mote_quad *given, const mote_copies *arrays) {
    mote_quad quad;
    mote_copies copies = {0};
    uint32_t words[4 * MOTE_QUAD_DATA_MAX_MEMBERS];
    MOTE_TRY(read_quad(given, &quad, words));
    MOTE_TRY(mote_desc_read(&copies, sizeof copies, arrays, "mote_copies"));
    if (copies.count == 0) {
        return MOTE_OK;
    }
    const mt_style style = {quad.layer, quad.blend, false, quad.shader};
    uint8_t *out = mt_batch_append(batch, &style, copies.count);
    if (!out) {
        return mote_error_status();
    }
    const mote_status status = fill_copies(batch, quad, copies, words, out);
    if (status != MOTE_OK) {
        mt_batch_retract(batch, copies.count);
    }
    return status;
}

mote_status mote_batch_add_copies(mote_batch batch, const mote_quad *quad,
                                  const mote_copies *copies) {
    mt_batch *state = mt_batch_state(batch);
    return state ? mote_object_remember(batch.id, add_copies(state, quad, copies))
                 : mote_error_status();
}
