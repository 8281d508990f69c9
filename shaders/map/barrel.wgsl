// A lens warp that moves uv from the middle by the factor 1 + k r² (Brown).
fn barrel(uv: vec2f, k: f32) -> vec2f {
    let d = uv - 0.5;
    return 0.5 + d * (1.0 + k * dot(d, d));
}
