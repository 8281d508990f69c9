// One number to two in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
// needs: hash/hash22
fn hash21(p: f32) -> vec2f {
    return hash22(vec2f(p));
}
