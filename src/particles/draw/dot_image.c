// Fills the image of dots, each as `shade` in quads.wgsl draws it.
#include "dot_image.h"
#include "mesher.h"

#include <string.h>

_Static_assert(MT_DOT_COLUMNS *MT_DOT_CELL == MOTE_DOT_IMAGE_SIZE, "The dots fill their image.");

mote_status mote_dot_image_fill(uint8_t *pixels, size_t size) {
    const size_t side = MOTE_DOT_IMAGE_SIZE;
    if (!pixels || size < 4 * side * side) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The image of dots takes %zu bytes; it was given %zu.", 4 * side * side,
                         pixels ? size : 0);
    }
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t dot = row / MT_DOT_CELL * MT_DOT_COLUMNS + column / MT_DOT_CELL;
            const float x = (float)(column % MT_DOT_CELL) / MT_DOT_RADIUS - 1;
            const float y = (float)(row % MT_DOT_CELL) / MT_DOT_RADIUS - 1;
            const float within = (1 - sqrtf(x * x + y * y)) / mt_dot_softness(dot);
            const float t = within > 0 ? within < 1 ? within : 1 : 0;
            memset(pixels + 4 * (row * side + column), (int)color_byte(t * t * (3 - 2 * t)), 4);
        }
    }
    return MOTE_OK;
}
