// Moves uv away from a centre by amp sin(freq r + phase).
fn ripple(uv: vec2f, center: vec2f, freq: f32, phase: f32, amp: f32) -> vec2f {
    let r = distance(uv, center);
    return uv + (uv - center) / max(r, 1e-6) * amp * sin(freq * r + phase);
}
