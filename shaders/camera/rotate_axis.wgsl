// A 4 by 4 turn of `a` radians about a unit axis (Rodrigues).
fn rotate_axis(axis: vec3f, a: f32) -> mat4x4f {
    let c = cos(a);
    let s = sin(a) * axis;
    let along = (1.0 - c) * axis;
    return mat4x4f(
        vec4f(along * axis.x + vec3f(c, s.z, -s.y), 0.0),
        vec4f(along * axis.y + vec3f(-s.z, c, s.x), 0.0),
        vec4f(along * axis.z + vec3f(s.y, -s.x, c), 0.0),
        vec4f(0.0, 0.0, 0.0, 1.0));
}
