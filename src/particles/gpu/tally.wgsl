// needs: particles/gpu/state
// One workgroup sums the counts before each tile of the ledger.

var<workgroup> emitter_sums: array<vec4u, 256>;

fn emitter_sum_tiles(lane: u32) {
    let tiles = emitter_tiles(arrayLength(&emitter_ledger));
    let share = (tiles + 255u) / 256u;
    let first = min(lane * share, tiles);
    let end = min(first + share, tiles);
    var own = vec4u();
    for (var tile = first; tile < end; tile++) {
        own += emitter_ledger[emitter_counts_at(tiles) + tile];
    }
    var sum = own;
    for (var reach = 1u; reach < 256u; reach *= 2u) {
        emitter_sums[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += emitter_sums[lane - reach];
        }
        workgroupBarrier();
    }
    sum -= own;
    for (var tile = first; tile < end; tile++) {
        sum += emitter_ledger[emitter_counts_at(tiles) + tile];
        emitter_ledger[EMITTER_BEFORE + tile + 1u] = sum;
    }
}

// After the slots have grown, in the middle of a step's births.
@compute @workgroup_size(256)
fn emitter_recount(@builtin(local_invocation_index) lane: u32) {
    emitter_sum_tiles(lane);
}

// At the end of a step.
@compute @workgroup_size(256)
fn emitter_tally(@builtin(local_invocation_index) lane: u32) {
    emitter_sum_tiles(lane);
    if lane == 0u {
        emitter_ledger[1].x = 0u;
    }
}
