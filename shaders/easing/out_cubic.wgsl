// Ends as the third power (Penner).
fn out_cubic(t: f32) -> f32 {
    let u = 1.0 - t;
    return 1.0 - u * u * u;
}
