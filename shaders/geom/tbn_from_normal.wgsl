// A right-handed frame with columns tangent, bitangent and the unit normal (Duff and others).
fn tbn_from_normal(n: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, n.z >= 0.0);
    let k = -1.0 / (side + n.z);
    let xy = n.x * n.y * k;
    return mat3x3f(
        vec3f(1.0 + side * n.x * n.x * k, side * xy, -side * n.x),
        vec3f(xy, side + n.y * n.y * k, -n.y),
        n);
}
