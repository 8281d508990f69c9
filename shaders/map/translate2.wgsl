// Shifts a point by `t`.
fn translate2(p: vec2f, t: vec2f) -> vec2f {
    return p + t;
}
