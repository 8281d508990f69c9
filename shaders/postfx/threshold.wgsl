// 1 for each channel at or above t, and 0 for the others.
fn threshold(c: vec3f, t: f32) -> vec3f {
    return step(vec3f(t), c);
}
