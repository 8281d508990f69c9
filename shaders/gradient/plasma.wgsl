// The Plasma colour map (van der Walt and Smith) for t in 0 to 1, as a fitted polynomial.
fn plasma(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(0.23716, 0.21064, -0.18200);
    c = c * x + vec3f(-0.07308, -0.31417, 0.18507);
    c = c * x + vec3f(-0.40736, -0.27554, 0.29484);
    c = c * x + vec3f(0.03731, 0.57193, -0.30580);
    c = c * x + vec3f(0.15076, -0.04705, 0.14662);
    c = c * x + vec3f(-0.26524, -0.03370, -0.02112);
    c = c * x + vec3f(0.46393, 0.58587, -0.45785);
    c = c * x + vec3f(0.79766, 0.27815, 0.47514);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
