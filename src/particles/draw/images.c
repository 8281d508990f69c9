// The images that a draw binds.
#include "drawer.h"

#include <stdio.h>

static const uint32_t most_images[] = {MT_MOST_FLAT_IMAGES, MT_MOST_ARRAY_IMAGES};

static mt_image_kind kind_of(mote_texture image) {
    const mote_texture_info *info = image.id ? mote_texture_get_info(image) : NULL;
    return info && info->dimension == MOTE_DIMENSION_2D_ARRAY ? MT_IMAGE_ARRAY : MT_IMAGE_FLAT;
}

mote_status mt_check_image(const mote_look *look) {
    if (!look->image.id) {
        return MOTE_OK;
    }
    const mote_texture_info *info = mote_texture_get_info(look->image);
    if (!info) {
        return mote_error_status();
    }
    if (look->layer >= info->layers) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The look's 'layer' is %u; its image has %u.",
                         look->layer, info->layers);
    }
    return MOTE_OK;
}

float mt_tallness_of(const mote_look *look) {
    const mote_texture_info *image = look->image.id ? mote_texture_get_info(look->image) : NULL;
    return image ? mt_frame_tallness(look, image->width, image->height) : 1;
}

uint32_t mt_image_slot(mt_image_set *set, mote_texture image) {
    for (uint32_t kind = 0; kind < MT_IMAGE_KINDS; kind++) {
        for (uint32_t i = 0; i < set->counts[kind]; i++) {
            if (set->images[kind][i].id == image.id) {
                return 1 + kind * MT_MOST_FLAT_IMAGES + i;
            }
        }
    }
    const mt_image_kind kind = kind_of(image);
    if (set->counts[kind] == most_images[kind]) {
        return 0;
    }
    set->images[kind][set->counts[kind]++] = image;
    return kind * MT_MOST_FLAT_IMAGES + set->counts[kind];
}

// In few steps, since each is another shader.
void mt_bind_at_least(mt_drawer *drawer, const mt_image_set *set) {
    for (uint32_t kind = 0; kind < MT_IMAGE_KINDS; kind++) {
        const uint32_t count = set->counts[kind];
        const uint32_t slots = count <= 1                            ? count
                               : count <= 4 && kind == MT_IMAGE_FLAT ? 4
                                                                     : most_images[kind];
        drawer->image_slots[kind] =
            slots > drawer->image_slots[kind] ? slots : drawer->image_slots[kind];
    }
}

void mt_count_images(mt_drawer *drawer, const mt_pools *pools) {
    mt_image_set set = {0};
    for (const mt_design *design = pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            if (design->recipes[i]->look.image.id) {
                mt_image_slot(&set, design->recipes[i]->look.image);
            }
        }
    }
    mt_bind_at_least(drawer, &set);
}

static uint32_t slot_of(uint32_t kind, uint32_t index) {
    return 1 + kind * MT_MOST_FLAT_IMAGES + index;
}

void mt_write_images(mt_writer *out, mt_variant variant) {
    for (uint32_t kind = 0; kind < MT_IMAGE_KINDS; kind++) {
        for (uint32_t i = 0; i < variant.images[kind]; i++) {
            const uint32_t slot = slot_of(kind, i);
            mt_print(out,
                     "@group(1) @binding(%u) var image%u: texture_2d%s<f32>;\n"
                     "@group(1) @binding(%u) var image%u_sampler: sampler;\n",
                     2 * slot, slot, kind == MT_IMAGE_ARRAY ? "_array" : "", 2 * slot + 1, slot);
        }
    }
    mt_print(out,
             "const HAS_IMAGES = %d > 0;\n"
             "fn image_at(slot: u32, cell: vec4f, within: vec2f, slopes: mat2x2f, layer: u32) -> "
             "vec4f {\n",
             variant.images[MT_IMAGE_FLAT] + variant.images[MT_IMAGE_ARRAY]);
    for (uint32_t kind = 0; kind < MT_IMAGE_KINDS; kind++) {
        for (uint32_t i = 0; i < variant.images[kind]; i++) {
            const uint32_t slot = slot_of(kind, i);
            mt_print(out,
                     "    if slot == %uu {\n"
                     "        let uv = place_in_cell(cell, within, textureDimensions(image%u));\n"
                     "        return textureSampleGrad(image%u, image%u_sampler, uv, %sslopes[0], "
                     "slopes[1]);\n"
                     "    }\n",
                     slot, slot, slot, slot, kind == MT_IMAGE_ARRAY ? "layer, " : "");
        }
    }
    mt_print(out, "    return vec4f();\n}\n");
}

mote_status mt_need_blank(mt_drawer *drawer, uint32_t kind) {
    if (!drawer->blanks[kind].id) {
        const mote_texture blank = mote_texture_create(
            drawer->gpu, MOTE_TEXTURE(.name = "no image", .width = 1, .height = 1,
                                      .dimension = kind == MT_IMAGE_ARRAY ? MOTE_DIMENSION_2D_ARRAY
                                                                          : MOTE_DIMENSION_2D));
        MOTE_TRY(mote_owner_take(drawer->owner, blank.id));
        drawer->blanks[kind] = blank;
    }
    return MOTE_OK;
}

mote_status mt_bind_images(mt_drawer *drawer, mote_shader shader, mt_variant variant,
                           const mt_image_set *set, mote_texture depth) {
    for (uint32_t kind = 0; kind < MT_IMAGE_KINDS; kind++) {
        MOTE_TRY(variant.images[kind] > set->counts[kind] ? mt_need_blank(drawer, kind) : MOTE_OK);
        for (uint32_t i = 0; i < variant.images[kind]; i++) {
            char name[16];
            snprintf(name, sizeof name, "image%u", slot_of(kind, i));
            MOTE_TRY(mt_set_texture(
                shader, name, i < set->counts[kind] ? set->images[kind][i] : drawer->blanks[kind]));
        }
    }
    return variant.depth ? mt_set_texture(shader, "depth", depth) : MOTE_OK;
}
