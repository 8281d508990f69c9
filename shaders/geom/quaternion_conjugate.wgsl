// The conjugate, which undoes a rotation; the scalar part is w.
fn quaternion_conjugate(q: vec4f) -> vec4f {
    return vec4f(-q.xyz, q.w);
}
