// Starts and ends as the second power (Penner).
fn in_out_quad(t: f32) -> f32 {
    let u = min(t, 1.0 - t);
    let rise = 2.0 * u * u;
    return select(1.0 - rise, rise, t < 0.5);
}
