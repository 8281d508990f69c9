// A 3 by 3 turn of `a` radians about x, taking y towards z.
fn rotate_3d_x(a: f32) -> mat3x3f {
    return mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, cos(a), sin(a)), vec3f(0.0, -sin(a), cos(a)));
}
