// Turns a paragraph into a font's glyphs.
#ifndef MT_IO_SHAPER_H
#define MT_IO_SHAPER_H

#include <mote/files.h>

#include <hb.h>

#include <on_demand/harfbuzz.h>

typedef struct mt_shaper {
    mote_allocator allocator;
    hb_font_t *font;
    hb_buffer_t *buffer;
    float em; // in the font's units
    // Of the last paragraph.
    uint32_t *characters;
    struct mt_origin *origins;
    mote_shown_character *shown;
    mote_shaped_glyph *glyphs;
    size_t character_capacity, origin_capacity, shown_capacity, glyph_capacity, glyph_count;
} mt_shaper;

// False if the bytes, which must outlast it, hold no glyphs. Close it either way.
bool mt_shaper_open(mt_shaper *shaper, const mote_allocator *allocator, const void *bytes,
                    size_t size);
void mt_shaper_close(mt_shaper *shaper);

// Fills `glyphs`, from left to right.
mote_status mt_shaper_shape(mt_shaper *shaper, const char *text, size_t size);

#endif
