// Bands across `direction`, 1 for the first `duty` of each period; `fw` is a fraction of a period.
// needs: math/step_aa
fn stripes(uv: vec2f, direction: vec2f, period: f32, duty: f32, fw: f32) -> f32 {
    let across = dot(uv, normalize(direction)) / period;
    let from_middle = abs(fract(across - 0.5 * duty + 0.5) - 0.5);
    return 1.0 - step_aa(0.5 * duty, from_middle, fw);
}
