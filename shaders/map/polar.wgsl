// uv as (turns, radius) about a centre, with turns from 0 to 1 going from +x towards +y.
fn polar(uv: vec2f, center: vec2f) -> vec2f {
    let d = uv - center;
    if all(d == vec2f(0.0)) {
        return d;
    }
    return vec2f(fract(atan2(d.y, d.x) / 6.28318531 + 1.0), length(d));
}
