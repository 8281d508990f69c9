// 1 where x is at `pos`, easing to 0 at `w` from it.
fn line_aa(pos: f32, x: f32, w: f32) -> f32 {
    return 1.0 - smoothstep(0.0, max(w, 1e-9), abs(x - pos));
}
