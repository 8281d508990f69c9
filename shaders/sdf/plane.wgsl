// The signed distance to the plane dot(p, n) + h = 0, for a unit normal.
fn plane(p: vec3f, n: vec3f, h: f32) -> f32 {
    return dot(p, n) + h;
}
