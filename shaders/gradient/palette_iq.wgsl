// A cosine palette with offset a, amplitude b, frequency c and phase d (Quilez).
fn palette_iq(t: f32, a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> vec3f {
    return a + b * cos(6.28318531 * (c * t + d));
}
