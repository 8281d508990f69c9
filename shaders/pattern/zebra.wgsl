// 1 where sin(freq (x + warp y) + phase) is positive; the softness `fw` is in the sine's units.
// needs: math/step_aa
fn zebra(uv: vec2f, freq: f32, warp: f32, phase: f32, fw: f32) -> f32 {
    return step_aa(0.0, sin(freq * (uv.x + warp * uv.y) + phase), fw);
}
