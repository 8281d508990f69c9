// The colour spaces of CSS Color 4. Each function turns a colour into display-encoded sRGB, in
// place, and does not clip it. Hues are in turns.
#ifndef MT_KIT_COLOR_SPACES_H
#define MT_KIT_COLOR_SPACES_H

#include <stdbool.h>
#include <stddef.h>

void mt_color_from_hsl(double color[3]);
void mt_color_from_hwb(double color[3]);
void mt_color_from_lab(double color[3]);
void mt_color_from_lch(double color[3]);
void mt_color_from_oklab(double color[3]);
void mt_color_from_oklch(double color[3]);
void mt_color_from_bright_oklab(double color[3]); // its lightness may pass 1

// These two go the other way, from display-encoded sRGB.
void mt_color_to_light(double color[3]);
void mt_color_to_oklab(double color[3]);

// One that color() names, such as display-p3. False if there is none of that name.
bool mt_color_from_space(const char *name, size_t length, double color[3]);

#endif
