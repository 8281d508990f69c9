// sRGB's display encoding to linear light (IEC 61966-2-1).
fn srgb_to_linear(c: vec3f) -> vec3f {
    let curve = pow((max(c, vec3f(0.04045)) + 0.055) / 1.055, vec3f(2.4));
    return select(curve, c / 12.92, c <= vec3f(0.04045));
}
