// Blends two rotations at a steady rate, the short way round (Shoemake).
fn quaternion_slerp(a: vec4f, b: vec4f, t: f32) -> vec4f {
    let nearer = select(b, -b, dot(a, b) < 0.0);
    let angle = acos(min(dot(a, nearer), 1.0));
    var weights = vec2f(1.0 - t, t);
    if angle > 0.03 {
        weights = sin(weights * angle);
    }
    return normalize(weights.x * a + weights.y * nearer);
}
