// Bends space: turns the point about z by k radians for each unit of x (Quilez).
fn op_bend(p: vec3f, k: f32) -> vec3f {
    let angle = k * p.x;
    return vec3f(cos(angle) * p.xy + sin(angle) * vec2f(-p.y, p.x), p.z);
}
