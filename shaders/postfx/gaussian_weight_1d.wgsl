// The normal density at offset x; taps 1 apart add up to about 1 (Gauss).
fn gaussian_weight_1d(x: f32, sigma: f32) -> f32 {
    let spread = max(sigma, 1e-6);
    return 0.39894228 / spread * exp(-0.5 * x * x / (spread * spread));
}
