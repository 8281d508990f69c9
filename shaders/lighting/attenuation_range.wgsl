// Inverse-square light that fades to nothing at `range` (Karis's window).
fn attenuation_range(distance: f32, range: f32) -> f32 {
    let ratio = distance / max(range, 1e-6);
    let window = max(1.0 - ratio * ratio * ratio * ratio, 0.0);
    return window * window / max(distance * distance, 1e-4);
}
