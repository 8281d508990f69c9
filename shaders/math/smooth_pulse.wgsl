// 1 between a and b, with sides that ease over `w` either way.
fn smooth_pulse(a: f32, b: f32, w: f32, x: f32) -> f32 {
    let soft = max(w, 1e-9);
    return smoothstep(-soft, soft, x - a) - smoothstep(-soft, soft, x - b);
}
