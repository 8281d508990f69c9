#include "params/scan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

const char *mt_skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

const char *mt_skip_separator(const char *text) {
    text = mt_skip_spaces(text);
    return *text == ',' ? mt_skip_spaces(text + 1) : text;
}

static char folded(char letter) {
    return letter == '-' ? '_' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool mt_is_word(const char *text, size_t length, const char *word) {
    if (strcspn(word, "|") != length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (folded(text[i]) != folded(word[i])) {
            return false;
        }
    }
    return true;
}

static const char *scan_exponent(const char *text, long *exponent) {
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*digit)) {
        return text;
    }
    long size = 0;
    for (; is_digit(*digit); digit++) {
        size = size < 100000 ? size * 10 + (*digit - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return digit;
}

// strtod rounds correctly, but its decimal point follows the locale. So it gets whole digits and
// an exponent.
const char *mt_scan_number(const char *text, double *number) {
    enum {
        MAX_DIGITS = 40
    };
    char plain[MAX_DIGITS + MT_NUMBER_SIZE] = {*text == '-' ? '-' : '+', '0'};
    size_t length = 2;
    long exponent = 0;
    bool point = false;
    bool any = false;
    for (text += *text == '-' || *text == '+'; is_digit(*text) || (*text == '.' && !point);
         text++) {
        if (*text == '.') {
            point = true;
            continue;
        }
        any = true;
        if (length == MAX_DIGITS) {
            exponent += !point;
            continue;
        }
        if (length > 2 || *text != '0') {
            plain[length++] = *text;
        }
        exponent -= point;
    }
    if (!any) {
        return NULL;
    }
    if (*text == 'e' || *text == 'E') {
        text = scan_exponent(text, &exponent);
    }
    snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return isfinite(*number) ? text : NULL;
}

void mt_format_number(double number, bool single, char *text) {
    for (int digits = number == floor(number) && fabs(number) < 1e15 ? 15 : 1; digits <= 17;
         digits++) {
        char local[2 * MT_NUMBER_SIZE]; // a locale's decimal point can take several bytes
        snprintf(local, sizeof local, "%.*g", digits, number);
        char *out = text;
        for (const char *in = local; *in; in++) {
            if (is_digit(*in) || strchr("+-einfa", *in)) {
                *out++ = *in;
            } else if (out == text || out[-1] != '.') {
                *out++ = '.';
            }
        }
        *out = '\0';
        double read;
        if (mt_scan_number(text, &read) &&
            (single ? (float)read == (float)number : read == number)) {
            return;
        }
    }
}

const char *mt_scan_angle_unit(const char *text, double *in_turn) {
    static const struct {
        const char *name;
        double in_turn;
    } units[] = {{"deg", 360}, {"°", 360}, {"grad", 400}, {"rad", 2 * MOTE_PI}, {"turn", 1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(units); i++) {
        const size_t length = strnlen(text, strlen(units[i].name));
        if (mt_is_word(text, length, units[i].name)) {
            *in_turn = units[i].in_turn;
            return text + length;
        }
    }
    return text;
}

static mote_status parse_numbers(const char *text, bool angles, double *numbers, size_t capacity,
                                 size_t *count) {
    if (!text || !count || (!numbers && capacity > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The text, or the place for its numbers, is NULL.");
    }
    *count = 0;
    for (const char *at = mt_skip_spaces(text); *at;) {
        double number;
        const char *end = mt_scan_number(at, &number);
        if (end && angles) {
            double in_turn = 2 * MOTE_PI;
            end = mt_scan_angle_unit(end, &in_turn);
            number *= 2 * MOTE_PI / in_turn;
        }
        if (!end || (*end && mt_skip_separator(end) == end)) {
            const size_t length = strcspn(at + 1, ", ") + 1;
            return mote_fail(MOTE_ERROR_ARGUMENT, "'%.*s' is not a finite number.",
                             length < 60 ? (int)length : 60, at);
        }
        if (*count == capacity) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "There are more than %zu numbers.", capacity);
        }
        numbers[(*count)++] = number;
        at = mt_skip_separator(end);
    }
    return MOTE_OK;
}

mote_status mote_parse_numbers(const char *text, double *numbers, size_t capacity, size_t *count) {
    return parse_numbers(text, false, numbers, capacity, count);
}

mote_status mt_parse_angles(const char *text, double *radians, size_t capacity, size_t *count) {
    return parse_numbers(text, true, radians, capacity, count);
}
