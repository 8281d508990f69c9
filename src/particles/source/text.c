// Makes a source from text: sets its lines, and draws them as large as is worth keeping.
#include "source.h"

#include <math.h>
#include <string.h>

#define MOST_PIXELS_PER_EM 512
#define LIKELY_PIXELS 0x1p21
#define LONGEST_SIDE 16384

// In ems. A character that the font lacks is a box, as in a label.
#define TAB_ADVANCE 1.2f
#define BOX_ADVANCE 0.6f
#define BOX_HEIGHT 0.7f
#define BOX_STROKE 0.07f

typedef struct letter {
    uint32_t glyph;
    mote_vec2 pen;
} letter;

typedef struct page {
    mt_source *source;
    mote_font_source font;
    letter *letters;
    size_t count, capacity;
    mote_vec2 size; // in ems
    uint32_t pixels_per_em;
    int64_t low[2], high[2]; // of the ink
    uint8_t *coverage;       // NULL while that is being measured
} page;

static mote_status set_line(page *out, const char *text, size_t size, mote_text_align align) {
    const mote_shaped_glyph *glyphs = NULL;
    size_t count = 0;
    MOTE_TRY(size ? out->font.shape(text, size, &glyphs, &count, out->font.user) : MOTE_OK);
    MOTE_TRY(mote_reserve(&out->source->allocator, &out->letters, &out->capacity,
                          out->count + count, sizeof(letter)));
    const size_t first = out->count;
    float pen = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_shaped_glyph *glyph = &glyphs[i];
        const uint8_t byte = glyph->cluster < size ? text[glyph->cluster] : 0;
        if (byte >= ' ') {
            out->letters[out->count++] =
                (letter){glyph->glyph, {pen + glyph->offset.x, out->size.y + glyph->offset.y}};
            pen += glyph->glyph == MOTE_GLYPH_MISSING ? BOX_ADVANCE : glyph->advance;
        }
        pen += byte == '\t' ? TAB_ADVANCE : 0;
    }
    for (size_t i = first; i < out->count; i++) {
        out->letters[i].pen.x -= align == MOTE_TEXT_LEFT    ? 0
                                 : align == MOTE_TEXT_RIGHT ? pen
                                                            : pen / 2;
    }
    out->size.x = fmaxf(out->size.x, pen);
    out->size.y += out->font.ascent + out->font.descent + out->font.line_gap;
    return MOTE_OK;
}

static uint8_t box_coverage(const mote_glyph_image *box, uint32_t x, uint32_t y) {
    const uint32_t stroke = (uint32_t)ceilf((float)box->height * (BOX_STROKE / BOX_HEIGHT));
    const bool within =
        x >= stroke && y >= stroke && x + stroke < box->width && y + stroke < box->height;
    return within ? 0 : 255;
}

static mote_status draw_letter(page *out, const letter *drawn) {
    const float em = (float)out->pixels_per_em;
    mote_glyph_image image = {(int32_t)(BOX_STROKE * em), (int32_t)(-BOX_HEIGHT * em),
                              (uint32_t)((BOX_ADVANCE - 2 * BOX_STROKE) * em),
                              (uint32_t)(BOX_HEIGHT * em)};
    if (drawn->glyph != MOTE_GLYPH_MISSING) {
        MOTE_TRY(out->font.render(drawn->glyph, out->pixels_per_em, &image, out->font.user));
    }
    const int64_t left = lrintf(drawn->pen.x * em) + image.left;
    const int64_t top = lrintf(drawn->pen.y * em) + image.top;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint8_t ink = image.coverage ? image.coverage[(size_t)y * image.width + x]
                                               : box_coverage(&image, x, y);
            const int64_t at[] = {left + x, top + y};
            bool within = ink > 0;
            for (int axis = 0; within && axis < 2; axis++) {
                within =
                    !out->coverage || (at[axis] >= out->low[axis] && at[axis] < out->high[axis]);
                if (!out->coverage) {
                    out->low[axis] = at[axis] < out->low[axis] ? at[axis] : out->low[axis];
                    out->high[axis] = at[axis] >= out->high[axis] ? at[axis] + 1 : out->high[axis];
                }
            }
            if (within && out->coverage) {
                uint8_t *sum = out->coverage +
                               (at[1] - out->low[1]) * (out->high[0] - out->low[0]) +
                               (at[0] - out->low[0]);
                *sum = *sum + ink < 255 ? *sum + ink : 255;
            }
        }
    }
    return MOTE_OK;
}

