// The unit normal on the side from which the corners run anticlockwise.
fn triangle_normal(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
    return normalize(cross(b - a, c - a));
}
