// Starts as the second power (Penner).
fn in_quad(t: f32) -> f32 {
    return t * t;
}
