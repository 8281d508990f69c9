// A projection looking along -z, with depth 0 at `near` and 1 at `far`; `fov_y` is in radians.
fn perspective(fov_y: f32, aspect: f32, near: f32, far: f32) -> mat4x4f {
    let focal = 1.0 / tan(0.5 * fov_y);
    let depth = far / (near - far);
    return mat4x4f(
        vec4f(focal / aspect, 0.0, 0.0, 0.0),
        vec4f(0.0, focal, 0.0, 0.0),
        vec4f(0.0, 0.0, depth, -1.0),
        vec4f(0.0, 0.0, depth * near, 0.0));
}
