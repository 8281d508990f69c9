// The fast Fourier transform (Cooley and Tukey, 1965), with the same bits on every platform.
#ifndef MT_SOUND_FFT_H
#define MT_SOUND_FFT_H

#include <mote/base.h>

typedef struct mt_complex {
    float real, imaginary;
} mt_complex;

// `size` is a power of two. Fills the `size` / 2 factors that mt_fft needs.
void mt_fft_prepare(mt_complex *factors, size_t size);

// Transforms `values`, using `spare`, which is as long. Gives whichever holds the result.
mt_complex *mt_fft(const mt_complex *factors, size_t size, mt_complex *values, mt_complex *spare);

#endif
