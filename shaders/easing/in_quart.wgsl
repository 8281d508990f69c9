// Starts as the fourth power (Penner).
fn in_quart(t: f32) -> f32 {
    return t * t * t * t;
}
