// Light that falls as the square of the distance, taken as at least `min_d`.
fn attenuation_inverse_square(distance: f32, min_d: f32) -> f32 {
    let d = max(distance, min_d);
    return 1.0 / max(d * d, 1e-12);
}
