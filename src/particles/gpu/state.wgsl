// needs: particles/gpu/slots
// The particles, for the kernels that change them.

@group(0) @binding(0) var<storage, read_write> emitter_bodies: array<EmitterBody>;
@group(0) @binding(1) var<storage, read_write> emitter_ledger: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> emitter_trails: array<f32>;
@group(0) @binding(3) var<storage, read_write> emitter_tags: array<vec2u>;

fn emitter_tag_at(plane: u32, slot: u32) -> u32 {
    return plane * arrayLength(&emitter_bodies) + slot;
}

fn emitter_has_plane(plane: u32) -> bool {
    return emitter_tag_at(plane, 0u) < arrayLength(&emitter_tags);
}

fn emitter_set_trail(slot: u32, point: u32, position: vec3f) {
    let at = (slot * emitter_trail_points() + point) * 3u;
    emitter_trails[at] = position.x;
    emitter_trails[at + 1u] = position.y;
    emitter_trails[at + 2u] = position.z;
}

fn emitter_trail_points() -> u32 {
    return arrayLength(&emitter_trails) / (3u * arrayLength(&emitter_bodies));
}
