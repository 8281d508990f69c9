// The signed distance to a rectangle of half sizes b (Quilez).
fn sdf2d_box(p: vec2f, b: vec2f) -> f32 {
    let beyond = abs(p) - b;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

// The short name, which is dropped when the 2D and 3D entries are both joined.
fn box(p: vec2f, b: vec2f) -> f32 {
    return sdf2d_box(p, b);
}
