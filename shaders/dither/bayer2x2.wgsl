// The ordered-dither threshold of a pixel, in [0, 1), repeating every 2 (Bayer).
fn bayer2x2(p: vec2i) -> f32 {
    return f32((((p.x ^ p.y) & 1) * 2) + (p.y & 1)) / 4.0;
}
