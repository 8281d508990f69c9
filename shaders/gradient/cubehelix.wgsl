// A helix of hues from black to white; the usual values are 0.5, -1.5, 1 and 1 (Green).
fn cubehelix(t: f32, start: f32, rot: f32, hue: f32, gamma: f32) -> vec3f {
    let x = clamp(t, 0.0, 1.0);
    let level = pow(x, gamma);
    let angle = 6.28318531 * (start / 3.0 + rot * x);
    let tint = cos(angle) * vec3f(-0.14861, -0.29227, 1.97294)
        + sin(angle) * vec3f(1.78277, -0.90649, 0.0);
    return clamp(level + 0.5 * hue * level * (1.0 - level) * tint, vec3f(0.0), vec3f(1.0));
}
