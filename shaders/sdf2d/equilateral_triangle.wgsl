// The signed distance to a triangle about the origin that points up y; r is half a side.
fn equilateral_triangle(p: vec2f, r: f32) -> f32 {
    // The point as seen from the nearer of the base and the right side: along it, and out from it.
    let q = vec2f(abs(p.x), p.y);
    let by_side = vec2f(dot(q, vec2f(0.5, -0.866025404)), dot(q, vec2f(0.866025404, 0.5)));
    let local = select(vec2f(q.x, -q.y), by_side, by_side.y > -q.y);
    let out = local.y - r * 0.577350269;
    return select(length(vec2f(max(abs(local.x) - r, 0.0), out)), out, out < 0.0);
}
