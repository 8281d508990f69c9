// Rough diffuse light for unit vectors; roughness 0 gives lambert (Oren and Nayar).
fn oren_nayar(n: vec3f, l: vec3f, v: vec3f, roughness: f32) -> f32 {
    let variance = roughness * roughness;
    let a = 1.0 - 0.5 * variance / (variance + 0.33);
    let b = 0.45 * variance / (variance + 0.09);
    let nl = dot(n, l);
    let nv = dot(n, v);
    return max(nl, 0.0) * (a + b * max(dot(l, v) - nl * nv, 0.0) / max(max(nl, nv), 1e-6));
}
