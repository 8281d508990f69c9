// Turns a point by `a` radians about the origin, from x towards y.
fn rotate2(p: vec2f, a: f32) -> vec2f {
    return cos(a) * p + sin(a) * vec2f(-p.y, p.x);
}
