// The ordered-dither threshold of a pixel, in [0, 1), repeating every 4 (Bayer).
// needs: dither/bayer2x2
fn bayer4x4(p: vec2i) -> f32 {
    return bayer2x2(p) + bayer2x2(p >> vec2u(1u)) / 4.0;
}
