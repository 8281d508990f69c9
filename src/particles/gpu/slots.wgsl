// needs: compute/item_index random/counter
// How particles are stored. Each keeps its slot for life, and while its trail drains.

struct EmitterBody {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    life: f32, // of the dead, minus the age at which they died; or 0
}

// Tags are pairs of words, in planes that are each as long as the bodies. The first has the id and
// the colour. Colliders add the second, and children too the rest. See mt_stored in emitter.h.
const EMITTER_BOUNCED_AND_SPUN = 1u;
const EMITTER_CONTACT_XY = 2u;
const EMITTER_CONTACT_Z = 3u;

// The ledger finds the nth slot that died, hit, is alive or is in use (x, y, z, w), with no
// atomics, so that results repeat. For tiles of 1,024 slots it holds, in turn:
//   the births and the dropped births, as two 64-bit numbers;
//   the free slots that this step's births have taken;
//   the counts before each tile, and then the totals;
//   the counts in each tile;
//   32 words for each tile, with a bit for each slot.
const EMITTER_TILE = 1024u;
const EMITTER_BEFORE = 2u;
const EMITTER_FREE = 3u;

fn emitter_tiles(ledger_length: u32) -> u32 {
    return ledger_length / 34u;
}

fn emitter_counts_at(tiles: u32) -> u32 {
    return EMITTER_BEFORE + tiles + 1u;
}

fn emitter_words_at(tiles: u32) -> u32 {
    return emitter_counts_at(tiles) + tiles;
}

// The random numbers of a particle, as in emitter.h.
const EMITTER_DRAW_PLACE = 0u;
const EMITTER_DRAW_TILT = 5u;
const EMITTER_DRAW_TURN = 6u;
const EMITTER_DRAW_SPEED = 7u;
const EMITTER_DRAW_LIFE = 8u;
const EMITTER_DRAW_COLOR = 9u;
const EMITTER_DRAW_MOMENT = 10u;
const EMITTER_DRAW_SIZE = 11u;
const EMITTER_DRAW_ROTATION = 12u;
const EMITTER_DRAW_SPIN = 13u;
const EMITTER_DRAW_FRAME = 14u;

fn emitter_draw(key: u32, purpose: u32) -> f32 {
    return random_unit(random_mix(key + purpose * 0x9e3779b9u));
}

fn emitter_draw_between(range: vec2f, key: u32, purpose: u32) -> f32 {
    return range.x + (range.y - range.x) * emitter_draw(key, purpose);
}
