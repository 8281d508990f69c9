// Turns a vector by a unit quaternion.
fn quaternion_rotate_vec(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}
