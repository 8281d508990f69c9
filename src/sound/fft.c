#include "sound/fft.h"

#include <mote/maths.h>

void mt_fft_prepare(mt_complex *factors, size_t size) {
    for (size_t i = 0; i < size / 2; i++) {
        const double angle = -2 * MOTE_PI * (double)i / (double)size;
        factors[i] = (mt_complex){(float)mote_cos(angle), (float)mote_sin(angle)};
    }
}

// Stockham's arrangement, which goes to and fro between two arrays and so needs no reordering.
mt_complex *mt_fft(const mt_complex *factors, size_t size, mt_complex *values, mt_complex *spare) {
    const size_t half = size / 2;
    for (size_t run = 1; run < size; run *= 2) {
        for (size_t start = 0; start < half; start += run) {
            const mt_complex turn = factors[start];
            for (size_t i = start; i < start + run; i++) {
                const mt_complex a = values[i], b = values[i + half];
                const float real = a.real - b.real, imaginary = a.imaginary - b.imaginary;
                spare[start + i] = (mt_complex){a.real + b.real, a.imaginary + b.imaginary};
                spare[start + i + run] =
                    (mt_complex){real * turn.real - imaginary * turn.imaginary,
                                 real * turn.imaginary + imaginary * turn.real};
            }
        }
        mt_complex *const written = spare;
        spare = values;
        values = written;
    }
    return values;
}
