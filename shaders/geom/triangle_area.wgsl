// The area of a triangle in 3D.
fn triangle_area(a: vec3f, b: vec3f, c: vec3f) -> f32 {
    return 0.5 * length(cross(b - a, c - a));
}
