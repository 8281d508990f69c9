// Half a cosine wave, which goes on swinging past t = 1 (Penner).
fn in_out_sine(t: f32) -> f32 {
    return 0.5 - 0.5 * cos(3.14159265 * t);
}
