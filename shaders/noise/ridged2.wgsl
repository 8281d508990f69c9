// Sharp ridges in 0 to 1, with detail gathered on the high ground; up to 16 octaves (Musgrave).
// needs: noise/simplex2
fn ridged2(p: vec2f, octaves: u32) -> f32 {
    var at = p;
    var weight = 1.0;
    var height = 1.0;
    var sums = vec2f(0.0); // of the noise, and of the weights
    for (var i = 0u; i < min(octaves, 16u); i++) {
        let ridge = 1.0 - abs(simplex2(at));
        height = ridge * ridge * min(2.0 * height, 1.0);
        sums += weight * vec2f(height, 1.0);
        at = 2.0 * at + vec2f(17.3, 5.9);
        weight *= 0.5;
    }
    return sums.x / max(sums.y, 1.0);
}
