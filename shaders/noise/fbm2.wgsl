// Octaves of value2, each twice as fine and half as strong, in 0 to 1; up to 16 (Mandelbrot).
// needs: noise/value2
fn fbm2(p: vec2f, octaves: u32) -> f32 {
    var at = p;
    var weight = 1.0;
    var sums = vec2f(0.0); // of the noise, and of the weights
    for (var i = 0u; i < min(octaves, 16u); i++) {
        sums += weight * vec2f(value2(at), 1.0);
        at = 2.0 * at + vec2f(17.3, 5.9);
        weight *= 0.5;
    }
    return sums.x / max(sums.y, 1.0);
}
