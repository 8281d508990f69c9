// The signed distance to a sphere about the origin.
fn sphere(p: vec3f, r: f32) -> f32 {
    return length(p) - r;
}
