// What all the shaders of a sheet are told. See sheet.h for the method, and mt_sheet_plan there.

struct Plan {
    origin: vec2f, // of the viewport in the target
    size: vec2u,   // of the viewport
    flags: u32,
    tile_bits: u32, // of a tile's side
    across: u32,    // tiles
    draw: u32,      // the word of the listing's notes that has the batch's draw
    items: u32,     // the most that it can have
    slabs: u32,
    bits: u32,      // the word of the ledger at which those start, one for each item left to quads
    words: u32,     // of them; their sums follow
    skipped: u32,   // items in the slices before this one
    room: u32,      // for marks
    spare: u32,     // pairs that a slice may have, besides those of its marks
    tiles: u32,
}

@group(0) @binding(9) var<uniform> plan: Plan;

const BLENDED = 1u;
const UNLISTED = 2u;    // its items are the slots of one emitter
const CLAMPS = 4u;      // the target holds nothing above 1
const HALVED = 8u;      // what is left to quads is drawn at half size
const SIFTED = 16u;     // only the items whose bits are set are left to quads
const AT_HALF = 32u;    // this draw is that one
const MULTISAMPLED = 64u;

// Where the four samples of MSAA lie, from a pixel's centre.
const SAMPLES_X = vec4f(-0.125, 0.375, -0.375, 0.125);
const SAMPLES_Y = vec4f(-0.375, -0.125, 0.125, 0.375);

// The first words of the ledger. Three sets of draws follow, each with one for each slab.
const GAVE_UP = 0u;
const PAIRS = 1u;       // of this slice
const PAIRS_ASKED = 2u;
const ITEMS_LEFT = 3u;  // in this slice and the later ones
const FIRST_DRAW = 4u;

// A slice has at most this many pairs of a mark and a tile for each of its marks.
const PAIRS_FOR_MARK = 6u;

fn plans(flag: u32) -> bool {
    return (plan.flags & flag) != 0u;
}

// How far outside a shape a pixel's centre can be, and the pixel still show some of it.
fn fringe() -> f32 {
    return select(0.0, SAMPLES_Y.w, plans(MULTISAMPLED));
}

fn tile_at(pixel: vec2u) -> u32 {
    return (pixel.y >> plan.tile_bits) * plan.across + (pixel.x >> plan.tile_bits);
}

// Of the picture that is being made, from its top left.
fn pixel_of(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(plan.size);
}
