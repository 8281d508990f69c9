// The Jet colour map for t in 0 to 1: dark blue, cyan, yellow, dark red.
fn jet(t: f32) -> vec3f {
    let peaks = 1.5 - abs(4.0 * clamp(t, 0.0, 1.0) - vec3f(3.0, 2.0, 1.0));
    return clamp(peaks, vec3f(0.0), vec3f(1.0));
}
