// Ends exponentially, at exactly 1 (Penner).
fn out_expo(t: f32) -> f32 {
    return select(1.0 - exp2(-10.0 * t), 1.0, t >= 1.0);
}
