// Ends as a damped spring, at exactly 1 (Penner).
fn out_elastic(t: f32) -> f32 {
    let u = max(t, 0.0);
    return select(1.0 - exp2(-10.0 * u) * cos(u * 6.28318531 / 0.3), 1.0, t >= 1.0);
}
