// Diffuse light: the cosine between the normal and the light, of any lengths (Lambert).
fn lambert(n: vec3f, l: vec3f) -> f32 {
    return max(dot(normalize(n), normalize(l)), 0.0);
}
