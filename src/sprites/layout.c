// Shapes a label's text, and breaks it into lines.
#include "sprites/font.h"

#include <math.h>
#include <stdlib.h>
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

// Controls, joiners, marks of direction and variation selectors.
static bool has_no_width(uint32_t c) {
    return (c < ' ' && c != '\t') || c == 0x34f || c == 0x61c || (c >= 0x200b && c <= 0x200f) ||
           (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x206f) || c == 0xfeff ||
           (c >= 0xfe00 && c <= 0xfe0f);
}

static bool ends_paragraph(uint32_t c) {
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

// Kana and Han, which are written without spaces.
static bool is_ideograph(uint32_t c) {
    return (c >= 0x3040 && c <= 0x9fff) || (c >= 0x20000 && c <= 0x3ffff);
}

static bool may_break_between(uint32_t before, uint32_t after) {
    const bool after_hyphen =
        before == '-' || before == 0x2010 || before == 0x2013 || before == 0x5be;
    return !is_space(after) &&
           (is_space(before) || is_ideograph(after) || before == 0x2014 ||
            before == MT_SOFT_HYPHEN || (after_hyphen && !(after >= '0' && after <= '9')));
}

// Gives a letter what follows from its character.
static void describe(mt_letter *letter, uint32_t character) {
    letter->blank = is_space(character);
    if (character == MT_SOFT_HYPHEN) {
        letter->blank = letter->soft_hyphen = true;
        letter->shaped.advance = 0;
    } else if (letter->shaped.glyph == MOTE_GLYPH_MISSING || character == '\t') {
        const bool is_gap = letter->blank || character == 0xa0 || character == 0x202f;
        letter->blank = is_gap || has_no_width(character);
        letter->shaped.advance = is_gap ? SPACE_ADVANCE : MISSING_ADVANCE;
        letter->shaped.advance = character == '\t' ? TAB_ADVANCE : letter->shaped.advance;
        letter->shaped.advance = has_no_width(character) ? 0 : letter->shaped.advance;
    }
}

static int from_the_left(const void *first, const void *second) {
    const mt_letter *a = first;
    const mt_letter *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

static int as_read(const void *first, const void *second) {
    const mt_letter *a = first;
    const mt_letter *b = second;
    if (a->shaped.cluster != b->shaped.cluster) {
        return a->shaped.cluster < b->shaped.cluster ? -1 : 1;
    }
    return from_the_left(a, b);
}

// Most text is in order already.
static inline void sort(mt_letter *letters, size_t count,
                        int (*compare)(const void *, const void *)) {
    for (size_t i = 1; i < count; i++) {
        if (compare(&letters[i - 1], &letters[i]) > 0) {
            qsort(letters, count, sizeof *letters, compare);
            return;
        }
    }
}

static mote_status shape_paragraph(mt_font *font, const char *text, size_t size) {
    const mote_shaped_glyph *glyphs = NULL;
    size_t count = 0;
    if (size > 0) {
        MOTE_TRY(font->source.shape(text, size, &glyphs, &count, font->source.user));
    }
    MOTE_TRY(mote_reserve(&font->atlas->allocator, &font->letters, &font->letter_capacity,
                          font->letter_count + count + 1, sizeof *font->letters));
    mt_letter *letters = font->letters + font->letter_count;
    for (size_t i = 0; i < count; i++) {
        letters[i] = (mt_letter){glyphs[i], .place = (uint32_t)i};
    }
    sort(letters, count, as_read);
    uint32_t before = 0;
    uint32_t cluster = UINT32_MAX;
    for (mt_letter *letter = letters; letter < letters + count; letter++) {
        letter->starts_cluster = letter->shaped.cluster != cluster;
        cluster = letter->shaped.cluster;
        uint32_t character = 0xfffd;
        if (cluster < size) {
            mt_utf8_read(text + cluster, size - cluster, &character);
        }
        describe(letter, character);
        letter->may_break_before = letter->starts_cluster && may_break_between(before, character);
        // A mark of direction after a space must not take the break away.
        before = has_no_width(character) && is_space(before) ? before : character;
    }
    letters[count] = (mt_letter){.blank = true, .ends_paragraph = true};
    font->letter_count += count + 1;
    return MOTE_OK;
}

static mote_status shape_hyphen(mt_layout *layout) {
    const mote_font_source *source = &layout->font->source;
    const mote_shaped_glyph *glyphs = NULL;
    size_t count = 0;
    MOTE_TRY(source->shape("-", 1, &glyphs, &count, source->user));
    if (count > 0) {
        layout->hyphen = glyphs[0];
    }
    return MOTE_OK;
}

static mote_status shape_text(mt_layout *layout, const char *text) {
    if (!text) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A label's text is NULL.");
    }
    const size_t size = strnlen(text, MOTE_LABEL_MAX_SIZE + 1);
    if (size > MOTE_LABEL_MAX_SIZE) {
        return mote_fail(MOTE_ERROR_LIMIT, "A label's text is past the limit of %d bytes.",
                         MOTE_LABEL_MAX_SIZE);
    }
    layout->font->letter_count = 0;
    layout->hyphen = (mote_shaped_glyph){MOTE_GLYPH_MISSING};
    bool has_soft_hyphen = false;
    size_t start = 0;
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = mt_utf8_read(text + at, size - at, &character);
        has_soft_hyphen |= character == MT_SOFT_HYPHEN;
        if (ends_paragraph(character)) {
            MOTE_TRY(shape_paragraph(layout->font, text + start, at - start));
            length += character == '\r' && text[at + 1] == '\n';
            start = at + length;
        }
    }
    MOTE_TRY(shape_paragraph(layout->font, text + start, size - start));
    return has_soft_hyphen ? shape_hyphen(layout) : MOTE_OK;
}

