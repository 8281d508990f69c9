// needs: backdrop/gpu/shared
// The particles, gathered by the cell of a grid. A row's cells are side by side, so any run of them
// is one range of sites. `starts` is the prefix sum of `tallies`.
// Searches here have no fixed radius, as the neighbour grid's do, and its sort would add 3 KB to a page.
struct Site {
    position: vec2f,
    id: u32,
}

@group(0) @binding(2) var<uniform> cells: vec2i;
@group(0) @binding(9) var<uniform> site_count: u32;
@group(0) @binding(3) var<storage, read_write> starts: array<u32>;
@group(0) @binding(4) var<storage, read_write> sites: array<Site>;
// Counted up and then down, so they end at zero for the next time.
@group(0) @binding(8) var<storage, read_write> tallies: array<atomic<u32>>;

fn cell_of(point: vec2f) -> vec2i {
    return vec2i(clamp(point * (vec2f(cells) / backdrop.size), vec2f(), vec2f(cells - 1)));
}

fn slot_of(cell: vec2i) -> i32 {
    return cell.y * cells.x + cell.x;
}

@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id < site_count {
        atomicAdd(&tallies[slot_of(cell_of(particles[id].position))], 1u);
    }
}

@compute @workgroup_size(64)
fn place(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id < site_count {
        let position = particles[id].position;
        let slot = slot_of(cell_of(position));
        sites[starts[slot] + atomicSub(&tallies[slot], 1u) - 1u] = Site(position, id);
    }
}
