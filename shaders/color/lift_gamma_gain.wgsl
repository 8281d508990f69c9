// Grades darks, mids and lights; lift 0, gamma 1 and gain 1 change nothing.
fn lift_gamma_gain(c: vec3f, lift: vec3f, gamma: vec3f, gain: vec3f) -> vec3f {
    let levels = gain * (c + lift * (1.0 - c));
    return pow(max(levels, vec3f(0.0)), 1.0 / max(gamma, vec3f(1e-6)));
}
