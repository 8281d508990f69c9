// Magnifies the middle, keeping the circle of radius 0.5 in place; strength 0 changes nothing.
fn fisheye(uv: vec2f, strength: f32) -> vec2f {
    let d = uv - 0.5;
    return 0.5 + d * pow(max(2.0 * length(d), 1e-6), strength);
}
