// The signed distance to a flat-topped hexagon of inradius r.
fn hexagon(p: vec2f, r: f32) -> f32 {
    // The point as seen from the nearer of the top and the slanted side: along it, and out from it.
    let q = abs(p);
    let by_side = vec2f(dot(q, vec2f(0.5, -0.866025404)), dot(q, vec2f(0.866025404, 0.5)));
    let local = select(q, by_side, by_side.y > q.y);
    let out = local.y - r;
    return select(length(vec2f(max(abs(local.x) - r * 0.577350269, 0.0), out)), out, out < 0.0);
}
