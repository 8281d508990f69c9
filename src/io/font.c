// A font source that shapes with HarfBuzz and draws with FreeType.
#include <mote/io.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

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
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    mote_shaped_glyph *glyphs;
    uint8_t *coverage;
    size_t glyph_capacity, coverage_capacity;
} typeface;

static mote_status shape(const char *text, size_t size, const mote_shaped_glyph **glyphs,
                         size_t *count, void *user) {
    typeface *font = user;
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf8(font->buffer, text, (int)size, 0, (int)size);
    // No language is guessed from the locale, so that pictures repeat.
    hb_buffer_set_language(font->buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(font->buffer);
    hb_shape(font->shaper, font->buffer, NULL, 0);
    if (!hb_buffer_allocation_successful(font->buffer)) {
        return mote_fail(MOTE_ERROR_MEMORY, "Out of memory setting text in '%s'.", font->name);
    }
    unsigned length = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(font->buffer, &length);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(font->buffer, NULL);
    MOTE_TRY(mote_reserve(&font->allocator, &font->glyphs, &font->glyph_capacity, length,
                          sizeof *font->glyphs));
    const float em = font->face->units_per_EM;
    for (unsigned i = 0; i < length; i++) {
        font->glyphs[i] = (mote_shaped_glyph){
            .glyph = infos[i].codepoint ? infos[i].codepoint : MOTE_GLYPH_MISSING,
            .cluster = infos[i].cluster,
            .advance = (float)places[i].x_advance / em,
            .offset = {(float)places[i].x_offset / em, (float)-places[i].y_offset / em},
        };
    }
    *glyphs = font->glyphs;
    *count = length;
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
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    mote_release(&allocator, font->name);
    mote_release(&allocator, font->file);
    mote_release(&allocator, font->glyphs);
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
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    const bool has_glyphs = hb_face_get_glyph_count(face) > 0;
    font->shaper = hb_font_create(face);
    font->buffer = hb_buffer_create();
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (!has_glyphs || FT_New_Memory_Face(font->library, bytes, (FT_Long)size, 0, &font->face) ||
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
