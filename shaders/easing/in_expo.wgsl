// Starts exponentially, from exactly 0 (Penner).
fn in_expo(t: f32) -> f32 {
    return select(exp2(10.0 * t - 10.0), 0.0, t <= 0.0);
}
