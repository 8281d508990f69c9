// needs: compute/item_index compute/neighbours/cells compute/neighbours/starts
// Before and after the sort of a build. Strides and places are in words.

struct Job {
    table: NeighbourTable,
    count: u32,
    stride: u32,
    position_at: u32,
}

struct Point {
    position: vec3f,
    item: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> particles: array<u32>;
@group(0) @binding(2) var<storage, read_write> sorted_keys: array<u32>;
@group(0) @binding(3) var<storage, read_write> order: array<u32>;
@group(0) @binding(4) var<storage, read_write> starts: array<u32>;
@group(0) @binding(5) var<storage, read_write> points: array<Point>;
@group(0) @binding(6) var<storage, read_write> sorted: array<u32>;

fn neighbour_start(cell: u32) -> u32 {
    return starts[cell];
}

fn position_of(item: u32) -> vec3f {
    let at = item * job.stride + job.position_at;
    var bits = vec3u(particles[at], particles[at + 1u], 0u);
    if job.table.rows == 9u {
        bits.z = particles[at + 2u];
    }
    return bitcast<vec3f>(bits);
}

@compute @workgroup_size(256)
fn find_keys(@builtin(global_invocation_id) id: vec3u) {
    let item = item_index(id);
    if item < job.count {
        let position = position_of(item);
        sorted_keys[item] = select(1u << job.table.bits, neighbour_key(job.table, position), neighbour_is_finite(position));
        order[item] = item;
    }
}

fn arrange_one(index: u32) {
    if index < job.count {
        points[index] = Point(position_of(order[index]), order[index]);
    }
    if index <= 1u << job.table.bits {
        starts[index] = keys_below(index, job.count);
    }
}

@compute @workgroup_size(256)
fn arrange(@builtin(global_invocation_id) id: vec3u) {
    arrange_one(item_index(id));
}

// A workgroup copies its particles word by word, so that neighbours write neighbours.
@compute @workgroup_size(256)
fn reorder(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let first = item_index(id) - lane;
    arrange_one(first + lane);
    let end = min(first + 256u, job.count) * job.stride;
    for (var word = first * job.stride + lane; word < end; word += 256u) {
        sorted[word] = particles[order[word / job.stride] * job.stride + word % job.stride];
    }
}
