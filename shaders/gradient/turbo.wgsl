// The Turbo colour map (Mikhailov) for t in 0 to 1, as a fitted polynomial.
fn turbo(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(-0.05503, -0.00202, 0.07769);
    c = c * x + vec3f(-0.10156, -0.00621, 0.05936);
    c = c * x + vec3f(1.87696, 0.08915, 0.74462);
    c = c * x + vec3f(-0.16254, 0.70355, -1.40437);
    c = c * x + vec3f(-3.14092, 0.16736, -0.08065);
    c = c * x + vec3f(0.03053, -1.61147, 1.08223);
    c = c * x + vec3f(1.53226, -0.27602, -0.79458);
    c = c * x + vec3f(0.58348, 0.98304, 0.31569);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