static mote_status draw_letters(page *out) {
    for (size_t i = 0; i < out->count; i++) {
        MOTE_TRY(draw_letter(out, &out->letters[i]));
    }
    return MOTE_OK;
}

static mote_status fill(page *out, const char *text, mote_text_align align) {
    mt_source *source = out->source;
    for (const char *line = text; *line;) {
        const size_t size = strcspn(line, "\r\n");
        MOTE_TRY(set_line(out, line, size, align));
        line += size + (line[size] != 0) + (line[size] == '\r' && line[size + 1] == '\n');
    }
    const double across = out->size.x + 1, down = out->size.y + 1;
    const double fitting =
        fmin(sqrt(LIKELY_PIXELS / (across * down)), LONGEST_SIDE / fmax(across, down));
    out->pixels_per_em = (uint32_t)fmax(fmin(fitting, MOST_PIXELS_PER_EM), 2);
    MOTE_TRY(draw_letters(out));
    if (out->high[0] < out->low[0]) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "is blank, so there is nowhere to put a particle.");
    }
    const int64_t width = out->high[0] - out->low[0], height = out->high[1] - out->low[1];
    if (width > MOTE_SOURCE_MAX_SIDE || height > MOTE_SOURCE_MAX_SIDE ||
        width * height > 4 * (int64_t)MOTE_SOURCE_KEPT_PIXELS) {
        return mt_source_refuse(source, MOTE_ERROR_LIMIT,
                                "has glyphs that lie far outside their lines.");
    }
    out->coverage = mote_allocate(&source->allocator, (size_t)width, (size_t)height);
    MOTE_TRY(out->coverage ? draw_letters(out) : MOTE_ERROR_MEMORY);
    source->aspect = (float)width / (float)height;
    return mt_source_fill_picture(source, out->coverage, (uint32_t)width, (uint32_t)height,
                                  &(mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
}

static mote_status open_font(page *out, const mote_text_source_desc *desc) {
    mote_files files = {0};
    MOTE_TRY(mote_desc_read(&files, sizeof files, desc->files, "mote_files"));
    if (desc->glyphs) {
        MOTE_TRY(mote_desc_read(&out->font, sizeof out->font, desc->glyphs, "mote_font_source"));
        out->font.close = NULL;
    } else if (files.open_font) {
        MOTE_TRY(files.open_font(desc->font && *desc->font ? desc->font : NULL, &desc->allocator,
                                 &out->font, files.user));
    }
    if (!out->font.shape || !out->font.render) {
        mt_source_refuse(out->source, MOTE_ERROR_UNSUPPORTED,
                         "cannot be set: it was given no font, and no way to open one.");
        return MOTE_ERROR_UNSUPPORTED;
    }
    return MOTE_OK;
}

static mote_status make(const mote_text_source_desc *given, page *out) {
    mote_text_source_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_text_source_desc"));
    const char *text = desc.text ? desc.text : "";
    out->source = mt_source_begin(MT_SOURCE_TEXT, text, &desc.allocator);
    if (!out->source) {
        return MOTE_ERROR_MEMORY;
    }
    if (strlen(text) > MOTE_SOURCE_MAX_TEXT) {
        return mt_source_refuse(out->source, MOTE_ERROR_LIMIT, "has %zu bytes; the limit is %d.",
                                strlen(text), MOTE_SOURCE_MAX_TEXT);
    }
    if ((unsigned)desc.align > MOTE_TEXT_RIGHT) {
        return mt_source_refuse(out->source, MOTE_ERROR_ARGUMENT,
                                "has an 'align' of %d; expected center, left or right.",
                                (int)desc.align);
    }
    MOTE_TRY(open_font(out, &desc));
    return fill(out, text, desc.align);
}

mote_source mote_source_from_text(const mote_text_source_desc *desc) {
    page out = {.low = {INT64_MAX, INT64_MAX}, .high = {INT64_MIN, INT64_MIN}};
    const mote_status status = make(desc, &out);
    if (out.font.close) {
        out.font.close(out.font.user);
    }
    if (out.source) {
        mote_release(&out.source->allocator, out.letters);
        mote_release(&out.source->allocator, out.coverage);
    }
    return mt_source_finish(out.source, status);
}
