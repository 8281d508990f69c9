// The ordered-dither threshold of a pixel, in [0, 1), repeating every 8 (Bayer).
// needs: dither/bayer4x4
fn bayer8x8(p: vec2i) -> f32 {
    return bayer2x2(p) + bayer4x4(p >> vec2u(1u)) / 4.0;
}
