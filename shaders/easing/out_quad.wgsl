// Ends as the second power (Penner).
fn out_quad(t: f32) -> f32 {
    return t * (2.0 - t);
}
