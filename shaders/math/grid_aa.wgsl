// 1 on grid lines `period` apart, easing to 0 at `line_width` from them.
fn grid_aa(uv: vec2f, period: f32, line_width: f32) -> f32 {
    let d = abs(uv - period * round(uv / period));
    return 1.0 - smoothstep(0.0, max(line_width, 1e-9), min(d.x, d.y));
}
