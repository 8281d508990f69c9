// Twists space: turns the point about y, from x towards z, by k radians for each unit of y (Quilez).
fn op_twist(p: vec3f, k: f32) -> vec3f {
    let angle = k * p.y;
    let turned = cos(angle) * p.xz + sin(angle) * vec2f(-p.z, p.x);
    return vec3f(turned.x, p.y, turned.y);
}
