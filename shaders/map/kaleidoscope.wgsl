// Folds uv about the middle into n wedges, each mirrored down its own middle.
fn kaleidoscope(uv: vec2f, n: u32) -> vec2f {
    let d = uv - 0.5;
    if all(d == vec2f(0.0)) {
        return uv;
    }
    let wedge = 6.28318531 / f32(max(n, 1u));
    let turn = atan2(d.y, d.x);
    let angle = abs(turn - wedge * round(turn / wedge));
    return 0.5 + length(d) * vec2f(cos(angle), sin(angle));
}
