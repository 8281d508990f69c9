// The Inferno colour map (van der Walt and Smith) for t in 0 to 1, as a fitted polynomial.
fn inferno(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(0.06574, 0.28954, -1.57632);
    c = c * x + vec3f(0.42166, -0.17876, -0.33953);
    c = c * x + vec3f(0.03029, -0.61843, 2.71509);
    c = c * x + vec3f(-0.46918, 0.11894, 0.91482);
    c = c * x + vec3f(-0.32325, 0.41449, -0.40032);
    c = c * x + vec3f(-0.18979, 0.34165, -0.58207);
    c = c * x + vec3f(0.72020, 0.41599, -0.42615);
    c = c * x + vec3f(0.73015, 0.21769, 0.33533);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
