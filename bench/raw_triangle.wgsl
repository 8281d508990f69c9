@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(0.5 * (f32(index) - 1.0), f32(index & 1u) - 0.5, 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.9, 0.3, 0.4, 1.0);
}
