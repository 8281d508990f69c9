// Fonts whose distance fields were made beforehand. Their glyphs are numbered by character.
#include "sprites/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DISTANCE_RANGE = 1000
};

typedef struct baked {
    mote_allocator allocator;
    mote_baked_glyph *glyphs; // by character
    mote_kerning *kerning;    // by pair
    mote_shaped_glyph *shaped;
    size_t glyph_count, kerning_count, shaped_capacity;
} baked;

static int compare_glyphs(const void *first, const void *second) {
    const mote_baked_glyph *a = first;
    const mote_baked_glyph *b = second;
    return (a->character > b->character) - (a->character < b->character);
}

static int compare_pairs(const void *first, const void *second) {
    const mote_kerning *a = first;
    const mote_kerning *b = second;
    if (a->first != b->first) {
        return a->first < b->first ? -1 : 1;
    }
    return (a->second > b->second) - (a->second < b->second);
}

static mote_status shape(const char *text, size_t size, const mote_shaped_glyph **glyphs,
                         size_t *count, void *user) {
    baked *font = user;
    MOTE_TRY(mote_reserve(&font->allocator, &font->shaped, &font->shaped_capacity, size,
                          sizeof *font->shaped));
    *glyphs = font->shaped;
    *count = 0;
    for (size_t at = 0, length = 0; at < size; at += length) {
        mote_baked_glyph key = {0};
        length = mt_utf8_read(text + at, size - at, &key.character);
        const mote_baked_glyph *found =
            bsearch(&key, font->glyphs, font->glyph_count, sizeof key, compare_glyphs);
        if (*count > 0) {
            mote_shaped_glyph *before = &font->shaped[*count - 1];
            const mote_kerning pair = {before->glyph, key.character};
            const mote_kerning *kerning =
                bsearch(&pair, font->kerning, font->kerning_count, sizeof pair, compare_pairs);
            before->advance += kerning ? kerning->advance : 0;
        }
        font->shaped[(*count)++] = (mote_shaped_glyph){found ? key.character : MOTE_GLYPH_MISSING,
                                                       (uint32_t)at, found ? found->advance : 0};
    }
    return MOTE_OK;
}

static void close_font(void *user) {
    baked *font = user;
    const mote_allocator allocator = font->allocator;
    mote_release(&allocator, font->glyphs);
    mote_release(&allocator, font->kerning);
    mote_release(&allocator, font->shaped);
    mote_release(&allocator, font);
}

static void *sorted_copy(const mote_allocator *allocator, const void *items, size_t count,
                         size_t size, int (*compare)(const void *, const void *)) {
    void *copy = mote_allocate(allocator, count, size);
    if (copy && count > 0) {
        qsort(memcpy(copy, items, count * size), count, size, compare);
    }
    return copy;
}

static mote_status make_source(mt_font *font, const mote_baked_font_desc *desc) {
    const mote_allocator *allocator = &font->atlas->allocator;
    baked *tables = mote_allocate(allocator, 1, sizeof *tables);
    if (!tables) {
        return MOTE_ERROR_MEMORY;
    }
    *tables = (baked){
        .allocator = *allocator,
        .glyphs = sorted_copy(allocator, desc->glyphs, desc->glyph_count, sizeof *desc->glyphs,
                              compare_glyphs),
        .kerning = sorted_copy(allocator, desc->kerning, desc->kerning_count, sizeof *desc->kerning,
                               compare_pairs),
        .glyph_count = desc->glyph_count,
        .kerning_count = desc->kerning_count,
    };
    font->source = (mote_font_source){.user = tables,
                                      .ascent = desc->ascent,
                                      .descent = desc->descent,
                                      .line_gap = desc->line_gap,
                                      .shape = shape,
                                      .close = close_font};
    font->distance_range = desc->distance_range;
    return tables->glyphs && tables->kerning ? mt_font_check_metrics(&font->source, font->id)
                                             : MOTE_ERROR_MEMORY;
}

static mote_status check(const mt_font *font, const mote_baked_font_desc *desc) {
    const char *label = mote_object_label(font->id);
    const mote_image *image = &desc->image;
    if (!image->pixels || !desc->glyphs || (!desc->kerning && desc->kerning_count > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s needs an image and glyphs.", label);
    }
    if (image->width > font->atlas->page_size || image->height > font->atlas->page_size) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The image of the %s is %u x %u, past the atlas's page_size of %u.", label,
                         image->width, image->height, font->atlas->page_size);
    }
    if (!(desc->distance_range >= 1 && desc->distance_range <= MAX_DISTANCE_RANGE)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The distance range of the %s is %g; expected 1 to %d.", label,
                         desc->distance_range, MAX_DISTANCE_RANGE);
    }
    for (size_t i = 0; i < desc->glyph_count; i++) {
        const mote_baked_glyph *glyph = &desc->glyphs[i];
        const mote_rect in = glyph->texels;
        if (!(in.x >= 0 && in.y >= 0 && in.width >= 0 && in.height >= 0 &&
              in.x + in.width <= (float)image->width && in.y + in.height <= (float)image->height &&
              isfinite(glyph->advance))) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "U+%04X of the %s is %g x %g at %g, %g; expected it inside the image, "
                             "which is %u x %u, with a finite advance.",
                             glyph->character, label, in.width, in.height, in.x, in.y, image->width,
                             image->height);
        }
    }
    return MOTE_OK;
}

static mote_status set_up(mt_font *font, const mote_baked_font_desc *desc) {
    MOTE_TRY(check(font, desc));
    MOTE_TRY(make_source(font, desc));
    mote_pack_box box = {desc->image.width, desc->image.height};
    MOTE_TRY(mt_atlas_rent(font->atlas, font->tenant, &box, 1, mote_object_label(font->id)));
    for (size_t i = 0; i < desc->glyph_count; i++) {
        const mote_baked_glyph *given = &desc->glyphs[i];
        mt_glyph glyph = {.id = given->character, .layer = box.page, given->bounds, given->texels};
        glyph.texels.x += (float)box.x;
        glyph.texels.y += (float)box.y;
        MOTE_TRY(mt_font_insert(font, glyph));
    }
    return mt_atlas_write(font->atlas, &box, desc->image.pixels);
}

mote_font mote_font_create_baked(mote_atlas atlas, const mote_baked_font_desc *desc) {
    mote_baked_font_desc given = {0};
    if (mote_desc_read(&given, sizeof given, desc, "mote_baked_font_desc") != MOTE_OK) {
        return (mote_font){mote_object_finish(0, mote_error_status())};
    }
    mote_font font;
    mt_font *state = mt_font_create(mt_atlas_state(atlas), given.name, &font);
    return state ? (mote_font){mote_object_finish(font.id, set_up(state, &given))} : font;
}
