// A parallel projection looking along -z, with depth 0 at `near` and 1 at `far`.
fn orthographic(l: f32, r: f32, b: f32, t: f32, near: f32, far: f32) -> mat4x4f {
    let size = vec3f(r - l, t - b, far - near);
    return mat4x4f(
        vec4f(2.0 / size.x, 0.0, 0.0, 0.0),
        vec4f(0.0, 2.0 / size.y, 0.0, 0.0),
        vec4f(0.0, 0.0, -1.0 / size.z, 0.0),
        vec4f(-vec3f(r + l, t + b, near) / size, 1.0));
}
