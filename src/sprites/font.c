// A font's glyphs, and their room in the atlas.
#include "sprites/font.h"

#include <mote/random.h>

#include <math.h>

enum {
    MIN_RESOLUTION = 16,
    MAX_RESOLUTION = 256,
    EMS_IN_BLOCK = 4,
    SPREADS_IN_EM = 16
};

static void close_source(const mote_font_source *source) {
    if (source->close) {
        source->close(source->user);
    }
}

static void destroy(void *state) {
    mt_font *font = state;
    close_source(&font->source);
    mt_atlas_dismiss(font->atlas, font->tenant);
    mote_release(&font->atlas->allocator, font->glyphs);
    mote_release(&font->atlas->allocator, font->letters);
}

static const mote_kind font_kind = {"font", destroy};

mt_font *mt_font_state(mote_font font) {
    return mote_object_state(font.id, &font_kind);
}

mt_font *mt_font_create(mt_atlas *atlas, const char *name, mote_font *font) {
    uint32_t tenant = 0;
    if (!atlas || mt_atlas_admit(atlas, &tenant) != MOTE_OK) {
        font->id = mote_object_finish(0, mote_error_status());
        return NULL;
    }
    mt_font *state = mote_object_create(MOTE_OBJECT(.kind = &font_kind, .state_size = sizeof *state,
                                                    .name = name, .parent = atlas->owner.id,
                                                    .allocator = &atlas->allocator),
                                        &font->id);
    if (state) {
        *state = (mt_font){.id = font->id, .atlas = atlas, .tenant = tenant};
    } else {
        mt_atlas_dismiss(atlas, tenant);
    }
    return state;
}

mote_status mt_font_check_metrics(const mote_font_source *source, mote_id font) {
    const float height = source->ascent + source->descent;
    if (!(height > 0 && isfinite(height + source->line_gap))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s has ascent %g, descent %g and line gap %g; expected finite "
                         "numbers, and some height.",
                         mote_object_label(font), source->ascent, source->descent,
                         source->line_gap);
    }
    return MOTE_OK;
}

static mote_status set_up(mt_font *font, const mote_font_desc *desc) {
    const mt_atlas *atlas = font->atlas;
    font->resolution = desc->resolution ? desc->resolution : 64;
    if (font->resolution < MIN_RESOLUTION || font->resolution > MAX_RESOLUTION) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A font's resolution is %u; expected %d to %d.",
                         font->resolution, MIN_RESOLUTION, MAX_RESOLUTION);
    }
    const uint32_t spread = font->resolution / SPREADS_IN_EM;
    font->distance_range = (float)(2 * (spread > 2 ? spread : 2));
    if (!desc->source && !atlas->files.open_font) {
        return mote_fail(
            MOTE_ERROR_UNSUPPORTED,
            "Cannot open a font: make the atlas with .files, such as mote_io_files().");
    }
    if (!desc->source) {
        mote_font_source opened = {.struct_size = sizeof opened};
        MOTE_TRY(atlas->files.open_font(desc->path, &atlas->allocator, &opened, atlas->files.user));
        font->source = opened;
    }
    if (!font->source.shape || !font->source.render) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A font's source needs `shape` and `render`.");
    }
    return mt_font_check_metrics(&font->source, font->id);
}

mote_font mote_font_create(mote_atlas atlas, const mote_font_desc *desc) {
    mote_font_desc given = {0};
    mote_font_source source = {0};
    if (mote_desc_read(&given, sizeof given, desc, "mote_font_desc") != MOTE_OK ||
        mote_desc_read(&source, sizeof source, given.source, "mote_font_source") != MOTE_OK) {
        return (mote_font){mote_object_finish(0, mote_error_status())};
    }
    mote_font font;
    mt_font *state =
        mt_font_create(mt_atlas_state(atlas), given.name ? given.name : given.path, &font);
    if (!state) {
        close_source(&source);
        return font;
    }
    state->source = source;
    return (mote_font){mote_object_finish(font.id, set_up(state, &given))};
}

void mote_font_destroy(mote_font font) {
    mote_object_destroy(font.id, &font_kind);
}

static mt_glyph *slot_for(mt_glyph *glyphs, size_t capacity, uint32_t id) {
    size_t index = mote_mix(id) & (capacity - 1);
    while (glyphs[index].used && glyphs[index].id != id) {
        index = (index + 1) & (capacity - 1);
    }
    return &glyphs[index];
}

