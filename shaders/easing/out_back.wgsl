// Passes 1 and comes back (Penner).
fn out_back(t: f32) -> f32 {
    let u = 1.0 - t;
    return 1.0 - u * u * (2.70158 * u - 1.70158);
}
