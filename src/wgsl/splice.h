// Rewrites a checked module so that it can be a guest in another shader, beside other guests.
//
// Its names get a prefix, so that they can clash with nothing. Its uniforms are read from the
// host's `emitter_table`, an array<vec4u>, so that one dispatch can have many sets of values. Its
// loops ask the host's `emitter_is_cut(&turns, code)` before each turn, and its
// indices go through `emitter_within(count, index)`.
#ifndef MT_WGSL_SPLICE_H
#define MT_WGSL_SPLICE_H

#include "wgsl/syntax.h"
#include "wgsl/writer.h"

// Adds bits to the `reached` of a declaration, and of all that it uses.
void mt_wgsl_mark_reached(const mt_wgsl *module, mt_declaration *declaration, uint8_t bits);

// The first token at which something with one of those bits names `used`, or starts a loop; or 0.
uint32_t mt_wgsl_first_use(const mt_wgsl *module, uint8_t bits, const mt_declaration *used);
bool mt_wgsl_reaches_a_loop(const mt_wgsl *module, uint8_t bits);

bool mt_wgsl_starts_a_loop(const mt_wgsl *module, uint32_t token);

// What has a name that starts so is left out, for the host to declare in its own way.
#define MT_HOSTS "emitter_host_"

typedef struct mt_splice {
    const char *prefix;
    uint8_t reached;     // only declarations with one of these bits are kept
    uint32_t host_parts; // the host joins this many of the first parts itself, as they are
    // The host's names for the lines where the uniforms of groups 0 and 1 start, and the byte from
    // there of each binding.
    const char *lines[2];
    const uint32_t *starts;
    uint32_t group, first_binding; // where its textures and samplers go
    uint32_t loop_code;            // a loop's code is this plus its token
} mt_splice;

// Also declares `fn PREFIXemitter_reset()`, which gives each var<private> its first value again.
void mt_wgsl_splice(const mt_wgsl *module, const mt_splice *how, mt_writer *out);

// Fails, by line, on what cannot be rewritten: a pointer to a uniform.
mote_status mt_wgsl_check_splicing(mt_wgsl *module);

// The names of structs in it get `prefix`.
void mt_wgsl_write_type(mt_writer *out, const mote_wgsl_type *type, const char *prefix);

#endif
