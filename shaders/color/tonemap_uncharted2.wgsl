// A filmic curve with an exposure bias of 2, so that 5.6 gives white; linear in and out (Hable).
fn tonemap_uncharted2(c: vec3f) -> vec3f {
    // The fourth lane is the white point.
    let x = vec4f(2.0 * max(c, vec3f(0.0)), 11.2);
    let curve = (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.02 / 0.3;
    return curve.rgb / curve.a;
}
