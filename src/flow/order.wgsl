// needs: compute/item_index
// Turns particles into pairs for the sorter, and back. A pair holds all 64 bits of its particle.
// The canvas is 64 x 64 tiles, and a key's lowest 12 bits are the row and the column of one.
struct Span {
    first_particle: u32,
    first_pair: u32,
    count: u32,
}

// In a group of its own, so that the chunks' groups outlive a change of its buffer.
@group(1) @binding(0) var<uniform> span: Span;
@group(0) @binding(0) var<storage, read_write> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> particles: array<vec2u>;

// Rotating by these brings the top 6 bits of x to bit 0, and those of y to bit 6.
const ROTATION = vec2u(6u, 12u);

fn rotate_left(words: vec2u, bits: vec2u) -> vec2u {
    return (words << bits) | (words >> (32u - bits));
}

fn swap_low_bits(words: vec2u) -> vec2u {
    return words ^ vec2u((words.x ^ words.y) & 63u);
}

@compute @workgroup_size(256)
fn split(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < span.count {
        let pair = swap_low_bits(rotate_left(particles[span.first_particle + index], ROTATION));
        values[span.first_pair + index] = pair.x;
        keys[span.first_pair + index] = pair.y;
    }
}

@compute @workgroup_size(256)
fn join(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < span.count {
        let pair = vec2u(values[span.first_pair + index], keys[span.first_pair + index]);
        particles[span.first_particle + index] = rotate_left(swap_low_bits(pair), 32u - ROTATION);
    }
}
