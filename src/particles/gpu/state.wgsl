// needs: particles/gpu/slots
// The particles, for the kernels that change them.

@group(0) @binding(0) var<storage, read_write> emitter_bodies: array<EmitterBody>;
@group(0) @binding(1) var<storage, read_write> emitter_tags: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> emitter_extras: array<u32>;

// Of the emitter that an invocation is working on.
var<private> emitter_seat: EmitterSeat;

fn emitter_wide(at: u32) -> vec2u {
    return vec2u(emitter_extras[at], emitter_extras[at + 1u]);
}

fn emitter_set_wide(at: u32, number: vec2u) {
    emitter_extras[at] = number.x;
    emitter_extras[at + 1u] = number.y;
}

fn emitter_set_vector(at: u32, v: vec3f) {
    emitter_set_wide(at, bitcast<vec2u>(v.xy));
    emitter_extras[at + 2u] = bitcast<u32>(v.z);
}

fn emitter_set_trail(slot: u32, point: u32, position: vec3f) {
    emitter_set_vector(emitter_trail_at(emitter_seat, slot, point), position);
}

// A field's colour also takes the place of one that a program has stored.
fn emitter_repaint(slot: u32, color: u32) {
    if emitter_has(emitter_seat, EMITTER_HAS_COLORS) && color != emitter_tags[slot].y {
        let channels = bitcast<vec4u>(unpack4x8unorm(color));
        emitter_extras[emitter_own_at(emitter_seat, slot, 1u)] = channels.r;
        emitter_extras[emitter_own_at(emitter_seat, slot, 2u)] = channels.g;
        emitter_extras[emitter_own_at(emitter_seat, slot, 3u)] = channels.b;
    }
    emitter_tags[slot].y = color;
}

// These two count slots before one of an emitter's own pages.

fn emitter_marked_before(work: EmitterWork, seat: EmitterSeat, kind: u32, page: u32) -> u32 {
    let sums = emitter_sums_at(work, kind) + seat.first_page;
    return emitter_extras[sums + min(page, seat.known)] - emitter_extras[sums];
}

fn emitter_free_before(work: EmitterWork, seat: EmitterSeat, page: u32) -> u32 {
    return page * EMITTER_PAGE - emitter_marked_before(work, seat, EMITTER_IN_USE, page);
}
