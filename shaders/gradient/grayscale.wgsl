// Black to white, for t in 0 to 1.
fn grayscale(t: f32) -> vec3f {
    return vec3f(clamp(t, 0.0, 1.0));
}
