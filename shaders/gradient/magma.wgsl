// The Magma colour map (van der Walt and Smith) for t in 0 to 1, as a fitted polynomial.
fn magma(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(-0.36943, 0.59413, -0.54144);
    c = c * x + vec3f(0.25900, -0.12374, -0.01709);
    c = c * x + vec3f(0.77745, -1.16781, 0.51312);
    c = c * x + vec3f(-0.25849, 0.03660, 0.08490);
    c = c * x + vec3f(-0.73183, 0.75596, 0.68481);
    c = c * x + vec3f(-0.22268, 0.37048, -0.15334);
    c = c * x + vec3f(0.81698, 0.31635, -0.29150);
    c = c * x + vec3f(0.71776, 0.21046, 0.46519);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
