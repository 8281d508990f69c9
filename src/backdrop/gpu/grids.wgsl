// needs: backdrop/gpu/shared
// Each particle is shared among four nodes, in integers so that order does not matter. The sums
// are then blurred along each axis, by a kernel narrowed to allow for that sharing.
override IS_VELOCITY: bool;

@group(0) @binding(2) var<storage, read_write> sums: array<atomic<i32>>;
@group(0) @binding(3) var<storage, read_write> rows: array<vec3f>;
@group(0) @binding(4) var<storage, read_write> density: array<f32>;
@group(0) @binding(5) var<storage, read_write> velocity: array<vec2f>;

const TOP_SPEED = 512.0;

fn nodes() -> vec2i {
    return select(BACKDROP_DENSITY_NODES, BACKDROP_VELOCITY_NODES, IS_VELOCITY);
}

// Even if every particle is on one node, the sums fit.
fn units() -> vec3f {
    return 2e9 / f32(backdrop.count + 1u) / vec3f(1.0, TOP_SPEED, TOP_SPEED);
}

fn kernel(offset: i32, axis: i32) -> f32 {
    let width = select(120.0, 180.0, IS_VELOCITY) * f32(nodes()[axis] - 1) / backdrop.size[axis];
    let narrowed = max(width * width - 1.0 / 3.0, 0.5 * width * width);
    return exp(-f32(offset * offset) / narrowed) * width * inverseSqrt(narrowed);
}

@compute @workgroup_size(64)
fn share(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id >= backdrop.count {
        return;
    }
    let place = saturate(particles[id].position / backdrop.size) * vec2f(nodes() - 1);
    let cell = min(vec2i(place), nodes() - 2);
    let amounts = vec3f(1.0, clamp(particles[id].velocity, vec2f(-TOP_SPEED), vec2f(TOP_SPEED))) * units();
    for (var corner = 0; corner < 4; corner++) {
        let node = cell + vec2i(corner & 1, corner >> 1u);
        let weights = 1.0 - abs(place - vec2f(node));
        for (var k = 0; k < select(1, 3, IS_VELOCITY); k++) {
            atomicAdd(&sums[3 * (node.y * nodes().x + node.x) + k], i32(round(amounts[k] * weights.x * weights.y)));
        }
    }
}

@compute @workgroup_size(64)
fn across(@builtin(global_invocation_id) id: vec3u) {
    let node = i32(id.x);
    if node >= nodes().x * nodes().y {
        return;
    }
    var sum = vec3f();
    for (var x = 0; x < nodes().x; x++) {
        let offset = x - node % nodes().x;
        let i = 3 * (node + offset);
        sum += vec3f(vec3i(atomicLoad(&sums[i]), atomicLoad(&sums[i + 1]), atomicLoad(&sums[i + 2]))) * kernel(offset, 0);
    }
    rows[node] = sum / units();
}

@compute @workgroup_size(64)
fn down(@builtin(global_invocation_id) id: vec3u) {
    let node = i32(id.x);
    if node >= nodes().x * nodes().y {
        return;
    }
    var sum = vec3f();
    for (var y = 0; y < nodes().y; y++) {
        let offset = y - node / nodes().x;
        sum += rows[node + offset * nodes().x] * kernel(offset, 1);
    }
    for (var k = 0; k < 3; k++) {
        atomicStore(&sums[3 * node + k], 0);
    }
    if IS_VELOCITY {
        velocity[node] = sum.yz / max(sum.x, 0.01);
    } else {
        density[node] = sum.x;
    }
}
