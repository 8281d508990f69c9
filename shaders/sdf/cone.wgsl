// The signed distance to an endless cone opening down y; c is its half angle's sine and cosine.
fn cone(p: vec3f, c: vec2f) -> f32 {
    let q = vec2f(length(p.xz), p.y);
    let is_past_tip = dot(q, vec2f(c.x, -c.y)) < 0.0;
    let to_side = dot(q, c.yx);
    return select(to_side, sign(to_side) * length(q), is_past_tip);
}
