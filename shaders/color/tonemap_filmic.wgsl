// A filmic curve, linear in and display-encoded out (Hejl and Burgess-Dawson).
fn tonemap_filmic(c: vec3f) -> vec3f {
    let x = max(c - 0.004, vec3f(0.0));
    return x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06);
}
