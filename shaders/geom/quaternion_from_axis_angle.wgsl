// The rotation by an angle in radians about an axis; the scalar part is w.
fn quaternion_from_axis_angle(axis: vec3f, angle: f32) -> vec4f {
    return vec4f(normalize(axis) * sin(0.5 * angle), cos(0.5 * angle));
}
