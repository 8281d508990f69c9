// The world point at a y-down uv and a depth in 0 to 1.
fn screen_to_world(uv: vec2f, depth: f32, view_proj_inv: mat4x4f) -> vec3f {
    let world = view_proj_inv * vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, depth, 1.0);
    return world.xyz / world.w;
}
