// The density at each particle, as a liquid would sum it.

struct Particle {
    position: vec3f,
    mass: f32,
    velocity: vec3f,
    id: u32,
}

@group(0) @binding(0) var<storage, read> sorted: array<Particle>;
@group(0) @binding(1) var<storage, read_write> densities: array<f32>;

@compute @workgroup_size(128)
fn sum(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < arrayLength(&densities) {
        var density = 0.0;
        var near = neighbours_of(neighbour_at(index).position);
        while next_neighbour(&near) {
            density += near.weight * sorted[near.index].mass * (1 - near.distance_squared);
        }
        densities[index] = density;
    }
}
