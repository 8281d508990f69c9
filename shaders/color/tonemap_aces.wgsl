// The ACES filmic curve, linear in and out (Narkowicz's fit).
fn tonemap_aces(c: vec3f) -> vec3f {
    let x = max(c, vec3f(0.0));
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), vec3f(1.0));
}
