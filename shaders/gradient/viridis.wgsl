// The Viridis colour map (van der Walt and Smith) for t in 0 to 1, as a fitted polynomial.
fn viridis(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(0.45379, 0.04924, 0.29097);
    c = c * x + vec3f(-0.06347, 0.07051, 0.44945);
    c = c * x + vec3f(-1.11398, -0.07646, -0.04867);
    c = c * x + vec3f(-0.17033, -0.17331, -0.55329);
    c = c * x + vec3f(1.11452, 0.01142, -0.23649);
    c = c * x + vec3f(0.74013, -0.00773, -0.20745);
    c = c * x + vec3f(-0.09034, 0.46685, -0.09812);
    c = c * x + vec3f(0.12247, 0.56554, 0.54711);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
