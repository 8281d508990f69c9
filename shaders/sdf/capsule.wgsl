// The signed distance to the segment from a to b, thickened by r (Quilez).
fn capsule(p: vec3f, a: vec3f, b: vec3f, r: f32) -> f32 {
    let along = clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-20), 0.0, 1.0);
    return distance(p, mix(a, b, along)) - r;
}
