// How program/deposits.wgsl adds to a field on the GPU: as op_sum does, in two words.

@group(0) @binding(25) var<storage, read_write> emitter_deposits: array<atomic<u32>>;

fn emitter_host_add(sum: u32, amount: f32) {
    if !emitter_is_above_0(abs(amount)) {
        return;
    }
    let size = min(abs(amount), 1e9);
    var wide = vec2u(u32(fract(size) * 4294967296.0), u32(size));
    if amount < 0.0 {
        wide = vec2u(0u - wide.x, ~wide.y + u32(wide.x == 0u));
    }
    let before = atomicAdd(&emitter_deposits[2u * sum], wide.x);
    let high = wide.y + u32(before + wide.x < before);
    if high != 0u {
        atomicAdd(&emitter_deposits[2u * sum + 1u], high);
    }
}

// Written out, it would take drivers seconds to compile.
fn emitter_host_deposit(first: u32, low: vec3u, high: vec3u, part: vec3f, amounts: vec4f) {
    let corners = select(8u, 4u, part.z == 0.0);
    for (var channel = 0u; channel < 4u; channel++) {
        let amount = amounts[channel];
        for (var corner = 0u; corner < select(corners, 0u, amount == 0.0); corner++) {
            let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u();
            let cell = select(low, high, is_high);
            let shares = select(1.0 - part, part, is_high);
            emitter_host_add(4u * (first + cell.x + cell.y + cell.z) + channel, amount * shares.z * shares.y * shares.x);
        }
    }
}
