// The signed distance to a heart with its tip at the origin and its notch s up y (Quilez).
fn heart(p: vec2f, s: f32) -> f32 {
    let q = vec2f(abs(p.x), p.y) / s;
    if q.x + q.y > 1.0 {
        return s * (distance(q, vec2f(0.25, 0.75)) - 0.353553391); // a lobe
    }
    let to_side = distance(q, vec2f(0.5 * max(q.x + q.y, 0.0)));
    return s * sign(q.x - q.y) * min(to_side, distance(q, vec2f(0.0, 1.0)));
}
