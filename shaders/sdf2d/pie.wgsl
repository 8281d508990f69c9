// The signed distance to a sector opening up y; c is the sine and cosine of half its angle (Quilez).
fn pie(p: vec2f, c: vec2f, r: f32) -> f32 {
    let q = vec2f(abs(p.x), p.y);
    let to_edge = distance(q, c * clamp(dot(q, c), 0.0, r));
    let is_within_angle = c.y * q.x <= c.x * q.y;
    return select(to_edge, max(length(q) - r, -to_edge), is_within_angle);
}
