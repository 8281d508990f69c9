// Two numbers to two in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
fn hash22(p: vec2f) -> vec2f {
    let a = fract(vec3f(0.1031, 0.1030, 0.0973) * p.xyx);
    let b = a + dot(a, a.yzx + 33.33);
    return fract((b.xx + b.yz) * b.zy);
}
