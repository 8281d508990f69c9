// 64-bit numbers, with the low half first.

fn wide_sum(a: vec2u, b: vec2u) -> vec2u {
    return a + b + vec2u(0u, u32(a.x + b.x < a.x));
}

fn wide_difference(a: vec2u, b: vec2u) -> vec2u {
    return a - b - vec2u(0u, u32(a.x < b.x));
}

fn wide_product(a: u32, b: u32) -> vec2u {
    let parts = vec4u(a & 0xffffu, a >> 16u, a & 0xffffu, a >> 16u)
        * vec4u(b & 0xffffu, b & 0xffffu, b >> 16u, b >> 16u);
    let middle = wide_sum(vec2u(parts.y << 16u, parts.y >> 16u), vec2u(parts.z << 16u, parts.z >> 16u));
    return wide_sum(parts.xw, middle);
}

// The nearest that 32 bits hold.
fn wide_narrowed(a: vec2u) -> u32 {
    return select(a.x, 0xffffffffu, a.y > 0u);
}
