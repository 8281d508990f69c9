// The distance to the segment from a to b.
fn segment(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-20), 0.0, 1.0);
    return distance(p, mix(a, b, along));
}
