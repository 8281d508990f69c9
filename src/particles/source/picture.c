// Spreads particles over a picture. Its cells are listed along a Hilbert curve, each as often as
// its weight deserves. Numbers that are even over that list are then even over the picture, and a
// particle finds its cell with one read.
#include "source.h"

#include <string.h>

// A small picture's pixels are split until it has this many cells, so that particles are even
// within each pixel too.
#define LEAST_CELLS (1 << 18)
#define MOST_ACROSS 65536

typedef struct curve {
    const uint8_t *weights;
    uint32_t width;
    uint32_t splits; // how often a pixel is halved
    int32_t columns, rows;
    uint64_t count, total; // of the spots, and of the weights
    uint64_t owed;         // spots, times `total`
    uint32_t *next;
} curve;

// The square of that side whose first cell is x, y. The curve crosses it along `ax, ay`, and its
// other side runs along `ay, ax`.
static void walk(curve *along, int32_t x, int32_t y, int32_t side, int32_t ax, int32_t ay) {
    const int32_t back = ax + ay < 0 ? side - 1 : 0;
    if (x - back >= along->columns || y - back >= along->rows) {
        return;
    }
    if (side == 1) {
        const size_t row = (size_t)(y >> along->splits) * along->width;
        along->owed += along->count * along->weights[row + (x >> along->splits)];
        for (; along->owed >= along->total; along->owed -= along->total) {
            *along->next++ = (uint32_t)x | (uint32_t)y << 16;
        }
        return;
    }
    const int32_t half = side / 2;
    walk(along, x, y, half, ay, ax);
    walk(along, x + half * ay, y + half * ax, half, ax, ay);
    walk(along, x + half * (ax + ay), y + half * (ax + ay), half, ax, ay);
    walk(along, x + (side - 1) * ax + (half - 1) * ay, y + (side - 1) * ay + (half - 1) * ax, half,
         -ay, -ax);
}

mote_status mt_source_fill_picture(mt_source *source, const uint8_t *weights, uint32_t width,
                                   uint32_t height, const mote_image *texels) {
    const size_t pixels = (size_t)width * height, longest = width > height ? width : height;
    curve along = {weights, width};
    bool even = true;
    for (size_t i = 0; i < pixels; i++) {
        along.count += weights[i] > 0;
        along.total += weights[i];
        even = even && weights[i] == weights[0];
    }
    if (along.count == 0) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "is blank, so there is nowhere to put a particle.");
    }
    while (!even && pixels << 2 * along.splits < LEAST_CELLS &&
           longest << (along.splits + 1) <= MOST_ACROSS) {
        along.splits++;
    }
    along.count = even ? 0 : along.count << 2 * along.splits;
    along.total <<= 2 * along.splits;
    along.owed = along.total / 2;
    along.columns = (int32_t)(width << along.splits);
    along.rows = (int32_t)(height << along.splits);
    const size_t texel_count = (size_t)texels->width * texels->height;
    const mt_source_head head = {
        MT_SOURCE_SPOTS, (uint32_t)along.count, (uint32_t)(texel_count + 3) / 4,
        .texels = {texels->width, texels->height}, .cells = {along.columns, along.rows}};
    along.next = mt_source_add_lines(source, head, (along.count + 3) / 4);
    if (!along.next) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(source->lines + MT_SOURCE_HEAD_LINES, texels->pixels, 4 * texel_count);
    int32_t side = 1;
    while (side < along.columns || side < along.rows) {
        side *= 2;
    }
    if (!even) {
        walk(&along, 0, 0, side, 1, 0);
    }
    return MOTE_OK;
}
