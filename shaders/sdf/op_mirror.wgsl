// Reflects a point behind the plane through the origin with normal a, to make a shape symmetric.
fn op_mirror(p: vec3f, a: vec3f) -> vec3f {
    return p - 2.0 * min(dot(p, a), 0.0) / max(dot(a, a), 1e-20) * a;
}
