// Starts and ends as the third power (Penner).
fn in_out_cubic(t: f32) -> f32 {
    let u = min(t, 1.0 - t);
    let rise = 4.0 * u * u * u;
    return select(1.0 - rise, rise, t < 0.5);
}
