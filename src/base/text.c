#include <mote/text.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 95
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Levenshtein distance, blind to letter case.
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_length = strnlen(a, LONGEST_COMPARED);
    const size_t b_length = strnlen(b, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0];
        row[0] = i + 1;
        for (size_t j = 0; j < b_length; j++) {
            const bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            const size_t best = smaller(diagonal + !same, smaller(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length];
}

void mote_names_add(mote_names *names, const char *name) {
    const size_t distance = edit_distance(names->given ? names->given : "", name);
    if (names->count == 0 || distance < names->nearest_distance) {
        names->nearest_distance = distance;
        snprintf(names->nearest, sizeof names->nearest, "%s", name);
    }
    const size_t used = strlen(names->list);
    if (names->listed == names->count && used + strlen(name) + 3 <= sizeof names->list) {
        snprintf(names->list + used, sizeof names->list - used, "%s%s", used ? ", " : "", name);
        names->listed++;
    }
    names->count++;
}

const char *mote_names_hint(mote_names *names) {
    if (names->count == 0) {
        return "There are none.";
    }
    const bool is_near = names->nearest_distance <= (strlen(names->nearest) + 1) / 2;
    snprintf(names->hint, sizeof names->hint, "%s%s%sThere %s: %s%s.",
             is_near ? "Did you mean '" : "", is_near ? names->nearest : "", is_near ? "'? " : "",
             names->count == 1 ? "is" : "are", names->list,
             names->listed < names->count ? " and more" : "");
    return names->hint;
}
