// needs: particles/gpu/parents
// Says which of an emitter's births a dispatch gives: those that go to the free slots of one of its
// parts, and come from the events of one of its parent's.

// The items from `first` to `end`, of `all`.
struct Share {
    first: u32,
    end: u32,
    all: u32,
}

// A work's first detail is the line of a packed_share (round.c), or 0 if neither is split.
fn is_split(work: EmitterWork) -> bool {
    return work.details.x != 0u;
}

fn all_alive(work: EmitterWork, seat: EmitterSeat) -> u32 {
    if is_split(work) {
        return emitter_table[emitter_table[work.details.x].y].x;
    }
    return emitter_marked_before(work, seat, emitter_alive_kind(seat), seat.known);
}

fn share_of_free_slots(work: EmitterWork, seat: EmitterSeat) -> Share {
    if is_split(work) {
        let sums = emitter_table[work.details.x].xy;
        return Share(emitter_table[sums.x].y, emitter_table[sums.x + 1u].y, emitter_table[sums.y].y);
    }
    let free = emitter_free_before(work, seat, seat.pages);
    return Share(0u, free, free);
}

fn share_of_events(work: EmitterWork, parent: EmitterSeat, kind: u32) -> Share {
    if is_split(work) {
        let sums = emitter_table[work.details.x].zw;
        return Share(emitter_table[sums.x].x, emitter_table[sums.x + 1u].x, emitter_table[sums.y].x);
    }
    let events = parents_before(work, parent, kind, parent.pages);
    return Share(0u, events, events);
}

// The row of the parent's part, given that of its first.
fn parent_row(work: EmitterWork, first: u32) -> u32 {
    if is_split(work) {
        return emitter_table[work.details.x + 1u].x;
    }
    return first;
}
