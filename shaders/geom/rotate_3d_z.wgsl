// A 3 by 3 turn of `a` radians about z, taking x towards y.
fn rotate_3d_z(a: f32) -> mat3x3f {
    return mat3x3f(vec3f(cos(a), sin(a), 0.0), vec3f(-sin(a), cos(a), 0.0), vec3f(0.0, 0.0, 1.0));
}
