// A 4 by 4 turn of `a` radians about y, taking z towards x.
fn rotate_y(a: f32) -> mat4x4f {
    return mat4x4f(
        vec4f(cos(a), 0.0, -sin(a), 0.0),
        vec4f(0.0, 1.0, 0.0, 0.0),
        vec4f(sin(a), 0.0, cos(a), 0.0),
        vec4f(0.0, 0.0, 0.0, 1.0));
}
