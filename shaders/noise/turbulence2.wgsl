// Octaves of the size of simplex2, in 0 to 1, creased where it is 0; up to 16 (Perlin).
// needs: noise/simplex2
fn turbulence2(p: vec2f, octaves: u32) -> f32 {
    var at = p;
    var weight = 1.0;
    var sums = vec2f(0.0); // of the noise, and of the weights
    for (var i = 0u; i < min(octaves, 16u); i++) {
        sums += weight * vec2f(abs(simplex2(at)), 1.0);
        at = 2.0 * at + vec2f(17.3, 5.9);
        weight *= 0.5;
    }
    return sums.x / max(sums.y, 1.0);
}
