// Starts as the third power (Penner).
fn in_cubic(t: f32) -> f32 {
    return t * t * t;
}
