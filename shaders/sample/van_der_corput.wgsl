// The bits of i mirrored into a fraction in [0, 1) (van der Corput).
fn van_der_corput(i: u32) -> f32 {
    return f32(reverseBits(i) >> 8u) / 16777216.0;
}
