// One walk both splits and joins, so an instruction that it does not know costs only size.
#include "../wasm/host.h"
#include "unpack.h"

enum {
    CODE_SECTION = 10,
    SHORT = 128 // a number below this is one byte in LEB128
};

static uint8_t *at, *end, **places;
static bool joining;
static uint8_t recent[SHORT]; // locals, the last used first

// Puts a local first, and gives its other form: the rank for an index, or the index for a rank.
static uint8_t use_local(uint8_t given, bool is_rank) {
    uint8_t rank = 0, local = recent[0];
    while (given != (is_rank ? rank : local)) {
        const uint8_t next = recent[++rank];
        recent[rank] = local;
        local = next;
    }
    recent[0] = local;
    return is_rank ? local : rank;
}

// Carries the module's next byte, and returns it. A local that is read is stored as its rank.
static uint8_t byte(web_stream stream) {
    if (at == end) {
        return 0;
    }
    uint8_t *place = places[stream]++;
    uint8_t value = joining ? *place : *at;
    if (stream == WEB_READS && value < SHORT) {
        value = use_local(value, joining);
    } else if (stream == WEB_WRITES && value < SHORT) {
        use_local(value, false);
    }
    *(joining ? at : place) = value;
    return *at++;
}

static void bytes(web_stream stream, uint32_t count) {
    for (; count > 0 && at < end; count--) {
        byte(stream);
    }
}

static uint32_t number(web_stream stream) {
    uint32_t value = 0;
    for (uint32_t shift = 0, part = SHORT; part >= SHORT; shift += 7) {
        part = byte(stream);
        value |= part % SHORT << shift % 32;
    }
    return value;
}

// An alignment is stored as how it differs from the natural one, which is seldom.
static void address(uint32_t code) {
    static const uint8_t natural[] = {2, 3, 2, 3, 0, 0, 1, 1, 0, 0, 1, 1,
                                      2, 2, 2, 3, 2, 3, 0, 1, 0, 1, 2};
    if (at < end) {
        uint8_t *place = places[WEB_ALIGNMENTS]++;
        *(joining ? at : place) = *(joining ? place : at) ^ natural[code - 0x28];
        at++;
    }
    number(WEB_OFFSETS);
}

static void vector_instruction(void) {
    const uint32_t code = number(WEB_OPERATIONS);
    if (code < 12 || (code > 83 && code < 94)) {
        byte(WEB_OPERATIONS); // the alignment
        number(WEB_OFFSETS);
    } else if (code < 14) {
        bytes(WEB_FLOATS, 16); // a constant or a shuffle
    }
    if ((code > 20 && code < 35) || (code > 83 && code < 92)) {
        byte(WEB_OPERATIONS); // a lane
    }
}

// Other operands, such as block types, read as instructions that have none.
static void instruction(void) {
    const uint8_t code = byte(WEB_OPERATIONS);
    if (code >= 0x20 && code <= 0x22) {
        number(code == 0x20 ? WEB_READS : WEB_WRITES);
    } else if (code >= 0x28 && code <= 0x3e) {
        address(code);
    } else if (code == 0x41 || code == 0x42) {
        number(WEB_CONSTANTS);
    } else if (code == 0x43 || code == 0x44) {
        bytes(WEB_FLOATS, 4 * (code - 0x42U));
    } else if (code == 0x0c || code == 0x0d) {
        number(WEB_LABELS);
    } else if (code == 0x0e) {
        bytes(WEB_LABELS, number(WEB_LABELS) + 1);
    } else if (code == 0x10 || code == 0x11) {
        number(WEB_CALLS);
    } else if (code == 0xfc) {
        byte(WEB_OPERATIONS);
    } else if (code == 0xfd) {
        vector_instruction();
    }
}

static void function(void) {
    const uint32_t size = number(WEB_SIZES);
    const uint8_t *start = at;
    for (uint32_t i = 0; i < SHORT; i++) {
        recent[i] = (uint8_t)i;
    }
    for (uint32_t count = 2 * number(WEB_SIZES); count > 0 && at < end; count--) {
        number(WEB_SIZES); // how many locals, and of what type
    }
    while ((uint32_t)(at - start) < size && at < end) {
        instruction();
    }
}

WEB_EXPORT(walk)
void web_walk_module(uint8_t *module, uint32_t size, uint8_t **streams, bool joins) {
    at = module;
    end = module + size;
    places = streams;
    joining = joins;
    bytes(WEB_OTHER, 8);
    while (at < end) {
        const uint8_t section = byte(WEB_OTHER);
        const uint32_t length = number(WEB_OTHER);
        if (section != CODE_SECTION) {
            bytes(WEB_OTHER, length);
            continue;
        }
        for (uint32_t count = number(WEB_SIZES); count > 0 && at < end; count--) {
            function();
        }
    }
}
