// Reading and writing the text of values, the same in every locale.
#ifndef MT_KIT_SCAN_H
#define MT_KIT_SCAN_H

#include <mote/params.h>

const char *mt_skip_spaces(const char *text);

// Skips spaces, with at most one comma among them.
const char *mt_skip_separator(const char *text);

// These two read from the start of `text`, and return what follows; or NULL, with no error set.
const char *mt_scan_number(const char *text, double *number);
const char *mt_scan_color(const char *text, mote_color *color);

// Skips deg, grad, rad or turn, and gives how many of it make a turn. Otherwise it changes nothing.
const char *mt_scan_angle_unit(const char *text, double *in_turn);

// Reads numbers as mote_parse_numbers does, in radians unless they have such a unit.
mote_status mt_parse_angles(const char *text, double *radians, size_t capacity, size_t *count);

// Whether `text`, `length` bytes long, is `word`, which ends at '|' or its terminator. Letter case
// does not matter, and '-' counts as '_'.
bool mt_is_word(const char *text, size_t length, const char *word);

enum {
    MT_NUMBER_SIZE = 32
};

// The shortest text that reads back as that float, or that double.
void mt_format_number(double number, bool single, char *text);

#endif
