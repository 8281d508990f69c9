// needs: particles/draw/sheet/plan
// A batch's list runs from far to near, and its slices of marks from near to far. Whoever joins this
// declares the listing's `notes`.

fn item_count() -> u32 {
    return select(notes[plan.draw] / 6u, plan.items, plans(UNLISTED));
}

fn first_item() -> u32 {
    return notes[plan.draw + 2u] / 6u;
}

fn mark_count() -> u32 {
    return min(item_count() - min(item_count(), plan.skipped), plan.room);
}

// In the batch's list.
fn position_of_mark(index: u32) -> u32 {
    return item_count() - 1u - plan.skipped - index;
}
