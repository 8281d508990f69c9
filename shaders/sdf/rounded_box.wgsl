// The signed distance to a box of half sizes b, with its edges rounded off by r (Quilez).
fn sdf_rounded_box(p: vec3f, b: vec3f, r: f32) -> f32 {
    let beyond = abs(p) - b + r;
    let most = max(beyond.x, max(beyond.y, beyond.z));
    return select(length(max(beyond, vec3f(0.0))), most, most < 0.0) - r;
}

// The short name, which is dropped when the 2D and 3D entries are both joined.
fn rounded_box(p: vec3f, b: vec3f, r: f32) -> f32 {
    return sdf_rounded_box(p, b, r);
}
