// Fonts, whose glyphs are distance fields in an atlas; and labels, which are text set in one.
#ifndef MOTE_FONT_H
#define MOTE_FONT_H

#include <mote/atlas.h>

typedef struct mote_font {
    mote_id id;
} mote_font;

typedef struct mote_font_desc {
    size_t struct_size;
    const char *name;
    // With no source, the atlas's files open `path`, or the default font if that is NULL too.
    const char *path;
    const mote_font_source *source; // the font closes it, even if it cannot be made
    uint32_t resolution;            // texels in an em: 16 to 256; default 64
} mote_font_desc;
#define MOTE_FONT(...) MOTE_DESC(mote_font_desc, __VA_ARGS__)

// Glyphs go into the atlas as they are first drawn. `desc` may be NULL.
MOTE_API mote_font mote_font_create(mote_atlas atlas, const mote_font_desc *desc);

typedef struct mote_baked_glyph {
    uint32_t character; // its Unicode code point
    float advance;      // in ems
    mote_rect bounds;   // in ems from the pen, with y going down; zeros if it has no ink
    mote_rect texels;   // in the image, from its top left
} mote_baked_glyph;

typedef struct mote_kerning {
    uint32_t first, second; // characters
    float advance;          // added to the first's
} mote_kerning;

typedef struct mote_baked_font_desc {
    size_t struct_size;
    const char *name;
    mote_image image;     // the distance is the median of red, green and blue; the edge is at half
    float distance_range; // the texels over which it runs from 0 to 255
    float ascent, descent, line_gap; // as in mote_font_source
    const mote_baked_glyph *glyphs;
    size_t glyph_count;
    const mote_kerning *kerning;
    size_t kerning_count;
    const mote_files *files; // its `order_text` sets right-to-left text; default: the atlas's
} mote_baked_font_desc;
#define MOTE_BAKED_FONT(...) MOTE_DESC(mote_baked_font_desc, __VA_ARGS__)

// From distance fields made beforehand; all is copied. mote_font_load_baked (mote/io.h) reads
// them from msdf-atlas-gen's files.
MOTE_API mote_font mote_font_create_baked(mote_atlas atlas, const mote_baked_font_desc *desc);

// Its room in the atlas is freed once no batch holds its glyphs.
MOTE_API void mote_font_destroy(mote_font font);

// Puts the glyphs of some text in the atlas ahead of time, so that no frame has to.
MOTE_API mote_status mote_font_preload(mote_font font, const char *text);

#define MOTE_LABEL_MAX_SIZE 1048576 // bytes of text

typedef enum mote_align {
    MOTE_ALIGN_LEFT,
    MOTE_ALIGN_CENTER,
    MOTE_ALIGN_RIGHT
} mote_align;

// Start from mote_label_at.
typedef struct mote_label {
    size_t struct_size;
    mote_font font;
    const char *text; // UTF-8; LF, CRLF or CR ends a paragraph
    mote_vec2 position;
    float size; // of an em
    mote_color color;
    mote_vec2 anchor;   // the point of the whole block that is at `position`: 0, 0 is its top left
    float rotation;     // about that point, in radians, clockwise
    mote_align align;   // of each line within the block
    float line_spacing; // times the font's own
    float max_width, max_height; // 0 for no limit; they take effect by the next two
    bool wrap;                   // break lines to keep within max_width
    bool shrink;                 // use a smaller size if that is what it takes to keep within both
    int32_t layer;
    mote_blend blend;
    float letter_spacing; // in ems, from -0.2 to 100: added to each letter, half on either side
} mote_label;

// White text with its top left at x, y.
MOTE_INLINE mote_label mote_label_at(mote_font font, const char *text, float x, float y,
                                     float size) {
    return *MOTE_DESC(mote_label, .font = font, .text = text, .position = {x, y}, .size = size,
                      .color = {1, 1, 1, 1}, .line_spacing = 1, .blend = MOTE_BLEND_ALPHA);
}

typedef struct mote_label_metrics {
    float width, height; // of the block: its widest line, by all its lines
    float size;          // of an em, after any shrinking
    uint32_t lines;
} mote_label_metrics;

// Lays it out, and leaves the atlas alone.
MOTE_API mote_status mote_label_measure(const mote_label *label, mote_label_metrics *metrics);

#endif
