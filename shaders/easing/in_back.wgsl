// Dips below 0 before it rises (Penner).
fn in_back(t: f32) -> f32 {
    return t * t * (2.70158 * t - 1.70158);
}
