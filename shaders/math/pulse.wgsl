// 1 from a up to b, and 0 elsewhere.
fn pulse(a: f32, b: f32, x: f32) -> f32 {
    return f32(x >= a && x < b);
}
