// The signed distance to a diamond of half diagonals b.
// needs: sdf2d/segment
fn rhombus(p: vec2f, b: vec2f) -> f32 {
    let q = abs(p);
    return sign(dot(q, b.yx) - b.x * b.y) * segment(q, vec2f(b.x, 0.0), vec2f(0.0, b.y));
}
