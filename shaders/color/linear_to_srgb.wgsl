// Linear light to sRGB's display encoding (IEC 61966-2-1).
fn linear_to_srgb(c: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(c, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * c, c <= vec3f(0.0031308));
}
