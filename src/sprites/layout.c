// Shapes a label's text, and breaks it into lines.
#include "sprites/font.h"

#include <math.h>
#include <string.h>

// In ems.
#define MISSING_ADVANCE 0.6f
#define SPACE_ADVANCE 0.3f
#define TAB_ADVANCE (4 * SPACE_ADVANCE)

size_t mt_utf8_read(const char *text, size_t size, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        *character = bytes[0];
        return 1;
    }
    const size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0xff >> length);
    bool valid = bytes[0] >= 0xc0 && length <= size;
    for (size_t i = 1; valid && i < length; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    valid = valid && code >= least[length] && code <= 0x10ffff && (code & ~0x7ffU) != 0xd800;
    *character = valid ? code : 0xfffd;
    return valid ? length : 1;
}

static bool is_space(uint32_t c) {
    return c == ' ' || c == '\t' || (c >= 0x2000 && c <= 0x200b && c != 0x2007) || c == 0x3000;
}

static bool has_no_width(uint32_t c) {
    return (c < ' ' && c != '\t') || (c >= 0x200b && c <= 0x200f) || c == 0xfeff ||
           (c >= 0xfe00 && c <= 0xfe0f);
}

// Kana and Han, which are written without spaces.
static bool is_ideograph(uint32_t c) {
    return (c >= 0x3040 && c <= 0x9fff) || (c >= 0x20000 && c <= 0x3ffff);
}

static bool may_break_between(uint32_t before, uint32_t after) {
    return !is_space(after) && (is_space(before) || is_ideograph(after) || before == 0x2014 ||
                                (before == '-' && !(after >= '0' && after <= '9')));
}

static mt_letter make_letter(mote_shaped_glyph shaped, uint32_t character) {
    mt_letter letter = {shaped, .blank = is_space(character)};
    if (shaped.glyph == MOTE_GLYPH_MISSING || character == '\t') {
        const bool is_gap = letter.blank || character == 0xa0;
        letter.blank = is_gap || has_no_width(character);
        letter.shaped.advance = is_gap ? SPACE_ADVANCE : MISSING_ADVANCE;
        letter.shaped.advance = character == '\t' ? TAB_ADVANCE : letter.shaped.advance;
        letter.shaped.advance = has_no_width(character) ? 0 : letter.shaped.advance;
    }
    return letter;
}

static mote_status shape_paragraph(mt_font *font, const char *text, size_t size) {
    const mote_shaped_glyph *glyphs = NULL;
    size_t count = 0;
    if (size > 0) {
        MOTE_TRY(font->source.shape(text, size, &glyphs, &count, font->source.user));
    }
    MOTE_TRY(mote_reserve(&font->atlas->allocator, &font->letters, &font->letter_capacity,
                          font->letter_count + count + 1, sizeof *font->letters));
    const bool right_to_left = count > 1 && glyphs[0].cluster > glyphs[count - 1].cluster;
    uint32_t before = 0;
    uint32_t cluster = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const mote_shaped_glyph shaped = glyphs[right_to_left ? count - 1 - i : i];
        uint32_t character = 0xfffd;
        if (shaped.cluster < size) {
            mt_utf8_read(text + shaped.cluster, size - shaped.cluster, &character);
        }
        mt_letter letter = make_letter(shaped, character);
        letter.starts_cluster = shaped.cluster != cluster;
        letter.may_break_before = letter.starts_cluster && may_break_between(before, character);
        letter.right_to_left = right_to_left;
        font->letters[font->letter_count++] = letter;
        before = character;
        cluster = shaped.cluster;
    }
    font->letters[font->letter_count++] = (mt_letter){.blank = true, .ends_paragraph = true};
    return MOTE_OK;
}