// A letter's marks keep their places on it.
static void space_letters(const mt_font *font, float spacing) {
    for (size_t i = 0; i < font->letter_count; i++) {
        mt_letter *letter = &font->letters[i];
        letter->shaped.offset.x += spacing / 2;
        if (!letter->ends_paragraph && !(letter->blank && letter->shaped.advance == 0) &&
            (letter[1].starts_cluster || letter[1].ends_paragraph)) {
            letter->shaped.advance += spacing;
        }
    }
}

// The line that holds what is `inked`, if the next starts at the letter `next`.
static mt_line break_before(const mt_layout *layout, mt_line inked, size_t next) {
    const mt_letter *letters = layout->font->letters;
    mt_line line = {inked.first, inked.end, next, inked.width, !letters[next].may_break_before};
    if (letters[next - 1].soft_hyphen && letters[inked.end].soft_hyphen) {
        const float width = inked.width + layout->hyphen.advance;
        line.hyphenated = width <= layout->wrap_width;
        line.splits_word = !line.hyphenated;
        line.width = line.hyphenated ? width : inked.width;
    }
    return line;
}

mt_line mt_layout_line(const mt_layout *layout, size_t first) {
    const mt_letter *letters = layout->font->letters;
    mt_line inked = {first, first}; // up to the last letter that is not blank
    mt_line fitting = {0};          // the best break so far
    float pen = 0;
    size_t i = first;
    for (; !letters[i].ends_paragraph; i++) {
        if (inked.end > first && !letters[i].blank && letters[i].starts_cluster) {
            const mt_line line = break_before(layout, inked, i);
            fitting = !line.splits_word || !fitting.next || fitting.splits_word ? line : fitting;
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

// Two characters are shown in the same order on any line that holds both (UAX #9, rule L2).
void mt_layout_order_line(const mt_layout *layout, mt_line line) {
    sort(layout->font->letters + line.first, line.end - line.first, from_the_left);
}

// The lines break at the same places afterwards, since each had room for its hyphen.
static void show_hyphens(const mt_layout *layout) {
    for (size_t first = 0; first < layout->font->letter_count;) {
        const mt_line line = mt_layout_line(layout, first);
        if (line.hyphenated) {
            mt_letter *letter = &layout->font->letters[line.end];
            *letter = (mt_letter){layout->hyphen, letter->place};
        }
        first = line.next;
    }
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
    if (!(label->letter_spacing >= -0.2f && label->letter_spacing <= 100)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A label's letter_spacing is %g; expected -0.2 to 100 ems.",
                         label->letter_spacing);
    }
    if ((uint32_t)label->align > MOTE_ALIGN_RIGHT) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A label's align is %d; expected a mote_align.",
                         (int)label->align);
    }
    return MOTE_OK;
}

static void fit(const mote_label *label, mt_layout *layout) {
    if (try_size(label, label->size, layout) || !label->shrink) {
        return;
    }
    float fits = 0;
    float too_large = label->size;
    for (int i = 0; i < 20; i++) {
        const float middle = (fits + too_large) / 2;
        *(try_size(label, middle, layout) ? &fits : &too_large) = middle;
    }
    try_size(label, fits, layout);
}

mote_status mt_layout_make(const mote_label *label, mt_layout *layout) {
    mt_font *font = layout->font = mt_font_state(label->font);
    if (!font) {
        return mote_error_status();
    }
    MOTE_TRY(check(label));
    MOTE_TRY(shape_text(layout, label->text));
    if (label->letter_spacing != 0) {
        space_letters(font, label->letter_spacing);
    }
    layout->line_height =
        (font->source.ascent + font->source.descent + font->source.line_gap) * label->line_spacing;
    fit(label, layout);
    if (layout->hyphen.glyph != MOTE_GLYPH_MISSING) {
        show_hyphens(layout);
    }
    return MOTE_OK;
}
