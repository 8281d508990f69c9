// needs: backdrop/gpu/cells
// A counting sort. It counts the tallies up and then down, so they end at zero for the next time.
struct Tallies {
    placed: atomic<u32>,
    each: array<atomic<u32>>,
}

@group(0) @binding(5) var<storage, read_write> tallies: Tallies;

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id == 0u {
        atomicStore(&tallies.placed, 0u);
    }
    if id < backdrop.count {
        atomicAdd(&tallies.each[slot_of(cell_of(particles[id].position))], 1u);
    }
}

var<workgroup> shares: array<u32, 64>;

// A workgroup a row. Rows take their room in any order.
@compute @workgroup_size(64)
fn allot(@builtin(workgroup_id) row: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = cells.x / 64 + 1;
    let first = slot_of(vec2i(run * i32(thread), i32(row.x)));
    let end = min(first + run, slot_of(vec2i(0, i32(row.x) + 1)));
    var total = 0u;
    for (var slot = first; slot < end; slot++) {
        total += atomicLoad(&tallies.each[slot]);
    }
    shares[thread] = total;
    workgroupBarrier();
    if thread == 0u {
        for (var i = 1; i < 64; i++) {
            shares[i] += shares[i - 1];
        }
        let base = atomicAdd(&tallies.placed, shares[63]);
        for (var i = 0; i < 64; i++) {
            shares[i] += base;
        }
    }
    workgroupBarrier();
    var start = shares[thread] - total;
    for (var slot = first; slot < end; slot++) {
        starts[slot] = start;
        start += atomicLoad(&tallies.each[slot]);
    }
}

@compute @workgroup_size(64)
fn place(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id < backdrop.count {
        let position = particles[id].position;
        let slot = slot_of(cell_of(position));
        sites[starts[slot] + atomicSub(&tallies.each[slot], 1u) - 1u] = Site(position, id);
    }
}
