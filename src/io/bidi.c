// Unicode's bidirectional algorithm (UAX #9), by FriBidi.
#include "io/bidi.h"

#include <fribidi.h>

#include <on_demand/fribidi.h>

#include <string.h>

enum {
    FIRST_RIGHT_TO_LEFT = 0x590,
    MAX_ISOLATES = 4096 // FriBidi's time grows with their square
};

// Each array has a place for each character.
typedef struct paragraph {
    FriBidiStrIndex length;
    FriBidiChar *forms;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiStrIndex *order;
    FriBidiLevel *levels;
    FriBidiArabicProp *joins;
} paragraph;

static bool resolve(const paragraph *text) {
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(text->forms, text->length, text->types);
    fribidi_get_bracket_types(text->forms, text->length, text->types, text->brackets);
    if (!fribidi_get_par_embedding_levels_ex(text->types, text->brackets, text->length, &direction,
                                             text->levels)) {
        return false;
    }
    fribidi_get_joining_types(text->forms, text->length, text->joins);
    fribidi_join_arabic(text->types, text->length, text->levels, text->joins);
    fribidi_shape(FRIBIDI_FLAG_SHAPE_MIRRORING | FRIBIDI_FLAGS_ARABIC, text->levels, text->length,
                  text->joins, text->forms);
    for (FriBidiStrIndex i = 0; i < text->length; i++) {
        text->order[i] = i;
    }
    return fribidi_reorder_line(0, text->types, text->length, 0, direction, text->levels, NULL,
                                text->order);
}

static mote_status check_isolates(const uint32_t *characters, size_t count) {
    size_t isolates = 0;
    for (size_t i = 0; i < count; i++) {
        isolates += characters[i] >= FRIBIDI_CHAR_LRI && characters[i] <= FRIBIDI_CHAR_FSI;
    }
    if (isolates > MAX_ISOLATES) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "A paragraph has %zu isolates (U+2066 to U+2068), past the limit of %d.",
                         isolates, MAX_ISOLATES);
    }
    return MOTE_OK;
}

mote_status mt_order_text(const uint32_t *characters, size_t count, mote_shown_character *shown,
                          void *user) {
    (void)user;
    size_t plain = 0;
    for (; plain < count && characters[plain] < FIRST_RIGHT_TO_LEFT; plain++) {
        shown[plain] = (mote_shown_character){(uint32_t)plain, characters[plain]};
    }
    if (plain == count) {
        return MOTE_OK;
    }
    MOTE_TRY(check_isolates(characters, count));
    MOTE_TRY(mt_load_fribidi());
    const paragraph text = {
        .length = (FriBidiStrIndex)count,
        .forms = mote_allocate(NULL, count, sizeof *text.forms),
        .types = mote_allocate(NULL, count, sizeof *text.types),
        .brackets = mote_allocate(NULL, count, sizeof *text.brackets),
        .order = mote_allocate(NULL, count, sizeof *text.order),
        .levels = mote_allocate(NULL, count, sizeof *text.levels),
        .joins = mote_allocate(NULL, count, sizeof *text.joins),
    };
    bool ok = text.forms && text.types && text.brackets && text.order && text.levels && text.joins;
    if (ok) {
        memcpy(text.forms, characters, count * sizeof *characters);
        ok = resolve(&text);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t index = (uint32_t)text.order[i];
        shown[i] = (mote_shown_character){index, text.forms[index],
                                          FRIBIDI_LEVEL_IS_RTL(text.levels[index])};
    }
    mote_release(NULL, text.forms);
    mote_release(NULL, text.types);
    mote_release(NULL, text.brackets);
    mote_release(NULL, text.order);
    mote_release(NULL, text.levels);
    mote_release(NULL, text.joins);
    return ok ? MOTE_OK : mote_fail(MOTE_ERROR_MEMORY, "Out of memory putting text in order.");
}
