// Diffuse light that wraps round to the far side (Valve).
fn half_lambert(n: vec3f, l: vec3f) -> f32 {
    let wrapped = 0.5 + 0.5 * dot(normalize(n), normalize(l));
    return wrapped * wrapped;
}
