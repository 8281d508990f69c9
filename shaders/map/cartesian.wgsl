// (turns, radius) about a centre back to uv; undoes polar.
fn cartesian(pr: vec2f, center: vec2f) -> vec2f {
    return center + pr.y * vec2f(cos(6.28318531 * pr.x), sin(6.28318531 * pr.x));
}
