// Stretches a colour about 0.5; k = 1 changes nothing.
fn contrast(c: vec3f, k: f32) -> vec3f {
    return 0.5 + k * (c - 0.5);
}
