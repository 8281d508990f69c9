// Moves uv along x by amp sin(freq y + phase).
fn wave(uv: vec2f, freq: f32, phase: f32, amp: f32) -> vec2f {
    return vec2f(uv.x + amp * sin(freq * uv.y + phase), uv.y);
}
