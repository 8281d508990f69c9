// needs: particles/gpu/state
// Finds the particles that cause a child's births. A work's `more` has their store's pages, the
// start of its ledger, whether it is another store, which is then bound here, and its kinds of mark.

@group(0) @binding(6) var<storage, read> parent_bodies: array<EmitterBody>;
@group(0) @binding(7) var<storage, read> parent_tags: array<vec2u>;
@group(0) @binding(8) var<storage, read> parent_extras: array<u32>;

fn parents_are_elsewhere() -> bool {
    return emitter_work().more.z != 0u;
}

fn parent_body(slot: u32) -> EmitterBody {
    if parents_are_elsewhere() {
        return parent_bodies[slot];
    }
    return emitter_bodies[slot];
}

fn parent_tag(slot: u32) -> vec2u {
    if parents_are_elsewhere() {
        return parent_tags[slot];
    }
    return emitter_tags[slot];
}

fn parent_word(at: u32) -> u32 {
    if parents_are_elsewhere() {
        return parent_extras[at];
    }
    return emitter_extras[at];
}

fn parent_extra(at: u32) -> f32 {
    return bitcast<f32>(parent_word(at));
}

// The parents with that mark before one of their pages.
fn parents_before(work: EmitterWork, seat: EmitterSeat, kind: u32, page: u32) -> u32 {
    let sums = work.more.y + (work.more.w + kind) * work.more.x + seat.first_page;
    return parent_word(sums + page) - parent_word(sums);
}

fn find_parent(work: EmitterWork, seat: EmitterSeat, kind: u32, nth: u32) -> u32 {
    var page = 0u;
    var count = seat.pages;
    while count > 1u {
        let half = count / 2u;
        page += select(0u, half, parents_before(work, seat, kind, page + half) <= nth);
        count -= half;
    }
    let bits = parent_word(work.more.y + kind * work.more.x + seat.first_page + page);
    return (seat.first_page + page) * EMITTER_PAGE + nth_bit(bits, nth - parents_before(work, seat, kind, page));
}
