// A 3 by 3 turn of `a` radians about y, taking z towards x.
fn rotate_3d_y(a: f32) -> mat3x3f {
    return mat3x3f(vec3f(cos(a), 0.0, -sin(a)), vec3f(0.0, 1.0, 0.0), vec3f(sin(a), 0.0, cos(a)));
}
