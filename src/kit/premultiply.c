// Apart from image.c, so that a program which calls this links no renderer.
#include <mote/files.h>

void mote_image_premultiply(const mote_image *image) {
    uint8_t *pixel = image ? image->pixels : NULL;
    const size_t count = pixel ? (size_t)image->width * image->height : 0;
    for (size_t i = 0; i < count; i++, pixel += 4) {
        for (int c = 0; c < 3 && pixel[3] < 255; c++) {
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        }
    }
}