mote_status mt_font_insert(mt_font *font, mt_glyph glyph) {
    if (!font->glyphs || 2 * font->glyph_count >= font->glyph_capacity) {
        const size_t capacity = font->glyph_capacity ? 2 * font->glyph_capacity : 256;
        mt_glyph *glyphs = mote_allocate(&font->atlas->allocator, capacity, sizeof glyph);
        if (!glyphs) {
            return MOTE_ERROR_MEMORY;
        }
        for (size_t i = 0; font->glyphs && i < font->glyph_capacity; i++) {
            if (font->glyphs[i].used) {
                *slot_for(glyphs, capacity, font->glyphs[i].id) = font->glyphs[i];
            }
        }
        mote_release(&font->atlas->allocator, font->glyphs);
        font->glyphs = glyphs;
        font->glyph_capacity = capacity;
    }
    glyph.used = true;
    *slot_for(font->glyphs, font->glyph_capacity, glyph.id) = glyph;
    font->glyph_count++;
    return MOTE_OK;
}

// Renting blocks spares the atlas from packing again for each glyph.
static mote_status find_room(mt_font *font, mote_pack_box *box) {
    const char *what = mote_object_label(font->id);
    const uint32_t wanted = EMS_IN_BLOCK * font->resolution;
    const uint32_t side = wanted < font->atlas->page_size ? wanted : font->atlas->page_size;
    if (box->width > side || box->height > side) {
        return mt_atlas_rent(font->atlas, font->tenant, box, 1, what);
    }
    if (font->pen_x + box->width > side) {
        font->pen_x = 0;
        font->pen_y += font->row_height;
        font->row_height = 0;
    }
    if (font->pen_y + box->height > font->block.height) {
        mote_pack_box block = {side, side};
        MOTE_TRY(mt_atlas_rent(font->atlas, font->tenant, &block, 1, what));
        font->block = block;
        font->pen_x = font->pen_y = font->row_height = 0;
    }
    box->x = font->block.x + font->pen_x;
    box->y = font->block.y + font->pen_y;
    box->page = font->block.page;
    font->pen_x += box->width;
    font->row_height = box->height > font->row_height ? box->height : font->row_height;
    return MOTE_OK;
}

static mote_status store(mt_font *font, const mote_glyph_image *image, mt_glyph *glyph) {
    const mt_atlas *atlas = font->atlas;
    const uint32_t spread = (uint32_t)font->distance_range / 2;
    mote_pack_box box = {(image->width - 1) / MT_OVERSAMPLING + 1 + 2 * spread,
                         (image->height - 1) / MT_OVERSAMPLING + 1 + 2 * spread};
    if (box.width > atlas->page_size || box.height > atlas->page_size) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "A glyph of the %s is %u x %u, past the atlas's page_size of %u.",
                         mote_object_label(font->id), box.width, box.height, atlas->page_size);
    }
    MOTE_TRY(find_room(font, &box));
    const float em = (float)font->resolution;
    glyph->layer = box.page;
    glyph->texels = (mote_rect){box.x, box.y, box.width, box.height};
    glyph->bounds = (mote_rect){((float)image->left / MT_OVERSAMPLING - (float)spread) / em,
                                ((float)image->top / MT_OVERSAMPLING - (float)spread) / em,
                                box.width / em, box.height / em};
    uint8_t *pixels = mote_allocate(&atlas->allocator, (size_t)box.width * box.height, 4);
    mote_status status = pixels ? mt_distance_field(&atlas->allocator, image, spread, &box, pixels)
                                : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        status = mt_atlas_write(atlas, &box, pixels);
    }
    mote_release(&atlas->allocator, pixels);
    return status;
}

mote_status mt_font_glyph(mt_font *font, uint32_t id, mt_glyph *glyph) {
    const mt_glyph *known = font->glyphs ? slot_for(font->glyphs, font->glyph_capacity, id) : NULL;
    if (known && known->used) {
        *glyph = *known;
        return MOTE_OK;
    }
    *glyph = (mt_glyph){.id = id};
    mote_glyph_image image = {0};
    if (font->source.render) {
        MOTE_TRY(
            font->source.render(id, MT_OVERSAMPLING * font->resolution, &image, font->source.user));
    }
    if (image.coverage && image.width > 0 && image.height > 0) {
        MOTE_TRY(store(font, &image, glyph));
    }
    return mt_font_insert(font, *glyph);
}
