// Zigzag bands of 0 and 1 that repeat every `period`; the softness `fw` is a fraction of that.
// needs: math/step_aa
fn chevron(uv: vec2f, period: f32, slant: f32, fw: f32) -> f32 {
    let at = uv / period;
    let across = at.y + slant * abs(fract(at.x) - 0.5);
    return step_aa(0.25, abs(fract(across + 0.25) - 0.5), fw);
}
