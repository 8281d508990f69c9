// The Spectral colour map (Brewer) for t in 0 to 1, as a fitted polynomial.
fn spectral(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(-0.96050, 0.60389, 0.72385);
    c = c * x + vec3f(-0.05164, -0.39427, -1.36739);
    c = c * x + vec3f(2.34357, -1.08810, -1.46557);
    c = c * x + vec3f(0.64063, 0.91503, 2.32604);
    c = c * x + vec3f(-1.25492, 0.43893, 0.72218);
    c = c * x + vec3f(-1.07469, -1.33014, -1.17138);
    c = c * x + vec3f(-0.25349, 0.19959, 0.20938);
    c = c * x + vec3f(0.98116, 0.96419, 0.65256);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
