@group(0) @binding(0) var<storage, read_write> seen: array<vec4f, 100>;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    let it = particles_at(id.x);
    if it.alive {
        seen[2 * it.id + 1] = vec4f(it.size, it.rotation, it.color.b, it.age);
        seen[2 * it.id] = vec4f(it.position, particles_attribute(id.x, 2));
    }
}
