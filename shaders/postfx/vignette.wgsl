// 1 within `radius` of the middle, easing to 0 at radius + softness.
fn vignette(uv: vec2f, radius: f32, softness: f32) -> f32 {
    return 1.0 - smoothstep(0.0, max(softness, 1e-9), length(uv - 0.5) - radius);
}
