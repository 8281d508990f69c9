// The signed distance to a trapezoid of half widths r1 at y = -h and r2 at y = h.
// needs: sdf2d/segment
fn trapezoid(p: vec2f, r1: f32, r2: f32, h: f32) -> f32 {
    let q = vec2f(abs(p.x), p.y);
    let to_bottom = distance(q, vec2f(min(q.x, r1), -h));
    let to_top = distance(q, vec2f(min(q.x, r2), h));
    let nearest = min(min(to_bottom, to_top), segment(q, vec2f(r1, -h), vec2f(r2, h)));
    let is_inside = abs(q.y) < h && q.x < mix(r1, r2, 0.5 + 0.5 * q.y / h);
    return select(nearest, -nearest, is_inside);
}
