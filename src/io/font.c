// A font source that shapes with HarfBuzz and draws with FreeType.
#include "io/shaper.h"

#include <mote/io.h>

#include <ft2build.h>
#include FT_FREETYPE_H

#include <on_demand/freetype.h>

#include <string.h>

enum {
    MAX_GLYPH_EMS = 16
};

extern const unsigned char mt_default_font[];
extern const size_t mt_default_font_size;

typedef struct typeface {
    mote_allocator allocator;
    char *name, *file;
    FT_Library library;
    FT_Face face;
    mt_shaper shaper;
    uint8_t *coverage;
    size_t coverage_capacity;
} typeface;

static mote_status shape(const char *text, size_t size, const mote_shaped_glyph **glyphs,
                         size_t *count, void *user) {
    typeface *font = user;
    MOTE_TRY(mt_shaper_shape(&font->shaper, text, size));
    *glyphs = font->shaper.glyphs;
    *count = font->shaper.glyph_count;
    return MOTE_OK;
}

static mote_status refuse_glyph(const typeface *font, uint32_t glyph) {
    return mote_fail(MOTE_ERROR_FORMAT, "Glyph %u of the font '%s' is broken or has no outline.",
                     glyph, font->name);
}

static mote_status render(uint32_t glyph, uint32_t pixels_per_em, mote_glyph_image *image,
                          void *user) {
    typeface *font = user;
    FT_GlyphSlot slot = font->face->glyph;
    if (FT_Set_Pixel_Sizes(font->face, 0, pixels_per_em) ||
        FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE) {
        return refuse_glyph(font, glyph);
    }
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (bitmap->width > MAX_GLYPH_EMS * pixels_per_em ||
        bitmap->rows > MAX_GLYPH_EMS * pixels_per_em) {
        return mote_fail(MOTE_ERROR_LIMIT, "Glyph %u of the font '%s' is past the limit of %d ems.",
                         glyph, font->name, MAX_GLYPH_EMS);
    }
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)) {
        return refuse_glyph(font, glyph);
    }
    MOTE_TRY(mote_reserve(&font->allocator, &font->coverage, &font->coverage_capacity,
                          (size_t)bitmap->width * bitmap->rows, 1));
    for (size_t y = 0; y < bitmap->rows && bitmap->width > 0; y++) {
        memcpy(font->coverage + y * bitmap->width, bitmap->buffer + y * bitmap->pitch,
               bitmap->width);
    }
    *image = (mote_glyph_image){slot->bitmap_left, -slot->bitmap_top, bitmap->width, bitmap->rows,
                                font->coverage};
    return MOTE_OK;
}

static void close_font(void *user) {
    typeface *font = user;
    const mote_allocator allocator = font->allocator;
    mt_shaper_close(&font->shaper);
    FT_Done_FreeType(font->library);
    mote_release(&allocator, font->name);
    mote_release(&allocator, font->file);
    mote_release(&allocator, font->coverage);
    mote_release(&allocator, font);
}

static mote_status open_font(typeface *font, const char *path) {
    size_t size = mt_default_font_size;
    if (path) {
        MOTE_TRY(mote_file_read(path, &font->allocator, &font->file, &size));
    }
    const void *bytes = path ? (const void *)font->file : mt_default_font;
    font->name = mote_copy_text(&font->allocator, path ? path : "DejaVu Sans");
    if (!font->name || FT_Init_FreeType(&font->library)) {
        return mote_fail(MOTE_ERROR_MEMORY, "Out of memory opening a font.");
    }
    if (!mt_shaper_open(&font->shaper, &font->allocator, bytes, size) ||
        FT_New_Memory_Face(font->library, bytes, (FT_Long)size, 0, &font->face) ||
        !FT_IS_SCALABLE(font->face)) {
        return mote_fail(MOTE_ERROR_FORMAT,
                         "'%s' is broken or not a font; expected TrueType or OpenType outlines.",
                         font->name);
    }
    return MOTE_OK;
}

mote_status mote_font_source_open(const char *path, const mote_allocator *allocator,
                                  mote_font_source *source) {
    if (!source) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_font_source_open needs a source to fill.");
    }
    *source = (mote_font_source){0};
    MOTE_TRY(mt_load_freetype());
    MOTE_TRY(mt_load_harfbuzz());
    typeface *font = mote_allocate(allocator, 1, sizeof *font);
    if (!font) {
        return MOTE_ERROR_MEMORY;
    }
    font->allocator = allocator ? *allocator : (mote_allocator){0};
    const mote_status status = open_font(font, path);
    if (status != MOTE_OK || !font->face) {
        close_font(font);
        return status;
    }
    const float em = font->face->units_per_EM;
    const float ascent = font->face->ascender / em;
    const float descent = -font->face->descender / em;
    *source = (mote_font_source){
        .struct_size = sizeof *source,
        .user = font,
        .ascent = ascent,
        .descent = descent,
        .line_gap = font->face->height / em - ascent - descent,
        .shape = shape,
        .render = render,
        .close = close_font,
    };
    return MOTE_OK;
}
