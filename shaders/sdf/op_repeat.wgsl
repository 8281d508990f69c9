// Wraps the point into a cell of size c about the origin; an axis where c is 0 does not repeat.
fn op_repeat(p: vec3f, c: vec3f) -> vec3f {
    return p - c * floor(p / select(c, vec3f(1.0), c == vec3f(0.0)) + 0.5);
}
