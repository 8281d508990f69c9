// It reads only what our own build wrote, so it checks nothing. A library's decoder would weigh
// most of what LZMA saves a page.
#include "../wasm/host.h"
#include "unpack.h"

// Where each model's probabilities start. Those before EVEN have one for each of 12 states.
enum {
    IS_MATCH = 0,
    IS_LONG = 12,
    IS_REPEAT = 24, // then whether it is older than the latest, the second and the third distance
    EVEN = 72,
    LENGTH,
    REPEAT_LENGTH = LENGTH + 280,
    SLOT = REPEAT_LENGTH + 280,
    NEAR_BITS = SLOT + 256,
    LOW_BITS = NEAR_BITS + 128,
    LITERAL = LOW_BITS + 16,
    MODEL_COUNT = LITERAL + (768 << 4)
};

static uint16_t chances[MODEL_COUNT]; // of a zero, in 2048
static const uint8_t *input;
static uint32_t range, code;

// With EVEN, both values are as likely.
static uint32_t bit(uint32_t model) {
    uint32_t width = range, point = code;
    if (width < 1U << 24) {
        width <<= 8;
        point = point << 8 | *input++;
    }
    const uint32_t chance = chances[model];
    const uint32_t bound = model == EVEN ? width >> 1 : (width >> 11) * chance;
    const uint32_t value = point >= bound, mask = 0 - value;
    code = point - (bound & mask);
    range = (value & (model != EVEN)) ? width - bound : bound;
    chances[model] = (uint16_t)(chance + ((2048 - chance) >> 5 & ~mask) - (chance >> 5 & mask));
    return value;
}

static uint32_t tree(uint32_t model, uint32_t bits) {
    uint32_t node = 1;
    while (node < 1U << bits) {
        node += node + bit(model + node);
    }
    return node - (1U << bits);
}

// Just after a match, the byte that would have gone on with it is a guess, until a bit differs.
static uint8_t literal(uint32_t model, bool guesses, uint32_t guess) {
    uint32_t node = 1;
    for (; node < 256; guess <<= 1) {
        const uint32_t guessed = guess >> 7 & 1;
        const uint32_t value = bit(model + node + ((uint32_t)guesses << 8 << guessed));
        guesses &= value == guessed;
        node += node + value;
    }
    return (uint8_t)node;
}

static uint32_t match_length(uint32_t model) {
    if (!bit(model)) {
        return 2 + tree(model + 2, 3);
    }
    return bit(model + 1) ? 18 + tree(model + 20, 8) : 10 + tree(model + 10, 3);
}

static uint32_t match_distance(uint32_t length) {
    const uint32_t slot = tree(SLOT + 64 * (length < 5 ? length - 2 : 3), 6);
    if (slot < 4) {
        return slot;
    }
    uint32_t bits = (slot >> 1) - 1;
    uint32_t distance = (2 | (slot & 1)) << bits;
    const uint32_t model = slot < 14 ? NEAR_BITS + distance - slot : LOW_BITS;
    while (slot >= 14 && bits > 4) {
        distance += bit(EVEN) << --bits;
    }
    for (uint32_t place = 0, node = 1; place < bits; place++) {
        node += node + bit(model + node);
        distance += (node & 1) << place;
    }
    return distance;
}

WEB_EXPORT(decode)
void web_decode_lzma(const uint8_t *packed, uint8_t *out, uint32_t size, uint32_t context_bits) {
    for (uint32_t i = 0; i < MODEL_COUNT; i++) {
        chances[i] = 1024;
    }
    input = packed;
    for (int i = 0; i < 5; i++) {
        code = code << 8 | *input++;
    }
    range = UINT32_MAX;

    uint32_t distances[4] = {1, 1, 1, 1}; // the latest first
    for (uint32_t at = 0, state = 0; at < size;) {
        const bool after_match = state > 6;
        if (!bit(IS_MATCH + state)) {
            const uint32_t context = at ? out[at - 1] >> (8 - context_bits) : 0;
            const uint32_t guess = at ? out[at - distances[0]] : 0;
            out[at++] = literal(LITERAL + 768 * context, after_match, guess);
            state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
            continue;
        }
        uint32_t which = 0; // 0 is a new distance, and the others repeat one
        while (which < 4 && bit(IS_REPEAT + 12 * which + state)) {
            which++;
        }
        uint32_t length = 1;
        if (which != 1 || bit(IS_LONG + state)) {
            length = match_length(which ? REPEAT_LENGTH : LENGTH);
        }
        const uint32_t distance = which ? distances[which - 1] : match_distance(length) + 1;
        state = which ? (after_match ? 11 : 8 + (length == 1)) : (after_match ? 10 : 7);
        for (uint32_t i = (which + 3) % 4; i > 0; i--) {
            distances[i] = distances[i - 1];
        }
        distances[0] = distance;
        for (; length > 0; length--, at++) {
            out[at] = out[at - distance];
        }
    }
}
