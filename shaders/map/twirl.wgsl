// Turns uv about a centre: by `strength` radians there, fading to nothing at a distance of 1.
fn twirl(uv: vec2f, center: vec2f, strength: f32) -> vec2f {
    let d = uv - center;
    let angle = strength * max(1.0 - length(d), 0.0);
    return center + cos(angle) * d + sin(angle) * vec2f(-d.y, d.x);
}
