// Where to sample red, green and blue: columns that part by `strength` away from the middle.
fn chromatic_offsets(uv: vec2f, strength: f32) -> mat3x2f {
    let d = strength * (uv - 0.5);
    return mat3x2f(uv + d, uv, uv - d);
}
