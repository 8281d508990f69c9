// Two numbers to one in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
fn hash12(p: vec2f) -> f32 {
    let a = fract(0.1031 * p.xyx);
    let b = a + dot(a, a.yzx + 33.33);
    return fract((b.x + b.y) * b.z);
}
