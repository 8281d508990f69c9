// A 4 by 4 turn of `a` radians about z, taking x towards y.
fn rotate_z(a: f32) -> mat4x4f {
    return mat4x4f(
        vec4f(cos(a), sin(a), 0.0, 0.0),
        vec4f(-sin(a), cos(a), 0.0, 0.0),
        vec4f(0.0, 0.0, 1.0, 0.0),
        vec4f(0.0, 0.0, 0.0, 1.0));
}
