// The unit vector that pack_normal_octahedron encoded (Meyer and others).
fn unpack_normal_octahedron(e: vec2f) -> vec3f {
    let z = 1.0 - abs(e.x) - abs(e.y);
    let side = select(vec2f(-1.0), vec2f(1.0), e >= vec2f(0.0));
    return normalize(vec3f(e + side * min(z, 0.0), z));
}