static mote_status shape_text(mt_font *font, const char *text) {
    if (!text) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A label's text is NULL.");
    }
    if (strnlen(text, MOTE_LABEL_MAX_SIZE + 1) > MOTE_LABEL_MAX_SIZE) {
        return mote_fail(MOTE_ERROR_LIMIT, "A label's text is past the limit of %d bytes.",
                         MOTE_LABEL_MAX_SIZE);
    }
    font->letter_count = 0;
    for (;;) {
        const size_t size = strcspn(text, "\r\n");
        MOTE_TRY(shape_paragraph(font, text, size));
        if (!text[size]) {
            return MOTE_OK;
        }
        text += size + (text[size] == '\r' && text[size + 1] == '\n' ? 2 : 1);
    }
}

mt_line mt_layout_line(const mt_layout *layout, size_t first) {
    const mt_letter *letters = layout->font->letters;
    mt_line inked = {first, first}; // up to the last letter that is not blank
    mt_line fitting = {0};          // the best break so far
    float pen = 0;
    size_t i = first;
    for (; !letters[i].ends_paragraph; i++) {
        const bool may_split = letters[i].starts_cluster && (!fitting.next || fitting.splits_word);
        if (inked.end > first && !letters[i].blank && (letters[i].may_break_before || may_split)) {
            fitting = (mt_line){first, inked.end, i, inked.width, !letters[i].may_break_before};
        }
        pen += letters[i].shaped.advance;
        if (!letters[i].blank && pen > layout->wrap_width && fitting.next) {
            return fitting;
        }
        if (!letters[i].blank) {
            inked = (mt_line){first, i + 1, .width = pen};
        }
    }
    // Blanks that the writer put at the end count, unless they would overflow.
    const bool all_fits = pen <= layout->wrap_width;
    return (mt_line){first, all_fits ? i : inked.end, i + 1, all_fits ? pen : inked.width};
}

// Lays it out at one size. True if it keeps within its limits without splitting a word.
static bool try_size(const mote_label *label, float size, mt_layout *layout) {
    const mote_font_source *source = &layout->font->source;
    // The slack lets a label fit in exactly the width that it was measured to have.
    const bool wraps = label->wrap && label->max_width > 0 && size > 0;
    layout->wrap_width = wraps ? label->max_width / size * (1 + 1e-6f) : INFINITY;
    mote_label_metrics *metrics = &layout->metrics;
    *metrics = (mote_label_metrics){.size = size};
    bool splits_word = false;
    for (size_t first = 0; first < layout->font->letter_count; metrics->lines++) {
        const mt_line line = mt_layout_line(layout, first);
        metrics->width = fmaxf(metrics->width, line.width * size);
        splits_word |= line.splits_word;
        first = line.next;
    }
    metrics->height =
        size * (source->ascent + source->descent + layout->line_height * (metrics->lines - 1));
    return !splits_word && (label->max_width == 0 || metrics->width <= label->max_width) &&
           (label->max_height == 0 || metrics->height <= label->max_height);
}

static mote_status check(const mote_label *label) {
    if (!(label->size >= 0 && label->line_spacing >= 0 && label->max_width >= 0 &&
          label->max_height >= 0 && isfinite(label->size + label->line_spacing))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A label has size %g, line_spacing %g, max_width %g and max_height %g; "
                         "expected each to be 0 or more, and the first two finite.",
                         label->size, label->line_spacing, label->max_width, label->max_height);
    }
    if ((uint32_t)label->align > MOTE_ALIGN_RIGHT) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A label's align is %d; expected a mote_align.",
                         (int)label->align);
    }
    return MOTE_OK;
}

mote_status mt_layout_make(const mote_label *label, mt_layout *layout) {
    mt_font *font = layout->font = mt_font_state(label->font);
    if (!font) {
        return mote_error_status();
    }
    MOTE_TRY(check(label));
    MOTE_TRY(shape_text(font, label->text));
    layout->line_height =
        (font->source.ascent + font->source.descent + font->source.line_gap) * label->line_spacing;
    if (try_size(label, label->size, layout) || !label->shrink) {
        return MOTE_OK;
    }
    float fits = 0;
    float too_large = label->size;
    for (int i = 0; i < 20; i++) {
        const float middle = (fits + too_large) / 2;
        *(try_size(label, middle, layout) ? &fits : &too_large) = middle;
    }
    try_size(label, fits, layout);
    return MOTE_OK;
}
