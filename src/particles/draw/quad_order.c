// Puts quads in the order that they are drawn.
#include "mesher.h"

#include <string.h>

// Below these counts, an insertion sort is quicker than a radix sort, and small digits than large.
#define FEW 40
#define SOME 2048

#define SMALL_DIGIT 8
#define LARGE_DIGIT 11

static uint32_t key_of(mt_keyed item) {
    return (uint32_t)(item >> 32);
}

static void sort_few(mt_keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const mt_keyed item = items[i];
        size_t at = i;
        for (; at > 0 && key_of(items[at - 1]) > key_of(item); at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

static void sort_by_digit(const mt_keyed *from, mt_keyed *to, size_t count, uint32_t shift,
                          uint32_t mask) {
    uint32_t starts[1 << LARGE_DIGIT];
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[key_of(from[i]) >> shift & mask]++;
    }
    for (uint32_t digit = 0, sum = 0; digit <= mask; digit++) {
        const uint32_t own = starts[digit];
        starts[digit] = sum;
        sum += own;
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[key_of(from[i]) >> shift & mask]++] = from[i];
    }
}

void mt_sort_keyed(mt_keyed *items, mt_keyed *spare, size_t count) {
    if (count < FEW) {
        sort_few(items, count);
        return;
    }
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        differing |= key_of(items[i] ^ items[0]);
    }
    const uint32_t bits = count < SOME ? SMALL_DIGIT : LARGE_DIGIT, mask = (1U << bits) - 1;
    mt_keyed *from = items, *to = spare;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        if (differing >> shift & mask) {
            sort_by_digit(from, to, count, shift, mask);
            to = from;
            from = from == items ? spare : items;
        }
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}

static const mt_quad_origin *origin_of(const mt_mesher *mesher, mt_keyed item) {
    return &mesher->origins[(uint32_t)item];
}

static const mt_seen_emitter *source_of(const mt_mesher *mesher, mt_keyed item) {
    return &mesher->sources[origin_of(mesher, item)->source];
}

static bool only_id_decides(const mt_mesher *mesher, mt_keyed a, mt_keyed b) {
    return key_of(a) == key_of(b) && origin_of(mesher, a)->source == origin_of(mesher, b)->source;
}

// Quads are made source by source, and the sort keeps that among equal depths.
// But an emitter's particles lie in no order.
void mt_sort_layer(const mt_mesher *mesher, size_t first, size_t end) {
    mt_keyed *order = mesher->order;
    mt_sort_keyed(order + first, mesher->spare, end - first);
    for (size_t next = first + 1; first < end; first = next++) {
        while (next < end && only_id_decides(mesher, order[first], order[next])) {
            next++;
        }
        if (next - first > 1 && source_of(mesher, order[first])->blended) {
            for (size_t i = first; i < next; i++) {
                order[i] = mt_key(origin_of(mesher, order[i])->seniority, (uint32_t)order[i]);
            }
            mt_sort_keyed(order + first, mesher->spare, next - first);
        }
    }
}

// Each run starts with the material of the quad before it, and ends with that of the one after.
void mt_group_added(const mt_mesher *mesher, size_t count) {
    mt_keyed *order = mesher->order;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && !source_of(mesher, order[end])->blended) {
            end++;
        }
        if (end - first < 2) {
            continue;
        }
        const uint32_t before =
            first > 0 ? source_of(mesher, order[first - 1])->material : UINT32_MAX;
        const uint32_t after = end < count ? source_of(mesher, order[end])->material : UINT32_MAX;
        for (size_t i = first; i < end; i++) {
            const uint32_t material = source_of(mesher, order[i])->material;
            const uint32_t last = (uint32_t)mesher->material_count + 1;
            order[i] = mt_key(material == before  ? 0
                              : material == after ? last
                                                  : material + 1,
                              (uint32_t)order[i]);
        }
        mt_sort_keyed(order + first, mesher->spare, end - first);
    }
}
