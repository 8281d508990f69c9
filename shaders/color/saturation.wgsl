// Blends from grey at s = 0 to the colour at s = 1, and beyond.
// needs: color/luminance
fn saturation(c: vec3f, s: f32) -> vec3f {
    return mix(vec3f(luminance(c)), c, s);
}
