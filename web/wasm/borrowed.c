// Functions of libc that the package's modules borrow from JavaScript. They would be a quarter of
// the backdrop's download, and only messages, WGSL constants, colours and typed numbers use them.
#include "host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

WEB_IMPORT(Math, pow) double web_pow(double base, double exponent);
WEB_IMPORT(Math, exp) double web_exp(double x);
WEB_IMPORT(Math, log) double web_log(double x);
WEB_IMPORT(Math, log2) double web_log2(double x);
WEB_IMPORT(Math, sin) double web_sin(double x);
WEB_IMPORT(Math, cos) double web_cos(double x);
WEB_IMPORT(Math, tan) double web_tan(double x);
WEB_IMPORT(text, toNumber) double web_to_number(const char *text);
WEB_IMPORT(text, format) int web_format(char *out, size_t size, const char *format, va_list list);

double pow(double x, double y) {
    return web_pow(x, y);
}

float powf(float x, float y) {
    return (float)web_pow(x, y);
}

double exp(double x) {
    return web_exp(x);
}

double exp2(double x) {
    return web_pow(2, x);
}

double log(double x) {
    return web_log(x);
}

double log2(double x) {
    return web_log2(x);
}

double sin(double x) {
    return web_sin(x);
}

double cos(double x) {
    return web_cos(x);
}

double tan(double x) {
    return web_tan(x);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): each libc has its own names

// Mote gives it only a whole, plain decimal number, and does not ask where that ends.
double strtod(const char *text, char **end) {
    (void)end;
    return web_to_number(text);
}

int vsnprintf(char *out, size_t size, const char *format, va_list list) {
    return web_format(out, size, format, list);
}

// A tenth of the size of libc's, which is made for long texts.

char *strstr(const char *text, const char *word) {
    for (const size_t length = strlen(word); strncmp(text, word, length) != 0; text++) {
        if (!*text) {
            return NULL;
        }
    }
    return (char *)text;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
