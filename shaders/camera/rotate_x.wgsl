// A 4 by 4 turn of `a` radians about x, taking y towards z.
fn rotate_x(a: f32) -> mat4x4f {
    return mat4x4f(
        vec4f(1.0, 0.0, 0.0, 0.0),
        vec4f(0.0, cos(a), sin(a), 0.0),
        vec4f(0.0, -sin(a), cos(a), 0.0),
        vec4f(0.0, 0.0, 0.0, 1.0));
}
