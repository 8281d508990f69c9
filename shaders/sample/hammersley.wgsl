// Point i of n that cover the unit square evenly (Hammersley).
// needs: sample/van_der_corput
fn hammersley(i: u32, n: u32) -> vec2f {
    return vec2f(f32(i) / f32(max(n, 1u)), van_der_corput(i));
}
