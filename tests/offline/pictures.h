// Shaders for the tiles scene whose every pixel is known, and a way to look at the files.
#ifndef TEST_PICTURES_H
#define TEST_PICTURES_H

#include "support/shell.h"

// Red is the time in seconds; green and blue are 0.4 and 0.8.
#define CLOCK "mote render tiles --set shader=clock.wgsl --size 16x16 "

// On the left half red at half alpha; on the right nothing.
#define VEIL "mote render tiles --set shader=veil.wgsl --set background=blue --size 32x16 "

#define PIXELS_OF(file) "\"$(ffmpeg -v error -i " file " -f md5 -)\""
#define SAME_PIXELS(a, b) "test " PIXELS_OF(a) " = " PIXELS_OF(b)

void write_shaders(void);

#endif
