// A lens warp that moves uv to the middle by the factor 1 - k r²; barrel's opposite (Brown).
fn pincushion(uv: vec2f, k: f32) -> vec2f {
    let d = uv - 0.5;
    return 0.5 + d * (1.0 - k * dot(d, d));
}
