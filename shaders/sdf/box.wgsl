// The signed distance to a box of half sizes b (Quilez).
fn sdf_box(p: vec3f, b: vec3f) -> f32 {
    let beyond = abs(p) - b;
    let most = max(beyond.x, max(beyond.y, beyond.z));
    return select(length(max(beyond, vec3f(0.0))), most, most < 0.0);
}

// The short name, which is dropped when the 2D and 3D entries are both joined.
fn box(p: vec3f, b: vec3f) -> f32 {
    return sdf_box(p, b);
}
