// The share of facets that are both lit and seen (Smith; Schlick; Karis's k for direct light).
fn smith_g(n: vec3f, v: vec3f, l: vec3f, roughness: f32) -> f32 {
    let k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    let cosines = max(vec2f(dot(n, v), dot(n, l)), vec2f(0.0));
    let shares = cosines / (cosines * (1.0 - k) + k);
    return shares.x * shares.y;
}
