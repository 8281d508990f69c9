// A 4 by 4 matrix that scales each axis.
fn scale(s: vec3f) -> mat4x4f {
    return mat4x4f(
        vec4f(s.x, 0.0, 0.0, 0.0),
        vec4f(0.0, s.y, 0.0, 0.0),
        vec4f(0.0, 0.0, s.z, 0.0),
        vec4f(0.0, 0.0, 0.0, 1.0));
}
