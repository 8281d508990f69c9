// The signed distance to a closed cylinder about y, of half height h and radius r (Quilez).
fn cylinder(p: vec3f, h: f32, r: f32) -> f32 {
    let beyond = vec2f(length(p.xz) - r, abs(p.y) - h);
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}
