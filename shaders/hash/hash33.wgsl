// Three numbers to three in [0, 1), without sines; for inputs about 1 or more apart (Hoskins).
fn hash33(p: vec3f) -> vec3f {
    let a = fract(vec3f(0.1031, 0.1030, 0.0973) * p);
    let b = a + dot(a, a.yxz + 33.33);
    return fract((b.xxy + b.yxx) * b.zyx);
}
