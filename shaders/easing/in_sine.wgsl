// Starts as a quarter of a cosine wave (Penner).
fn in_sine(t: f32) -> f32 {
    return 1.0 - cos(1.57079633 * t);
}
