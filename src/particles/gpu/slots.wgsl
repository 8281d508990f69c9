// needs: particles/gpu/table particles/formulas/draws
// How particles are stored. Each keeps its slot for life, and while its trail drains.

struct EmitterBody {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    life: f32, // of the dead, minus the age at which they died; or 0
}

// A store has three buffers. Bodies and tags (an id and a colour) are by slot. Each emitter owns a
// run of pages of slots, and a run of words in the extras for each thing that it keeps besides.
const EMITTER_PAGE = 32u;

// See mt_packed_seat in gpu.h.
struct EmitterSeat {
    first_page: u32,
    pages: u32,
    known: u32, // pages that the ledger describes; the rest hold rubbish
    flags: u32,
    counters: u32, // its trails follow these
    contacts: u32, // for each slot, its age at its last impact, its seconds of spin, and the place
    own: u32,      // see mt_own_layout in program.h
    key: u32,
}

const EMITTER_COUNTED = 1u;
const EMITTER_HAS_CONTACTS = 2u;
const EMITTER_KEEPS_PLACES = 4u;
const EMITTER_REPORTS_RAISED = 8u;
const EMITTER_CONTACTS_UNSET = 16u;
const EMITTER_GAVE_BIRTH = 32u;
const EMITTER_REPORTS_COLLISIONS = 64u;
const EMITTER_REPORTS_DEATHS = 128u;
const EMITTER_TRAIL_SHIFT = 8u;
const EMITTER_HAS_COLORS = 0x10000u;
const EMITTER_HAS_ROTATIONS = 0x20000u;
const EMITTER_DRAWS = 0x40000u;
const EMITTER_SHADES = 0x80000u;
const EMITTER_HAS_FORMS = 0x100000u;
const EMITTER_HAS_MEMORIES = 0x200000u;
const EMITTER_OWN_SHIFT = 24u;

// In a step's table, a program's inputs follow its emitter's packed_space.
const EMITTER_SPACE_LINES = 4u;

// The first three are 64-bit numbers.
const EMITTER_BORN = 0u;
const EMITTER_DROPPED = 2u;
const EMITTER_REPORTED = 4u;
const EMITTER_TAKEN = 6u; // free slots, by this round's births
const EMITTER_COUNTER_WORDS = 8u;

fn emitter_seat_at(line: u32) -> EmitterSeat {
    let a = emitter_table[line];
    let b = emitter_table[line + 1u];
    return EmitterSeat(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}

fn emitter_has(seat: EmitterSeat, flag: u32) -> bool {
    return (seat.flags & flag) != 0u;
}

fn emitter_trail_points(seat: EmitterSeat) -> u32 {
    return (seat.flags >> EMITTER_TRAIL_SHIFT) & 255u;
}

fn emitter_own_words(seat: EmitterSeat) -> u32 {
    return seat.flags >> EMITTER_OWN_SHIFT;
}

fn emitter_rotation_word(seat: EmitterSeat) -> u32 {
    return select(1u, 5u, emitter_has(seat, EMITTER_HAS_COLORS));
}

// As mt_given_size.
fn emitter_given_size(drawn: f32, given: f32) -> f32 {
    return select(drawn * select(1.0, -given, given < 0.0), given, given > 0.0);
}

// As mt_draw_form: its size, its height, its rotation and its spin.
fn emitter_draw_form(sizes: vec4f, turns: vec4f, key: u32) -> vec4f {
    return vec4f(
        emitter_draw_between(sizes.xy, key, EMITTER_DRAW_SIZE),
        select(max(emitter_draw_between(sizes.zw, key, EMITTER_DRAW_SIZE), 1e-30), -1.0, sizes.w == 0.0),
        emitter_draw_between(turns.xy, key, EMITTER_DRAW_ROTATION),
        emitter_draw_between(turns.zw, key, EMITTER_DRAW_SPIN),
    );
}

// These give words of the extras.

fn emitter_own_slot(seat: EmitterSeat, slot: u32) -> u32 {
    return slot - seat.first_page * EMITTER_PAGE;
}

// A page's own words lie word by word, so that neighbours read neighbours.
fn emitter_own_at(seat: EmitterSeat, slot: u32, word: u32) -> u32 {
    let page = slot / EMITTER_PAGE - seat.first_page;
    return seat.own + (page * emitter_own_words(seat) + word) * EMITTER_PAGE + slot % EMITTER_PAGE;
}

fn emitter_memory_at(seat: EmitterSeat, slot: u32) -> u32 {
    return emitter_own_at(seat, slot, emitter_own_words(seat) - 1u);
}

// Those of forms follow all the own words, and lie likewise.
fn emitter_form_at(seat: EmitterSeat, slot: u32) -> vec4u {
    let row = seat.pages * emitter_own_words(seat) + (slot / EMITTER_PAGE - seat.first_page) * 4u;
    return seat.own + (row + vec4u(0u, 1u, 2u, 3u)) * EMITTER_PAGE + slot % EMITTER_PAGE;
}

fn emitter_trail_at(seat: EmitterSeat, slot: u32, point: u32) -> u32 {
    let index = emitter_own_slot(seat, slot) * emitter_trail_points(seat) + point;
    return seat.counters + EMITTER_COUNTER_WORDS + 3u * index;
}

fn emitter_contact_at(seat: EmitterSeat, slot: u32) -> u32 {
    return seat.contacts + emitter_own_slot(seat, slot) * select(2u, 5u, emitter_has(seat, EMITTER_KEEPS_PLACES));
}

// The ledger, at the end of the extras, finds an emitter's nth slot that is free, or whose particle
// died, with no atomics, so that results repeat.
// For each kind of mark it has a word for each page, with a bit for each slot.
// Then come the sums of the bits before each of those words.
const EMITTER_IN_USE = 0u;
const EMITTER_ALIVE = 1u;
const EMITTER_DIED = 2u;
const EMITTER_HIT = 3u;
const EMITTER_RAISED = 4u;
const EMITTER_KINDS = 5u;

fn emitter_sums_at(work: EmitterWork, kind: u32) -> u32 {
    return work.ledger + (work.kinds + kind) * work.pages;
}

// Only a trail keeps a slot in use after a death.
fn emitter_alive_kind(seat: EmitterSeat) -> u32 {
    return select(EMITTER_IN_USE, EMITTER_ALIVE, emitter_trail_points(seat) > 0u);
}

// The place of the nth bit that is set.
fn nth_bit(word: u32, nth: u32) -> u32 {
    var bits = word;
    for (var left = min(nth, 31u); left > 0u; left--) {
        bits &= bits - 1u;
    }
    return min(firstTrailingBit(bits), 31u);
}
