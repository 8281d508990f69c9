// Three numbers to one in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
fn hash13(p: vec3f) -> f32 {
    let a = fract(0.1031 * p);
    let b = a + dot(a, a.zyx + 31.32);
    return fract((b.x + b.y) * b.z);
}
