// One number to one in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
fn hash11(p: f32) -> f32 {
    let a = fract(0.1031 * p);
    let b = a * (a + 33.33);
    return fract(2.0 * b * b);
}
