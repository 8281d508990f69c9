// A factor that swings from 1 to 1 - strength and back, `lines` times down the picture.
fn scanlines(uv: vec2f, lines: f32, strength: f32) -> f32 {
    return 1.0 - strength * (0.5 - 0.5 * cos(6.28318531 * lines * uv.y));
}
