// Rounds each channel to one of `steps` levels, spread evenly from 0 to 1.
fn posterize(c: vec3f, steps: f32) -> vec3f {
    let gaps = max(steps - 1.0, 1.0);
    return floor(c * gaps + 0.5) / gaps;
}
