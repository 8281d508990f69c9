// Ends as a quarter of a sine wave (Penner).
fn out_sine(t: f32) -> f32 {
    return sin(1.57079633 * t);
}
