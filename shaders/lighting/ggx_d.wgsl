// The density of facets along h, with alpha = roughness² (Trowbridge and Reitz; Walter and others).
fn ggx_d(n: vec3f, h: vec3f, roughness: f32) -> f32 {
    let alpha = max(roughness * roughness, 1e-3);
    let cosine = clamp(dot(n, h), 0.0, 1.0);
    let k = alpha / ((1.0 - cosine * cosine) + alpha * alpha * cosine * cosine);
    return k * k / 3.14159265;
}
