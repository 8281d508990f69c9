// A right-handed view matrix: the camera is at `eye`, and looks along -z towards `at`.
fn look_at(eye: vec3f, at: vec3f, up: vec3f) -> mat4x4f {
    let back = normalize(eye - at);
    let right = normalize(cross(up, back));
    let above = cross(back, right);
    return transpose(mat4x4f(
        vec4f(right, -dot(right, eye)),
        vec4f(above, -dot(above, eye)),
        vec4f(back, -dot(back, eye)),
        vec4f(0.0, 0.0, 0.0, 1.0)));
}
