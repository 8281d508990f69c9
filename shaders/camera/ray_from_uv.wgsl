// The unit world ray through a y-down uv; `view` turns world into view space, as look_at does.
fn ray_from_uv(uv: vec2f, aspect: f32, fov_y: f32, view: mat3x3f) -> vec3f {
    let on_plane = (2.0 * uv - 1.0) * vec2f(aspect, -1.0) * tan(0.5 * fov_y);
    return normalize(transpose(view) * vec3f(on_plane, -1.0));
}
