// One small triangle, placed and coloured by its draw's own uniform.
@group(0) @binding(0) var<uniform> place: vec4f;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(place.xy + vec2f(f32(i & 1u), f32(i >> 1u)) * 0.008, 0.0, 1.0);
}

@fragment
fn paint() -> @location(0) vec4f {
    return vec4f(place.zw, 0.5, 1.0);
}
