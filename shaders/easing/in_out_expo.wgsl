// Starts and ends exponentially, at exactly 0 and 1 (Penner).
fn in_out_expo(t: f32) -> f32 {
    let u = min(t, 1.0 - t);
    let rise = select(exp2(20.0 * u - 11.0), 0.0, u <= 0.0);
    return select(1.0 - rise, rise, t < 0.5);
}
